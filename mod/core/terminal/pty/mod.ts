import { accessSync, constants, statSync } from "node:fs";
import { Failure, messageOf } from "../../errors/mod.ts";
import type { TerminalSize } from "../contract.ts";

export interface PtyRequest {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  size: TerminalSize;
  /** `bytes` is only valid during the call. If it returns a promise, reading waits for that, except at the exit. */
  onOutput(bytes: Uint8Array): Promise<void> | void;
  /** Comes after all output. `signal` is 0 when the program exited by itself. */
  onExit(code: number, signal: number): void;
}

export interface Pty {
  readonly pid: number;
  /** Calls `onDone` once the system has taken all the bytes, or with false if the program ended first. */
  write(bytes: Uint8Array, onDone: (isWritten: boolean) => void): void;
  resize(size: TerminalSize): void;
}

export type OpenPty = (request: PtyRequest) => Pty;

/** `folder` holds node-pty's package for this platform. Windows does without it. */
export async function loadPty(folder: string): Promise<OpenPty> {
  const { load } = Deno.build.os === "windows" ? await import("./windows.ts") : await import("./unix.ts");
  const open = load(folder);
  return (request) => {
    // After the fork, either fault would only show as a program that exits with 1.
    const [program = ""] = request.argv;
    try {
      accessSync(program, constants.X_OK);
      if (!statSync(program).isFile()) throw new Error("it is not a file");
      if (!statSync(request.cwd).isDirectory()) throw new Error("that is not a folder");
      return open(request);
    } catch (cause) {
      throw new Failure(`Cannot start "${program}" in "${request.cwd}": ${messageOf(cause)}.`, { cause });
    }
  };
}
