import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { promptText, reference } from "../../core/rpc/schemas.ts";
import { each, plain, veiled, veilOf } from "../../core/rpc/veil.ts";
import { agentChoice } from "../harnesses/contract.ts";
import { type Session, sessionVeil } from "../sessions/contract.ts";
import { type Level, LEVELS } from "./words_contract.ts";

export interface Member extends Session {
  /** 0 for the agent at the top of what was listed. */
  depth: number;
}

/** Something the coordinator wants to do, at the level `ask`. */
export interface CoordinatorRequest {
  id: string;
  operation: string;
  summary: string;
  /** All of its input, with workspaces and sessions named. */
  details: [name: string, value: string][];
  expiresAt: number;
}

export interface Coordinator {
  /** Null before the first one is opened. */
  session: Session | null;
  level: Level | null;
  requests: CoordinatorRequest[];
}

const level = z.enum(Object.keys(LEVELS) as Level[]);

const memberVeil = veilOf<Member>(sessionVeil);

/** What the coordinator asks to do holds its prompts, and the titles of sessions. */
const requestVeil = veilOf<CoordinatorRequest, "operation" | "summary">(({ details }, { reachesAll }) => ({
  details: reachesAll ? details : [],
}));

const coordinatorVeil = veilOf<Coordinator>(({ session, requests }, sight) => ({
  session: session && sessionVeil(session, sight),
  requests: each(requestVeil)(requests, sight),
}));

export const teamsContract = {
  "teams.list": {
    kind: "query",
    summary: "List the agents that started others, each followed by its children; or one session and all below it",
    access: "anyone",
    input: z.object({ session: reference.optional() }),
    output: veiled(each(memberVeil)),
    topics: ["sessions", "status", "workspaces"],
  },
  "teams.stop": {
    kind: "action",
    summary: "Stop everything that a session started, directly or through its children, and leave it running",
    access: "own-session",
    input: z.object({ session: reference }),
    output: plain<{ stopped: number }>(),
  },
  "coordinator.get": {
    kind: "query",
    summary: "Read the coordinator's session and level, and what it waits to have confirmed",
    access: "anyone",
    input: z.object({}),
    output: veiled(coordinatorVeil),
    topics: ["coordinators", "sessions", "status"],
  },
  "coordinator.open": {
    kind: "action",
    summary: "Start the one agent that works across projects, or change the level of the one that runs",
    access: "person",
    input: agentChoice.extend({ level: level.optional(), prompt: promptText.default("") }),
    output: typed<Coordinator>(),
  },
  "coordinator.decide": {
    kind: "action",
    summary: "Allow or refuse what the coordinator asked to do",
    access: "window",
    input: z.object({ id: reference, allow: z.boolean() }),
    output: typed<void>(),
  },
} as const satisfies Contract;
