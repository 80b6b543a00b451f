import { command, type Commands, option, table } from "../../core/cli/mod.ts";
import type { ListedServer, LocalServer } from "./contract.ts";

const PROJECT_FLAG = { project: option("project", "The project; the one you are in by default") };

function describe(servers: ListedServer[]): string {
  if (servers.length === 0) return "This project has no MCP servers. Add some with `ys mcp add`.";
  const warnings = servers.filter(({ warning }) => warning).map(({ name, warning }) => `${name}: ${warning}`);
  const rows = table(servers, {
    NAME: ({ name }) => name,
    KIND: ({ kind }) => kind,
    TARGET: ({ target }) => target,
    SECRETS: ({ secrets }) => secrets.join(", ") || null,
  });
  return [rows, ...warnings].join("\n");
}

export const commands: Commands = {
  mcp: command({
    summary: "Serve Yardsort's tools over MCP, on standard input and output",
    details: "It has an agent's authority at most. Outside an agent's terminal it only reads.",
    run: async (_input, cli) => await (await import("./serve.ts")).serveMcp(cli),
  }),
  "mcp list": command({
    summary: "List the MCP servers that a project's agents are given",
    flags: PROJECT_FLAG,
    run: async ({ project }, cli) => cli.show(await cli.call("mcp.servers", { project: cli.place(project) }), describe),
  }),
  "mcp add": command({
    summary: "Give MCP servers to a project's agents",
    args: { file: 'A file like {"mcpServers": {"name": {"command": "…"}}}, or - for standard input' },
    flags: PROJECT_FLAG,
    async run({ file, project }, cli) {
      const json = await cli.file(file);
      cli.show(await cli.call("mcp.addServers", { project: cli.place(project), json }), describe);
    },
  }),
  "mcp remove": command({
    summary: "Stop giving an MCP server to a project's agents",
    args: { name: "The server" },
    flags: PROJECT_FLAG,
    async run({ name, project }, cli) {
      cli.show(await cli.call("mcp.removeServer", { project: cli.place(project), name }), () => `Removed ${name}.`);
    },
  }),
  "mcp run": command({
    summary: "Start the server that a file describes, which keeps its secrets off an agent's command line",
    args: { file: "A file that Yardsort wrote for one launch" },
    async run({ file }, cli) {
      const { command, args, env }: LocalServer = JSON.parse(await cli.file(file));
      const child = new Deno.Command(command, { args, env }).spawn();
      if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", () => child.kill());
      return (await child.status).code;
    },
  }),
};
