// Finds commands, and loads as few modules as it can: each costs `ys` start-up time.
import type { Commands } from "../../core/cli/mod.ts";
import { GROUPS } from "./groups.ts";

export function groupOf(name: string): string {
  return name.split(" ")[0]!;
}

/** The commands that start with one of `groups`, in that order. */
export async function loadCommands(groups = Object.keys(GROUPS)): Promise<Commands> {
  const found = await Promise.all(groups.map(async (group) => {
    const modules = await Promise.all(GROUPS[group]!.from.map((load) => load()));
    return modules.flatMap(({ commands }) => Object.entries(commands)).filter(([name]) => groupOf(name) === group);
  }));
  return Object.fromEntries(found.flat());
}

/** Enough for the parser to read `words`: the command they name, or else all it could list or suggest in its place. */
export async function commandsFor(words: string[]): Promise<Commands> {
  const [group = "", second] = words.slice(words.findIndex((word) => !word.startsWith("-")));
  if (!Object.hasOwn(GROUPS, group)) return loadCommands();
  const name = `${group} ${second}`;
  for (const load of GROUPS[group]!.from) {
    const command = (await load()).commands[name];
    if (command) return { [name]: command };
  }
  return loadCommands([group]);
}
