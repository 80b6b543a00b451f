// The server behind `ys mcp`. It decides nothing: the daemon says what is offered, and checks each call.
import process from "node:process";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { type Cli, MAX_INPUT_BYTES } from "../../core/cli/cli.ts";
import { Failure, messageOf } from "../../core/errors/mod.ts";
import { BUILD } from "../../core/process/build.ts";
import type { Offer } from "./contract.ts";
import { Pages } from "./pages.ts";

const INSTRUCTIONS = "Yardsort runs coding agents side by side, each in its own git worktree, called a workspace. " +
  "Use these tools to learn what other agents are doing, search past conversations, outline a file before reading " +
  "it, and start or message agents of your own. Only the person can approve anything.";

const callInput = z.object({
  operation: z.string().describe("Its name, such as workspaces.list"),
  input: z.record(z.string(), z.unknown()).default({})
    .describe("As the operations tool describes. A required workspace or project defaults to your own."),
});

function describe(offers: Offer[], names: string[]): string {
  const line = ({ name, kind, summary }: Offer): string => `${name} (${kind === "query" ? "read" : "act"}): ${summary}`;
  if (names.length === 0) return offers.map(line).join("\n");
  return names.map((wanted) => {
    const found = offers.filter(({ name }) => name === wanted || name.startsWith(`${wanted}.`));
    return found.map((offer) => `${line(offer)}\n${JSON.stringify(offer.input)}`).join("\n\n") ||
      `${wanted} is not offered.`;
  }).join("\n\n");
}

function buildServer(cli: Cli, offers: Offer[]): McpServer {
  const server = new McpServer({ name: "yardsort", version: BUILD.version }, { instructions: INSTRUCTIONS });
  const pages = new Pages();
  const reply = (work: () => string | Promise<string>): Promise<CallToolResult> =>
    Promise.try(work).then(
      (text) => ({ content: [{ type: "text", text }] }),
      (error) => ({ content: [{ type: "text", text: pages.first(messageOf(error)) }], isError: true }),
    );
  const readOnly = { readOnlyHint: true };

  server.registerTool("operations", {
    description: "List what Yardsort can do. With names, give the input schemas of those operations.",
    inputSchema: z.object({ names: z.string().array().default([]).describe("Operations, or groups such as changes") }),
    annotations: readOnly,
  }, ({ names }) => reply(() => pages.first(describe(offers, names))));

  for (const [kind, members] of Map.groupBy(offers, ({ kind }) => kind)) {
    const isRead = kind === "query";
    const purpose = isRead ? "Read from Yardsort, changing nothing" : "Have Yardsort do something";
    server.registerTool(
      isRead ? "read" : "act",
      {
        description: `${purpose}. Operations: ${members.map(({ name }) => name).join(", ")}.`,
        inputSchema: callInput,
        annotations: { readOnlyHint: isRead },
      },
      ({ operation: name, input }, { mcpReq: { signal } }) =>
        reply(async () => pages.first(await (await cli.daemon()).call("mcp.call", { name, kind, input }, { signal }))),
    );
  }

  server.registerTool("more", {
    description: "Give the next part of a result that was cut short.",
    inputSchema: z.object({ cursor: z.int() }),
    annotations: readOnly,
  }, ({ cursor }) => reply(() => pages.next(cursor)));
  return server;
}

/** Resolves when the client closes standard input. */
export async function serveMcp(cli: Cli): Promise<void> {
  const offers = await cli.call("mcp.offers", {});
  await new Promise((resolve, reject) => {
    process.stdin.once("end", resolve).once("close", resolve);
    serveStdio(() => buildServer(cli, offers), {
      transport: new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_INPUT_BYTES }),
      // After this error alone the transport reads no more.
      onerror({ message }) {
        if (message.includes("maximum size")) {
          reject(new Failure("Cannot read a request: it is over 16 MiB; send less."));
        }
      },
    });
  });
}
