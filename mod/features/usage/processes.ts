import { Failure } from "../../core/errors/mod.ts";
import { readOrEmpty } from "../../core/files/mod.ts";
import { allPids, residentBytes, statFields } from "../../core/process/proc.ts";

interface Process {
  pid: number;
  parent: number;
  /** On Linux, with that of the children it has waited for. */
  cpuMs: number;
  bytes(): number;
}

export interface TreeSample {
  processes: number;
  cpuMs: number;
  memoryBytes: number;
}

/** Linux reports CPU time in hundredths of a second on every architecture. */
const TICK_MS = 10;

/** Measures the tree under each root. A process counts once, for the nearest root above it. */
export async function sampleTrees({ roots }: { roots: number[] }): Promise<Map<number, TreeSample>> {
  if (Deno.build.os === "windows") throw new Failure("Cannot measure processes: that needs Linux or macOS.");
  const all = Deno.build.os === "linux" ? fromProc() : await fromPs();
  const children = Map.groupBy(all.filter(({ pid }) => !roots.includes(pid)), ({ parent }) => parent);
  const samples = new Map<number, TreeSample>();
  for (const root of all.filter(({ pid }) => roots.includes(pid))) {
    const sample = { processes: 0, cpuMs: 0, memoryBytes: 0 };
    const members = new Set([root]);
    for (const { pid, cpuMs, bytes } of members) {
      sample.processes++;
      sample.cpuMs += cpuMs;
      sample.memoryBytes += bytes();
      for (const child of children.get(pid) ?? []) members.add(child);
    }
    samples.set(root.pid, sample);
  }
  return samples;
}

function fromProc(): Process[] {
  return allPids().flatMap((pid) => {
    const stat = readOrEmpty(`/proc/${pid}/stat`);
    const fields = statFields(stat).map(Number);
    const cpuMs = fields.slice(11, 15).reduce((sum, ticks) => sum + ticks * TICK_MS, 0);
    return stat ? { pid, parent: fields[1]!, cpuMs, bytes: () => residentBytes(pid) } : [];
  });
}

async function fromPs(): Promise<Process[]> {
  const args = ["-ax", "-o", "pid=,ppid=,rss=,time="];
  const { stdout } = await new Deno.Command("/bin/ps", { args, env: { LC_ALL: "C" } }).output();
  return new TextDecoder().decode(stdout).trim().split("\n").map((line) => {
    const [pid, parent, kilobytes, time = ""] = line.trim().split(/\s+/);
    const seconds = time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
    return { pid: Number(pid), parent: Number(parent), cpuMs: seconds * 1000, bytes: () => Number(kilobytes) * 1024 };
  });
}
