// The confinement that some agents enforce themselves, for where Yardsort's sandbox is unavailable.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import type { Variables } from "../../core/environment/mod.ts";
import { run } from "../../core/process/run.ts";
import { ensureDataFolder } from "../../core/profile/mod.ts";
import type { ChosenAgent } from "../harnesses/mod.ts";
import { codexRules, codexTable, codexTrust } from "./codex_config.ts";

const TIMEOUT_MS = 60_000;
/** Arguments of the person's own that would widen either agent's mode. */
const WIDENING = /^--(dangerously|yolo|add-dir|allowed-?tools|tools|search|profile|mcp-config)|^-p$/i;

interface OwnMode {
  name: string;
  /** Asks the real program. Says why the mode would not hold, if it would not. */
  flaw(app: App, program: string, env: Variables): Promise<string | undefined>;
  args(situation: { writes: boolean; env: Variables; repository: string }): string[];
}

const settings = (...pairs: string[]): string[] => pairs.flatMap((pair) => ["-c", pair]);

const CODEX_LIMITS = settings(
  ...["network_access=false", "writable_roots=[]", "exclude_slash_tmp=true"]
    .map((pair) => `sandbox_workspace_write.${pair}`),
);

const codexWrapper = (program: string, mode: string): [string, ...string[]] => [
  program,
  "sandbox",
  ...settings(`sandbox_mode="${mode}"`),
  ...CODEX_LIMITS,
  "--",
];

async function codexHolds(app: App, program: string, env: Variables): Promise<boolean> {
  const cwd = ensureDataFolder(app.profile, "sandbox");
  const name = `trial-${crypto.randomUUID()}`;
  const script = `echo ran && echo x>${name}`;
  const shell = Deno.build.os === "windows" ? ["cmd", "/d", "/c"] : ["/bin/sh", "-c"];
  const trial = await run([...codexWrapper(program, "read-only"), ...shell, script], {
    cwd,
    env,
    timeoutMs: TIMEOUT_MS,
  })
    .catch(() => undefined);
  const wrote = existsSync(join(cwd, name));
  rmSync(join(cwd, name), { force: true });
  return trial?.stdout.trim() === "ran" && !wrote;
}

const OWN_MODES = new Map<string, OwnMode>([
  // Its sandbox for commands is the same library as ours, so it gets no tool that runs any.
  ["claude", {
    name: "Claude Code's restricted mode",
    async flaw(_app, program, env) {
      const { stdout } = await run([program, "--help"], { cwd: "/", env, timeoutMs: TIMEOUT_MS });
      return stdout.includes("--restricted") ? undefined : "this version has none";
    },
    args: ({ writes }) => [
      ...["--restricted", "--strict-mcp-config", "--permission-mode", "dontAsk"],
      `--tools=Read,Glob,Grep${writes ? ",Edit,Write" : ""}`,
      `--allowedTools=mcp__yardsort${writes ? ",Edit,Write" : ""}`,
    ],
  }],
  ["codex", {
    name: "Codex's own sandbox",
    async flaw(app, program, env) {
      const rules = codexRules(env);
      if (rules) return `"${rules}" may let commands out of it`;
      return await codexHolds(app, program, env) ? undefined : "it does not hold here";
    },
    // Servers, apps and plugins run outside it.
    args: ({ writes, env, repository }) => [
      ...["-s", writes ? "workspace-write" : "read-only", "-a", "never", ...CODEX_LIMITS, ...codexTrust(repository)],
      ...settings(
        ...["features.apps=false", "features.plugins=false", 'web_search="disabled"'],
        ...Object.keys(codexTable(env, "mcp_servers")).filter((name) => name !== "yardsort")
          .map((name) => `mcp_servers.${name}.enabled=false`),
        'mcp_servers.yardsort.default_tools_approval_mode="approve"',
        "mcp_servers.yardsort.required=true",
        "mcp_servers.yardsort.startup_timeout_sec=60",
      ),
    ],
  }],
]);

export function ownModeOf({ harness }: ChosenAgent): OwnMode | undefined {
  return harness.builtin ? OWN_MODES.get(harness.id) : undefined;
}

/** Why an agent cannot confine itself, as part of a sentence. Undefined if it can. */
export async function ownModeFlaw(app: App, agent: ChosenAgent): Promise<string | undefined> {
  const mode = ownModeOf(agent);
  if (!mode) return `${agent.harness.label} has no enforced mode of its own`;
  const widening = agent.harness.base_args.find((word) => WIDENING.test(word));
  const flaw = widening
    ? `${widening} would widen it`
    : await mode.flaw(app, agent.program, await app.environment.ready());
  return flaw && `${mode.name} will not do, as ${flaw}`;
}

/** The words that put a check in Codex's sandbox, if that is installed and holds. */
export async function borrowedWrapper(app: App): Promise<string[] | undefined> {
  const program = Deno.build.os !== "windows" && await app.environment.find("codex");
  const holds = program && await codexHolds(app, program, await app.environment.ready());
  return holds ? codexWrapper(program, "workspace-write") : undefined;
}
