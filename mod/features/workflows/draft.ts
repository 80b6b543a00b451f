// "Describe it": the person's own agent writes a workflow, which is checked and never saved.
import type { App, Call } from "../../core/app/mod.ts";
import { problemLines } from "../../core/documents/types.ts";
import { ensureDataFolder } from "../../core/profile/mod.ts";
import { listHarnesses, writeText } from "../harnesses/mod.ts";
import example from "./builtins/review-branch.yaml" with { type: "text" };
import { checkText } from "./catalog.ts";
import type { CheckedText } from "./contract.ts";
import { ACTIONS, VARIABLES } from "./format/vocabulary.ts";

const actionLines = Object.entries(ACTIONS).map(([name, { keys, leaves, outcomes, does }]) =>
  `- ${name} (${keys.join(", ")}): ${does}${leaves.length > 0 ? ` Leaves ${leaves.join(", ")}.` : ""}` +
  (outcomes ? ` Outcomes: ${outcomes.join(", ")}.` : "")
);

const FORMAT = `A workflow has id (lower case, digits and -), name, description, version: 1, trigger: { kind: manual },
inputs and steps. An input has id, kind (text, choice, harness or test), label, required, default and, for a choice,
options. A step has id, action, needs (the steps that must succeed first) and its action's keys; * is required.
${actionLines.join("\n")}
A session is origin (the workspace's own agent) or exactly "{{ steps.<id>.session }}". A timeout is like 30s, 5m or 2h.
"on" maps every outcome to stop, an earlier step (then max_attempts, 2 to 10, is required) or a later step.
"if: { value: ..., equals | not_equals | contains: ... }" skips a step, and the steps that need it, unless it holds.
"produces: [{ name, from: file, path }]" on a wait_session keeps a file; from: brief keeps the agent's last reply.
"consumes: [name]" adds those to a later step's prompt or body.
Variables, written {{ name }} and quoted at the start of a value: inputs.<id>, steps.<id>.<what it leaves>,
artifacts.<consumed name>, ${VARIABLES.join(", ")}.`;

export async function draftWorkflow(
  app: App,
  { description, harness }: { description: string; harness?: string },
  { signal, progress }: Call,
): Promise<CheckedText & { text: string }> {
  const installed = (await listHarnesses(app)).filter(({ path, enabled }) => path && enabled).map(({ id }) => id);
  const request = [
    "Write a Yardsort workflow: a YAML file that runs coding agents in a git worktree.",
    FORMAT,
    `The installed harnesses are: ${installed.join(", ")}. Prefer an input of the kind harness to naming one.`,
    `An example:\n\n${example}`,
    `The workflow to write:\n\n${description}`,
    "Reply with the YAML and nothing else. Use no tools.",
  ].join("\n\n");
  async function attempt(prompt: string): Promise<CheckedText & { text: string }> {
    const reply = await writeText(app, { harness, prompt, cwd: ensureDataFolder(app.profile, "drafting"), signal });
    const text = `${withoutFence(reply)}\n`;
    return { ...await checkText(text), text };
  }

  progress("Writing a draft");
  const first = await attempt(request);
  if (first.workflow) return first;
  progress("Correcting the draft");
  const problems = problemLines("draft", first.problems);
  return attempt(`${request}\n\nYour first draft:\n\n${first.text}\nCorrect these problems in it:\n\n${problems}`);
}

/** The first fenced block of a reply, or all of it. */
export function withoutFence(reply: string): string {
  const lines = reply.split("\n");
  const start = lines.findIndex((line) => line.startsWith("```"));
  const fence = /^`+/.exec(lines[start] ?? "")?.[0];
  const end = lines.findIndex((line, index) => index > start && line.trimEnd() === fence);
  return end < 0 ? reply : lines.slice(start + 1, end).join("\n");
}
