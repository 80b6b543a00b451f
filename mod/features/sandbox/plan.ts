// Decides what one sandbox may read, write and reach.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import type { Variables } from "../../core/environment/mod.ts";
import { expandHome, isInside } from "../../core/files/mod.ts";
import { selfCommand } from "../../core/process/self.ts";
import { dataPath, ensureDataFolder, findProfile, homeDir } from "../../core/profile/mod.ts";
import { KNOWN_AGENTS, needsOf } from "./agent_needs.ts";
import type { Plan } from "./contract.ts";
import { sandboxSettings } from "./settings.ts";

const KEYS = `.ssh .gnupg .aws .azure .kube .docker .netrc .git-credentials .npmrc .pypirc .pgpass .vault-token
  .terraform.d .password-store .cargo/credentials .cargo/credentials.toml .gem/credentials .m2/settings.xml
  .local/share/keyrings .local/share/kwalletd .pki .mozilla .thunderbird .bash_history .zsh_history
  .local/share/fish/fish_history .claude.json .copilot .cursor .grok Library/Cookies Library/Safari`.split(/\s+/);
const KEYS_IN_CONFIG = `gh glab-cli hub gcloud op git/credentials github-copilot rclone sops google-chrome chromium
  BraveSoftware microsoft-edge`.split(/\s+/);
/** Tools that cannot work without writing to a cache. The person's own would carry code out of the sandbox. */
const CACHES = ["XDG_CACHE_HOME", "npm_config_cache", "npm_config_store_dir", "CARGO_HOME", "GOMODCACHE"];

/** It writes nothing and reaches nothing. */
export function closedPlan({ profile }: App, env: Variables): Plan {
  const home = env.HOME ?? homeDir();
  const config = env.XDG_CONFIG_HOME || join(home, ".config");
  const situation = { env, home, worktree: "", repository: "", unattended: false };
  const agents = KNOWN_AGENTS.flatMap((id) => needsOf(id, situation).shadows.map(({ path }) => path));
  const own = [profile, findProfile("")].flatMap(({ dataDir, settingsFile }) => [dataDir, settingsFile]);
  return {
    profile,
    hidden: [
      ...KEYS.map((name) => join(home, name)),
      ...KEYS_IN_CONFIG.map((name) => join(config, name)),
      ...agents,
      ...own,
    ],
    readable: [],
    writable: [],
    protected: [],
    shadows: [],
    copies: [],
    hosts: [],
    secrets: [],
    env: {},
  };
}

/** Adds what the project allows, a cache that belongs to `cacheId`, and the right to write in `folder`. */
export function projectPlan(
  app: App,
  { projectId, cacheId, folder, writes, env }: {
    projectId: string;
    cacheId: string;
    folder: string;
    writes: boolean;
    env: Variables;
  },
): Plan {
  const plan = closedPlan(app, env);
  const { hosts, writable, hidden, variables } = sandboxSettings.read(app, projectId);
  const cache = cacheFolder(app, cacheId);
  const workspaces = app.db.all<{ path: string }>("SELECT path FROM workspaces").map(({ path }) => path);
  const nested = workspaces.filter((path) => path !== folder && isInside(folder, path));
  return {
    ...plan,
    hidden: [...plan.hidden, ...hidden.map(expandHome)],
    readable: [folder],
    writable: [cache, ...writable.map(expandHome), ...writes ? [folder] : []],
    protected: [join(folder, ".git"), ...nested].filter((path) => existsSync(path)),
    hosts,
    secrets: variables,
    env: cacheVariables(cache),
  };
}

const cacheFolder = (app: App, cacheId: string): string => ensureDataFolder(app.profile, "sandbox", "cache", cacheId);

const cacheVariables = (cache: string): Record<string, string> =>
  Object.fromEntries(CACHES.map((name) => [name, join(cache, name.toLowerCase())]));

/** Codex's own sandbox opens `$TMPDIR` for writing, so that is made the workspace's cache. */
export function ownModeVariables(app: App, cacheId: string): Record<string, string> {
  const cache = cacheFolder(app, cacheId);
  return { ...cacheVariables(cache), TMPDIR: cache };
}

export function runFolder(app: App, terminalId: string): string {
  return dataPath(app.profile, "sandbox", "run", terminalId);
}

/** The words that go before a command to run it under a plan. */
export function wrapperOf(plan: Plan): [string, ...string[]] {
  return selfCommand("confine", [JSON.stringify(plan)]);
}
