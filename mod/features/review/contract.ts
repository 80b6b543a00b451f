import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { argumentText, pathText, reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import { type Comparison, inWorkspace, objectId } from "../changes/contract.ts";

export interface Comment {
  id: string;
  path: string;
  /** `old` is for lines that the change removed. */
  side: "old" | "new";
  /** Counted from 1, and where the code is now. */
  startLine: number;
  endLine: number;
  code: string;
  body: string;
  /** The code is no longer in the file, so the lines are where it was. */
  isOutdated: boolean;
  createdAt: number;
  sentAt: number | null;
}

export interface ReviewState {
  reviewedAt: number | null;
  /** A version is a mode and an id, so a mark no longer counts once its file changes. */
  viewed: [path: string, version: string][];
}

const body = argumentText.trim().min(1, "must not be empty").max(20_000);
const line = z.int().min(1);

export const newComment = z.object({
  path: pathText,
  startLine: line,
  endLine: line.optional(),
  body,
  side: z.enum(["old", "new"]).default("new"),
  /** The version of the file that was on screen. By default the working file, or for `old` the base's. */
  blob: objectId.optional(),
});

export const reviewContract = {
  "review.compare": {
    kind: "query",
    summary: "List what changed since the last review, leaving out what came from the base",
    access: "anyone",
    input: inWorkspace,
    output: plain<Comparison>(),
    topics: ["reviews", "workspaces"],
  },
  "review.state": {
    kind: "query",
    summary: "Say when a workspace was last reviewed, and which files are marked as viewed",
    access: "anyone",
    input: inWorkspace,
    output: plain<ReviewState>(),
    topics: ["reviews", "viewed_files"],
  },
  "review.done": {
    kind: "action",
    summary: "Mark a workspace's files as reviewed",
    access: "person",
    /** `tree` is what was on screen, so that nothing written since is taken as seen. */
    input: inWorkspace.extend({ tree: objectId.optional() }),
    output: typed<{ tree: string }>(),
  },
  "review.reset": {
    kind: "action",
    summary: "Forget the last review and the viewed marks, so the whole branch is new again",
    access: "person",
    input: inWorkspace,
    output: typed<void>(),
  },
  "review.markViewed": {
    kind: "action",
    summary: "Mark one version of a file as viewed, or with null clear the mark",
    access: "person",
    input: inWorkspace.extend({ path: pathText, version: reference.nullable() }),
    output: typed<void>(),
  },
  "review.comments": {
    kind: "query",
    summary: "List a workspace's line comments by file and line",
    access: "anyone",
    input: inWorkspace.extend({
      sent: z.boolean().default(false),
      /** Give lines as they are in this tree instead of the working files. */
      tree: objectId.optional(),
    }),
    output: plain<Comment[]>(),
    topics: ["review_comments"],
  },
  "review.comment": {
    kind: "action",
    summary: "Comment on lines of a file",
    access: "own-workspace",
    input: inWorkspace.extend(newComment.shape),
    output: plain<{ id: string }>(),
  },
  "review.editComment": {
    kind: "action",
    summary: "Change a comment that has not been sent, or with null delete it",
    access: "person",
    input: inWorkspace.extend({ id: reference, body: body.nullable() }),
    output: typed<void>(),
  },
  "review.send": {
    kind: "action",
    summary: "Queue the unsent comments for the workspace's agent as one message",
    access: "own-workspace",
    input: inWorkspace.extend({ session: reference.optional(), note: argumentText.max(100_000).default("") }),
    output: plain<{ messageId: string; sessionId: string; comments: number }>(),
  },
} as const satisfies Contract;
