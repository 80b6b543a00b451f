import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { plain } from "../../core/rpc/veil.ts";

export interface DaemonStatus {
  pid: number;
  /** Null while no keeper is needed. */
  keeperPid: number | null;
  socket: string;
  /** Null until a window has been asked for. */
  webPort: number | null;
  version: string;
  /** A page that sees this change reloads itself. */
  builtAt: number;
  dataDir: string;
  homeDir: string;
  os: string;
  /** The value of `YARDSORT_RENDERER`, which forces the terminal renderer. */
  renderer: "webgl" | "dom" | null;
}

/** One line of `ys doctor`. */
export interface Check {
  name: string;
  level: "ok" | "warning" | "problem";
  detail: string;
}

export const systemContract = {
  "system.status": {
    kind: "query",
    summary: "Describe the running daemon",
    access: "anyone",
    input: z.object({}),
    output: plain<DaemonStatus>(),
    topics: ["keeper"],
  },
  "system.checks": {
    kind: "query",
    summary: "Check the data folder, database, settings, login shell, git and agents",
    access: "anyone",
    input: z.object({}),
    output: plain<Check[]>(),
    topics: ["settings", "environment"],
  },
  "system.reloadEnvironment": {
    kind: "action",
    summary: "Read the login shell's environment again, as after installing an agent",
    access: "person",
    input: z.object({}),
    output: typed<void>(),
  },
  "system.ticket": {
    kind: "action",
    summary: "Get an address that opens the window once: http://127.0.0.1:<port>/#ticket=<ticket>",
    access: "person",
    input: z.object({}),
    output: typed<{ url: string }>(),
  },
  "system.openLink": {
    kind: "action",
    summary: "Open a web address in the default browser",
    access: "person",
    input: z.object({ url: z.url({ protocol: /^https?$/ }) }),
    output: typed<void>(),
  },
  "system.stop": {
    kind: "action",
    summary: "Stop the daemon, leaving terminals running; with all, stop them and the keeper too",
    access: "person",
    input: z.object({ all: z.boolean().default(false) }),
    output: typed<void>(),
  },
} as const satisfies Contract;
