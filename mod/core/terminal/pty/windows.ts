import { commandLine } from "../../windows/command_line.ts";
import { openPseudoConsole } from "../../windows/conpty.ts";
import { withoutShim } from "../../windows/shim.ts";
import type { OpenPty } from "./mod.ts";

export function load(): OpenPty {
  return ({ argv, cwd, env, size, onOutput, onExit }) => {
    const cmd = env.COMSPEC ?? `${Deno.env.get("SystemRoot")}\\System32\\cmd.exe`;
    const command = commandLine(withoutShim(argv as [string, ...string[]], env.PATH), cmd);
    const { pid, input, output, exited, resize } = openPseudoConsole(command, { cwd, env, size });
    output.on("data", (bytes: Uint8Array) => {
      const taken = onOutput(bytes);
      if (!taken) return;
      output.pause();
      taken.finally(() => output.resume());
    });
    exited.then((code) => onExit(code, 0));
    return { pid, resize, write: (bytes, onDone) => void input.write(bytes, (error) => onDone(!error)) };
  };
}
