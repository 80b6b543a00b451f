import {
  buildApplication,
  buildCommand,
  buildRouteMap,
  type CommandContext,
  ExitCode,
  type RouteMap,
  run,
} from "@stricli/core";
import { type Command, type Commands, option, toggle } from "../../core/cli/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { BUILD } from "../../core/process/build.ts";
import { GROUPS } from "./groups.ts";
import { commandsFor, groupOf } from "./routes.ts";

type Input = Parameters<Command["run"]>[0];
type Choose = (command: Command, input: Input) => void;
type Route = ReturnType<typeof buildCommand> | RouteMap<CommandContext>;

/** Read before parsing, wherever they stand. They are declared so that help shows them. */
const GLOBAL_FLAGS = {
  json: toggle("Print JSON"),
  dataDir: option("dir", "Use this data folder instead of the usual one"),
};

const OWN_COMMAND = "(default)";

/** A command with its input, or else the help or version to print. */
export interface Parsed {
  chosen?: { command: Command; input: Input };
  text: string;
}

/** Only picks the command. Running it afterwards keeps its errors and exit code ours. */
export async function parse(words: string[]): Promise<Parsed> {
  const parsed: Parsed = { text: "" };
  const commands = await commandsFor(words);
  const application = buildApplication(buildRoutes(commands, (command, input) => parsed.chosen = { command, input }), {
    name: "ys",
    versionInfo: { currentVersion: BUILD.version },
    scanner: { caseStyle: "allow-kebab-for-camel", allowArgumentEscapeSequence: true },
  });
  let complaint = "";
  const process = {
    stdout: { write: (text: string) => parsed.text += withShortUsage(text) },
    stderr: { write: (text: string) => complaint += text },
    exitCode: undefined as number | undefined,
  };
  await run(application, words, { process });
  if (process.exitCode === ExitCode.Success) {
    return parsed.text.includes(`\n  ${OWN_COMMAND} `) ? { text: await withOwnCommand(parsed.text) } : parsed;
  }

  const known = [words.slice(0, 2).join(" "), words[0]!].find((name) =>
    name in commands || Object.hasOwn(GROUPS, name)
  );
  const reason = complaint.split("\n")[0]!.replace(/\.$/, "")
    .replace(
      /^No (?:alias|flag) registered for ([^,]*)$/,
      "There is no flag $1 (an argument that starts with a dash goes after --)",
    )
    .replace(/^No (command|flag) registered for/, "There is no $1");
  const help = `ys ${known ? `${known} ` : ""}--help`;
  throw new Failure(reason.endsWith("?") ? `${reason} See \`${help}\`.` : `${reason}; see \`${help}\`.`, {
    code: "usage",
  });
}

/** The help of a group would spell out every command before listing them all again. */
function withShortUsage(help: string): string {
  if (!help.includes("\nCOMMANDS\n")) return help;
  return help.replace(/^USAGE\n(?: {2}.*\n)*? {2}(ys.*) --help\n(?: {2}.*\n)*/, "USAGE\n  $1 <command> [--help]\n");
}

/** The help of a group's own command, with its flags, and then the group's other commands. */
async function withOwnCommand(groupHelp: string): Promise<string> {
  const [, usage, group] = /^ {2}(ys (\S+) .*)/m.exec(groupHelp)!;
  const { text } = await parse([group!, OWN_COMMAND, "--help"]);
  const others = groupHelp.slice(groupHelp.indexOf("\nCOMMANDS\n")).split("\n");
  const own = text.replace(`ys ${group} ${OWN_COMMAND} --help`, usage!).replace(` ${OWN_COMMAND}`, "");
  return own.replace(/^ALIASES\n.*\n\n/m, "") + others.filter((line) => !line.includes(OWN_COMMAND)).join("\n");
}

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
      routes: bare ? { ...named, [OWN_COMMAND]: bare } : named,
      defaultCommand: bare && OWN_COMMAND,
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
