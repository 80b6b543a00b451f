import { setTimeout as delay } from "node:timers/promises";
import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { findSession, withTerminal } from "../sessions/mod.ts";
import { saveTracked, trackedOf } from "./_store.ts";
import { markSessionRead } from "./inbox.ts";
import { readStatus } from "./read.ts";
import { observe } from "./track.ts";

const ESCAPE = "\x1b";
/** Claude Code and Codex ignore keys at a prompt that has only just opened. */
const DEAF_MS = 1500;

/** Each allows just this once. Where there is a key for that it is used, as Enter takes whatever is highlighted. */
const APPROVE_KEYS: Record<string, string> = { claude: "1", gemini: "1", codex: "y" };

export async function answerPrompt(
  app: App,
  { session: reference, promptId, decision }: { session: string; promptId: string; decision: "approve" | "reject" },
): Promise<void> {
  const { id, harness } = findSession(app, reference);
  const age = Math.max(0, Date.now() - readStatus(app, findSession(app, id)).statusSince);
  if ((harness === "claude" || harness === "codex") && age < DEAF_MS) await delay(DEAF_MS - age);
  let isAnswered = false;
  // In the session's own queue, so that two answers cannot both find the prompt open.
  await observe(app, findSession(app, id), async (tracked) => {
    const session = findSession(app, id);
    if (readStatus(app, session).promptId !== promptId) return { observations: [] };
    saveTracked(app, id, { ...tracked, answered: tracked.progress.since });
    const keys = decision === "approve" ? APPROVE_KEYS[session.harness!] ?? "\r" : ESCAPE;
    await withTerminal(app, session, async (keeper, id) => {
      await keeper.call("write", { id, bytes: new TextEncoder().encode(keys) });
      isAnswered = true;
    });
    return { observations: [{ type: "key", key: decision === "approve" ? "enter" : "escape", at: Date.now() }] };
  });
  if (isAnswered) return markSessionRead(app, { session: id });
  throw new Failure("Cannot answer: that prompt is no longer open; look at the agent again.", { reason: "stale" });
}

export function markDone(app: App, { session: reference, done }: { session: string; done: boolean }): void {
  const { id } = findSession(app, reference);
  const tracked = trackedOf(app, id);
  if (!tracked) throw new Failure("Cannot mark this session done: only an agent's can be.");
  saveTracked(app, id, { ...tracked, markedDoneAt: done ? tracked.progress.turn : undefined });
  if (done) markSessionRead(app, { session: id });
}
