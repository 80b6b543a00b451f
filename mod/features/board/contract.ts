import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { each, veiled, veilOf } from "../../core/rpc/veil.ts";
import { type Session, sessionVeil } from "../sessions/contract.ts";

/** An agent with a tab. One that is only being kept ready appears as it had ended. */
export interface BoardRow extends Session {
  projectId: string;
  project: string;
  /** One line: what it asks, is doing, or last said. */
  summary: string;
}

const oneSession = z.object({ session: reference });

/** The summary that an agent is given quotes nothing. */
const rowVeil = veilOf<BoardRow, "project" | "summary">(sessionVeil);

export const boardContract = {
  "board.rows": {
    kind: "query",
    summary: "List the agents of every project, each with a summary",
    access: "anyone",
    input: z.object({}),
    output: veiled(each(rowVeil)),
    topics: ["sessions", "workspaces", "projects", "status", "board"],
  },
  "board.select": {
    kind: "stream",
    summary: "Say that a session is selected; if it has ended, it is resumed out of sight so that it is ready",
    access: "person",
    input: oneSession,
    output: typed<never>(),
  },
  "board.enter": {
    kind: "action",
    summary: "Make sure an agent runs, by keeping the one that was made ready or by resuming it",
    access: "person",
    input: oneSession,
    output: typed<Session>(),
  },
} as const satisfies Contract;
