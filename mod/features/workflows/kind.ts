import type { Effect, RunKind } from "../runs/mod.ts";
import { next, STEP_EFFECT } from "./progress.ts";
import { type RunInput, type StepNote, type StepResult, type StepRows, WORKFLOW_RUN } from "./rows.ts";
import { performStep } from "./steps/perform.ts";

/** Every action is safe to repeat: what it starts, sends or asks carries the step's id. */
const workflowStep: Effect<{ step: string }, StepResult, StepNote> = {
  name: STEP_EFFECT,
  perform: (app, { step }, context) => performStep(app, step, context),
};

export const workflowKind: RunKind<RunInput> = {
  name: WORKFLOW_RUN,
  effects: [workflowStep],
  next: (run, rows) => next(run, rows as StepRows),
};
