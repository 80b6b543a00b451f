import { Hook } from "../../core/app/mod.ts";
import type { Variables } from "../../core/environment/mod.ts";
import type { TerminalSignals } from "../../core/terminal/contract.ts";
import type { ChosenAgent, Continuation } from "../harnesses/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import type { SessionRow } from "./_store.ts";
import type { LaunchOptions } from "./contract.ts";

/** A launch about to happen. Listeners change the fields that are not read-only. */
export interface Launch {
  readonly session: SessionRow;
  readonly workspace: Workspace;
  readonly options: LaunchOptions;
  env: Variables;
  /** A program that runs the real one, such as a sandbox. Its first word is an absolute path. */
  wrapper: string[];
  /** Absent for a shell or a program. */
  readonly agent?: ChosenAgent & {
    readonly continuation: Continuation;
    /** What it is sent first. The recorded task stays as the person wrote it. */
    prompt: string;
    /** Paragraphs for its system prompt. */
    context: string[];
    /** Arguments that go before the prompt. */
    extraArgs: string[];
  };
}

/** A listener that throws stops the launch. */
export const beforeLaunch: Hook<Launch> = new Hook();

/** A session that belongs to an agent is about to be recorded. A synchronous listener that throws refuses it. */
export const beforeChildSession: Hook<{ parentId: string; kind: SessionRow["kind"] }> = new Hook();

/** The keeper has an agent's first prompt, and will paste it once the agent is ready. */
export const promptToPaste: Hook<{ session: SessionRow; text: string }> = new Hook();

export const sessionStarted: Hook<SessionRow> = new Hook();

/** Its row already says how: `ended` with an exit code, or `interrupted`. */
export const sessionEnded: Hook<SessionRow> = new Hook();

/** A running session's terminal has new signals, or the daemon has just adopted it. */
export const sessionSignalled: Hook<{ session: SessionRow; signals: TerminalSignals }> = new Hook();
