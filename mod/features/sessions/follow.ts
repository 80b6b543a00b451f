// Keeps what a running agent would leave behind if the machine went down now: its screen, and its conversation's id.
import { type App, inBackground, perApp } from "../../core/app/mod.ts";
import type { TerminalSignals } from "../../core/terminal/contract.ts";
import { sessionInTerminal, type SessionRow } from "./_store.ts";
import { checkSaved, noteOpenConversation } from "./conversation.ts";
import { keeperLink, withTerminal } from "./keeper_link.ts";
import { keepLastScreen } from "./last_screen.ts";

/** An agent reports a state just before it draws it. */
const AFTER_REPORT_MS = 400;
const WHILE_BUSY_MS = 15_000;
const SAVED_LINES = 500;

interface Watch {
  state?: string;
  quietAt?: number;
  dueAt?: number;
  timer?: ReturnType<typeof setTimeout>;
}

const watches = perApp(() => new Map<string, Watch>());

export function followAgent(app: App, { session, signals }: { session: SessionRow; signals: TerminalSignals }): void {
  if (session.kind !== "agent" || session.state !== "running") return;
  const watch = watches(app).getOrInsert(session.terminalId, {});
  const [state, quietAt] = [signals.report?.state, signals.lastBurst?.to];
  if (state === "done" && session.stage === "started") app.db.update("sessions", session.id, { stage: "talked" });
  if (quietAt !== watch.quietAt) schedule(app, session.terminalId, 0);
  else if (state !== watch.state) schedule(app, session.terminalId, AFTER_REPORT_MS);
  else if (signals.busySince) schedule(app, session.terminalId, WHILE_BUSY_MS);
  Object.assign(watch, { state, quietAt });
}

export async function noteAgentEnded(app: App, session: SessionRow): Promise<void> {
  clearTimeout(watches(app).get(session.terminalId)?.timer);
  watches(app).delete(session.terminalId);
  if (session.kind === "agent" && session.stage !== "saved") await checkSaved(app, session.id);
}

function schedule(app: App, terminalId: string, delayMs: number): void {
  const watch = watches(app).get(terminalId);
  if (!watch || (watch.dueAt ?? Infinity) <= Date.now() + delayMs) return;
  clearTimeout(watch.timer);
  watch.dueAt = Date.now() + delayMs;
  watch.timer = setTimeout(() => {
    watch.dueAt = undefined;
    if (keeperLink(app).terminal(terminalId)?.signals.busySince) schedule(app, terminalId, WHILE_BUSY_MS);
    inBackground(app, "save an agent's screen", () => save(app, terminalId));
  }, delayMs);
}

async function save(app: App, terminalId: string): Promise<void> {
  const session = sessionInTerminal(app, terminalId);
  if (session?.state !== "running") return;
  await noteOpenConversation(app, session);
  const screen = await withTerminal(app, session, async (keeper, id) => {
    const [snapshot, { text }] = await Promise.all([
      keeper.call("snapshot", { id, scrollback: SAVED_LINES }),
      keeper.call("text", { id, lines: SAVED_LINES }),
    ]);
    return { ...snapshot, text };
  });
  const now = sessionInTerminal(app, terminalId);
  // Once it has exited, its whole last screen is recorded instead.
  if (!screen?.text || now?.state !== "running") return;
  keepLastScreen(app, session, screen);
  if (now.conversationId && now.stage !== "saved") await checkSaved(app, session.id);
}
