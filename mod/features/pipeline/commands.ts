import { choice, type Cli, command, type Commands, option, table, toggle } from "../../core/cli/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { oneLine, shortId } from "../../core/text/mod.ts";
import { FEATURE, HERE, jobTable, jobText, NO_FEATURES, ONLY, progressReporter, START_FLAGS, wishesOf } from "./cli.ts";
import type { FeatureRun, ProposedFile } from "./contract.ts";
import type { FeatureQueue } from "./queue_contract.ts";
import { reportCommands } from "./report_commands.ts";
import { criterionState, exitCodeOf, QUEUE_CONF, queueState } from "./words_contract.ts";

function listed(heading: string, lines: string[]): string {
  return lines.length > 0 ? [`${heading}:`, ...lines.map((line) => `  - ${oneLine(line)}`)].join("\n") : "";
}

function featureText(feature: FeatureRun): string {
  const { issue, risk, criteria, remaining, manualSteps, approvalReasons, waivable } = feature;
  const evidence = table(criteria, {
    CRITERION: ({ criterion }) => oneLine(criterion, 50),
    STATUS: criterionState,
    EVIDENCE: ({ evidence }) => oneLine(evidence, 50) || null,
  });
  return jobText(feature, "feature", {
    facts: { issue: issue?.url, risk: risk?.level },
    before: criteria.length > 0 ? evidence : "",
    after: [
      listed("Remaining", remaining),
      listed("Steps only you can do", manualSteps),
      listed("Merging needs your approval, in the window", approvalReasons),
      waivable.length > 0
        ? `You can waive ${waivable.map(({ id }) => id).join(", ")} in the window, under Features.`
        : "",
    ],
  });
}

function queueText({ isRunning, entries }: FeatureQueue): string {
  if (entries.length === 0) return `Nothing is queued; list issue numbers in ${QUEUE_CONF}, one a line.`;
  const rows = table(entries, {
    ISSUE: ({ issue }) => `#${issue}`,
    TITLE: ({ title }) => title && oneLine(title, 40),
    STATE: ({ state }) => state,
    "WAITING FOR": ({ note }) => note && oneLine(note, 70),
  });
  return `${rows}\n\n${queueState(isRunning)}${isRunning ? "" : " Start it with --start."}`;
}

async function follow(cli: Cli, feature: string): Promise<number> {
  const isReached = progressReporter(cli);
  const { value } = await cli.until("features.get", { feature }, { isReached });
  cli.show(value, featureText);
  return exitCodeOf(value);
}

function proposalText(files: ProposedFile[], isWritten: boolean): string {
  const shown = files.map(({ path, text, exists }) =>
    exists ? `${path} exists, and stays as it is.` : isWritten ? `Wrote ${path}.` : `==> ${path}\n${text}`
  );
  if (files.every(({ exists }) => exists)) return shown.join("\n");
  const next = isWritten ? "They take effect once committed to the base branch." : "Write them with --write.";
  return [...shown, next].join("\n");
}

export const commands: Commands = {
  "feature run": command({
    summary: "Take an issue or a text to a reviewed pull request; run it again to continue",
    details: "Exits 0 when the work is ready, 3 when it needs your decision, and 1 at a limit or an error. " +
      "The feature goes on if you leave.",
    args: { task: "An issue's number or address, a feature's id, the task in words, or - to read standard input" },
    flags: {
      ...START_FLAGS,
      risk: choice(["medium", "high"], "Raise its risk to at least this"),
      implemented: toggle("The work is done: go on to the checks and the review"),
      workspace: option("workspace", "With --implemented: where the work is, if no feature has started on it"),
      noReview: option("reason", "Skip the review if the risk is low; merging then needs your approval"),
      partial: toggle("End a stopped feature with a draft pull request of what there is"),
    },
    async run({ task, project, agent, reviewer, workspace, detach, ...rest }, cli) {
      const places = { project: cli.place(project), workspace: workspace && cli.place(workspace) };
      const input = { ...rest, ...places, task: await cli.text(task), ...await wishesOf({ agent, reviewer }) };
      const feature = await cli.call("features.run", input);
      for (const warning of feature.warnings) cli.warn(warning);
      return detach ? cli.show(feature, featureText) : follow(cli, feature.id);
    },
  }),
  "feature list": command({
    summary: "List features, newest first, with what each waits for",
    flags: ONLY,
    async run({ project }, cli) {
      const all = await cli.call("features.list", { project: project && cli.place(project) });
      cli.show(all, () => all.length > 0 ? jobTable(all) : NO_FEATURES);
    },
  }),
  "feature show": command({
    summary: "Show a feature's stage, criteria, findings and what it waits for",
    args: FEATURE,
    run: async ({ feature }, cli) => cli.show(await cli.call("features.get", { feature }), featureText),
  }),
  "feature answer": command({
    summary: "Answer a feature's questions; it then goes on",
    args: { ...FEATURE, text: "Your answer, or - to read standard input" },
    flags: { wait: toggle("Follow it, and exit as `ys feature run` does") },
    async run({ feature, text, wait }, cli) {
      const continued = await cli.call("features.continue", { feature, answer: await cli.text(text) });
      return wait ? follow(cli, continued.id) : cli.show(continued, ({ id }) => `continued ${shortId(id)}`);
    },
  }),
  "feature cancel": command({
    summary: "Cancel a feature and stop its agent; its workspace stays",
    args: FEATURE,
    async run({ feature }, cli) {
      cli.show(await cli.call("features.cancel", { feature }), ({ id }) => `cancelled ${shortId(id)}`);
    },
  }),
  "feature queue": command({
    summary: "Show, start or stop the queue of issues in .agents/queue.conf",
    flags: {
      ...HERE,
      start: toggle("Run their features, two at a time, each after the merges it waits for"),
      stop: toggle("Start no more of them; those under way go on"),
    },
    async run({ project, start, stop }, cli) {
      if (start && stop) throw new Failure("Give --start or --stop, not both.", { code: "usage" });
      const operation = start ? "features.startQueue" : stop ? "features.stopQueue" : "features.queue";
      const queue = await cli.call(operation, { project: cli.place(project) });
      if (queue.problem && !stop) throw new Failure(queue.problem);
      cli.show(queue, queueText);
    },
  }),
  ...reportCommands,
  "feature init": command({
    summary: "Propose a repository's checks, risk rules, guardrails and agents",
    flags: { ...HERE, write: toggle("Write those that are missing into the project's own checkout") },
    async run({ project, write }, cli) {
      const files = await cli.call("features.init", { project: cli.place(project), write });
      cli.show(files, () => proposalText(files, write));
    },
  }),
  "feature submit": command({
    summary: "For an agent of a feature or plan: hand in your result as JSON on standard input",
    async run(_input, cli) {
      await cli.call("features.submit", { json: await cli.text("-") });
      cli.show({ accepted: true }, () => "Accepted. End your turn now.");
    },
  }),
};
