import { buildCommand, buildRouteMap, type CommandContext, type RouteMap } from "@stricli/core";
import { type Command, type Commands, option, toggle } from "../../core/cli/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { GROUPS } from "./groups.ts";
import { groupOf } from "./routes.ts";

type Input = Parameters<Command["run"]>[0];
type Choose = (command: Command, input: Input) => void;
type Route = ReturnType<typeof buildCommand> | RouteMap<CommandContext>;

/** Read before parsing, wherever they stand. They are declared so that help shows them. */
const GLOBAL_FLAGS = {
  json: toggle("Print JSON"),
  dataDir: option("dir", "Use this data folder instead of the usual one"),
};

export function buildRoutes(commands: Commands, choose: Choose): RouteMap<CommandContext> {
  const routes: Record<string, Route> = {};
  for (const [group, members] of Map.groupBy(Object.entries(commands), ([name]) => groupOf(name))) {
    const built = Object.fromEntries(members.map(([name, command]) => [
      name.split(" ")[1] ?? "",
      parserCommand(name, command, choose),
    ]));
    const { "": bare, ...named } = built;
    // A group's own command, such as `ys board`, runs when no subcommand is named.
    routes[group] = Object.keys(named).length === 0 ? bare! : buildRouteMap({
      routes: bare ? { ...named, "(default)": bare } : named,
      defaultCommand: bare && "(default)",
      docs: { brief: GROUPS[group]!.summary ?? "" },
    });
  }
  return buildRouteMap({ routes, docs: { brief: "Run coding agents in parallel, each in its own git worktree." } });
}

function parserCommand(name: string, command: Command, choose: Choose): ReturnType<typeof buildCommand> {
  const args = Object.entries(command.args ?? {}).map(([key, brief]) => ({
    placeholder: key.replace(/[?.]+$/, ""),
    optional: key.includes("?"),
    isList: key.endsWith("..."),
    brief,
    parse: String,
  }));
  const flags = Object.entries({ ...command.flags, ...GLOBAL_FLAGS }).map(([key, flag]) => [key, flag.definition]);
  // The parser takes either named arguments or one list, so with a list the leading ones are counted here.
  const list = {
    placeholder: args.map((arg) => arg.placeholder).join(" "),
    brief: args.map((arg) => arg.brief).join(". "),
    parse: String,
  };
  const hasList = args.some((arg) => arg.isList);

  function func(flagValues: Record<string, unknown>, ...values: string[]): void {
    const input = args.map((arg, index) => [arg.placeholder, arg.isList ? values.slice(index) : values[index]]);
    const given = Object.entries(command.flags ?? {}).map(([key, flag]) => [key, flagValues[key] ?? flag.absent]);
    const missing = args.find((arg, index) => !arg.optional && index >= values.length);
    const refuse = (): never => {
      throw new Failure(`Expected argument for ${missing!.placeholder}; see \`ys ${name} --help\`.`, { code: "usage" });
    };
    choose(missing ? { ...command, run: refuse } : command, Object.fromEntries([...given, ...input]));
  }

  return buildCommand(
    {
      func,
      docs: { brief: command.summary, fullDescription: [command.summary, command.details].filter(Boolean).join(".\n") },
      parameters: {
        flags: Object.fromEntries(flags),
        positional: hasList ? { kind: "array", parameter: list } : { kind: "tuple", parameters: args },
      },
    } as unknown as Parameters<typeof buildCommand>[0],
  );
}
