import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import type { SettingKind } from "../../core/text/setting_value.ts";

/** What a setting's `.meta()` may say. Without a title it is not shown. */
export interface SettingMeta {
  title: string;
  description?: string;
  /** Agents cannot read it, and it is masked on screen. */
  secret?: boolean;
  /** `ys` cannot change it. */
  windowOnly?: boolean;
  /** Text that is code, and may have several lines. */
  multiline?: boolean;
  placeholder?: string;
}

export interface Setting extends SettingMeta {
  /** `section.name` */
  key: string;
  kind: SettingKind;
  choices?: string[];
  /** Null when it has none, or is a secret kept from this caller. */
  value: unknown;
  default: unknown;
  isDefault: boolean;
}

export interface SettingsGroup {
  key: string;
  title: string;
  settings: Setting[];
}

export interface SettingsListing {
  path: string;
  /** Why the file cannot be read. The values are then the last that could. */
  problem: string | null;
  groups: SettingsGroup[];
}

/** Content that does nothing until the person has seen it. */
export interface Approval {
  /** A hash of the project, the purpose and the content, so a decision is about exactly what was shown. */
  id: string;
  projectId: string;
  project: string;
  purpose: string;
  title: string;
  content: string;
  state: "pending" | "approved" | "declined";
  changedAt: number;
}

/** With `project`, a setting of that project; without, one of settings.toml. */
const oneSetting = z.object({ key: reference, project: reference.optional() });

export const settingsContract = {
  "settings.list": {
    kind: "query",
    summary: "List the settings of settings.toml with their values",
    access: "anyone",
    input: z.object({}),
    output: plain<SettingsListing>(),
    topics: ["settings"],
  },
  "settings.ofProject": {
    kind: "query",
    summary: "List a project's settings with their values",
    access: "anyone",
    input: z.object({ project: reference }),
    output: plain<SettingsGroup[]>(),
    topics: ["project_settings", "projects"],
  },
  "settings.get": {
    kind: "query",
    summary: "Read one setting",
    access: "anyone",
    input: oneSetting,
    output: plain<Setting>(),
    topics: ["settings", "project_settings"],
  },
  "settings.set": {
    kind: "action",
    summary: "Change one setting; null restores its default",
    access: "person",
    input: oneSetting.extend({ value: z.unknown() }),
    output: typed<Setting>(),
  },
  "approvals.list": {
    kind: "query",
    summary: "List what waits for the person's approval, and what has been decided, newest first",
    access: "anyone",
    input: z.object({ project: reference.optional(), state: z.enum(["pending", "approved", "declined"]).optional() }),
    output: plain<Approval[]>(),
    topics: ["approvals", "projects"],
  },
  "approvals.approve": {
    kind: "action",
    summary: "Approve content that the window has shown",
    access: "window",
    input: z.object({ id: reference }),
    output: typed<void>(),
  },
  "approvals.decline": {
    kind: "action",
    summary: "Decline content, or take an approval back",
    access: "person",
    input: z.object({ id: reference }),
    output: typed<void>(),
  },
} as const satisfies Contract;
