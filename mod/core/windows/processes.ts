import { kernel32 } from "./kernel32.ts";

/** Windows never updates a process's parent and reuses ids quickly, so a true parent is one that started first. */
export interface ProcessTable {
  parents: Map<number, number>;
  startedAt(pid: number): bigint | undefined;
}

const TH32CS_SNAPPROCESS = 2;
const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;
/** PROCESSENTRY32W, in 32-bit words. */
const ENTRY = { length: 142, pid: 2, parent: 8 };

export function readProcessTable(): ProcessTable {
  const { CloseHandle, CreateToolhelp32Snapshot, Process32FirstW, Process32NextW } = kernel32();
  const parents = new Map<number, number>();
  const snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
  const entry = new Uint32Array(ENTRY.length);
  entry[0] = entry.byteLength;
  for (let more = Process32FirstW(snapshot, entry); more; more = Process32NextW(snapshot, entry)) {
    parents.set(entry[ENTRY.pid]!, entry[ENTRY.parent]!);
  }
  CloseHandle(snapshot);
  return { parents, startedAt };
}

function startedAt(pid: number): bigint | undefined {
  const { CloseHandle, GetProcessTimes, OpenProcess } = kernel32();
  const process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid);
  if (!process) return undefined;
  const [created, unused] = [new BigUint64Array(1), new BigUint64Array(1)];
  const isKnown = GetProcessTimes(process, created, unused, unused, unused);
  CloseHandle(process);
  return isKnown ? created[0] : undefined;
}

function isChildOf({ startedAt }: ProcessTable, child: number, parent: number): boolean {
  const [childAt, parentAt] = [startedAt(child), startedAt(parent)];
  return childAt !== undefined && parentAt !== undefined && parentAt <= childAt;
}

/** A process and its ancestors, nearest first, as far as they still run. */
export function ancestorsIn(table: ProcessTable, pid: number): number[] {
  const found = new Set([pid]);
  for (const child of found) {
    const parent = table.parents.get(child);
    if (parent && isChildOf(table, child, parent)) found.add(parent);
  }
  return [...found];
}

/** A process and its descendants, parents first, without `spared` and theirs. */
export function familyIn(table: ProcessTable, root: number, spared: number[] = []): number[] {
  const children = Map.groupBy(table.parents.keys(), (pid) => table.parents.get(pid));
  const found = new Set([root]);
  for (const parent of found) {
    for (const child of children.get(parent) ?? []) {
      if (!spared.includes(child) && isChildOf(table, child, parent)) found.add(child);
    }
  }
  return [...found];
}

/** Console programs have no polite signal, and one whose parent has gone cannot be traced. */
export function killFamily(root: number, spared?: number[]): void {
  for (const pid of familyIn(readProcessTable(), root, spared)) {
    try {
      Deno.kill(pid, "SIGKILL");
    } catch {
      // It has gone, or is not ours to end.
    }
  }
}
