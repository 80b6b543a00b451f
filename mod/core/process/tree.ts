import { setTimeout as delay } from "node:timers/promises";
import { Failure } from "../errors/mod.ts";
import { killFamily } from "../windows/processes.ts";
import { statFields } from "./proc.ts";

export interface Tree {
  /** The leader of the tree's session, unless it has already exited and its pid may be another's. */
  root?: number;
  /** A `NAME=value` in the environment of the tree's processes, which finds those that left it. */
  marker: string;
  /** Never signalled, nor are their other children, even if the tree started them. */
  spared(): number[];
}

interface ProcessEntry {
  pid: number;
  parent: number;
  session?: number;
  /** With the pid, it names one process for good. */
  startedAt: string;
  isMarked: boolean;
  /** An interactive shell does, and leaves on a hang-up instead. */
  ignoresTerm: boolean;
}

const MAX_POLL_MS = 100;
const KILL_TIMEOUT_MS = 10_000;

/** Sends TERM, a hang-up half way through `graceMs`, then KILL. Resolves when every process of the tree is gone. */
export async function stopTree(tree: Tree, graceMs: number): Promise<void> {
  if (Deno.build.os === "windows") return void (tree.root && killFamily(tree.root, tree.spared()));
  let firstSignalAt: number | undefined;
  const lastSignals = new Map<string, Deno.Signal>();
  for (let round = 0;; round++) {
    const all = await (Deno.build.os === "linux" ? readProc(tree.marker) : readPs(tree.marker));
    const members = parentsFirst(membersOf(tree, all, lastSignals));
    if (!members.length) return;
    // Counted from the first signal, so a slow listing never skips the polite request.
    const now = performance.now();
    const elapsed = now - (firstSignalAt ??= now);
    if (elapsed > graceMs + KILL_TIMEOUT_MS) {
      throw new Failure(`Cannot stop process ${members[0]!.pid}: it outlived KILL; it may belong to another user.`);
    }
    for (const member of members) {
      const hangsUp = member.ignoresTerm || elapsed > graceMs / 2;
      const signal = elapsed > graceMs ? "SIGKILL" : hangsUp ? "SIGHUP" : "SIGTERM";
      const last = lastSignals.get(identity(member));
      // What starts after the first round is clean-up by those we asked to leave, and gets the same time.
      const isCleanup = round > 0 && !last && signal === "SIGTERM";
      lastSignals.set(identity(member), signal);
      if (last !== signal && !isCleanup) send(member.pid, signal);
    }
    await delay(Math.min(5 * 2 ** round, MAX_POLL_MS));
  }
}

function identity({ pid, startedAt }: ProcessEntry): string {
  return `${pid} ${startedAt}`;
}

function membersOf(tree: Tree, all: ProcessEntry[], known: Map<string, unknown>): ProcessEntry[] {
  const byPid = new Map(all.map((entry) => [entry.pid, entry]));
  const spared = tree.spared();
  return all.filter((entry) => {
    let isMember = false;
    let ancestor: ProcessEntry | undefined = entry;
    // Bounded, because a listing is not taken in one instant and could hold a loop.
    for (let depth = 0; ancestor && depth < all.length; depth++, ancestor = byPid.get(ancestor.parent)) {
      if (spared.includes(ancestor.pid)) return false;
      if (ancestor.pid === tree.root) return true;
      const sharesSession = tree.root !== undefined && ancestor.session === tree.root;
      isMember ||= ancestor.isMarked || sharesSession || known.has(identity(ancestor));
    }
    return isMember;
  });
}

/** A parent that saw its child die before being asked to leave would restart it, or exit without its own clean-up. */
export function parentsFirst<Entry extends { pid: number; parent: number }>(entries: Entry[]): Entry[] {
  const pids = new Set(entries.map(({ pid }) => pid));
  const children = Map.groupBy(entries, ({ parent }) => parent);
  const ordered = new Set(entries.filter(({ parent }) => !pids.has(parent)));
  for (const { pid } of ordered) children.get(pid)?.forEach((child) => ordered.add(child));
  // Those in a loop have no first.
  return [...ordered.union(new Set(entries))];
}

function send(pid: number, signal: Deno.Signal): void {
  try {
    Deno.kill(pid, signal);
    // A suspended job acts on nothing until it runs.
    Deno.kill(pid, "SIGCONT");
  } catch {
    // It has gone, or is not ours to signal; the next listing tells which.
  }
}

async function readProc(marker: string): Promise<ProcessEntry[]> {
  const entries: ProcessEntry[] = [];
  const read = (pid: string, file: string): Promise<string> =>
    Deno.readTextFile(`/proc/${pid}/${file}`).catch(() => "");
  const pids = (await Array.fromAsync(Deno.readDir("/proc"), ({ name }) => name)).filter((name) => /^\d+$/.test(name));
  // In batches, which bounds open files and threads.
  while (pids.length) {
    await Promise.all(
      pids.splice(0, 8).map(async (pid) => {
        const stat = await read(pid, "stat");
        const fields = statFields(stat);
        if (!stat || (fields[0] === "Z" && fields[17] === "1")) return;
        entries.push({
          pid: Number(pid),
          parent: Number(fields[1]),
          session: Number(fields[3]),
          startedAt: fields[19]!,
          isMarked: (await read(pid, "environ")).split("\0").includes(marker),
          ignoresTerm: (Number(fields[30]) & (1 << 14)) !== 0,
        });
      }),
    );
  }
  return entries;
}

async function readPs(marker: string): Promise<ProcessEntry[]> {
  const args = ["-axEww", "-o", "pid=,ppid=,state=,lstart=,command="];
  const { stdout } = await new Deno.Command("/bin/ps", { args, env: { LC_ALL: "C" } }).output();
  return new TextDecoder().decode(stdout).split("\n").flatMap((line) => {
    const [pid, parent, state, ...words] = line.trim().split(/\s+/);
    if (!state || state.startsWith("Z")) return [];
    const startedAt = words.slice(0, 5).join(" ");
    return {
      pid: Number(pid),
      parent: Number(parent),
      startedAt,
      isMarked: words.includes(marker),
      ignoresTerm: false,
    };
  });
}
