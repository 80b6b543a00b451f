import { spawn } from "node:child_process";
import { once } from "node:events";
import { kernel32 } from "./kernel32.ts";

/**
 * A detached process has no console, so every git it ran would open a window. It cannot make itself a hidden one, but
 * it can join a child's, which lasts as long as anyone uses it.
 */
export async function takeHiddenConsole(): Promise<void> {
  const { AttachConsole, FreeConsole, GetConsoleCP } = kernel32();
  if (GetConsoleCP()) return;
  const host = spawn("cmd.exe", ["/d", "/k", "echo ready"], { windowsHide: true, stdio: ["pipe", "pipe", "ignore"] });
  await Promise.race([once(host.stdout, "data"), once(host, "exit")]);
  FreeConsole();
  AttachConsole(host.pid!);
  host.kill();
}

/** Closes the console that Explorer opens for a console program. One shared with a shell stays. */
export function closeOwnConsole(): void {
  const { FreeConsole, GetConsoleProcessList } = kernel32();
  if (GetConsoleProcessList(new Uint32Array(1), 1) === 1) FreeConsole();
}
