// The parts of the Windows API that Deno does not offer. Layouts are those of 64-bit Windows.
import { Buffer } from "node:buffer";

const SYMBOLS = {
  AttachConsole: { parameters: ["u32"], result: "i32" },
  CloseHandle: { parameters: ["u64"], result: "i32" },
  /** Before Windows 11 24H2 it waits until the last output has been read. */
  ClosePseudoConsole: { parameters: ["u64"], result: "void", nonblocking: true },
  CreateNamedPipeW: { parameters: ["buffer", "u32", "u32", "u32", "u32", "u32", "u32", "pointer"], result: "u64" },
  CreateProcessW: {
    parameters: ["buffer", "buffer", "pointer", "pointer", "i32", "u32", "buffer", "buffer", "buffer", "buffer"],
    result: "i32",
  },
  CreatePseudoConsole: { parameters: ["u32", "u64", "u64", "u32", "buffer"], result: "i32" },
  CreateToolhelp32Snapshot: { parameters: ["u32", "u32"], result: "u64" },
  DeleteProcThreadAttributeList: { parameters: ["buffer"], result: "void" },
  FreeConsole: { parameters: [], result: "i32" },
  GetConsoleCP: { parameters: [], result: "u32" },
  GetConsoleProcessList: { parameters: ["buffer", "u32"], result: "u32" },
  GetExitCodeProcess: { parameters: ["u64", "buffer"], result: "i32" },
  GetLastError: { parameters: [], result: "u32" },
  GetNamedPipeClientProcessId: { parameters: ["u64", "buffer"], result: "i32" },
  GetProcessTimes: { parameters: ["u64", "buffer", "buffer", "buffer", "buffer"], result: "i32" },
  InitializeProcThreadAttributeList: { parameters: ["buffer", "u32", "u32", "buffer"], result: "i32" },
  OpenProcess: { parameters: ["u32", "i32", "u32"], result: "u64" },
  Process32FirstW: { parameters: ["u64", "buffer"], result: "i32" },
  Process32NextW: { parameters: ["u64", "buffer"], result: "i32" },
  RegisterWaitForSingleObject: { parameters: ["buffer", "u64", "function", "usize", "u32", "u32"], result: "i32" },
  ResizePseudoConsole: { parameters: ["u64", "u32"], result: "i32" },
  SetConsoleCtrlHandler: { parameters: ["pointer", "i32"], result: "i32" },
  UnregisterWait: { parameters: ["u64"], result: "i32" },
  UpdateProcThreadAttribute: {
    parameters: ["buffer", "u32", "usize", "u64", "usize", "pointer", "pointer"],
    result: "i32",
  },
} as const;

let library: Deno.DynamicLibrary<typeof SYMBOLS> | undefined;

/** Opened on first use, so that any system can import this. */
export function kernel32(): Deno.DynamicLibrary<typeof SYMBOLS>["symbols"] {
  return (library ??= Deno.dlopen("kernel32.dll", SYMBOLS)).symbols;
}

export function wideString(text: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(Buffer.from(`${text}\0`, "utf16le"));
}
