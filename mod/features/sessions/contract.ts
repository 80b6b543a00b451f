import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { argumentText, bytes, nameText, promptText, reference } from "../../core/rpc/schemas.ts";
import { each, plain, type Quote, type Veil, veiled, veilOf } from "../../core/rpc/veil.ts";
import type { ViewerEvent, ViewerMessage } from "../../core/terminal/contract.ts";
import { agentChoice } from "../harnesses/contract.ts";
import type { StatusInfo } from "./status_contract.ts";

/**
 * `queued`: an agent waiting for memory or a free place, with no terminal yet.
 * `interrupted`: its terminal went away with the keeper, as after a reboot, so there is no exit code.
 */
export type SessionState = "queued" | "starting" | "running" | "ended" | "interrupted";

export type * from "./status_contract.ts";

export const sandboxChoice = z.enum(["off", "workspace-write", "read-only"]);
export type SandboxChoice = z.output<typeof sandboxChoice>;
export type SandboxProfile = Exclude<SandboxChoice, "off">;

/** One program in one terminal. */
export interface Session extends StatusInfo {
  id: string;
  workspaceId: string;
  /** The workspace's name. */
  workspace: string;
  kind: "agent" | "shell" | "program";
  harness: string | null;
  model: string | null;
  effort: string | null;
  /** One line: the start of the prompt, the harness's label, or the command. */
  title: Quote;
  /** The process's state. */
  state: SessionState;
  pid: number | null;
  /** Null too for one that left the queue without starting. */
  exitCode: number | null;
  signal: string | null;
  /** Its tab was closed. */
  closed: boolean;
  /** The agent session that started it, if one did. */
  parentId: string | null;
  /** The session whose conversation this one began as a copy of. */
  forkedFrom: string | null;
  pinned: boolean;
  sandbox: SandboxProfile | null;
  /** The agent enforces that profile itself, since Yardsort's sandbox is unavailable. */
  ownSandbox: boolean;
  /** While it is queued, what it waits for. If it then could not start, why. */
  queueReason: string | null;
  createdAt: number;
  endedAt: number | null;
}

export const handoffText = argumentText.max(200_000, "must be at most 200,000 characters");

/** Choices that other features act on in `beforeLaunch`. They are kept with the session, for a resume or a fork. */
export const launchOptions = z.object({
  /** It will change no file, so it may share a checkout with an agent that does. */
  readOnly: z.boolean().optional(),
  /** The project's memory is not added to its first message. */
  skipMemory: z.boolean().optional(),
  /** It is not told that it can read the workspace's other conversations. */
  skipContext: z.boolean().optional(),
  /** A handoff packet. It follows the first message, or is all of it, and is no part of the recorded task. */
  handoff: handoffText.optional(),
  /** Left out, the project decides. What an agent starts is confined at least as tightly as that agent. */
  sandbox: sandboxChoice.optional(),
  /** Nobody is there to answer it, so inside a sandbox it asks for no permission. */
  unattended: z.boolean().optional(),
  /** Decided by Yardsort at each launch, whatever is given: the agent enforces the profile itself. */
  ownSandbox: z.boolean().optional(),
});
export type LaunchOptions = z.output<typeof launchOptions>;

/** A session keeps its launch options as JSON. */
export function optionsOf({ options }: { options: string }): LaunchOptions {
  return JSON.parse(options);
}

export function sandboxOf(session: { options: string }): SandboxProfile | null {
  const { sandbox = "off" } = optionsOf(session);
  return sandbox === "off" ? null : sandbox;
}

/** The keeper ignores a size no terminal could have, so none is refused here. */
const size = z.object({ cols: z.int(), rows: z.int() });
const color = z.string().regex(/^#[0-9a-f]{6}$/i);

const resize = size.extend({ type: z.literal("resize") });
const viewerMessage: z.ZodType<ViewerMessage, ViewerMessage> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("input"), bytes }),
  resize,
  z.object({ type: z.literal("ack"), offset: z.number() }),
  z.object({
    type: z.literal("colors"),
    foreground: color,
    background: color,
    palette: color.array().max(256).optional(),
  }),
]);

const oneSession = z.object({ session: reference });
const viewing = oneSession.extend({
  size: size.optional(),
  scrollback: z.int().min(0).optional(),
  screenFirst: z.boolean().optional(),
});
const inWorkspace = z.object({ workspace: reference, size: size.optional() });

export const sessionVeil: Veil<Session> = veilOf<
  Session,
  "workspace" | "harness" | "model" | "effort" | "signal" | "forkedFrom" | "queueReason"
>(({ id, kind, harness, title, statusText }, sight) =>
  kind === "agent"
    ? { title: sight.quoted(id, title) ?? harness!, statusText: sight.quoted(id, statusText) }
    : { title, statusText }
);

export const sessionsContract = {
  "sessions.list": {
    kind: "query",
    summary: "List sessions, oldest first: the live ones, those with a tab, or all",
    access: "anyone",
    input: z.object({ workspace: reference.optional(), include: z.enum(["live", "open", "all"]).default("live") }),
    output: veiled(each(sessionVeil)),
    topics: ["sessions", "workspaces", "projects", "status"],
  },
  "sessions.get": {
    kind: "query",
    summary: "Find a session by the start of its id, by its workspace, or as the only one running",
    access: "anyone",
    input: z.object({ session: reference.optional() }),
    output: veiled(sessionVeil),
    topics: ["sessions", "status"],
  },
  "sessions.startAgent": {
    kind: "action",
    summary: "Start an agent in a workspace",
    access: "own-workspace",
    input: inWorkspace.extend({
      ...agentChoice.shape,
      prompt: promptText.default(""),
      options: launchOptions.optional(),
    }),
    output: veiled(sessionVeil),
  },
  "sessions.startShell": {
    kind: "action",
    summary: "Open the login shell in a workspace",
    access: "own-workspace",
    input: inWorkspace.extend({ options: launchOptions.pick({ sandbox: true }).optional() }),
    output: veiled(sessionVeil),
  },
  "sessions.run": {
    kind: "action",
    summary: "Run a program in a terminal of a workspace",
    access: "own-workspace",
    input: inWorkspace.extend({
      argv: argumentText.array().min(1, "must name a program"),
      options: launchOptions.pick({ sandbox: true }).optional(),
    }),
    output: veiled(sessionVeil),
  },
  "sessions.attach": {
    kind: "stream",
    summary: "View and type into a session's terminal; an ended one gives its last screen",
    access: "own-session",
    input: viewing,
    output: plain<ViewerEvent>(),
    send: viewerMessage,
  },
  "sessions.lend": {
    kind: "stream",
    summary: "Have the keeper show a running session directly in a terminal of this machine",
    access: "person",
    input: viewing.extend({
      device: z.object({ path: z.string().regex(/^\/dev\/pts\/\d+$/), identity: z.string().max(64) }),
      rows: z.int().min(0).max(65_535),
    }),
    output: typed<"borrowed">(),
    send: z.discriminatedUnion("type", [resize, z.object({ type: z.literal("detach") })]),
  },
  "sessions.logs": {
    kind: "query",
    summary: "Read a session's scrollback and screen as text, or raw with its colours",
    access: "shared-session",
    input: oneSession.extend({ lines: z.int().min(1).optional(), raw: z.boolean().default(false) }),
    output: plain<{ text: string }>(),
  },
  "sessions.stop": {
    kind: "action",
    summary: "Stop a session's whole process tree, or take it out of the queue",
    access: "own-session",
    input: oneSession,
    output: veiled(sessionVeil),
  },
  "sessions.rename": {
    kind: "action",
    summary: "Give a session a title",
    access: "own-session",
    input: oneSession.extend({ title: nameText }),
    output: veiled(sessionVeil),
  },
  "sessions.pin": {
    kind: "action",
    summary: "Pin a session to the top of lists, or unpin it",
    access: "own-session",
    input: oneSession.extend({ pinned: z.boolean().default(true) }),
    output: veiled(sessionVeil),
  },
  "sessions.resume": {
    kind: "action",
    summary: "Start an ended or interrupted agent again, in the same conversation",
    access: "own-session",
    input: oneSession.extend({ size: size.optional(), prompt: promptText.default("") }),
    output: veiled(sessionVeil),
  },
  "sessions.fork": {
    kind: "action",
    summary: "Start a new agent on a copy of a session's conversation, which stays as it is",
    access: "own-session",
    input: oneSession.extend({ size: size.optional(), prompt: promptText.default("") }),
    output: veiled(sessionVeil),
  },
  "sessions.startNow": {
    kind: "action",
    summary: "Start a queued agent without waiting for memory or a free place",
    access: "person",
    input: oneSession,
    output: typed<Session>(),
  },
  "sessions.writers": {
    kind: "query",
    summary: "List the agents that may be changing a workspace's files now",
    access: "anyone",
    input: z.object({ workspace: reference }),
    output: veiled(each(sessionVeil)),
    topics: ["sessions"],
  },
  "sessions.close": {
    kind: "action",
    summary: "Stop a session if it runs, and close its tab",
    access: "own-session",
    input: oneSession,
    output: plain<void>(),
  },
} as const satisfies Contract;
