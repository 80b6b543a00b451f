import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { type Effect, listRuns } from "../runs/mod.ts";
import { type ApprovalRequest, findApproval, withdrawApproval } from "../settings/mod.ts";
import { notify, withdrawNotice } from "../status/mod.ts";
import { workspaceRow } from "../workspaces/mod.ts";
import type { Header } from "../../core/documents/types.ts";
import { TEST_RUN, type TestRunRow } from "./rows.ts";

/** Line endings and a byte-order mark change nothing of what runs, so they are no part of what is approved. */
export function approvalOf(projectId: string, { id }: Pick<Header, "id">, text: string): ApprovalRequest {
  const content = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  return { projectId, purpose: `smoke-test:${id}`, title: `Smoke test ${id}`, content };
}

export function approvalOfRun({ projectId, input }: TestRunRow): ApprovalRequest {
  return approvalOf(projectId!, input.test, input.content);
}

/** A run in another workspace may be waiting for the same content. */
export function withdrawRequestOf(app: App, run: TestRunRow): void {
  if (!run.input.needsApproval || !run.projectId) return;
  const live: TestRunRow[] = listRuns(app, {
    kind: TEST_RUN,
    subject: run.subject!,
    projectId: run.projectId,
    live: true,
  });
  if (!live.some(({ input }) => input.content === run.input.content)) withdrawApproval(app, approvalOfRun(run));
}

/** Gives whether the person approved. */
export const awaitApproval: Effect<null, boolean> = {
  name: "approval",
  async perform(app: App, _args, context) {
    const run = context.run as TestRunRow;
    const key = `tests/${run.id}/approval`;
    notify(app, {
      title: `${workspaceRow(app, run.workspaceId!).name}: a smoke test waits for your approval`,
      body: run.input.test.name,
      tone: "needs-you",
      target: { workspace: run.workspaceId!, view: "tests", params: { run: run.id } },
      key,
    });
    return await context.until(["approvals"], () => {
      const state = findApproval(app, approvalOfRun(run))?.state;
      if (!state) throw new Failure("Newer versions of the file have replaced this request; run the test again.");
      return state === "pending" ? undefined : state === "approved";
    }).finally(() => withdrawNotice(app, key));
  },
};
