import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { promptText, reference } from "../../core/rpc/schemas.ts";
import { plain, veiled } from "../../core/rpc/veil.ts";
import { agentChoice } from "../harnesses/contract.ts";
import { handoffText, launchOptions, sessionVeil } from "../sessions/contract.ts";

export interface Packet {
  text: string;
  /** How many agent sessions it describes, and how many recorded events it rests on. */
  runs: number;
  events: number;
}

export interface Suggested {
  /** How many proposals now wait because of it. */
  proposed: number;
  /** How many suggestions repeated an entry. */
  repeats: number;
  /** Why others were not taken. */
  refused: string[];
}

export const handoffContract = {
  "handoff.packet": {
    kind: "query",
    summary: "Write what a new agent needs to take over a workspace, or with forkTask to start in a fork of it",
    access: "anyone",
    input: z.object({ workspace: reference, forkTask: promptText.optional(), skipMemory: z.boolean().optional() }),
    output: plain<Packet>(),
  },
  "handoff.send": {
    kind: "action",
    summary: "Start an agent in a workspace with its handoff packet, or with an edited one",
    access: "own-workspace",
    input: z.object({
      workspace: reference,
      ...agentChoice.shape,
      packet: handoffText.trim().min(1, "must not be empty").optional(),
      options: launchOptions.optional(),
      size: z.object({ cols: z.int(), rows: z.int() }).optional(),
    }),
    output: veiled(sessionVeil),
  },
  "handoff.suggestMemory": {
    kind: "action",
    summary: "Have an agent read a workspace's packet and suggest lessons, which become memory proposals",
    access: "person",
    input: z.object({ workspace: reference, harness: agentChoice.shape.harness }),
    output: typed<Suggested>(),
  },
} as const satisfies Contract;
