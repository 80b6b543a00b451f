import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { workspaceRemoved } from "../workspaces/mod.ts";
import { conflictsContract } from "./contract.ts";
import { conflictInFile } from "./detail.ts";
import { forgetWork, listConflicts } from "./forecast.ts";

export { alternatives } from "./forecast.ts";
export { conflictsBetween } from "./pairs.ts";
export { mergeWithBase, readWork, treeOf, type Work, type WorkState } from "./work.ts";

export const conflicts: Feature = defineFeature({
  contract: conflictsContract,
  handlers: { "conflicts.list": listConflicts, "conflicts.file": conflictInFile },
  start: () => workspaceRemoved.add((app, { row }) => forgetWork(app, row.id)),
});
