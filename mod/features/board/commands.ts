import { command, type Commands, option, table } from "../../core/cli/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { oneLine, shortId } from "../../core/text/mod.ts";
import { age, arrange } from "./arrange_contract.ts";
import { FILTER_HELP, MAX_FILTER_CHARS } from "./filter_contract.ts";
import { JOB_LISTS, waitingJobs } from "./jobs_contract.ts";

export const commands: Commands = {
  board: command({
    summary: "See and steer every agent, full screen; with --json or no terminal, print the rows",
    details: ["Filter terms:", ...FILTER_HELP.map(([term, meaning]) => `  ${term.padEnd(19)}${meaning}`)].join("\n"),
    flags: { filter: option("terms", "Show only the rows that match") },
    async run({ filter = "" }, cli) {
      if (filter.length > MAX_FILTER_CHARS) {
        throw new Failure(`Cannot use a filter of over ${MAX_FILTER_CHARS} characters; shorten it.`, { code: "usage" });
      }
      if (!cli.json && Deno.stdin.isTerminal() && Deno.stdout.isTerminal() && Deno.env.get("TERM") !== "dumb") {
        return await (await import("./tui/run.ts")).runBoard(cli, filter);
      }
      const [found, ...jobs] = await Promise.all([
        cli.call("board.rows", {}),
        ...(cli.json ? [] : JOB_LISTS).map(async ([noun, list]) => waitingJobs(noun, await cli.call(list, {}))),
      ]);
      if (!cli.json) cli.show(jobs.flat(), (lines) => lines.join("\n"));
      const rows = arrange(found, filter)
        .map(({ row, group, depth }) => ({ ...row, group, depth }));
      cli.show(rows, () =>
        rows.length === 0 ? `No agent ${filter ? "matches" : "is open"}.` : table(rows, {
          ID: ({ id }) => shortId(id),
          STATUS: ({ status, group }) => group === "Marked done" ? "marked done" : status,
          WORKSPACE: ({ project, workspace }) => `${project}/${workspace}`,
          TITLE: ({ title, depth }) => "  ".repeat(depth) + oneLine(title, 40),
          AGE: (row) => age(row),
          SUMMARY: ({ summary }) => summary,
        }));
    },
  }),
};
