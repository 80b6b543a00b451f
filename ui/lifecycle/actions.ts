import { call, failedWith, until } from "../daemon/mod.ts";
import { confirm, prompt, toast } from "../kit/mod.ts";
import { focusCentre, openWorkspace, selection, type Workspace } from "../shell/mod.ts";

export function showWarnings({ warnings }: { warnings: string[] }): void {
  for (const warning of warnings) toast(warning, { durationMs: 15_000 });
}

export function rename({ id, name }: Workspace): Promise<unknown> {
  return prompt({
    title: "Rename workspace",
    message: "Its folder and branch keep their names.",
    label: "Name",
    action: "Rename",
    value: name,
    submit: (name) => call("workspaces.rename", { workspace: id, name }),
  });
}

export async function restore({ id }: Workspace, { andOpen = true } = {}): Promise<void> {
  showWarnings(await call("workspaces.restore", { workspace: id }));
  if (andOpen) await openWorkspace(id);
}

/** Asks only about unsaved work; everything else is left to Undo. */
export async function remove(workspace: Workspace, how: "archive" | "delete"): Promise<void> {
  const { id, name } = workspace;
  const verb = how === "archive" ? "Archive" : "Delete";
  const wasOpen = selection.value.workspace?.id === id;
  async function attempt(force: boolean) {
    let dismiss: (() => void) | undefined;
    const onProgress = (text: string): void => {
      dismiss?.();
      dismiss = toast(`${name}: ${text}…`, { durationMs: Infinity });
    };
    return await call(`workspaces.${how}`, { workspace: id, force }, { onProgress }).finally(() => dismiss?.());
  }
  const removed = await attempt(false).catch(async (error) => {
    if (!failedWith(error, "needs-confirmation")) throw error;
    const message = `It has ${error.reason}. The trash keeps all of it until you erase it.`;
    return await confirm({ title: `${verb} ${name}?`, message, action: verb, danger: true }) && attempt(true);
  });
  if (!removed) return;
  showWarnings(removed);
  const deleteBranch = async (): Promise<void> => {
    await call("workspaces.deleteBranch", { workspace: id });
    toast(`Deleted branch ${removed.branch}.`);
  };
  const withdrawOffer = how === "delete" && removed.branchFate === "deletable"
    ? toast(`${removed.base} has everything on ${removed.branch}.`, {
      action: { label: "Delete branch", run: deleteBranch },
    })
    : undefined;
  toast(`${verb}d ${name}.`, {
    action: { label: "Undo", run: () => (withdrawOffer?.(), restore(workspace, { andOpen: wasOpen })) },
  });
  if (!wasOpen) return;
  await until(() => selection.value.workspace?.id !== id);
  // The composer has taken its place.
  if (!selection.value.workspace) focusCentre();
}

export async function forget({ id, name, projectId, path }: Workspace): Promise<void> {
  showWarnings(await call("workspaces.forget", { workspace: id }));
  toast(`Forgot ${name}. Its files are still on disk.`, {
    action: { label: "Undo", run: () => call("workspaces.import", { project: projectId, paths: [path] }) },
  });
}

export async function repair(workspace: Workspace): Promise<void> {
  try {
    showWarnings(await call("workspaces.repair", { workspace: workspace.id }));
  } catch (error) {
    if (!failedWith(error, "refused") || error.reason !== "gone") throw error;
    const message = "Its folder and its branch are both gone, so there is nothing to restore it from.";
    const title = `Delete ${workspace.name}?`;
    if (await confirm({ title, message, action: "Delete", danger: true })) await remove(workspace, "delete");
  }
}
