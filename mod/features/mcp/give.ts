// Gives one launch its MCP servers, in its harness's own form. Secrets travel in owner-only files or in variables.
import { rmSync } from "node:fs";
import type { App } from "../../core/app/mod.ts";
import { selfCommand } from "../../core/process/self.ts";
import { dataPath, profileArgs } from "../../core/profile/mod.ts";
import { replaceFile } from "../../core/settings/file.ts";
import type { Launch, SessionRow } from "../sessions/mod.ts";
import { notify } from "../status/mod.ts";
import type { LocalServer, Server } from "./contract.ts";
import { hasSecretAddress, OWN_NAME, serversOf } from "./servers.ts";
import { mcpSettings } from "./settings.ts";

interface Giving {
  servers: [string, Server][];
  env: Launch["env"];
  /** Writes a file that lasts as long as the terminal, and returns its path. */
  write(name: string, text: string): string;
}

const mapValues = <From, To>(entries: [string, From][], change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(entries.map(([name, value]) => [name, change(value)]));

const inlineTable = (entries: [string, string][]): string =>
  `{${entries.map((pair) => pair.map((text) => JSON.stringify(text)).join("="))}}`;

/** Each returns the arguments to add. */
const FORMS: Record<string, (giving: Giving) => string[]> = {
  claude({ servers, write }) {
    const mcpServers = mapValues(servers, (server) => ({ type: "url" in server ? "http" : "stdio", ...server }));
    // With a space, this flag would swallow the arguments after it.
    return [`--mcp-config=${write("servers.json", JSON.stringify({ mcpServers }))}`];
  },
  codex: ({ servers, env, write }) =>
    servers.filter(([, server]) => !hasSecretAddress(server)).flatMap(([name, server], index) => {
      const setting = (key: string, toml: string): string[] => ["-c", `mcp_servers.${name}.${key}=${toml}`];
      if ("url" in server) {
        const headers = Object.entries(server.headers).map(([header, value], position): [string, string] => {
          const variable = `YARDSORT_MCP_SECRET_${index}_${position}`;
          env[variable] = value;
          return [header, variable];
        });
        return [...setting("url", JSON.stringify(server.url)), ...setting("env_http_headers", inlineTable(headers))];
      }
      // Codex takes settings only as arguments, so the person's server is started from a file.
      const given = name === OWN_NAME
        ? server
        : ysServer(["mcp", "run", write(`${name}.json`, JSON.stringify(server))]);
      return [
        ...setting("command", JSON.stringify(given.command)),
        ...setting("args", JSON.stringify(given.args)),
        ...setting("env", inlineTable(Object.entries(given.env))),
      ];
    }),
  opencode({ servers, env }) {
    const config = JSON.parse(env.OPENCODE_CONFIG_CONTENT || "{}");
    const ours = mapValues(
      servers,
      (server) =>
        "url" in server
          ? { type: "remote", ...server }
          : { type: "local", command: [server.command, ...server.args], environment: server.env },
    );
    env.OPENCODE_CONFIG_CONTENT = JSON.stringify({ ...config, mcp: { ...ours, ...config.mcp } });
    return [];
  },
  pi({ servers, write }) {
    const register = `(pi) => ${JSON.stringify(servers)}.forEach(([name, server]) =>
      pi.registerMcpServer(name, { ...server, exposure: "direct" }))`;
    return ["-e", write("mcp.js", `export default ${register};\n`)];
  },
};

function ysServer(words: string[], env: LocalServer["env"] = {}): LocalServer {
  const [command, ...args] = selfCommand("ys", words);
  return { command, args, env };
}

/** An agent that cannot be given its servers starts all the same. */
export function giveServers(app: App, { agent, env, session, workspace, options }: Launch): void {
  if (!agent?.harness.builtin || !Object.hasOwn(FORMS, agent.harness.id)) return;
  // Servers run outside an agent's own sandbox, and ours is its only way to the daemon.
  const servers = options.ownSandbox ? [] : serversOf(app, workspace.projectId);
  if (options.ownSandbox || app.settings.get(mcpSettings).give_to_agents) {
    // Some agents start their servers with an almost empty environment.
    const own = ysServer([...profileArgs(app.profile), "mcp"], {
      YARDSORT_SESSION_RECORD_ID: session.id,
      ...env.YARDSORT_SANDBOX ? { YARDSORT_SANDBOX: env.YARDSORT_SANDBOX } : {},
    });
    servers.unshift([OWN_NAME, own]);
  }
  if (servers.length === 0) return;
  const write = (name: string, text: string): string => {
    const path = dataPath(app.profile, "mcp", session.terminalId, name);
    replaceFile(path, text);
    return path;
  };
  try {
    agent.extraArgs.push(...FORMS[agent.harness.id]!({ servers, env, write }));
  } catch (error) {
    // A parser's message would quote the text, secrets and all.
    const body = error instanceof SyntaxError ? "OPENCODE_CONFIG_CONTENT is not plain JSON." : String(error);
    notify(app, { tone: "problem", title: `${workspace.name}: started without MCP servers`, body });
  }
}

export function takeBackServers(app: App, { terminalId }: SessionRow): void {
  rmSync(dataPath(app.profile, "mcp", terminalId), { recursive: true, force: true });
}
