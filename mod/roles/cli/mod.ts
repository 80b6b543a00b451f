import { Cli } from "../../core/cli/mod.ts";
import { write } from "../../core/cli/output.ts";
import { failedWith, messageOf } from "../../core/errors/mod.ts";
import { assetUrl } from "../../core/process/build.ts";
import { profileFromArgs } from "../../core/profile/mod.ts";
import { printable } from "../../core/text/mod.ts";
import { parse, type Parsed } from "./parser.ts";
import { loadCommands } from "./routes.ts";

/** Parsing these would load every command, so the build writes down what they print. */
const OVERVIEWS = ["", "--help", "-h", "--version", "-v"];
const OVERVIEWS_FILE = "ys-overviews.json";

/** Everyday commands, which go straight to the daemon. */
const GREET_AHEAD = "board changes diff inbox logs project queue run send session stop wait workspace".split(" ");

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
  const given = rest.filter((arg, index) => !/^--json(=true)?$/.test(arg) || index > end);
  const words = given[0] === "help" ? [...given.slice(1), "--help"] : given;
  const cli = new Cli(profile, given.length < rest.length, loadCommands);
  if (GREET_AHEAD.includes(words[0]!) && !words.includes("--help")) await cli.greetAhead();
  const overview = OVERVIEWS.indexOf(words.join(" "));
  const { chosen, text }: Parsed = overview < 0
    ? await parse(words)
    : JSON.parse(Deno.readTextFileSync(assetUrl(OVERVIEWS_FILE)))[overview];
  write(Deno.stdout, text);
  return await chosen?.command.run(chosen.input, cli) ?? 0;
}

export async function writeOverviews(): Promise<void> {
  const overviews = await Promise.all(OVERVIEWS.map((word) => parse(word ? [word] : [])));
  await Deno.writeTextFile(assetUrl(OVERVIEWS_FILE), JSON.stringify(overviews));
}
