// Starting a task outlives the composer on screen, so its state is kept here.
import { signal } from "@preact/signals-core";
import type { CallOptions } from "../../mod/core/rpc/client.ts";
import type { Launched } from "../../mod/features/launcher/contract.ts";
import { call, failedWith, until } from "../daemon/mod.ts";
import { attempt, toast } from "../kit/mod.ts";
import {
  clearDraft,
  type ComposerSubmit,
  type Draft,
  draft,
  harnesses,
  type LaunchInput,
  openSession,
  openWorkspace,
  route,
  slots,
} from "../shell/mod.ts";
import { lastTerminalSize } from "../terminal/size.ts";

const HARNESSES_PATIENCE_MS = 60_000;

export const running = signal<{ progress: string; abort: AbortController } | undefined>(undefined);
export const failure = signal<unknown>(undefined);

/** What the main button does for this draft. */
export function submitFor(current: Draft): ComposerSubmit {
  const replacement = slots.composerExtras.all.map(({ submit }) => submit?.(current)).find(Boolean);
  const run = current.workspace ? startInWorkspace : startInNewWorkspace;
  return replacement ??
    { label: current.harness ? "Start" : "Create workspace", run: (input, options) => run(current, input, options) };
}

export async function launch(): Promise<void> {
  if (running.value) return;
  const abort = new AbortController();
  const onProgress = (progress: string): void => void (running.value = { progress, abort });
  abort.signal.addEventListener("abort", () => onProgress("Cancelling…"));
  failure.value = undefined;
  onProgress("Starting…");
  // Until the agents have been looked for, the draft has none and would make only the workspace.
  await until(() => running.value?.abort.signal.aborted || harnesses.value || harnesses.error, HARNESSES_PATIENCE_MS);
  const current = draft.value;
  try {
    await submitFor(current).run(inputFor(current), { signal: abort.signal, onProgress });
    if (draft.value.prompt === current.prompt) clearDraft();
  } catch (error) {
    if (failedWith(error, "cancelled")) return;
    failure.value = error;
    if (route.value.view !== "composer") attempt(() => Promise.reject(error));
  } finally {
    running.value = undefined;
  }
}

function inputFor(current: Draft): LaunchInput {
  const { project, prompt, harness, model, effort, base, branch } = current;
  const agent = harness ? { harness, model: model || undefined, effort: effort || undefined } : null;
  const input = { project, prompt, agent, base: base || undefined, branch: branch || undefined };
  const extras = slots.composerExtras.all.map((extra) => extra.input?.(current));
  return Object.assign(input, ...extras, { options: Object.assign({}, ...extras.map((extra) => extra?.options)) });
}

async function startInNewWorkspace(current: Draft, input: LaunchInput, options: CallOptions): Promise<void> {
  await finishLaunch(await call("launcher.start", input, options), current);
}

/** What follows the start of a new workspace from the composer. */
export async function finishLaunch(launched: Launched, current: Draft): Promise<void> {
  for (const warning of launched.warnings) toast(warning, { tone: "attention", durationMs: Infinity });
  for (const { started } of slots.composerExtras.all) attempt(() => started?.(launched, current));
  await arrive(launched.name, () => launched.session ? openSession(launched.session) : openWorkspace(launched.id));
}

async function startInWorkspace({ workspace }: Draft, input: LaunchInput, options: CallOptions): Promise<void> {
  const request = { ...input, ...input.agent, workspace, size: lastTerminalSize.value };
  const session = await call("sessions.startAgent", request, options);
  await arrive(session.workspace, () => openSession(session));
}

/** Someone who has gone elsewhere meanwhile is told, not pulled back. */
async function arrive(name: string, open: () => Promise<void>): Promise<void> {
  if (route.value.view === "composer") await open();
  else toast(`${name} has started.`, { tone: "success", action: { label: "Open", run: open } });
}
