import type { App, Call } from "../../core/app/mod.ts";
import { paced } from "../../core/app/pace.ts";
import { entryAt } from "../../core/files/mod.ts";
import { type CommandSpan, evidenceOf, evidenceTopic } from "../activity/mod.ts";
import { sessionRow } from "../sessions/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { compareScope } from "./compare.ts";
import type { Author } from "./contract.ts";

/** A report and the write it tells of are this far apart at most. */
const REPORT_SLACK_MS = 2000;

/** Who last wrote each changed file. A report counts only while the file has not been written again since. */
export async function findAuthors(
  app: App,
  workspace: Workspace,
  call: Pick<Call, "dependOn" | "isWatch">,
): Promise<[string, Author][]> {
  call.dependOn(evidenceTopic(workspace.id));
  // The files come first, so that one scan serves every query asked with this one.
  const comparisons = await Promise.all(
    (["branch", "uncommitted"] as const).map((scope) => compareScope(app, workspace, { scope, live: call.isWatch })),
  );
  const paths = new Set(comparisons.flatMap(({ files }) => files.map(({ path }) => path)));
  if (paths.size === 0) return [];
  const { writes, commands } = await evidenceOf(app, workspace.id);
  if (writes.size + commands.length === 0) return [];
  const authors: [string, Author][] = [];
  await paced(paths, (path) => {
    const writtenAt = entryAt(workspace.path, path)?.mtime?.getTime() ?? 0;
    const report = writes.get(path);
    const isReported = report && writtenAt <= report.at + REPORT_SLACK_MS;
    const during = (slack: number): CommandSpan | undefined =>
      commands.findLast(({ from, to }) => writtenAt >= from - slack && writtenAt <= (to ?? Infinity));
    // Agents do not wait for their hooks, so a quick command is over before its start is noted.
    const source = isReported ? report : during(0) ?? during(REPORT_SLACK_MS);
    if (!source) return;
    const harness = sessionRow(app, source.sessionId)?.harness ?? source.producer;
    authors.push([path, { how: isReported ? "reported" : "observed", sessionId: source.sessionId, harness }]);
  });
  return authors;
}
