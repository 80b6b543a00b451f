// An agent that judges a worktree must not run the hooks, plugins and servers that its writer configured there.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Failure } from "../../core/errors/mod.ts";
import { entryAt } from "../../core/files/mod.ts";
import type { Plan } from "./contract.ts";

interface Agent {
  id: string;
  label: string;
  command: string;
}

/** What keeps an agent from a worktree's settings. */
interface Blinkers {
  args?: string[];
  env?: Record<string, string>;
  /** Folders and JSON files of the worktree that no flag makes it ignore. */
  paths?: string[];
}

const BLINKERS = new Map<string, Blinkers>([
  ["claude", { args: ["--setting-sources=user", "--strict-mcp-config"] }],
  // Told to distrust the worktree, it would wait for a key.
  ["codex", { paths: [".codex"] }],
  // One of its two loaders of plugins pays the variable no heed.
  ["opencode", {
    env: { OPENCODE_DISABLE_PROJECT_CONFIG: "1" },
    paths: [".opencode", "opencode.json", "opencode.jsonc"],
  }],
  ["pi", { args: ["--no-approve"] }],
]);

export function blinkersOf({ id, command }: Agent): Blinkers | undefined {
  return BLINKERS.get(id) ?? BLINKERS.get(basename(command));
}

export function requireBlinkers(agent: Agent): void {
  if (blinkersOf(agent)) return;
  throw new Failure(
    `${agent.label} cannot review: it may load settings and hooks from the work under review; ` +
      "choose Claude Code, Codex, OpenCode or pi.",
  );
}

/** Puts empty stand-ins over the agent's settings in the worktree. Without a plan to add them to, there must be none. */
export function coverSettings(agent: Agent, worktree: string, plan?: Plan): void {
  for (const path of blinkersOf(agent)?.paths?.map((name) => join(worktree, name)) ?? []) {
    const entry = entryAt(path);
    if (!entry) continue;
    if (plan && entry.isDirectory) plan.shadows.push({ path, kept: [], emptied: readdirSync(path) });
    else if (plan && entry.isFile) plan.copies.push({ path, text: "{}" });
    else {throw new Failure(
        `Cannot start ${agent.label}: it would load "${path}"; remove that, or choose another agent.`,
      );}
  }
}
