import { buildApplication, ExitCode, run } from "@stricli/core";
import { Cli } from "../../core/cli/mod.ts";
import { write } from "../../core/cli/output.ts";
import { failedWith, Failure, messageOf } from "../../core/errors/mod.ts";
import { BUILD } from "../../core/process/build.ts";
import { profileFromArgs } from "../../core/profile/mod.ts";
import { printable } from "../../core/text/mod.ts";
import { GROUPS } from "./groups.ts";
import { commandsFor, loadCommands } from "./routes.ts";
import { buildRoutes } from "./parser.ts";

export { writeSummaries } from "./routes.ts";

export async function main(args: string[]): Promise<number> {
  try {
    return await execute(args);
  } catch (error) {
    write(Deno.stderr, `${printable(messageOf(error))}\n`);
    return failedWith(error, "usage") ? 2 : 1;
  }
}

async function execute(args: string[]): Promise<number> {
  const { profile, rest } = profileFromArgs(args);
  const end = rest.includes("--") ? rest.indexOf("--") : rest.length;
  const given = rest.filter((arg, index) => arg !== "--json" || index > end);
  const cli = new Cli(profile, given.length < rest.length, loadCommands);
  const words = given[0] === "help" ? [...given.slice(1), "--help"] : given;

  // The parser only picks the command. Running it afterwards keeps its errors and exit code ours.
  let chosen: (() => Promise<number | void> | number | void) | undefined;
  const commands = await commandsFor(words);
  const application = buildApplication(
    buildRoutes(commands, (command, input) => chosen = () => command.run(input, cli)),
    {
      name: "ys",
      versionInfo: { currentVersion: BUILD.version },
      scanner: { caseStyle: "allow-kebab-for-camel", allowArgumentEscapeSequence: true },
    },
  );
  let complaint = "";
  const process = {
    stdout: { write: (text: string) => write(Deno.stdout, withShortUsage(text)) },
    stderr: { write: (text: string) => complaint += text },
    exitCode: undefined as number | undefined,
  };
  await run(application, words, { process });
  if (process.exitCode === ExitCode.Success) return await chosen?.() ?? 0;

  const known = [words.slice(0, 2).join(" "), words[0]!].find((name) =>
    name in commands || Object.hasOwn(GROUPS, name)
  );
  const reason = complaint.split("\n")[0]!.replace(/\.$/, "");
  const help = `ys ${known ? `${known} ` : ""}--help`;
  throw new Failure(reason.endsWith("?") ? `${reason} See \`${help}\`.` : `${reason}; see \`${help}\`.`, {
    code: "usage",
  });
}

/** The top-level help would spell out every command before listing them all again. */
function withShortUsage(help: string): string {
  return help.replace(/(^ {2}ys .*\n){20,}/m, "  ys <command> [--help]\n");
}
