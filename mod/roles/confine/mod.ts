// `--confine <plan> <command...>`: runs a command in a sandbox. Inside, a writer's first step is
// `--confine links <folders> <command...>`, because Landlock forbids the mounts that come before.
import { statSync } from "node:fs";
import { messageOf } from "../../core/errors/mod.ts";
import { execWithLinksOnlyIn } from "../../core/process/landlock.ts";

const CANNOT_START = 126;

export async function main([first = "", ...rest]: string[]): Promise<number> {
  try {
    if (first !== "links") return await (await import("./supervise.ts")).supervise(JSON.parse(first), rest);
    const paths: string[] = JSON.parse(rest.shift()!);
    execWithLinksOnlyIn(paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory()), rest);
  } catch (error) {
    console.error(`Cannot start the sandbox: ${messageOf(error).replace(/\.$/, "")}.`);
    return CANNOT_START;
  }
}
