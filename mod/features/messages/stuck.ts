// An agent short of CPU can read a paste and its Enter together, and leave the text in its input box.
import { setTimeout as delay } from "node:timers/promises";
import { type App, inBackground, until } from "../../core/app/mod.ts";
import { type SessionRow, sessionRow, withTerminal } from "../sessions/mod.ts";
import { progressOf, type Turn, type TurnOutcome } from "../status/mod.ts";
import type { MessageRow } from "./_store.ts";
import { keepIfUntaken } from "./untaken.ts";

const PATIENCE_MS = 3000;
const FIRST_PROMPT_LOOK_MS = 1000;
const INPUT_BOX_LINES = 10;
const MATCHED_CHARS = 24;

interface Pasted {
  id: string;
  text: string;
  /** False once there is nothing more to do for it. */
  isAwaited(): boolean;
}

/** Without the spaces and borders that wrapping adds. */
const squeezed = (text: string): string => text.replace(/[\s│┃]/g, "");

/** An agent's own commands start no turn, and may open a menu. */
const isCommand = (text: string): boolean => /^\s*[/!]/.test(text);

/** Looks, once no dialog is open and no turn is guessed at, for the text in the input box. Undefined when there is no more need to. */
async function isInSight(app: App, session: SessionRow, { text, isAwaited }: Pasted): Promise<boolean | undefined> {
  const isClear = (): true | undefined => {
    const { need, isInTurn } = progressOf(app, session) ?? {};
    return !isAwaited() || !(need || isInTurn) || undefined;
  };
  await until(app.changes, { topics: ["status", "sessions"] }, isClear);
  const screen = isAwaited() &&
    await withTerminal(app, session, (keeper, id) => keeper.call("text", { id, lines: 100 }));
  if (!screen || !isAwaited()) return undefined;
  const box = squeezed(screen.text.split("\n").filter((line) => /\S/.test(line)).slice(-INPUT_BOX_LINES).join(""));
  return box.includes(squeezed(text).slice(-MATCHED_CHARS)) || /\[paste/i.test(box);
}

/** The agent may be too slow even to have drawn the text, so this goes on for as long as its turn is awaited. */
async function enterAgain(app: App, session: SessionRow, pasted: Pasted, afterMs: number): Promise<void> {
  const request = { text: "", key: `${pasted.id}/again`, unlessBusy: true };
  const press = () => withTerminal(app, session, (keeper, id) => keeper.call("paste", { id, ...request }));
  for (await delay(afterMs);; await delay(PATIENCE_MS)) {
    const isSeen = await isInSight(app, session, pasted);
    if (isSeen === undefined || (isSeen && await press() === "entered")) return;
  }
}

/** Presses Enter once more if an agent that reports its turns has begun none, and the message is still in sight. */
export function enterAgainIfStuck(app: App, session: SessionRow, id: string, afterMs = PATIENCE_MS): void {
  const { text, sentAt } = app.db.get<MessageRow>("SELECT * FROM messages WHERE id = ?", id)!;
  const isAwaited = (): boolean => {
    const progress = progressOf(app, session);
    if (!progress?.dueUntil || progress.need || (progress.turnStartedAt ?? 0) >= sentAt!) return false;
    return !isCommand(text) && app.db.get("SELECT 1 FROM messages WHERE id = ? AND state = 'sent'", id) !== undefined;
  };
  inBackground(app, "check that a message went in", () => enterAgain(app, session, { id, text, isAwaited }, afterMs));
}

/** The same for a first prompt, which the keeper pastes in its own time, and leaves unentered if a dialog opens. */
export function watchFirstPrompt(app: App, { session, text }: { session: SessionRow; text: string }): void {
  const isAwaited = (): boolean => {
    const progress = progressOf(app, session);
    // An agent's first report takes back a turn that was guessed from its starting up.
    return progress?.outcome === null && (progress.isInTurn ? progress.isGuess : progress.dueUntil !== null);
  };
  if (isCommand(text)) return;
  app.db.insert("awaited_prompts", { terminalId: session.terminalId, sessionId: session.id, text }, "IGNORE");
  const pasted = { id: "first", text, isAwaited };
  inBackground(app, "check that a first prompt went in", async () => {
    while (await isInSight(app, session, pasted) === false) await delay(FIRST_PROMPT_LOOK_MS);
    if (isAwaited()) await enterAgain(app, session, pasted, PATIENCE_MS);
    await keepIfUntaken(app, session, text);
    app.db.run("DELETE FROM awaited_prompts WHERE terminalId = ?", session.terminalId);
  });
}

/** Takes up the watches that the last daemon left unfinished. */
export function rewatchFirstPrompts(app: App): void {
  app.db.run(`DELETE FROM awaited_prompts
    WHERE terminalId NOT IN (SELECT terminalId FROM sessions WHERE state = 'running')`);
  for (const { sessionId, text } of app.db.all<{ sessionId: string; text: string }>("SELECT * FROM awaited_prompts")) {
    watchFirstPrompt(app, { session: sessionRow(app, sessionId)!, text });
  }
}

/** Takes up the check that the last daemon may have died before making. */
export function recheckLastSent(app: App, session: SessionRow, afterMs?: number): void {
  const sql = "SELECT id FROM messages WHERE sessionId = ? AND terminalId = ? AND state = 'sent' ORDER BY sentAt DESC";
  const last = app.db.get<{ id: string }>(sql, session.id, session.terminalId);
  if (last) enterAgainIfStuck(app, session, last.id, afterMs);
}

/**
 * Steering can be told from stuck text only once the turn is over. Gemini CLI leaves it in the box when it is busy. An
 * interrupt puts it back there on purpose.
 */
export function recheckSteering(app: App, { session, outcome }: Turn & { outcome: TurnOutcome }): void {
  if (outcome === "done" && progressOf(app, session)?.witness === "title") recheckLastSent(app, session, 0);
}
