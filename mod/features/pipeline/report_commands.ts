import { command, type Commands, fields, table, toggle } from "../../core/cli/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { formatDuration, oneLine, shortId } from "../../core/text/mod.ts";
import { FEATURE, HERE, NO_FEATURES, ONLY, progressReporter } from "./cli.ts";
import type { Analysis, FeatureReport } from "./contract.ts";
import { exitCodeOf, usageText } from "./words_contract.ts";

function reportTable(reports: FeatureReport[]): string {
  return reports.length === 0 ? NO_FEATURES : table(reports, {
    ID: ({ id }) => shortId(id),
    TITLE: ({ title }) => oneLine(title, 40),
    STATE: ({ state }) => state,
    TIME: ({ seconds }) => formatDuration(seconds * 1000),
    ROUNDS: ({ rounds }) => rounds,
    REPAIRS: ({ repairs }) => repairs,
    FINDINGS: ({ findings }) => Object.values(findings).reduce((sum, count) => sum + count),
    TOKENS: ({ usage, isUsagePartial }) => usageText(usage, isUsagePartial),
  });
}

function reportText(report: FeatureReport): string {
  const { verifications: { runs, failed, reused, seconds }, findings, stops, agents } = report;
  return [
    reportTable([report]),
    fields("", {
      verifications: `${runs} in ${formatDuration(seconds * 1000)}; ${failed} failed, ${reused} reused`,
      findings: Object.entries(findings).map(([severity, count]) => `${count} ${severity}`).join(", "),
      stops: stops.join(" ") || null,
    }),
    table(agents, {
      ROLE: ({ role }) => role,
      AGENT: ({ agent }) => agent,
      MODEL: ({ model }) => model,
      LEVEL: ({ level }) => level,
      SESSIONS: ({ calls }) => calls,
      TIME: ({ seconds }) => formatDuration(seconds * 1000),
      TOKENS: ({ usage }) => usageText(usage),
    }),
  ].join("\n\n");
}

function analysisText({ result, stop }: Analysis): string {
  if (!result) return stop?.reason ?? "The analysis was cancelled.";
  const conclusions = result.conclusions.map(({ title, observation, proposal, features }) =>
    `${title} (${features.join(", ")})\n  ${observation}\n  Proposal: ${proposal}`
  );
  return [result.summary, ...conclusions].join("\n\n");
}

export const reportCommands: Commands = {
  "feature report": command({
    summary: "Report the time, rounds, findings and tokens of one feature or of all",
    args: { "feature?": FEATURE.feature },
    flags: { ...ONLY, records: toggle("Print the feature's run records instead, as JSON lines") },
    async run({ feature, project, records }, cli) {
      if (records) {
        if (!feature) throw new Failure("Name the feature whose records you want.", { code: "usage" });
        const all = await cli.call("features.records", { feature });
        return cli.show(all, () => all.map((record) => JSON.stringify(record)).join("\n"));
      }
      const reports = await cli.call("features.report", { feature, project: project && cli.place(project) });
      if (feature) cli.show(reports[0]!, reportText);
      else cli.show(reports, reportTable);
    },
  }),
  "feature analyse": command({
    summary: "Have a read-only agent propose improvements from the reports of a project's features",
    flags: HERE,
    async run(input, cli) {
      const { projectId: project } = await cli.call("features.analyse", { project: cli.place(input.project) });
      const report = progressReporter(cli);
      const { value } = await cli.until("features.analysis", { project }, { isReached: (each) => report(each!) });
      cli.show(value!, analysisText);
      return exitCodeOf(value!);
    },
  }),
};
