import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { nameText, promptText, reference } from "../../core/rpc/schemas.ts";
import { each, NOT_SHARED, type Quote, veiled, veilOf } from "../../core/rpc/veil.ts";
import type { Totals } from "../changes/contract.ts";
import { agentChoice } from "../harnesses/contract.ts";
import type { CheckRun } from "../landing/contract.ts";
import { launchOptions, type SessionStatus } from "../sessions/contract.ts";
import type { UsageTotals } from "../usage/contract.ts";

/** One agent's go at the task. */
export interface Entrant {
  workspaceId: string;
  /** Its name. */
  workspace: string;
  sessionId: string;
  /** The agent, with its model and effort. */
  label: string;
  /** False once it is archived or deleted. */
  isPresent: boolean;
}

export interface Race {
  id: string;
  projectId: string;
  /** Its first 500 characters. */
  task: Quote;
  entrants: Entrant[];
  /** The id of the workspace that was kept. */
  keptId: string | null;
  createdAt: number;
  decidedAt: number | null;
}

/** What an entrant changed: two trees for `diff.files`, and their totals. */
export interface Diff extends Totals {
  from: string;
  to: string;
}

export interface EntrantResult extends Entrant {
  status: SessionStatus | null;
  diff: Diff | null;
  /** The latest run of the checks; `isStale` when the files have changed since. */
  check: (Omit<CheckRun, "state"> & { state: CheckRun["state"] | "queued"; isStale: boolean }) | null;
  /** The time its finished turns took. */
  workedMs: number;
  /** When the turn under way began. */
  workingSince: number | null;
  /** Null when the agent keeps no record that Yardsort can read. */
  usage: UsageTotals | null;
}

export interface RaceResults extends Race {
  entrants: EntrantResult[];
}

const oneRace = z.object({ race: reference });

const raceVeil = veilOf<Race, "entrants">(({ task, entrants }, sight) => ({
  task: entrants.some(({ sessionId }) => sight.readsSession(sessionId)) ? task : NOT_SHARED,
}));
const startedVeil = veilOf<Race & { warnings: string[] }, "warnings">(raceVeil);
const resultsVeil = veilOf<RaceResults, "entrants">((race, sight) => ({ task: raceVeil(race, sight).task }));

export const racesContract = {
  "races.start": {
    kind: "action",
    summary: "Give one task to two to four agents, each in a workspace of its own from the same commit",
    access: "anyone",
    input: z.object({
      project: reference,
      prompt: promptText.refine((text) => text.trim() !== "", "must not be empty"),
      agents: agentChoice.array().min(2, "must be two to four").max(4, "must be two to four"),
      name: nameText.optional(),
      base: nameText.optional(),
      /** The number of the task that every workspace is linked to. */
      number: z.int().min(1).optional(),
      options: launchOptions.optional(),
    }),
    output: veiled(startedVeil),
  },
  "races.list": {
    kind: "query",
    summary: "List races, newest first",
    access: "anyone",
    input: z.object({ project: reference.optional() }),
    output: veiled(each(raceVeil)),
    topics: ["races", "race_entries", "workspaces"],
  },
  "races.get": {
    kind: "query",
    summary: "Compare a race's entrants: changes, checks, time and cost",
    access: "anyone",
    input: oneRace,
    output: veiled(resultsVeil),
    topics: ["races", "race_entries", "workspaces", "sessions", "status", "runs", "run_steps", "turn_checkpoints"],
  },
  "races.check": {
    kind: "action",
    summary: "Run the project's checks on each entrant's files as they are now",
    access: "person",
    input: oneRace,
    output: typed<void>(),
  },
  "races.keep": {
    kind: "action",
    summary: "Decide a race: keep one workspace, and stop and archive the others",
    access: "person",
    input: z.object({ workspace: reference }),
    output: typed<Race & { warnings: string[] }>(),
  },
} as const satisfies Contract;
