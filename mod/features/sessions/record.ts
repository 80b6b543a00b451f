import type { App } from "../../core/app/mod.ts";
import { failedWith } from "../../core/errors/mod.ts";
import { UNVIEWED_SIZE } from "../../core/terminal/contract.ts";
import type { TerminalInfo } from "../../core/terminal/keeper_protocol.ts";
import { sessionInTerminal, sessionRow, sessionRows } from "./_store.ts";
import { sessionEnded, sessionSignalled, sessionStarted } from "./hooks.ts";
import type { Keeper } from "./keeper_link.ts";
import { keepLastScreen, type LastScreen } from "./last_screen.ts";

/** Brings a session's row up to date with its terminal. The keeper forgets an exit only once it is recorded here. */
export async function recordTerminal(
  app: App,
  keeper: Keeper,
  { id, pid, exit, signals }: TerminalInfo,
): Promise<void> {
  const session = sessionInTerminal(app, id);
  if (session?.state === "starting") {
    const started = { state: "running", pid, stage: session.stage === "unstarted" ? "started" : session.stage };
    app.db.transaction(() => {
      app.db.update("sessions", session.id, started);
      app.db.run("DELETE FROM pending_launches WHERE sessionId = ?", session.id);
    });
    Object.assign(session, started);
    sessionStarted.notify(app, session);
  }
  if (session) sessionSignalled.notify(app, { session, signals });
  if (!exit) return app.changes.announce("status");

  if (session && session.state !== "ended") {
    const screen = await readScreen(app, keeper, id);
    if (sessionInTerminal(app, id)) {
      app.db.transaction(() => {
        keepLastScreen(app, session, screen);
        app.db.update("sessions", session.id, {
          state: "ended",
          exitCode: exit.code,
          signal: exit.signal,
          endedAt: exit.at,
        });
      });
      sessionEnded.notify(app, sessionRow(app, session.id)!);
    }
  }
  await keeper.call("release", { id });
}

/** Blank if the keeper cannot make it, which must not cost the exit. */
async function readScreen(app: App, keeper: Keeper, id: string): Promise<LastScreen> {
  try {
    const [snapshot, { text }] = await Promise.all([keeper.call("snapshot", { id }), keeper.call("text", { id })]);
    return { ...snapshot, text };
  } catch (error) {
    if (!failedWith(error, "internal")) throw error;
    app.log.error("Cannot keep a last screen", error);
    return { ...UNVIEWED_SIZE, bytes: new Uint8Array(), text: "" };
  }
}

/** Marks as interrupted each live session whose terminal is gone without an exit. */
export function recordMissing(app: App, hasTerminal: (terminalId: string) => boolean): void {
  for (const { id, terminalId, state } of sessionRows(app, "live")) {
    if (state === "queued" || hasTerminal(terminalId)) continue;
    // The daemon died as it took this one from the queue.
    if (app.db.get("SELECT 1 FROM pending_launches WHERE sessionId = ?", id)) {
      app.db.update("sessions", id, { state: "queued" });
      continue;
    }
    app.db.update("sessions", id, { state: "interrupted", endedAt: Date.now() });
    sessionEnded.notify(app, sessionRow(app, id)!);
  }
}
