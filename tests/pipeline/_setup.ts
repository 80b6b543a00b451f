import assert from "node:assert/strict";
import { join } from "node:path";
import { shellQuote } from "../../mod/core/process/launcher.ts";
import { type App, type Files, startApp, writeFiles } from "../support/app.ts";
import { startGitHub } from "../support/github/mod.ts";

export const TASK = "Add a greeting\n\n## Acceptance criteria\n\n- greeting.txt says hello\n";

/** A shell command that hands in a value, or text as it is. */
export function submit(value: unknown): string {
  return `ys feature submit <<'JSON'\n${typeof value === "string" ? value : JSON.stringify(value)}\nJSON\n`;
}

export const completion = (more = {}) => ({
  status: "complete",
  criteria: [{ id: "A1", criterion: "It greets", status: "met", evidence: "greeting.txt, line 1" }],
  summary: ["Add the greeting"],
  ...more,
});

export const QUESTION = { question: "Which language?", options: ["English", "French"], recommendation: "English" };
export const blocked = () => submit({ status: "blocked", questions: [QUESTION] });

export const writes = (text = "hello", more = {}) => `echo ${text} >greeting.txt\n${submit(completion(more))}`;

export const fixes = (text: string, result = "fixed", finding_id = "M1") =>
  writes(text, { checks: [{ finding_id, result, evidence: "Ran it again" }] });

export const finding = (severity: string, title: string, more = {}) => (
  { severity, title, evidence: "greeting.txt, line 1", impact: "Readers notice", recommendation: "Change it", ...more }
);

export function review(findings: { severity: string }[] = [], level = "none") {
  const isSevere = findings.some(({ severity }) => ["critical", "major"].includes(severity));
  const verdict = isSevere ? "CHANGES_REQUIRED" : findings.length > 0 ? "PASS_WITH_MINOR_FINDINGS" : "PASS";
  return { verdict, findings, architecture_impact: { level, rationale: "One file" } };
}

export const reviews = (...given: Parameters<typeof review>) => submit(review(...given));

export const decides = (decisions: Record<string, string>) =>
  submit({
    decisions: Object.entries(decisions).map(([finding_id, decision]) => ({
      finding_id,
      decision,
      rationale: "It is a matter of taste",
      followup: { title: "Translate it", recommended_action: "Add French", acceptance_criteria: ["It says bonjour"] },
    })),
  });

export async function setProjectSettings(app: App, settings: Record<string, unknown>): Promise<void> {
  for (const [key, value] of Object.entries(settings)) await app.call("settings.set", { project: "demo", key, value });
}

interface Options {
  files?: Files;
  settings?: Record<string, unknown>;
  hasForge?: boolean;
  /** The name of the program of `critic`. Only some may review in a sandbox. */
  critic?: string;
}

/**
 * A project, `demo`, and two agents, `writer` and `critic`. Each session of either runs the next script given to
 * `turns`, then exits. They keep their notes outside the worktree, so they run unconfined.
 */
export async function startDemo(
  { files = { "README.md": "# Demo\n" }, settings, hasForge, critic = "critic" }: Options = {},
) {
  const programOf = (id: string) => id === "critic" ? critic : id;
  const harness = (id: string) =>
    `[[harness]]\nid = "${id}"\nlabel = "${id}"\ncommand = "${programOf(id)}"\nmodel_args = ["--model={model}"]\n`;
  const app = await startApp({ agent: false, settings: harness("writer") + harness("critic") });
  const folder = join(app.root, "turns");
  await writeFiles(folder, { log: "" });
  for (const id of ["writer", "critic"]) {
    await app.addProgram(
      programOf(id),
      `d=${shellQuote(folder)}; echo ${id} >>"$d/log"; n=$(grep -c . "$d/log")
printf '%s\\n' "$@" >"$d/$n.prompt"; . "$d/$n.sh" >"$d/$n.out" 2>&1`,
    );
  }
  const github = hasForge ? await startGitHub(app) : undefined;
  const repo = await github?.addRepo("acme/demo", { files });
  const project = github ? await github.addProject(repo!) : await app.addProject(files);
  await setProjectSettings(app, {
    "sandbox.unattended": false,
    "features.retry_wait_seconds": 0.01,
    "landing.check": "grep -q hello greeting.txt",
    ...settings,
  });
  let count = 0;
  const read = (name: string) => Deno.readTextFile(join(folder, name));
  return {
    app,
    project,
    github: github!,
    repo: repo!,
    turns: (...scripts: string[]) => writeFiles(folder, Object.fromEntries(scripts.map((s) => [`${++count}.sh`, s]))),
    /** Counted from 1. */
    prompt: (turn: number) => read(`${turn}.prompt`),
    output: (turn: number) => read(`${turn}.out`),
    cast: async () => (await read("log")).split("\n").filter(Boolean),
    /** Runs `ys` in the project, expects that exit code, and gives the JSON it printed. */
    async ys(code: number, ...args: string[]) {
      const result = await app.run([...args, "--json"], { cwd: project.path });
      assert.equal(result.code, code, result.stderr + result.stdout);
      return result.stdout ? JSON.parse(result.stdout) : result.stderr;
    },
    /** Waits until a feature has stopped or is ready. */
    rest: ({ id }: { id: string }) => app.until("features.get", { feature: id }, ({ state }) => state !== "running"),
    pathOf: async ({ workspaceId }: { workspaceId: string | null }) =>
      (await app.call("workspaces.get", { workspace: workspaceId! })).path,
    [Symbol.asyncDispose]: () => app[Symbol.asyncDispose](),
  };
}
