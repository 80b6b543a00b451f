// Turns what sessions and adapters tell us into observations.
import { setTimeout as delay } from "node:timers/promises";
import type { App } from "../../core/app/mod.ts";
import type { TerminalSignals } from "../../core/terminal/contract.ts";
import type { Fact } from "../activity/event_contract.ts";
import { SPLASHES } from "../harnesses/mod.ts";
import { type Launch, type SessionRow, withTerminal } from "../sessions/mod.ts";
import type { Tracked } from "./_store.ts";
import { claimOfFact, claimOfReport, claimOfTitle, needOfNotification, reportName } from "./claims.ts";
import { hasEnded } from "./read.ts";
import type { Claim, Observation } from "./reducer.ts";
import { dialogOnScreen, limitOnScreen } from "./screen.ts";
import { beginTracking, observe, type Reading } from "./track.ts";

const SCREEN_LINES = 80;
/** The reason for a failure is drawn, or sent to a hook, just after the failure is reported. */
const REASON_DELAY_MS = 300;

const SLOW_STARTERS = ["claude", "codex", "opencode", "pi", "omp", "gemini"];

export function onLaunch(app: App, { session, agent }: Launch): void {
  if (!agent) return;
  const isSlowStarter = agent.harness.builtin && SLOW_STARTERS.includes(agent.harness.id);
  beginTracking(app, session, { at: Date.now(), hasPrompt: agent.prompt.trim() !== "", isSlowStarter });
}

export function onSignals(app: App, { session, signals }: { session: SessionRow; signals: TerminalSignals }): unknown {
  return observe(app, session, (tracked) => readSignals(app, session, tracked, signals));
}

export function onFact(app: App, { session, fact }: { session: SessionRow; fact: Fact & { at: number } }): unknown {
  if (hasEnded(session)) return;
  if (fact.payload.reportsTurns) {
    return observe(app, session, () => ({ observations: [{ type: "armed", at: fact.at }] }));
  }
  const claim = claimOfFact(fact);
  if (!claim) return;
  return observe(app, session, async () => ({
    observations: [{ type: "claim", witness: "hook", at: fact.at, ...await explained(app, session, claim) }],
  }));
}

export function onExit(app: App, session: SessionRow): unknown {
  const wasCut = session.state === "interrupted" || session.stopRequested;
  const outcome = wasCut ? "interrupted" : session.exitCode === 0 ? "done" : "failed";
  return observe(app, session, () => ({ observations: [{ type: "exited", at: session.endedAt!, outcome }] }));
}

/** Whether the bottom of a session's screen looks like a dialog. For agents that do not report theirs. */
export async function showsDialog(app: App, session: SessionRow): Promise<boolean> {
  return dialogOnScreen(await screenText(app, session)) !== undefined;
}

/** The keeper holds only the latest of each signal, so what is new is found by comparing with what was seen. */
async function readSignals(
  app: App,
  session: SessionRow,
  { seen: before, progress }: Tracked,
  { report, title, notification, lastKey, busySince, lastBurst }: TerminalSignals,
): Promise<Reading> {
  const seen = { ...before };
  const observations: Observation[] = [];
  const hasNewBurst = lastBurst !== null && lastBurst.to !== seen.burst;
  const burstStart = busySince ?? (hasNewBurst ? lastBurst.from : null);
  if (burstStart !== null && burstStart !== progress.busySince) observations.push({ type: "busy", at: burstStart });
  if (lastKey && `${lastKey.key} ${lastKey.at}` !== seen.key) {
    seen.key = `${lastKey.key} ${lastKey.at}`;
    observations.push({ type: "key", ...lastKey });
  }
  if (notification && notification.at !== seen.notification) {
    seen.notification = notification.at;
    observations.push({ type: "notified", at: notification.at, need: needOfNotification(notification.text) });
  }

  const titled = claimOfTitle(title, seen.titlePhase !== undefined);
  if (titled && titled.phase !== seen.titlePhase) {
    seen.titlePhase = titled.phase;
    // A title that says it is ready before any work has no turn to finish.
    const claim: Claim = titled.phase === "done" && !progress.isInTurn ? { phase: "idle" } : titled;
    if (!report) observations.push({ type: "claim", witness: "title", at: Date.now(), ...claim });
  }
  // The first program to report is the agent. Another is one that it ran.
  if (report && reportName(report) !== seen.report && (report.app ?? seen.app) === (seen.app ??= report.app)) {
    seen.report = reportName(report);
    const claim = claimOfReport(report);
    if (claim) {
      observations.push({ type: "claim", witness: "report", at: report.at, ...await explained(app, session, claim) });
    }
  }

  if (hasNewBurst) seen.burst = lastBurst.to;
  if (hasNewBurst && busySince === null) {
    const text = seen.report === undefined ? await screenText(app, session) : "";
    const screen = dialogOnScreen(text) ?? limitOnScreen(text, Date.now());
    const isUndrawn = progress.phase === "starting" && progress.isSlowStarter && isOnItsWay(session, text);
    if (!isUndrawn) observations.push({ type: "quiet", at: Date.now(), screen });
  }
  return { observations, seen };
}

/** A blank screen, or the one that comes before an earlier conversation, cannot take a message yet. */
function isOnItsWay({ harness, conversationId, sourceConversationId }: SessionRow, screen: string): boolean {
  const splash = (conversationId ?? sourceConversationId) && SPLASHES.get(harness);
  return splash && screen.includes(splash) || screen.trim() === "";
}

/** Agents name a usage limit, and when it resets, only on their screen. */
async function explained(app: App, session: SessionRow, claim: Claim): Promise<Claim> {
  if (claim.phase !== "failed" && claim.phase !== "limited") return claim;
  await delay(REASON_DELAY_MS);
  return limitOnScreen(await screenText(app, session), Date.now()) ?? claim;
}

async function screenText(app: App, session: SessionRow): Promise<string> {
  const read = await withTerminal(app, session, (keeper, id) => keeper.call("text", { id, lines: SCREEN_LINES }));
  return read?.text ?? "";
}
