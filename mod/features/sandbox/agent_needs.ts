// What each agent needs in order to work inside a sandbox.
import { join } from "node:path";
import type { Variables } from "../../core/environment/mod.ts";
import { codexFolder, codexTable, codexTrust } from "./codex_config.ts";
import type { Plan, Shadow } from "./contract.ts";

interface Situation {
  env: Variables;
  home: string;
  worktree: string;
  /** The project's own checkout, by which agents decide whether they trust a worktree. */
  repository: string;
  unattended: boolean;
}

export interface Needs extends Pick<Plan, "hosts" | "secrets" | "shadows" | "copies"> {
  args: string[];
}

const ANTHROPIC = ["api.anthropic.com", "claude.ai", "platform.claude.com", "console.anthropic.com"];
const OPENAI = ["api.openai.com", "auth.openai.com", "chatgpt.com"];
const GOOGLE = ["generativelanguage.googleapis.com", "cloudcode-pa.googleapis.com", "oauth2.googleapis.com"];
const ANY_PROVIDER = {
  hosts: [...ANTHROPIC, ...OPENAI, ...GOOGLE, "openrouter.ai", "api.x.ai", "opencode.ai", "models.dev"],
  secrets: ["ANTHROPIC_*", "OPENAI_*", "GEMINI_*", "OPENROUTER_*", "XAI_*", "OPENCODE_*"],
};
const CLAUDE_TOOLS = "Bash,Edit,Write,NotebookEdit,Read,Glob,Grep,Agent,Skill,mcp__yardsort";
/** Claude Code shortens a longer name for a folder's conversations, in a way of its own. */
const MAX_CLAUDE_NAME = 200;

const shadow = (path: string, kept: string[], emptied: string[] = []): Shadow => ({ path, kept, emptied });

const NEEDS: Record<string, (situation: Situation) => Partial<Needs>> = {
  claude({ env, home, worktree, repository, unattended }) {
    const name = worktree.replace(/[^a-zA-Z\d]/g, "-");
    const conversations = name.length > MAX_CLAUDE_NAME ? "projects/" : `projects/${name}/`;
    // The first two hold scripts that agents outside would run.
    const emptied = "shell-snapshots session-env projects sessions todos tasks plans debug file-history paste-cache " +
      "backups cache statsig telemetry ide";
    const trust = { projects: { [repository]: { hasTrustDialogAccepted: true } } };
    const folder = env.CLAUDE_CONFIG_DIR || join(home, ".claude");
    return {
      hosts: ANTHROPIC,
      secrets: ["ANTHROPIC_*", "CLAUDE_CODE_*"],
      shadows: [shadow(folder, [conversations, ".credentials.json"], emptied.split(" "))],
      copies: [{ path: join(env.CLAUDE_CONFIG_DIR || home, ".claude.json"), merge: unattended ? trust : undefined }],
      args: unattended ? ["--permission-mode", "dontAsk", `--allowedTools=${CLAUDE_TOOLS}`] : [],
    };
  },
  codex({ env, repository, unattended }) {
    const providers = Object.values(codexTable(env, "model_providers"));
    return {
      hosts: [...OPENAI, ...providers.flatMap(({ base_url }) => hostOf(base_url))],
      secrets: ["OPENAI_*", "CODEX_*", ...providers.flatMap(({ env_key }) => env_key ?? [])],
      shadows: [
        shadow(codexFolder(env), ["sessions/", "auth.json"], ["shell_snapshots", "tmp", ".tmp", "log", "cache"]),
      ],
      // Its own sandbox cannot start inside this one.
      args: ["-s", "danger-full-access", ...unattended ? ["-a", "never", ...codexTrust(repository)] : []],
    };
  },
  opencode: ({ env, home }) => ({
    ...ANY_PROVIDER,
    shadows: [
      shadow(join(env.XDG_DATA_HOME || join(home, ".local/share"), "opencode"), [""]),
      shadow(join(env.XDG_STATE_HOME || join(home, ".local/state"), "opencode"), [], ["locks"]),
      shadow(join(env.XDG_CONFIG_HOME || join(home, ".config"), "opencode"), []),
    ],
  }),
  pi: ({ home }) => ({ ...ANY_PROVIDER, shadows: [shadow(join(home, ".pi/agent"), ["sessions/", "auth.json"])] }),
  omp: ({ home }) => ({ ...ANY_PROVIDER, shadows: [shadow(join(home, ".omp/agent"), ["sessions/"])] }),
  gemini: ({ home }) => ({
    hosts: GOOGLE,
    secrets: ["GEMINI_*", "GOOGLE_API_KEY"],
    shadows: [shadow(join(home, ".gemini"), ["tmp/", "oauth_creds.json"])],
  }),
};

export const KNOWN_AGENTS: string[] = Object.keys(NEEDS);

export function needsOf(harness: string, situation: Situation): Needs {
  const known = Object.hasOwn(NEEDS, harness) ? NEEDS[harness]!(situation) : {};
  const needs = { hosts: [], secrets: [], shadows: [], copies: [], args: [], ...known };
  // A variable such as ANTHROPIC_BASE_URL moves the provider whose key the agent is given.
  const moved = needs.secrets.flatMap((pattern) => hostOf(situation.env[pattern.replace("*", "BASE_URL")]));
  return { ...needs, hosts: [...needs.hosts, ...moved] };
}

function hostOf(address = ""): string[] {
  const url = URL.parse(address);
  return url?.hostname ? [`${url.hostname}:${url.port || (url.protocol === "http:" ? 80 : 443)}`] : [];
}
