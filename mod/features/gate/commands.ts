import { type Cli, command, type Commands, integer, option, toggle } from "../../core/cli/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import { WORKSPACE_ARGUMENT } from "../changes/cli.ts";
import type { Gate, Subject } from "./contract.ts";
import { STANDINGS } from "./words_contract.ts";

function describe({ state, level, reasons, sensitivePaths }: Gate): string {
  return [
    `level: ${level}`,
    STANDINGS[state],
    ...reasons.map(({ text }) => `- ${oneLine(text)}`),
    ...sensitivePaths.map((path) => `- ${oneLine(path)} is sensitive, which needs no approval`),
    state === "needs-approval" && reasons.every(({ kind }) => kind === "unverified") && "`ys verify` runs them.",
    state === "needs-approval" && "Run `ys open`, and choose Approve next to Land or Merge.",
  ].filter(Boolean).join("\n");
}

function subjectOf(cli: Cli, given: { workspace?: string; project?: string; pull?: number }): Subject {
  return given.pull === undefined
    ? { workspace: cli.place(given.workspace) }
    : { project: cli.place(given.project), number: given.pull };
}

export const commands: Commands = {
  gate: command({
    summary: "Say whether a workspace or pull request needs your approval to merge, and why",
    details: "Exits with 1 while it does. Approval is given in the window.",
    args: WORKSPACE_ARGUMENT,
    flags: {
      pull: integer("The number of a pull request, in place of a workspace"),
      project: option("project", "The pull request's project; the one you are in by default"),
      revoke: toggle("Take your approval back"),
    },
    async run(input, cli) {
      const subject = subjectOf(cli, input);
      if (input.revoke) await cli.call("gate.revoke", subject);
      const gate = (await cli.call("gate.get", subject))!;
      cli.show(gate, describe);
      return gate.state === "needs-approval" && !input.revoke ? 1 : 0;
    },
  }),
};
