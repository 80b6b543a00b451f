import { nothing } from "lit";
import { MessageSquare } from "lucide";
import type { FileChange } from "../../mod/features/changes/contract.ts";
import { call, live } from "../daemon/mod.ts";
import type { DiffExtras } from "../diff/diff_view.ts";
import type { FileExtras } from "../diff/file_diff.ts";
import { versionOf } from "../diff/parts.ts";
import { badge, banner, button, type Content, counted, toast } from "../kit/mod.ts";
import { openSession } from "../shell/mod.ts";

export function viewedMarks(workspace: string): NonNullable<DiffExtras["viewed"]> {
  const marks = new Map(live("review.state", { workspace }).value?.viewed);
  return {
    has: (file) => marks.get(file.path) === versionOf(file),
    set: (file, isViewed) =>
      call("review.markViewed", { workspace, path: file.path, version: isViewed ? versionOf(file) : null }),
  };
}

/** A file's unsent comments, at their lines in `tree` or the working files, and the way to add one. */
export function commenting(workspace: string, { path }: FileChange, tree?: string): FileExtras {
  const all = live("review.comments", { workspace, tree }).value ?? [];
  return {
    commentKey: `${workspace}/${path}`,
    comments: all.filter((comment) => comment.path === path).map((comment) => ({
      ...comment,
      label: comment.isOutdated ? "The code has changed" : "Not sent yet",
      onEdit: (body) => call("review.editComment", { workspace, id: comment.id, body }),
      onDelete: () => call("review.editComment", { workspace, id: comment.id, body: null }),
    })),
    onComment: ({ before, after }, lines, body) =>
      call("review.comment", { workspace, path, ...lines, body, blob: (lines.side === "old" ? before : after)?.id }),
  };
}

export function commentCount(workspace: string, path: string): Content {
  const count = live("review.comments", { workspace }).value?.filter((comment) => comment.path === path).length;
  return count ? badge(count, { tone: "accent", icon: MessageSquare }) : nothing;
}

export async function sendComments(workspace: string): Promise<void> {
  const { comments, sessionId } = await call("review.send", { workspace });
  const action = { label: "Show agent", run: () => openSession({ id: sessionId, workspaceId: workspace }) };
  toast(`Queued ${counted(comments, "comment")} for the agent`, { tone: "success", action });
}

export function sendBar(workspace: string): Content {
  const count = live("review.comments", { workspace }).value?.length;
  if (!count) return nothing;
  const actions = button({
    label: "Send to agent",
    variant: "primary",
    small: true,
    onClick: () => sendComments(workspace),
  });
  return banner({ tone: "accent", icon: MessageSquare, message: counted(count, "comment"), actions });
}

export async function markReviewed(workspace: string, tree?: string): Promise<void> {
  await call("review.done", { workspace, tree });
}
