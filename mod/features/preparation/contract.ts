import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain, veiled } from "../../core/rpc/veil.ts";
import { sessionVeil } from "../sessions/contract.ts";
import type { Approval } from "../settings/contract.ts";

/** Agents wait in every state but `ready`. `unapproved`: imported scripts have changed since they were approved. */
export type PreparationState = "copying" | "setup" | "unapproved" | "failed" | "ready";

export interface Preparation {
  workspaceId: string;
  state: PreparationState;
  /** Why it stopped, as part of a sentence. */
  problem: string | null;
  /** What was left out without stopping it. */
  notes: string[];
  /** The repository has a setup script that may not run yet. */
  isWithheld: boolean;
  /** Its files are a stranger's, so nothing is copied or run until the person asks. */
  isUntrusted: boolean;
  setupSessionId: string | null;
  /** `YARDSORT_PORT`, once a terminal has needed it. */
  port: number | null;
}

/** What a repository's conductor.json or .superset/config.json offers. */
export interface ScriptOffer {
  approval: Approval | null;
  /** Why the file cannot be read. */
  problem: string | null;
}

const oneWorkspace = z.object({ workspace: reference });

export const preparationContract = {
  "preparation.status": {
    kind: "query",
    summary: "Say how far a workspace's copying and setup have got",
    access: "anyone",
    input: oneWorkspace,
    output: plain<Preparation>(),
    topics: ["preparations"],
  },
  "preparation.stuck": {
    kind: "query",
    summary: "List the workspaces whose preparation needs the person",
    access: "anyone",
    input: z.object({}),
    output: plain<Pick<Preparation, "workspaceId" | "state">[]>(),
    topics: ["preparations"],
  },
  "preparation.start": {
    kind: "action",
    summary: "Copy the files a workspace lacks and run the setup command again",
    access: "own-workspace",
    input: oneWorkspace,
    output: plain<Preparation>(),
  },
  "preparation.skip": {
    kind: "action",
    summary: "Stop preparing a workspace, or accept that it failed, and let its agents start",
    access: "own-workspace",
    input: oneWorkspace,
    output: plain<Preparation>(),
  },
  "preparation.run": {
    kind: "action",
    summary: "Start the run command in a terminal, or find the one running; reasons: not-configured, needs-approval",
    access: "own-workspace",
    input: oneWorkspace.extend({ restart: z.boolean().default(false) }),
    output: veiled(sessionVeil),
  },
  "preparation.offer": {
    kind: "action",
    summary: "Look for scripts in a workspace or a project, and put them before the person for approval",
    access: "person",
    input: z.union([oneWorkspace, z.object({ project: reference })]),
    output: typed<ScriptOffer>(),
  },
} as const satisfies Contract;
