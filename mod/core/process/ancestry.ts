import { readOrEmpty } from "../files/mod.ts";
import { ancestorsIn, readProcessTable } from "../windows/processes.ts";
import { statFields } from "./proc.ts";

interface Relatives {
  parent: number;
  /** The leader of its session, which is a terminal's first process. An orphan keeps it. */
  leader: number;
}

const MAX_DEPTH = 256;

const openedForPerson = new Set<number>();

/** Marks a child, such as an editor, as the person's own until it has `ended`. */
export function markOpenedForPerson(pid: number, ended: Promise<unknown>): void {
  openedForPerson.add(pid);
  ended.catch(() => {}).then(() => openedForPerson.delete(pid));
}

export function isOpenedForPerson(pid: number): boolean {
  return openedForPerson.has(pid);
}

/** A process, its session leader, its parent, that one's leader, and so on. Windows has no leaders. */
export function* lineage(pid: number): Generator<number> {
  if (Deno.build.os === "windows") return yield* ancestorsIn(readProcessTable(), pid);
  for (let depth = 0; pid > 1 && depth < MAX_DEPTH; depth++) {
    yield pid;
    const relatives = relativesOf(pid);
    if (!relatives) return;
    yield relatives.leader;
    pid = relatives.parent;
  }
}

function relativesOf(pid: number): Relatives | undefined {
  if (Deno.build.os === "darwin") return relativesOnMac(pid);
  const [_state, parent, _group, leader] = statFields(readOrEmpty(`/proc/${pid}/stat`));
  return leader ? { parent: Number(parent), leader: Number(leader) } : undefined;
}

const MAC_SYMBOLS = {
  proc_pidinfo: { parameters: ["i32", "i32", "u64", "buffer", "i32"], result: "i32" },
  getsid: { parameters: ["i32"], result: "i32" },
} as const;
const PROC_PIDT_SHORTBSDINFO = 13;
let libSystem: Deno.DynamicLibrary<typeof MAC_SYMBOLS> | undefined;

function relativesOnMac(pid: number): Relatives | undefined {
  const { symbols } = libSystem ??= Deno.dlopen("libSystem.B.dylib", MAC_SYMBOLS);
  // struct proc_bsdshortinfo is 64 bytes, and starts with the pid and the parent's.
  const info = new Uint32Array(16);
  if (symbols.proc_pidinfo(pid, PROC_PIDT_SHORTBSDINFO, 0n, info, info.byteLength) <= 0) return undefined;
  return { parent: info[1]!, leader: symbols.getsid(pid) };
}
