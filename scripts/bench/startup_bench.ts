// Whole runs of everyday commands with the daemon up, against a Deno program that does nothing.
import assert from "node:assert/strict";
import { join } from "node:path";
import { DENO_FLAGS } from "../../mod/core/process/deno_flags.ts";
import { writeLauncher } from "../../mod/core/process/launcher.ts";
import { startApp } from "../../tests/support/app.ts";
import { YARDSORT, YS } from "../../tests/support/paths.ts";
import type { RunOptions } from "../../tests/support/processes.ts";
import { Fleet } from "./fleet.ts";
import { medians, report, ROUNDS, timed } from "./kit.ts";
import { Tmux } from "./tmux.ts";

await using app = await startApp();
const tmux = await Tmux.start(app);
const fleet = new Fleet(app);
await fleet.growTo({ projects: 2, workspaces: 10, agents: 5, events: 0 });
const [agent, listener] = fleet.agents as [string, string];
const { id: ended } = await app.json(["run", "work-1", "--", "seq", "200"]);
await app.ended(ended);
// Through a launcher, as `ys` is.
const empty = join(app.root, "empty");
await Deno.writeTextFile(`${empty}.js`, "");
await writeLauncher(empty, [Deno.execPath(), "run", ...DENO_FLAGS, `${empty}.js`]);

function command(argv: string[], options?: RunOptions): () => Promise<number> {
  return () =>
    timed(async () => {
      const { code, stderr } = await app.spawn(argv, options).result();
      assert.equal(code, 0, stderr);
    });
}

const PLACEHOLDERS: Record<string, string> = { AGENT: agent, LISTENER: listener, ENDED: ended, WORKSPACE: "work-0" };

function ys(...lines: string[]): Record<string, () => Promise<number>> {
  return Object.fromEntries(lines.map((line) => {
    const argv = [...YS, ...line.split(" ").map((word) => PLACEHOLDERS[word] ?? word)];
    return [`ys ${line}`, command(argv, { stdin: line.endsWith(" -") ? "Carry on" : undefined })];
  }));
}

async function compare(title: string, commands: Record<string, () => Promise<number>>): Promise<void> {
  const ms = await medians({ "empty Deno program": command([empty]), ...commands }, 6 * ROUNDS);
  const row = ([name, each]: [string, number]) => ({
    Command: name,
    ms: each,
    "/ empty": each / ms["empty Deno program"],
  });
  report(title, Object.entries<number>(ms).map(row));
}

await compare("Commands (target: at most 1.5 times an empty Deno program)", {
  "the hook": command([...YARDSORT, "--hook", "claude", await Deno.makeTempDir({ dir: app.root })], {
    env: { YARDSORT_SESSION_RECORD_ID: agent, YARDSORT_TERMINAL_ID: agent, YARDSORT_WORKTREE: app.home },
    stdin: JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Read" }),
  }),
  ...ys("--help", "workspace new --help", "project list", "workspace list", "session list", "session list --json"),
  ...ys("board", "inbox", "logs AGENT", "wait ENDED --timeout 5m", "queue list", "send LISTENER -"),
  "tmux list-sessions": tmux ? command([...tmux.argv, "list-sessions"]) : () => Promise.resolve(NaN),
});
await compare(
  "Commands that wait for git or start a program",
  ys("diff WORKSPACE", "changes list WORKSPACE", "run WORKSPACE -- true"),
);
