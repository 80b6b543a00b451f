import type { WorkflowFile } from "../../mod/features/workflows/contract.ts";
import { call } from "../daemon/mod.ts";
import { prompt, toast } from "../kit/mod.ts";
import { openView } from "../shell/mod.ts";
import { newWorkflow } from "./drafts.ts";

export async function duplicate({ id }: WorkflowFile): Promise<void> {
  const submit = (as: string): unknown => call("workflows.copy", { workflow: id, as: as.trim() });
  const copy = await prompt({
    title: "Duplicate",
    label: "The copy's id",
    value: `${id}-copy`,
    action: "Duplicate",
    submit,
  });
  if (copy) openView("workflows", { workflow: copy.trim(), tab: "yaml" });
}

export async function remove({ id, name, source, isValid, text }: WorkflowFile): Promise<void> {
  await call("workflows.delete", { workflow: id });
  if (source === "user") openView("workflows");
  // A file with problems cannot be saved again, so it comes back as a draft.
  const undo = (): unknown => isValid ? call("workflows.save", { text, replacing: "" }) : newWorkflow(text);
  toast(`Deleted your file of ${name}`, { action: { label: "Undo", run: undo } });
}
