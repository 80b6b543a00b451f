import { existsSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { readText } from "../../core/files/mod.ts";
import { MAX_SETTINGS_BYTES } from "../../core/settings/mod.ts";
import { parseToml } from "../../core/settings/toml.ts";
import type { Launch } from "../sessions/mod.ts";

const STASH_NOTE = "You are working in a git worktree. Other agents may be working in other worktrees of the same " +
  "repository, and all worktrees share one stash, so do not use `git stash`: you could take or lose someone else's " +
  "work. To set changes aside, make a temporary commit.";

const INSTRUCTIONS = "developer_instructions";

export function warnOfSharedStash(_app: App, { agent, workspace }: Launch): void {
  if (workspace.kind === "worktree") agent?.context.push(STASH_NOTE);
}

/** Codex takes our context as a setting that replaces the person's own, so theirs is put back in front of it. */
export function keepOwnInstructions(_app: App, { agent, workspace, env }: Launch): void {
  if (!agent?.context.length || !agent.harness.context_args.includes(`${INSTRUCTIONS}={context}`)) return;
  try {
    const home = env.CODEX_HOME || join(env.HOME ?? env.USERPROFILE ?? "", ".codex");
    const user = readConfig(join(home, "config.toml"));
    const project = readConfig(join(workspace.path, ".codex", "config.toml"), MAX_SETTINGS_BYTES);
    const hasOtherLayers = INSTRUCTIONS in project || "profile" in user ||
      agent.harness.base_args.some((arg) => arg.includes(INSTRUCTIONS) || /^(-p|--profile)/.test(arg));
    if (!hasOtherLayers) {
      const text = [user[INSTRUCTIONS] ?? [], agent.context].flat().join("\n\n");
      // Codex reads the value as TOML, and strips quotes from one that is not.
      agent.context = [JSON.stringify(text)];
      return;
    }
  } catch {
    // Codex reports a broken file itself.
  }
  // Only Codex knows which layer wins, so the setting is left to it and the context follows the first message.
  const context = agent.context.splice(0);
  if (agent.prompt) agent.prompt = [agent.prompt, ...context].join("\n\n");
}

function readConfig(file: string, maxBytes?: number): Record<string, unknown> {
  return existsSync(file) ? parseToml(readText(file, maxBytes), file).values : {};
}
