import type { z } from "zod";
import type { App, Caller } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { fileInTree, readBlob } from "../../core/git/trees.ts";
import { theOnly } from "../../core/store/mod.ts";
import { counted } from "../../core/text/mod.ts";
import { pathInWorkspace, positionOf, workingTree } from "../changes/mod.ts";
import { sendMessage, workspaceAgent } from "../messages/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import type { Comment, newComment } from "./contract.ts";
import { linesOf, locate } from "./locate.ts";
import { reviewMessage } from "./message.ts";

type Row = Omit<Comment, "isOutdated"> & { blob: string };

async function blobAt(app: App, workspace: Workspace, tree: string, path: string): Promise<string | undefined> {
  return (await fileInTree(app, workspace.path, tree, path))?.id;
}

async function readLines(app: App, workspace: Workspace, blob?: string): Promise<string[]> {
  const { bytes } = blob ? await readBlob(app, workspace.path, blob) : {};
  return bytes ? linesOf(bytes) : [];
}

export async function addComment(
  app: App,
  workspace: Workspace,
  { side, body, startLine, endLine = startLine, ...given }: z.output<typeof newComment>,
): Promise<{ id: string }> {
  const path = pathInWorkspace(workspace, given.path);
  const working = await workingTree(app, workspace);
  const tree = side === "new" ? working : (await positionOf(app, workspace)).forkPoint;
  const blob = given.blob ?? await blobAt(app, workspace, tree, path);
  if (!blob) {
    throw new Failure(`Cannot comment on ${path}: "${workspace.name}" has no such file.`, { code: "not-found" });
  }
  const lines = await readLines(app, workspace, blob);
  if (endLine < startLine || endLine > lines.length) {
    const asked = startLine === endLine ? `line ${startLine}` : `lines ${startLine}-${endLine}`;
    throw new Failure(`Cannot comment on ${asked}: ${path} has ${counted(lines.length, "line")}.`);
  }
  const id = crypto.randomUUID();
  const code = lines.slice(startLine - 1, endLine).join("\n");
  const row = { id, path, side, blob, startLine, endLine, code, body, createdAt: Date.now() };
  app.db.insert("review_comments", { ...row, workspaceId: workspace.id });
  return { id };
}

/** Each comment follows its code to where that is in `tree`. */
export async function listComments(
  app: App,
  workspace: Workspace,
  { sent, tree }: { sent: boolean; tree: string },
): Promise<Comment[]> {
  const rows = app.db.all<Row>(
    `SELECT id, path, side, blob, startLine, endLine, code, body, createdAt, sentAt FROM review_comments
     WHERE workspaceId = ? AND (? OR sentAt IS NULL) ORDER BY path, startLine, createdAt`,
    ...[workspace.id, sent],
  );
  const comments: Comment[] = [];
  for (const [path, inFile] of Map.groupBy(rows, (row) => row.path)) {
    const current = await blobAt(app, workspace, tree, path);
    let lines: string[] | undefined;
    for (const { blob, ...row } of inFile) {
      const found = row.side === "old" || blob === current
        ? row.startLine
        : locate(lines ??= await readLines(app, workspace, current), row.code, row.startLine);
      const startLine = found ?? row.startLine;
      comments.push({ ...row, startLine, endLine: startLine + row.endLine - row.startLine, isOutdated: !found });
    }
  }
  return comments;
}

export function editComment(app: App, workspace: Workspace, input: { id: string; body: string | null }): void {
  const matches = app.db.all<{ id: string }>(
    "SELECT id FROM review_comments WHERE workspaceId = ? AND sentAt IS NULL AND instr(id, ?) = 1",
    ...[workspace.id, input.id],
  );
  const lookup = { noun: "unsent comment", reference: input.id, listedBy: "ys review list" };
  const { id } = theOnly(matches, { ...lookup, describe: (row) => row.id });
  if (input.body === null) app.db.run("DELETE FROM review_comments WHERE id = ?", id);
  else app.db.update("review_comments", id, { body: input.body });
}

export async function sendComments(
  app: App,
  workspace: Workspace,
  { session, note, caller }: { session?: string; note: string; caller: Caller },
): Promise<{ messageId: string; sessionId: string; comments: number }> {
  const listed = await listComments(app, workspace, { sent: false, tree: await workingTree(app, workspace) });
  return app.db.transaction(() => {
    // Only those that another sender has not taken meanwhile.
    const comments = listed.filter(({ id }) =>
      app.db.run("UPDATE review_comments SET sentAt = ? WHERE id = ? AND sentAt IS NULL", Date.now(), id)
    );
    if (comments.length === 0) throw new Failure(`There are no unsent comments in "${workspace.name}".`);
    const recipient = session ?? workspaceAgent(app, workspace.id)?.id;
    if (!recipient) throw new Failure(`Cannot send the comments: "${workspace.name}" has no agent; start one first.`);
    const message = sendMessage(app, { session: recipient, text: reviewMessage(comments, note), from: caller });
    return { messageId: message.id, sessionId: message.sessionId, comments: comments.length };
  });
}
