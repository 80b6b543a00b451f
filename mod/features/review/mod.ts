import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { followWorkspace, workingTree } from "../changes/mod.ts";
import { getPresentWorkspace, getWorkspace } from "../workspaces/mod.ts";
import { addComment, editComment, listComments, sendComments } from "./comments.ts";
import { reviewContract } from "./contract.ts";
import { forgetReview, markReviewed, reviewState, sinceReview } from "./reviewed.ts";

export const review: Feature = defineFeature({
  contract: reviewContract,
  handlers: {
    "review.compare": (app, { workspace }, call) =>
      sinceReview(app, followWorkspace(app, workspace, call), { live: call.isWatch }),
    "review.state": (app, { workspace }) => reviewState(app, getWorkspace(app, workspace).id),
    "review.done": (app, { workspace, tree }) => markReviewed(app, getPresentWorkspace(app, workspace), tree),
    "review.reset": (app, { workspace }) => forgetReview(app, getPresentWorkspace(app, workspace)),
    "review.markViewed"(app, { workspace, path, version }) {
      const workspaceId = getWorkspace(app, workspace).id;
      if (version) app.db.insert("viewed_files", { workspaceId, path, version }, "REPLACE");
      else app.db.run("DELETE FROM viewed_files WHERE workspaceId = ? AND path = ?", workspaceId, path);
    },
    async "review.comments"(app, input, call) {
      const workspace = followWorkspace(app, input.workspace, call);
      const tree = input.tree ?? await workingTree(app, workspace, { live: call.isWatch });
      return listComments(app, workspace, { sent: input.sent, tree });
    },
    "review.comment": (app, input) => addComment(app, getPresentWorkspace(app, input.workspace), input),
    "review.editComment": (app, input) => editComment(app, getWorkspace(app, input.workspace), input),
    "review.send": (app, input, { caller }) =>
      sendComments(app, getPresentWorkspace(app, input.workspace), { ...input, caller }),
  },
});
