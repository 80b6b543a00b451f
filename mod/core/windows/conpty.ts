// node-pty cannot open its pipes under Deno on Windows, so the pseudoconsole is made here.
import { connect, type Socket } from "node:net";
import { newPipeName } from "../socket/pipe.ts";
import { type CommandLine, environmentBlock } from "./command_line.ts";
import { kernel32, wideString } from "./kernel32.ts";

interface Size {
  cols: number;
  rows: number;
}

export interface PseudoConsole {
  pid: number;
  input: Socket;
  output: Socket;
  /** The exit code, once the program has ended and all its output has been read. What it left in the console ends too. */
  exited: Promise<number>;
  resize(size: Size): void;
}

const PIPE_ACCESS_DUPLEX = 3;
const FILE_FLAG_FIRST_PIPE_INSTANCE = 0x80000;
const PIPE_REJECT_REMOTE_CLIENTS = 8;
const PIPE_BYTES = 128 * 1024;
const PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE = 0x20016n;
const EXTENDED_STARTUPINFO_PRESENT = 0x80000;
const CREATE_UNICODE_ENVIRONMENT = 0x400;
const STARTF_USESTDHANDLES = 0x100;
const INFINITE = 0xffffffff;
const WT_EXECUTEONLYONCE = 8;
/** Offsets in STARTUPINFOEXW. */
const STARTUP = { size: 112, flags: 60, attributes: 104 };

const coord = ({ cols, rows }: Size): number => (rows << 16 | cols) >>> 0;

export function openPseudoConsole(
  command: CommandLine,
  { cwd, env, size }: { cwd: string; env: Record<string, string>; size: Size },
): PseudoConsole {
  const system = kernel32();
  using undo = new DisposableStack();
  // The console keeps copies of its ends. While ours stayed open, the output would never end.
  using input = openPipe(undo);
  using output = openPipe(undo);
  const made = new BigUint64Array(1);
  const result = system.CreatePseudoConsole(coord(size), input.handle, output.handle, 0, made);
  if (result < 0) throw new Error(`Windows made no console (error 0x${(result >>> 0).toString(16)})`);
  const console = made[0]!;
  undo.defer(() => void system.ClosePseudoConsole(console));
  const { pid, process } = startProcess(command, { cwd, env, console });
  undo.move();

  let isOpen = true;
  const drained = new Promise((resolve) => output.socket.once("close", resolve));
  const exited = exitCodeOf(process, pid).then(async (code) => {
    isOpen = false;
    await system.ClosePseudoConsole(console);
    input.socket.destroy();
    await drained;
    return code;
  });
  const resize = (size: Size): void => void (isOpen && system.ResizePseudoConsole(console, coord(size)));
  return { pid, input: input.socket, output: output.socket, exited, resize };
}

/** A pipe with a blocking end for the console and a socket for us. It takes one client, which must be this process. */
function openPipe(undo: DisposableStack): Disposable & { handle: bigint; socket: Socket } {
  const { CloseHandle, CreateNamedPipeW, GetNamedPipeClientProcessId } = kernel32();
  const name = newPipeName();
  const modes = [PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS] as const;
  const handle = CreateNamedPipeW(wideString(name), ...modes, 1, PIPE_BYTES, PIPE_BYTES, 0, null);
  const socket = connect(name).on("error", () => socket.destroy());
  undo.defer(() => void socket.destroy());
  const client = new Uint32Array(1);
  if (!GetNamedPipeClientProcessId(handle, client) || client[0] !== Deno.pid) {
    CloseHandle(handle);
    throw new Error("Windows made no pipe for its console");
  }
  return { handle, socket, [Symbol.dispose]: () => void CloseHandle(handle) };
}

function startProcess(
  { program, line }: CommandLine,
  { cwd, env, console }: { cwd: string; env: Record<string, string>; console: bigint },
): { pid: number; process: bigint } {
  const system = kernel32();
  const length = new BigUint64Array(1);
  system.InitializeProcThreadAttributeList(null, 1, 0, length);
  const attributes = new ArrayBuffer(Number(length[0]));
  system.InitializeProcThreadAttributeList(attributes, 1, 0, length);
  system.UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, console, 8n, null, null);
  const startup = new DataView(new ArrayBuffer(STARTUP.size));
  startup.setUint32(0, STARTUP.size, true);
  // With no handles named, the program gets the console's instead of ours.
  startup.setUint32(STARTUP.flags, STARTF_USESTDHANDLES, true);
  startup.setBigUint64(STARTUP.attributes, Deno.UnsafePointer.value(Deno.UnsafePointer.of(attributes)), true);
  // A detached process ignores Ctrl+C, and its children would inherit that.
  system.SetConsoleCtrlHandler(null, 0);

  const started = new BigUint64Array(3);
  const isStarted = system.CreateProcessW(
    wideString(program),
    wideString(line),
    null,
    null,
    0,
    EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT,
    wideString(environmentBlock(env)),
    wideString(cwd),
    startup.buffer,
    started,
  );
  const error = system.GetLastError();
  system.DeleteProcThreadAttributeList(attributes);
  if (!isStarted) throw new Error(`Windows refused with error ${error}`);
  const [process, thread, ids] = started;
  system.CloseHandle(thread!);
  return { pid: Number(BigInt.asUintN(32, ids!)), process: process! };
}

const waiting = new Map<number, () => void>();
/** Called from a thread of the system's, so that no thread of ours is held for each terminal. */
const onEnded = Deno.UnsafeCallback.threadSafe(
  { parameters: ["usize", "u8"], result: "void" },
  (pid) => waiting.get(Number(pid))!(),
);

async function exitCodeOf(process: bigint, pid: number): Promise<number> {
  const { CloseHandle, GetExitCodeProcess, RegisterWaitForSingleObject, UnregisterWait } = kernel32();
  const wait = new BigUint64Array(1);
  await new Promise<void>((resolve) => {
    waiting.set(pid, resolve);
    RegisterWaitForSingleObject(wait, process, onEnded.pointer, BigInt(pid), INFINITE, WT_EXECUTEONLYONCE);
  });
  waiting.delete(pid);
  UnregisterWait(wait[0]!);
  const code = new Uint32Array(1);
  GetExitCodeProcess(process, code);
  CloseHandle(process);
  return code[0]!;
}
