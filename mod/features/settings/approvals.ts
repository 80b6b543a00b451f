import { createHash } from "node:crypto";
import { type App, Hook } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { getProject } from "../projects/mod.ts";
import type { Approval } from "./contract.ts";

/** `content` is everything the decision depends on, as the person will read it. `title` says what it is. */
export type ApprovalRequest = Pick<Approval, "projectId" | "purpose" | "title" | "content">;
type Subject = Omit<ApprovalRequest, "title">;

/** More than anyone would read. */
const MAX_CONTENT_LENGTH = 256 * 1024;
/** A file that keeps changing leaves only its latest versions waiting. */
const MAX_PENDING = 20;

const SELECT = `
  SELECT a.*, p.name AS project FROM approvals a JOIN projects p ON p.id = a.projectId WHERE p.removedAt IS NULL`;

/** The person approved or declined something. */
export const approvalDecided: Hook<Approval> = new Hook();

function idOf({ projectId, purpose, content }: Subject): string {
  return createHash("sha256").update(JSON.stringify([projectId, purpose, content])).digest("hex");
}

export function findApproval(app: App, subject: Subject): Approval | undefined {
  return app.db.get(`${SELECT} AND a.id = ?`, idOf(subject));
}

export function isApproved(app: App, subject: Subject): boolean {
  return findApproval(app, subject)?.state === "approved";
}

/** Whether any content at all stands approved for this purpose. */
export function hasEverApproved(app: App, subject: Omit<Subject, "content">): boolean {
  return lastApproved(app, subject) !== undefined;
}

export function lastApproved(app: App, { projectId, purpose }: Omit<Subject, "content">): Approval | undefined {
  const sql = `${SELECT} AND p.id = ? AND a.purpose = ? AND a.state = 'approved' ORDER BY a.changedAt DESC LIMIT 1`;
  return app.db.get(sql, projectId, purpose);
}

/** Puts content before the person, unless they have already decided on it. */
export function requestApproval(app: App, { projectId, purpose, title, content }: ApprovalRequest): Approval {
  if (content.length > MAX_CONTENT_LENGTH) throw new Failure(`${title} is too long to review; keep it under 256 KiB.`);
  const subject = { projectId, purpose, content };
  app.db.insert(
    "approvals",
    { ...subject, id: idOf(subject), title, state: "pending", changedAt: Date.now() },
    "IGNORE",
  );
  app.db.run(
    `DELETE FROM approvals WHERE id IN (
       SELECT id FROM approvals WHERE projectId = ? AND purpose = ? AND state = 'pending'
       ORDER BY rowid DESC LIMIT -1 OFFSET ${MAX_PENDING})`,
    projectId,
    purpose,
  );
  return findApproval(app, subject)!;
}

/** Puts content before the person, setting aside what they decided on it before. */
export function askAgain(app: App, request: ApprovalRequest): void {
  const { id, state } = requestApproval(app, request);
  if (state !== "pending") app.db.update("approvals", id, { state: "pending", changedAt: Date.now() });
}

/** Takes a request back, unless the person has decided on it. */
export function withdrawApproval(app: App, subject: Subject): void {
  app.db.run("DELETE FROM approvals WHERE id = ? AND state = 'pending'", idOf(subject));
}

export function listApprovals(app: App, { project, state }: { project?: string; state?: string }): Approval[] {
  return app.db.all(
    `${SELECT} AND (?1 IS NULL OR p.id = ?1) AND (?2 IS NULL OR a.state = ?2) ORDER BY a.changedAt DESC LIMIT 200`,
    project && getProject(app, project).id,
    state,
  );
}

export function decide(app: App, id: string, state: "approved" | "declined"): void {
  app.db.update("approvals", id, { state, changedAt: Date.now() });
  const approval = app.db.get<Approval>(`${SELECT} AND a.id = ?`, id);
  if (!approval) throw new Failure("That request is gone; see `ys approval list`.", { code: "not-found" });
  approvalDecided.notify(app, approval);
}
