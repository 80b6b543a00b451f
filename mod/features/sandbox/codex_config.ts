// What the person's own Codex settings add to a launch.
import { globSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Variables } from "../../core/environment/mod.ts";
import { readOrEmpty } from "../../core/files/mod.ts";
import { homeDir } from "../../core/profile/mod.ts";
import { parseToml } from "../../core/settings/toml.ts";

const entry = z.object({ base_url: z.string().optional(), env_key: z.string().optional() });

export const codexFolder = (env: Variables): string => env.CODEX_HOME || join(env.HOME ?? homeDir(), ".codex");

export function codexTable(
  env: Variables,
  key: "model_providers" | "mcp_servers",
): Record<string, z.output<typeof entry>> {
  const path = join(codexFolder(env), "config.toml");
  return parseToml(readOrEmpty(path), path).read(key, z.record(z.string(), entry).default({}));
}

/** A file of rules that may let commands run outside Codex's sandbox. */
export function codexRules(env: Variables): string | undefined {
  const folder = join(codexFolder(env), "rules");
  return globSync("*.rules", { cwd: folder }).map((name) => join(folder, name)).find((path) =>
    readOrEmpty(path).trim()
  );
}

/** Arguments that trust a repository for one launch. */
export const codexTrust = (repository: string): string[] => [
  "-c",
  `projects={${JSON.stringify(repository)}={trust_level="trusted"}}`,
];
