import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import type { SandboxChoice } from "../sessions/contract.ts";

export interface Availability {
  available: boolean;
  /** What enforces it, or why nothing can and what to do. */
  detail: string;
}

/** A folder that is replaced, inside a Linux sandbox, by a private one that is thrown away. */
export interface Shadow {
  path: string;
  /** Paths in it that stay the real ones, and writable. */
  kept: string[];
  /** Folders that start empty. The others are read-only, and files are copies. */
  emptied: string[];
}

/** The git folders of a linked worktree. */
export interface Checkout {
  gitDir: string;
  commonDir: string;
  /** The one branch that may be moved. */
  branch: string | null;
}

/** Everything that the `--confine` role needs. The daemon decides it. */
export interface Plan {
  profile: { dataDir: string; settingsFile: string; isDefault: boolean };
  /** The sandbox's own folder, in the data folder. Without it the role makes one. */
  folder?: string;
  /** Whom `ys` speaks for. Without it, `ys` does not work inside. */
  session?: { id: string; terminalId: string };
  hidden: string[];
  /** Exceptions to `hidden`. */
  readable: string[];
  writable: string[];
  /** Exceptions to `writable`. */
  protected: string[];
  shadows: Shadow[];
  /** Files that are replaced, on Linux, by a private copy with these JSON values merged in, or by `text`. */
  copies: { path: string; merge?: object; text?: string }[];
  checkout?: Checkout;
  hosts: string[];
  /** Variables that look like secrets and stay all the same. `*` stands for any text. */
  secrets: string[];
  env: Record<string, string>;
}

export const sandboxContract = {
  "sandbox.check": {
    kind: "query",
    summary: "Try a sandbox, and say whether it holds on this machine",
    access: "anyone",
    input: z.object({}),
    output: plain<Availability>(),
  },
  "sandbox.default": {
    kind: "query",
    summary: "Say which profile a new agent gets in a project, or in one of its workspaces",
    access: "anyone",
    input: z.object({ project: reference, workspace: reference.optional() }),
    output: plain<SandboxChoice>(),
    topics: ["project_settings", "sessions"],
  },
} as const satisfies Contract;
