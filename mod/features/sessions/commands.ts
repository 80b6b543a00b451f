import {
  AGENT_FLAGS,
  type Cli,
  command,
  type Commands,
  integer,
  option,
  SANDBOX_FLAG,
  table,
  toggle,
} from "../../core/cli/mod.ts";
import { write } from "../../core/cli/output.ts";
import { shortId } from "../../core/text/mod.ts";
import type { Session } from "./contract.ts";
import { outcome, SESSION_HELP as session, sharingWarning, started, stateWords } from "./describe.ts";

const workspace = "A workspace's name or id, or . for this one";

export const commands: Commands = {
  "session start": command({
    summary: "Start an agent in a workspace",
    args: { workspace, "prompt?": "Its first message, or - to read that from standard input" },
    flags: { ...AGENT_FLAGS, sandbox: SANDBOX_FLAG },
    async run({ workspace, prompt = "", harness, model, effort, sandbox }, cli) {
      const input = { workspace: cli.place(workspace), prompt: await cli.text(prompt), harness, model, effort };
      await showNewAgent(cli, await cli.call("sessions.startAgent", { ...input, options: { sandbox } }));
    },
  }),
  "session fork": command({
    summary: "Start a new agent on a copy of a conversation",
    args: { session, "prompt?": "A message for the copy, or - to read that from standard input" },
    async run({ session, prompt = "" }, cli) {
      const input = { session: cli.place(session), prompt: await cli.text(prompt) };
      await showNewAgent(cli, await cli.call("sessions.fork", input));
    },
  }),
  "session start-now": command({
    summary: "Start a queued agent without waiting for memory or a free place",
    args: { session },
    async run({ session }, cli) {
      cli.show(await cli.call("sessions.startNow", { session: cli.place(session) }), started);
    },
  }),
  "session shell": command({
    summary: "Open your shell in a workspace, to attach to",
    args: { workspace },
    flags: { sandbox: SANDBOX_FLAG },
    async run({ workspace, ...options }, cli) {
      cli.show(await cli.call("sessions.startShell", { workspace: cli.place(workspace), options }), started);
    },
  }),
  "session list": command({
    summary: "List running and queued sessions",
    flags: { all: toggle("Ended ones too"), workspace: option("workspace", "Only this workspace's") },
    async run({ all, workspace }, cli) {
      const include = all ? "all" : "live";
      const sessions = await cli.call("sessions.list", { include, workspace: workspace && cli.place(workspace) });
      cli.show(
        sessions,
        () =>
          sessions.length === 0 ? `No sessions${all ? " yet" : " are running"}.` : table(sessions, {
            ID: ({ id }) => shortId(id),
            WORKSPACE: ({ workspace }) => workspace,
            HARNESS: ({ harness, kind }) => harness ?? kind,
            STATE: stateWords,
            STATUS: ({ status }) => status,
            TITLE: ({ title }) => title,
          }),
      );
    },
  }),
  "session rename": command({
    summary: "Give a session a title",
    args: { session, title: "Its new title" },
    async run({ session, title }, cli) {
      const renamed = await cli.call("sessions.rename", { session: cli.place(session), title });
      cli.show(renamed, ({ id, title }) => `${shortId(id)} is now "${title}"`);
    },
  }),
  "session pin": command({
    summary: "Pin a session to the top of lists",
    args: { session },
    flags: { off: toggle("Unpin it") },
    async run({ session, off }, cli) {
      const changed = await cli.call("sessions.pin", { session: cli.place(session), pinned: !off });
      cli.show(changed, ({ id, pinned }) => `${pinned ? "pinned" : "unpinned"} ${shortId(id)}`);
    },
  }),
  run: command({
    summary: "Run any program in a terminal of a workspace",
    details: "Put -- before the program: ys run api -- npm test",
    args: { workspace, "argv...": "Then the program and its arguments" },
    flags: { sandbox: SANDBOX_FLAG },
    async run({ workspace, argv, ...options }, cli) {
      cli.show(await cli.call("sessions.run", { workspace: cli.place(workspace), argv, options }), started);
    },
  }),
  attach: command({
    summary: "Show a session in this terminal; Ctrl-] detaches and leaves it running",
    args: { "session?": `${session}; optional when one is running` },
    flags: { noResize: toggle("Leave the session's size as it is") },
    async run({ session, noResize }, cli) {
      const { id, state, queueReason } = await cli.call("sessions.get", { session: session && cli.place(session) });
      if (state === "queued") cli.warn(`It is queued: ${queueReason}. Waiting for it to start; Ctrl-] gives up.`);
      await (await import("./attach_terminal.ts")).attachTerminal(cli, id, { resize: !noResize });
      cli.show(
        await cli.call("sessions.get", { session: id }),
        (session) =>
          session.state === "running" ? `detached from ${shortId(id)}, which is still running` : outcome(session),
      );
    },
  }),
  logs: command({
    summary: "Print a session's scrollback and screen",
    args: { "session?": `${session}; optional when one is running` },
    flags: {
      lines: integer("Only the last n lines; with --raw, the screen and n lines above it"),
      raw: toggle("Keep colours and other escape sequences"),
    },
    async run({ session, lines, raw }, cli) {
      const reference = session ? cli.place(session) : (await cli.call("sessions.get", {})).id;
      const logs = await cli.call("sessions.logs", { session: reference, lines, raw });
      if (!raw || cli.json) return cli.show(logs, ({ text }) => text);
      const { RESTORE_TERMINAL } = await import("../../core/terminal/restore.ts");
      write(Deno.stdout, logs.text);
      if (Deno.stdout.isTerminal()) write(Deno.stdout, RESTORE_TERMINAL);
    },
  }),
  stop: command({
    summary: "Stop a session and every process it started, or take it out of the queue",
    args: { session },
    async run({ session }, cli) {
      cli.show(await cli.call("sessions.stop", { session: cli.place(session) }), outcome);
    },
  }),
};

async function showNewAgent(cli: Cli, session: Session): Promise<void> {
  const warning = sharingWarning(session, await cli.call("sessions.writers", { workspace: session.workspaceId }));
  if (warning) cli.warn(warning);
  cli.show(session, started);
}
