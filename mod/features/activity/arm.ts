// Makes one launch report to the hook, through flags and variables. The user's own configuration is only ever read.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import type { App } from "../../core/app/mod.ts";
import { readText } from "../../core/files/mod.ts";
import { shellQuote } from "../../core/process/launcher.ts";
import { selfCommand } from "../../core/process/self.ts";
import { dataPath, homeDir } from "../../core/profile/mod.ts";
import { replaceFile } from "../../core/settings/file.ts";
import { parseToml } from "../../core/settings/toml.ts";
import { powerShellCommand } from "../../core/windows/command_line.ts";
import type { Launch } from "../sessions/mod.ts";
import { CLAUDE_HOOKS } from "./adapters/claude.ts";
import { CURSOR_HOOKS } from "./adapters/cursor.ts";
import { opencodeSource, piSource } from "./plugins.ts";
import { isCaptured } from "./settings.ts";
import { spoolFolder } from "./spool.ts";

interface Arming {
  env: Launch["env"];
  /** The command that reports an event. */
  hook: [string, ...string[]];
  /** Writes a file of ours, and returns its path. */
  write(name: string, text: string): string;
}

interface Adapter {
  /** With such an argument of the user's, arming would replace what they asked for, or be ignored. */
  unless?: RegExp;
  /** Returns the arguments to add. */
  arm(arming: Arming): string[];
}

const pi: Adapter = {
  unless: /^--trusted-extension/,
  arm: ({ hook, write }) => ["-e", write("yardsort.js", piSource(hook))],
};

const ADAPTERS: Record<string, Adapter> = {
  claude: {
    unless: /^--(settings|bare)(=|$)/,
    arm({ hook: [command, ...args], write }) {
      const entry = [{ hooks: [{ type: "command", command, args, async: true }] }];
      const hooks = Object.fromEntries(CLAUDE_HOOKS.map((name) => [name, entry]));
      return ["--settings", write("settings.json", JSON.stringify({ hooks }))];
    },
  },
  codex: {
    unless: /^((-c|--config=)?\s*notify\s*=|-p$|--profile)/,
    arm: ({ hook, env }) => ["-c", `notify=${JSON.stringify([...hook, JSON.stringify(ownNotify(env))])}`],
  },
  opencode: {
    unless: /^--pure$/,
    arm({ hook, env, write }) {
      const config = JSON.parse(env.OPENCODE_CONFIG_CONTENT || "{}");
      const plugin = [...config.plugin ?? [], pathToFileURL(write("yardsort.js", opencodeSource(hook))).href];
      env.OPENCODE_CONFIG_CONTENT = JSON.stringify({ ...config, plugin });
      return [];
    },
  },
  pi,
  omp: pi,
  cursor: {
    arm({ hook, write }) {
      const entry = [{
        command: Deno.build.os === "windows" ? powerShellCommand(hook) : hook.map(shellQuote).join(" "),
      }];
      const hooks = Object.fromEntries(CURSOR_HOOKS.map((name) => [name, entry]));
      write(".cursor-plugin/plugin.json", JSON.stringify({ name: "yardsort", hooks: "./hooks.json" }));
      return ["--plugin-dir", dirname(write("hooks.json", JSON.stringify({ version: 1, hooks })))];
    },
  },
};

/** Ours replaces the user's `notify` program for the launch, so the hook runs theirs in turn. */
function ownNotify(env: Launch["env"]): string[] {
  const path = join(env.CODEX_HOME || join(env.HOME ?? homeDir(), ".codex"), "config.toml");
  return existsSync(path) ? parseToml(readText(path), path).read("notify", z.string().array().default([])) : [];
}

/** An agent that cannot be armed starts all the same. */
export function armLaunch(app: App, { agent, env, workspace }: Launch): void {
  if (!agent) return;
  const { id, base_args } = agent.harness;
  const adapter = Object.hasOwn(ADAPTERS, id) && agent.harness.builtin && isCaptured(app, id) && ADAPTERS[id];
  if (!adapter || base_args.some((argument) => adapter.unless?.test(argument))) return;
  try {
    const write = (name: string, text: string): string => {
      const path = dataPath(app.profile, "adapters", id, name);
      replaceFile(path, text);
      return path;
    };
    agent.extraArgs.push(...adapter.arm({ env, write, hook: selfCommand("hook", [id, spoolFolder(app)]) }));
    env.YARDSORT_WORKTREE = workspace.path;
  } catch (error) {
    app.log.error(`Cannot listen to ${id}`, error);
  }
}
