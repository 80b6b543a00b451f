import { notify, withdrawNotice } from "../../status/mod.ts";
import type { StepOf } from "../model.ts";
import type { Judgement } from "../rows.ts";
import type { Findings, Scope } from "./scope.ts";

export const manualNotice = (stepRowId: string): string => `tests/${stepRowId}/manual`;

export async function askPerson({ stage, step, context, signal }: Scope<StepOf<"manual">>): Promise<Findings> {
  const { app, run, workspace } = stage;
  const prompt = stage.masker.text(stage.fill(step.prompt));
  const key = manualNotice(context.id);
  context.save({ prompt });
  notify(app, {
    title: `${workspace.name}: ${run.input.test.name} needs your check`,
    body: prompt,
    tone: "needs-you",
    target: { workspace: workspace.id, view: "tests", params: { run: run.id } },
    key,
  });
  const { passes, note } = await context.answer<Judgement>(signal).finally(() => withdrawNotice(app, key));
  return { problems: passes ? [] : [`The person failed it${note ? `: ${note}` : "."}`], outputs: { note } };
}
