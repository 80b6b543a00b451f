// Where a run stands, worked out from its rows alone.
//
// A route that goes back starts a new round of its target and of everything after that. A step's round is one more
// than the number of such routes taken, and is part of its row's key, so the order in which rows ended never matters.
import type { Ending, Next } from "../runs/mod.ts";
import type { StepStatus } from "./contract.ts";
import { Graph } from "./graph.ts";
import { isPass, type Workflow, type WorkflowStep } from "./model.ts";
import type { StepRow, StepRows, WorkflowRunRow } from "./rows.ts";

export const STEP_EFFECT = "workflow-step";

export interface Standing {
  step: WorkflowStep;
  key: string;
  round: number;
  row?: StepRow;
  status: StepStatus;
  /** Why it failed or was skipped, or what it waits on. */
  detail?: string;
  /** Nothing stands between it and its start. */
  isDue?: boolean;
}

export interface Progress {
  /** By step id, each after its needs. */
  standings: Map<string, Standing>;
  /** The gate that ended the run, if one did. */
  stoppedBy?: Standing;
}

const REFUSALS: Record<string, string> = {
  rejected: "It was rejected",
  changes_requested: "Changes were requested",
  failed: "The test failed",
};

export function progressOf(workflow: Workflow, rows: StepRows): Progress {
  const graph = new Graph(workflow.steps);
  const loops = loopsTaken(graph, rows);
  const standings = new Map<string, Standing>();
  const forks: { gate: string; target: string }[] = [];
  const passedOver = new Set<string>();
  let stoppedBy: Standing | undefined;

  function ofRow(step: WorkflowStep, row: StepRow): Pick<Standing, "status" | "detail"> {
    const { waitingOn } = row.note ?? {};
    if (row.state === "running") return { status: waitingOn ? "waiting" : "running", detail: waitingOn };
    if (row.state !== "succeeded") return { status: row.state, detail: row.error ?? undefined };
    const { skipped, outcome } = row.result!;
    if (skipped) return { status: "skipped", detail: skipped };
    if (!step.gate) return { status: "succeeded" };
    const target = step.gate.on?.[outcome!];
    const direction = target && graph.direction(step.id, target);
    // A route back that was taken has made a new round, so this one was refused.
    if (direction === "back") {
      return { status: "failed", detail: `${REFUSALS[outcome!] ?? "It passed"}, and all its attempts are used.` };
    }
    if (direction === "forward") forks.push({ gate: step.id, target: target! });
    else if (!isPass(outcome!)) return { status: "failed", detail: `${REFUSALS[outcome!]}.` };
    return { status: "succeeded" };
  }

  function ofNeeds({ id, needs }: WorkflowStep): Pick<Standing, "status" | "detail" | "isDue"> {
    const fork = forks.find(({ gate, target }) => graph.isBefore(gate, id) && !graph.isAtOrBefore(target, id));
    if (fork) {
      passedOver.add(id);
      return { status: "skipped", detail: `"${fork.gate}" led to "${fork.target}".` };
    }
    const isTarget = forks.some(({ target }) => target === id);
    const open = needs.map((need) => standings.get(need)!)
      .filter(({ step, status }) => status !== "succeeded" && !(isTarget && passedOver.has(step.id)));
    const lost = open.find(({ status }) => !isUnfinished(status));
    if (!lost) return { status: "pending", isDue: open.length === 0 };
    return { status: "skipped", detail: `"${lost.step.id}" ${lost.status === "failed" ? "" : "was "}${lost.status}.` };
  }

  for (const step of graph.order) {
    const round = 1 + loops.filter((target) => graph.isAtOrBefore(target, step.id)).length;
    const key = round === 1 ? step.id : `${step.id}#${round}`;
    const row = rows.get(key);
    const standing = { step, key, round, row, ...row ? ofRow(step, row) : ofNeeds(step) };
    standings.set(step.id, standing);
    const isStop = standing.status === "succeeded" && step.gate?.on?.[row!.result!.outcome!] === "stop";
    if (step.gate && (standing.status === "failed" || isStop)) stoppedBy ??= standing;
  }
  return { standings, stoppedBy };
}

function isUnfinished(status: StepStatus): boolean {
  return status === "pending" || status === "running" || status === "waiting";
}

/** A gate's rows that came to an outcome, oldest first. */
export function decisionsOf(id: string, rows: StepRows): StepRow[] {
  return [...rows.values()].filter(({ args, result }) => args.step === id && result?.outcome !== undefined);
}

/** The target of every route that was taken back. */
function loopsTaken(graph: Graph<WorkflowStep>, rows: StepRows): string[] {
  return graph.order.flatMap(({ id, gate }) => {
    if (!gate?.maxAttempts) return [];
    return decisionsOf(id, rows).slice(0, gate.maxAttempts - 1)
      .map(({ result }) => gate.on![result!.outcome!]!)
      .filter((target) => graph.direction(id, target) === "back");
  });
}

export function next({ input, cancelRequested }: WorkflowRunRow, rows: StepRows): Next {
  if (cancelRequested) return { end: { state: "cancelled" } };
  const { standings, stoppedBy } = progressOf(input.workflow, rows);
  const all = [...standings.values()];
  if (stoppedBy || !all.some(({ status }) => isUnfinished(status))) return { end: endingOf(all) };
  const current = new Set(all.map(({ key }) => key));
  return {
    start: all.filter(({ isDue }) => isDue).map(({ key, step }) => ({
      key,
      effect: STEP_EFFECT,
      args: { step: step.id },
    })),
    cancel: [...rows.keys()].filter((key) => !current.has(key)),
  };
}

function endingOf(standings: Standing[]): Ending {
  const failures = standings.filter(({ status }) => status === "failed");
  if (failures.length === 0) return { state: "succeeded" };
  return {
    state: "failed",
    error: failures.map(({ step, detail }) => `Step "${step.id}" failed: ${detail}`).join("\n"),
  };
}
