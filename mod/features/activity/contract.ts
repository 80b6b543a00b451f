import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import type { ActivityEvent } from "./event_contract.ts";

export type * from "./event_contract.ts";

export const MAX_EVENTS = 20_000;

export const activityContract = {
  "activity.list": {
    kind: "query",
    summary: "List what agents did, newest first; metadata only",
    access: "anyone",
    input: z.object({
      workspace: reference.optional(),
      session: reference.optional(),
      /** An event's `occurredAt` and `sequence`. With it, the events after that one are listed, oldest first. */
      after: z.tuple([z.int(), z.int()]).optional(),
      limit: z.int().min(1).default(50),
    }),
    output: plain<ActivityEvent[]>(),
    topics: ["activity"],
  },
} as const satisfies Contract;
