import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";

/** An operation that an agent may call. */
export interface Offer {
  name: string;
  kind: "query" | "action";
  summary: string;
  /** A JSON Schema. */
  input: unknown;
}

export interface LocalServer {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface RemoteServer {
  url: string;
  headers: Record<string, string>;
}

export type Server = LocalServer | RemoteServer;

/** One of the person's own servers, without anything that could be a secret. */
export interface ListedServer {
  name: string;
  kind: "local" | "remote";
  /** The program, or the host. */
  target: string;
  /** The names of its variables or headers. */
  secrets: string[];
  /** Why an agent does not get it. */
  warning: string | null;
}

export const mcpContract = {
  "mcp.offers": {
    kind: "query",
    summary: "List the operations offered over MCP",
    access: "anyone",
    input: z.object({}),
    output: plain<Offer[]>(),
  },
  "mcp.call": {
    kind: "action",
    summary: "Run an offered operation with an agent's authority, and give its result as JSON text",
    access: "anyone",
    input: z.object({ name: reference, kind: z.enum(["query", "action"]), input: z.record(z.string(), z.unknown()) }),
    output: plain<string>(),
  },
  "mcp.servers": {
    kind: "query",
    summary: "List the MCP servers that a project's agents are given",
    access: "person",
    input: z.object({ project: reference }),
    output: typed<ListedServer[]>(),
    topics: ["mcp_servers"],
  },
  "mcp.addServers": {
    kind: "action",
    summary: "Add MCP servers to a project from their JSON, replacing those of the same name",
    access: "person",
    input: z.object({ project: reference, json: z.string().max(100_000, "must be at most 100,000 characters") }),
    output: typed<ListedServer[]>(),
  },
  "mcp.removeServer": {
    kind: "action",
    summary: "Remove one of a project's MCP servers",
    access: "person",
    input: z.object({ project: reference, name: reference }),
    output: typed<void>(),
  },
} as const satisfies Contract;
