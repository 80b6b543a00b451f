// The one place that decides what an agent is doing. Pure: time arrives with each observation.
import type { Need, StatusSource } from "../sessions/contract.ts";

export type Phase = "starting" | "working" | "needs-you" | "done" | "idle" | "failed" | "limited";
export type Witness = Exclude<StatusSource, "process">;

export interface Progress {
  phase: Phase;
  since: number;
  need: Need | null;
  /** The best witness this launch has had. Worse ones are not heard. */
  witness: Witness;
  /** The phase was inferred, whatever the witness. */
  isGuess: boolean;
  /** The open prompt's end will be reported too, so no key is taken for its answer. */
  isPaired: boolean;
  /** It pauses for seconds as it starts, which silence alone would take for readiness or a finished turn. */
  isSlowStarter: boolean;
  turn: number;
  isInTurn: boolean;
  turnStartedAt: number | null;
  /** How the last turn ended. */
  outcome: TurnOutcome | null;
  /** A prompt is on its way: until then, or until its turn begins, the agent has not settled. */
  dueUntil: number | null;
  /** A message went in mid-turn, so another turn may follow this one at once. */
  wasSteered: boolean;
  /** When Esc or Ctrl+C was last pressed in a turn. A title does not say whether a turn finished or was cut short. */
  cutAt?: number;
  settledAt: number | null;
  /** When output stopped, or null while it flows. */
  quietSince: number | null;
  busySince: number | null;
  isStalled: boolean;
  resetAt: number | null;
}

export type TurnOutcome = "done" | "interrupted" | "failed" | "limited";

/** What a witness says the agent is doing. */
export interface Claim {
  phase: Exclude<Phase, "starting">;
  need?: Need;
  isPaired?: boolean;
  resetAt?: number | null;
}

export type Observation =
  & { at: number }
  & (
    | ({ type: "claim"; witness: Exclude<Witness, "silence"> } & Claim)
    /** Its hooks are in place, and will report every turn. */
    | { type: "armed" }
    | { type: "busy" }
    /** Output stopped. `screen` is what the bottom of the screen suggests, if anything. */
    | { type: "quiet"; screen?: Claim }
    | { type: "key"; key: "enter" | "escape" | "interrupt" }
    /** A bell or a desktop notification. */
    | { type: "notified"; need?: Need }
    /** Yardsort entered a message. */
    | { type: "prompted" }
    | { type: "tick"; stallMs: number }
    | { type: "exited"; outcome: TurnOutcome }
  );

/** Without a prompt to explain it, output counts as work only after this long. */
export const WORK_BURST_MS = 8000;
/** A prompt such as a slash command starts no turn, so none is awaited for longer than this. */
const PROMPT_PATIENCE_MS = 15_000;
/** Some agents take this long to start on a loaded machine. */
export const LAUNCH_PATIENCE_MS = 90_000;
const NEXT_TURN_GRACE_MS = 1000;
const CUT_TAKES_MS = 3000;

const RANK: Record<Witness, number> = { silence: 0, title: 1, hook: 2, report: 3 };

export interface LaunchFacts {
  at: number;
  hasPrompt: boolean;
  isSlowStarter: boolean;
}

/** A resumed session goes on counting from its `earlier` launch. */
export function launched({ at, hasPrompt, isSlowStarter }: LaunchFacts, earlier?: Progress): Progress {
  return {
    phase: "starting",
    since: at,
    need: null,
    witness: "silence",
    isGuess: false,
    isPaired: false,
    isSlowStarter,
    turn: earlier?.turn ?? 0,
    isInTurn: false,
    turnStartedAt: earlier?.turnStartedAt ?? null,
    outcome: null,
    dueUntil: hasPrompt ? at + LAUNCH_PATIENCE_MS : null,
    wasSteered: false,
    settledAt: earlier?.settledAt ?? null,
    quietSince: null,
    busySince: null,
    isStalled: false,
    resetAt: null,
  };
}

export function isAtRest({ phase, isInTurn, dueUntil }: Progress): boolean {
  return !isInTurn && dueUntil === null && phase !== "starting" && phase !== "needs-you";
}

export function reduce(before: Progress, observation: Observation): Progress {
  const after = step(before, observation);
  const cameToRest = isAtRest(after) && (!isAtRest(before) || after.turn > before.turn);
  return cameToRest ? { ...after, settledAt: observation.at } : after;
}

/** When a `tick` would next change something, if ever. */
export function nextTick(state: Progress, stallMs: number): number | undefined {
  const times = [patienceEnds(state), guessLapses(state), burstCounts(state), stallBegins(state, stallMs)].filter((
    time,
  ) => time !== null);
  return times.length > 0 ? Math.min(...times) : undefined;
}

function step(state: Progress, observation: Observation): Progress {
  const { at } = observation;
  switch (observation.type) {
    case "claim":
      return claimed(state, observation);
    case "armed":
      return RANK[state.witness] < RANK.hook ? { ...state, witness: "hook" } : state;
    case "busy": {
      const busy = { ...state, busySince: at, quietSince: null, isStalled: false };
      const isExplained = state.dueUntil !== null && state.phase === "starting" && !state.isSlowStarter;
      return state.witness === "silence" && isExplained ? guess(busy, { phase: "working" }, at) : busy;
    }
    case "quiet":
      return wentQuiet({ ...state, busySince: null, quietSince: at }, observation.screen, at);
    case "key":
      return pressed(state, observation.key, at);
    case "notified":
      if (state.witness !== "silence") return state;
      if (observation.need) return guess(state, { phase: "needs-you", need: observation.need }, at);
      return state;
    case "prompted":
      if (state.isInTurn) return { ...state, wasSteered: true };
      if (state.witness === "silence") return guess(state, { phase: "working" }, at);
      return { ...state, dueUntil: at + PROMPT_PATIENCE_MS };
    case "tick":
      return ticked(state, observation.stallMs, at);
    case "exited": {
      const outcome = state.isInTurn ? observation.outcome : state.outcome;
      const phase = state.phase === "limited" ? "limited" : "idle";
      return { ...state, phase, need: null, isInTurn: false, outcome, dueUntil: null, busySince: null };
    }
  }
}

function claimed(state: Progress, claim: Claim & { witness: Witness; at: number }): Progress {
  const { witness, phase, at } = claim;
  if (RANK[witness] < RANK[state.witness]) {
    // Only a hook knows why a turn failed, and it may arrive after the report that the turn is over.
    const explainsEnd = witness === "hook" && (phase === "failed" || phase === "limited") && state.need === null;
    return explainsEnd && at >= (state.turnStartedAt ?? 0) ? enter(state, claim, at) : state;
  }
  if ((state.phase === "failed" || state.phase === "limited") && (phase === "done" || phase === "idle")) return state;
  if (state.phase === "limited" && phase === "failed") return state;
  // Some hooks tell only of a turn's end, and cannot be relied on for the next one's start.
  const isTrusted = witness !== "hook" || phase === "working" || phase === "needs-you";
  let next: Progress = { ...state, witness: isTrusted ? witness : state.witness, isGuess: false };
  const isOpeningReport = witness === "report" && state.witness !== "report" &&
    (phase === "idle" || (claim.need === "dialog" && state.isGuess));
  if (isOpeningReport && state.isInTurn) {
    // A lesser witness ran ahead: the agent is only starting, and that turn is still to come.
    next = { ...next, phase: "starting", isInTurn: false, turn: state.turn - 1, dueUntil: at + PROMPT_PATIENCE_MS };
  }
  if (phase === "needs-you") {
    // Titles are heard a few times a second, so the one that began this turn may have been skipped.
    if (witness === "title" && !next.isInTurn && next.outcome !== null && next.dueUntil !== null) {
      next = enter(next, { phase: "working" }, at);
    }
    // Claude Code calls its trust dialog a permission.
    const need = !next.isInTurn && next.outcome === null ? "dialog" : claim.need;
    // A new prompt may follow the last with nothing between them.
    return { ...enter(next, { ...claim, need }, at), since: at };
  }
  // A turn that began and ended unseen, as while the daemon was down.
  const wasMissed = phase === "done" && !next.isInTurn &&
    (witness === "report" || (witness === "hook" && next.dueUntil !== null));
  if (wasMissed) next = enter(next, { phase: "working" }, at);
  const wasCut = witness === "title" && phase === "done" && next.isInTurn && next.cutAt !== undefined &&
    next.cutAt >= next.turnStartedAt! && at - next.cutAt < CUT_TAKES_MS;
  if (wasCut) return enter(next, { phase: "idle" }, at);
  return next.phase === "done" && phase === "idle" ? next : enter(next, claim, at);
}

function wentQuiet(state: Progress, screen: Claim | undefined, at: number): Progress {
  if (state.witness === "report") return state;
  const isUnwitnessed = state.witness === "silence" || state.isGuess;
  if (screen?.phase === "needs-you" && (isUnwitnessed || !state.isInTurn)) return guess(state, screen, at);
  if (state.phase === "starting") {
    const isReady = state.dueUntil === null && !(state.isSlowStarter && state.witness === "silence");
    return isReady ? guess(state, { phase: "idle" }, at) : state;
  }
  if (!isUnwitnessed) return state;
  if (!state.isInTurn) return state.phase === "needs-you" ? guess(state, { phase: "idle" }, at) : state;
  return guess(state, screen ?? { phase: state.witness === "silence" ? "done" : "idle" }, at);
}

/** No hook fires when a turn is interrupted or a prompt answered. A key casts doubt, and the next silence decides. */
function pressed(state: Progress, key: "enter" | "escape" | "interrupt", at: number): Progress {
  if (state.witness === "title") return key !== "enter" && state.isInTurn ? { ...state, cutAt: at } : state;
  if (state.witness === "report" || state.isPaired) return state;
  if (state.isInTurn) {
    return key === "enter" && state.phase === "working" ? state : guess(state, { phase: "working" }, at);
  }
  const submits = key === "enter" && state.witness === "silence" && isAtRest(state);
  return submits ? guess(state, { phase: "working" }, at) : state;
}

function ticked(state: Progress, stallMs: number, at: number): Progress {
  if (at >= (patienceEnds(state) ?? Infinity)) {
    const resting = { ...state, dueUntil: null };
    return state.phase === "starting" ? guess(resting, { phase: "idle" }, at) : resting;
  }
  if (at >= (guessLapses(state) ?? Infinity)) return wentQuiet(state, undefined, at);
  if (at >= (burstCounts(state) ?? Infinity)) return guess(state, { phase: "working" }, at);
  return at >= (stallBegins(state, stallMs) ?? Infinity) ? { ...state, isStalled: true } : state;
}

function patienceEnds({ phase, since, dueUntil, quietSince }: Progress): number | null {
  if (phase === "needs-you") return null;
  if (dueUntil !== null || phase !== "starting") return dueUntil;
  return Math.min(since + LAUNCH_PATIENCE_MS, (quietSince ?? Infinity) + PROMPT_PATIENCE_MS);
}

/** A key that brought no output at all brings no new silence either. */
function guessLapses({ phase, isGuess, quietSince, since }: Progress): number | null {
  return phase === "working" && isGuess && quietSince !== null ? Math.max(quietSince, since) + WORK_BURST_MS : null;
}

function burstCounts({ witness, isInTurn, phase, busySince, since }: Progress): number | null {
  if (witness !== "silence" || isInTurn || phase === "needs-you" || phase === "starting" || busySince === null) {
    return null;
  }
  return Math.max(busySince, since) + WORK_BURST_MS;
}

function stallBegins({ phase, isStalled, quietSince, since }: Progress, stallMs: number): number | null {
  return phase === "working" && !isStalled && quietSince !== null ? Math.max(quietSince, since) + stallMs : null;
}

function guess(state: Progress, claim: Claim, at: number): Progress {
  return { ...enter(state, claim, at), isGuess: true, ...(!state.isGuess && { since: at }) };
}

function enter(state: Progress, { phase, need, resetAt, isPaired = false }: Claim, at: number): Progress {
  const next: Progress = {
    ...state,
    phase,
    since: phase === state.phase && (state.isInTurn || phase !== "working") ? state.since : at,
    need: phase === "needs-you" ? need ?? "dialog" : null,
    resetAt: phase === "limited" ? resetAt ?? state.resetAt : null,
    isStalled: false,
    isPaired,
  };
  if (phase === "needs-you") return next;
  if (phase === "working") {
    if (state.isInTurn) return next;
    return { ...next, isInTurn: true, turn: state.turn + 1, turnStartedAt: at, dueUntil: null, outcome: null };
  }
  if (state.isInTurn) {
    const dueUntil = state.wasSteered && state.witness !== "silence" ? at + NEXT_TURN_GRACE_MS : null;
    return { ...next, isInTurn: false, outcome: phase === "idle" ? "interrupted" : phase, wasSteered: false, dueUntil };
  }
  if (phase === "failed" || phase === "limited") return { ...next, outcome: phase, dueUntil: null };
  // It is ready, or past a dialog, and its prompt has yet to run.
  const isWaking = state.dueUntil !== null && (state.phase === "starting" || state.phase === "needs-you");
  return isWaking ? { ...next, dueUntil: at + PROMPT_PATIENCE_MS } : next;
}
