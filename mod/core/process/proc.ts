// What Linux's /proc says about processes. Elsewhere each of these finds nothing.
import { entriesOf, readOrEmpty } from "../files/mod.ts";

function namesIn(folder: string): string[] {
  return (entriesOf(folder) ?? []).map(({ name }) => name);
}

export function allPids(): number[] {
  return namesIn("/proc").map(Number).filter(Number.isInteger);
}

/** The fields of a `stat` file after the name, as proc(5) lists them from `state` on. */
export function statFields(stat: string): string[] {
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** A process and its descendants, nearest first. */
export function* family(root: number): Generator<number> {
  const found = new Set([root]);
  for (const pid of found) {
    yield pid;
    for (const task of namesIn(`/proc/${pid}/task`)) {
      for (const child of readOrEmpty(`/proc/${pid}/task/${task}/children`).match(/\d+/g) ?? []) {
        found.add(Number(child));
      }
    }
  }
}

export function residentBytes(pid: number): number {
  return Number(/^VmRSS:\s*(\d+)/m.exec(readOrEmpty(`/proc/${pid}/status`))?.[1] ?? 0) * 1024;
}

export function openFiles(pid: number): string[] {
  return namesIn(`/proc/${pid}/fd`).flatMap((descriptor) => {
    try {
      return Deno.readLinkSync(`/proc/${pid}/fd/${descriptor}`);
    } catch {
      return [];
    }
  });
}
