import type { App } from "../../../core/app/mod.ts";
import { findForge } from "../../forge/mod.ts";
import { getProject } from "../../projects/mod.ts";
import { commentOnTask, createTask } from "../../tasks/mod.ts";
import { forPosting } from "../course/deliver.ts";
import { record, recordedEffect } from "../course/records.ts";
import type { DecidedFinding } from "../formats_contract.ts";
import type { Round } from "./ledger.ts";
import { followupOf, roundReport } from "./statement.ts";

interface Decided {
  round: Round;
  findings: DecidedFinding[];
  issue?: number;
  /** Names the feature in the titles of its follow-up issues. */
  origin: string;
  /** These findings were posted before, with the decisions of a light triage. */
  isRedone?: boolean;
}

/** Opens an issue for each deferred finding and posts the round on the feature's own. Gives the findings back. */
export const publishRound = recordedEffect(
  "publish-round",
  async (app: App, { round, findings, issue, origin, isRedone }: Decided, { run }): Promise<DecidedFinding[]> => {
    const project = run.projectId!;
    const once = `${run.id}/${round.number}`;
    const hasTracker = (await findForge(app, getProject(app, project)))?.base.kind === "github";
    for (const finding of findings.filter(({ decision }) => hasTracker && decision === "DEFER")) {
      const followup = followupOf(finding, origin);
      const [title, body] = [await forPosting(followup.title), await forPosting(followup.body)];
      finding.issue = (await createTask(app, { project, title, body, once: `${once}/${finding.id}` })).url;
    }
    if (issue) {
      const body = await forPosting(roundReport(round, findings, isRedone));
      await commentOnTask(app, { project, number: issue, body, once: isRedone ? `${once}/again` : once });
    }
    for (const { id, severity, previous = null } of isRedone ? [] : findings) {
      record(app, run.id, "finding", { round: round.number, id, severity, previous });
    }
    return findings;
  },
);
