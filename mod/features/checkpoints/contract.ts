import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { plain } from "../../core/rpc/veil.ts";
import { type Comparison, inWorkspace, type Replaced } from "../changes/contract.ts";

/** One turn of an agent, with the workspace's files at its start and end. What is null is not known until it ends. */
export interface TurnCheckpoint {
  /** Counts the turns of all the workspace's agents, from 1. */
  number: number;
  sessionId: string;
  harness: string;
  startTree: string;
  endTree: string | null;
  files: number | null;
  added: number | null;
  removed: number | null;
  startedAt: number;
  endedAt: number | null;
}

/** The latest turn when omitted. */
const turn = z.int().min(1).optional();

export const checkpointsContract = {
  "checkpoints.list": {
    kind: "query",
    summary: "List a workspace's turns, oldest first",
    access: "anyone",
    input: inWorkspace,
    output: plain<TurnCheckpoint[]>(),
    topics: ["turn_checkpoints"],
  },
  "checkpoints.compare": {
    kind: "query",
    summary: "List the files that changed during one turn, or so far if it is under way",
    access: "anyone",
    input: inWorkspace.extend({ turn }),
    output: plain<Comparison>(),
    topics: ["turn_checkpoints"],
  },
  "checkpoints.restore": {
    kind: "action",
    summary: "Rewind a workspace's files to the start or end of a turn, undoably",
    access: "own-workspace",
    input: inWorkspace.extend({ turn, to: z.enum(["start", "end"]).default("start") }),
    output: plain<Replaced>(),
  },
} as const satisfies Contract;
