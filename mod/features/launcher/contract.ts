import type { Contract } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { type Veil, veiled, veilOf } from "../../core/rpc/veil.ts";
import { agentChoice } from "../harnesses/contract.ts";
import { launchOptions, type Session, sessionVeil } from "../sessions/contract.ts";
import { newWorkspaceInput, type Workspace, workspaceVeil } from "../workspaces/contract.ts";

export interface Launched extends Workspace {
  session: Session | null;
  /** Trouble that did not stop it, such as a repository hook that failed. */
  warnings: string[];
}

export interface Forked extends Launched {
  /** How many uncommitted files stayed behind in the source. */
  leftUncommitted: number;
}

const taskInput = newWorkspaceInput.extend({
  agent: agentChoice.nullable().default({}),
  options: launchOptions.optional(),
});

export const launchedVeil: Veil<Launched> = veilOf<Launched, "warnings">((launched, sight) => ({
  ...workspaceVeil(launched, sight),
  session: launched.session && sessionVeil(launched.session, sight),
}));
const forkedVeil = veilOf<Forked>(launchedVeil);

export const launcherContract = {
  "launcher.start": {
    kind: "action",
    summary:
      "Make a workspace for a task and start an agent on it; fails with reason no-commits in an empty repository",
    access: "anyone",
    input: taskInput,
    output: veiled(launchedVeil),
  },
  "launcher.fork": {
    kind: "action",
    summary: "Start a task in a new workspace that branches from another workspace's commits",
    access: "anyone",
    input: taskInput.omit({ project: true, base: true, branch: true }).extend({ workspace: reference }),
    output: veiled(forkedVeil),
  },
} as const satisfies Contract;
