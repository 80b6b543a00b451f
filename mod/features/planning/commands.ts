import { type Cli, command, type Commands, toggle } from "../../core/cli/mod.ts";
import { shortId } from "../../core/text/mod.ts";
import { HERE, jobTable, jobText, ONLY, progressReporter, START_FLAGS, wishesOf } from "../pipeline/cli.ts";
import type { Job } from "../pipeline/contract.ts";
import { exitCodeOf } from "../pipeline/words_contract.ts";

const PLAN = { plan: "The start of its id" };

const planText = (plan: Job): string =>
  jobText(plan, "plan", { facts: { documents: plan.stop?.subject?.paths.join(" ") } });

async function follow(cli: Cli, plan: string): Promise<number> {
  const isReached = progressReporter(cli);
  const { value } = await cli.until("plans.get", { plan }, { isReached });
  cli.show(value, planText);
  return exitCodeOf(value);
}

export const commands: Commands = {
  "plan run": command({
    summary: "Have requirements, an architecture, decision records and a roadmap written and reviewed",
    details: "Exits 0 when the approved plan is ready, 3 when it needs your answer or approval, and 1 at a limit or " +
      "an error. Run it again to continue.",
    args: { description: "What you want to build or change, a plan's id, or - to read standard input" },
    flags: START_FLAGS,
    async run({ description, project, agent, reviewer, base, detach }, cli) {
      const cast = await wishesOf({ agent, reviewer });
      const input = { project: cli.place(project), description: await cli.text(description), base, ...cast };
      const plan = await cli.call("plans.run", input);
      for (const warning of plan.warnings) cli.warn(warning);
      return detach ? cli.show(plan, planText) : follow(cli, plan.id);
    },
  }),
  "plan list": command({
    summary: "List plans, newest first, with what each waits for",
    flags: ONLY,
    async run({ project }, cli) {
      const all = await cli.call("plans.list", { project: project && cli.place(project) });
      cli.show(all, () => all.length > 0 ? jobTable(all) : "No plans yet; start one with `ys plan run`.");
    },
  }),
  "plan show": command({
    summary: "Show a plan's stage, findings with their decisions, and what it waits for",
    args: PLAN,
    run: async ({ plan }, cli) => cli.show(await cli.call("plans.get", { plan }), planText),
  }),
  "plan answer": command({
    summary: "Answer a plan's questions, or ask for changes to its documents; it then goes on",
    args: { ...PLAN, text: "Your answer, or - to read standard input" },
    flags: { wait: toggle("Follow it, and exit as `ys plan run` does") },
    async run({ plan, text, wait }, cli) {
      const continued = await cli.call("plans.continue", { plan, answer: await cli.text(text) });
      return wait ? follow(cli, continued.id) : cli.show(continued, ({ id }) => `continued ${shortId(id)}`);
    },
  }),
  "plan cancel": command({
    summary: "Cancel a plan and stop its agent; its workspace stays",
    args: PLAN,
    run: async ({ plan }, cli) =>
      cli.show(await cli.call("plans.cancel", { plan }), ({ id }) => `cancelled ${shortId(id)}`),
  }),
  "plan check": command({
    summary: "Say whether the plan on the base branch is approved; exit 1 if not",
    flags: HERE,
    async run({ project }, cli) {
      const standing = await cli.call("plans.check", { project: cli.place(project) });
      cli.show(standing, ({ summary }) => summary);
      return standing.approvedAt === null ? 1 : 0;
    },
  }),
};
