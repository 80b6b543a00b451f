import { readOrEmpty } from "../../core/files/mod.ts";

/** For this long after it starts, an agent is taken to be still growing. */
const GROWING_MS = 60_000;

export interface AgentSize {
  harness: string | null;
  /** What one of its kind is expected to need before any has been measured. */
  usualBytes: number;
  bytes: number;
  ageMs: number;
}

/** The memory that these agents have yet to take: each young one grows to the average of its harness's older ones. */
export function memoryToCome(agents: AgentSize[]): number {
  const grown = Map.groupBy(agents.filter(({ ageMs }) => ageMs >= GROWING_MS), ({ harness }) => harness);
  let total = 0;
  for (const { harness, usualBytes, bytes } of agents.filter(({ ageMs }) => ageMs < GROWING_MS)) {
    const peers = grown.get(harness) ?? [];
    const average = peers.reduce((sum, peer) => sum + peer.bytes / peers.length, 0);
    total += Math.max(0, Math.max(usualBytes, average) - bytes);
  }
  return total;
}

/** What could be taken now without swapping or reaching the limit of a control group. */
export function freeMemory(pid: number): number {
  return Math.min(Deno.systemMemoryInfo().available || Infinity, roomInCgroups(pid, readOrEmpty));
}

const CGROUP_FILES = {
  v2: { root: "/sys/fs/cgroup", limits: ["memory.max", "memory.high"], used: "memory.current", cache: "" },
  v1: {
    root: "/sys/fs/cgroup/memory",
    limits: ["memory.limit_in_bytes"],
    used: "memory.usage_in_bytes",
    cache: "total_",
  },
};

/** The least room in a process's control group and those above it. File cache counts as room: the kernel drops it. */
export function roomInCgroups(pid: number, read: (path: string) => string): number {
  const groups = read(`/proc/${pid}/cgroup`);
  const v1 = /^\d+:[^:]*\bmemory\b[^:]*:(.*)$/m.exec(groups)?.[1];
  const steps = (v1 ?? /^0::(.*)$/m.exec(groups)?.[1] ?? "").split("/").filter(Boolean);
  const { root, limits, used, cache } = CGROUP_FILES[v1 === undefined ? "v2" : "v1"];
  let room = Infinity;
  for (let depth = 0; depth <= steps.length; depth++) {
    const file = (name: string): string => read([root, ...steps.slice(0, depth), name].join("/"));
    const limit = Math.min(...limits.map((name) => Number(file(name)) || Infinity));
    if (limit === Infinity) continue;
    const cached = file("memory.stat").matchAll(new RegExp(`^${cache}(?:in)?active_file (\\d+)$`, "gm"));
    room = Math.min(room, cached.reduce((sum, [, bytes]) => sum + Number(bytes), limit - Number(file(used))));
  }
  return room;
}
