import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { workspaceCreated } from "../workspaces/mod.ts";
import { tasksContract } from "./contract.ts";
import { delegate, linkStarted, promptFor } from "./delegate.ts";
import { findTask, getChoices, getTask } from "./detail.ts";
import { tasksOfWorkspaces } from "./links.ts";
import { countUnanswered, listTasks, searchTasks } from "./list.ts";
import { taskSettings } from "./settings.ts";
import { commentOnTask, createTask, editTask, setTaskState } from "./write.ts";

export { isByMaintainer } from "./answer.ts";
export { delegate } from "./delegate.ts";
export { findTask, readTask } from "./detail.ts";
export { linkTask } from "./links.ts";
export { commentOnTask, createTask } from "./write.ts";

/** Before preparation. */
const EARLY = -100;

export const tasks: Feature = defineFeature({
  contract: tasksContract,
  settings: [taskSettings],
  handlers: {
    "tasks.list": listTasks,
    "tasks.unanswered": countUnanswered,
    "tasks.search": searchTasks,
    "tasks.find": findTask,
    "tasks.get": getTask,
    "tasks.choices": getChoices,
    "tasks.ofWorkspaces": tasksOfWorkspaces,
    "tasks.prompt": promptFor,
    "tasks.start": delegate,
    "tasks.create": createTask,
    "tasks.comment": commentOnTask,
    "tasks.edit": editTask,
    "tasks.setState": setTaskState,
  },
  start() {
    workspaceCreated.add(linkStarted, EARLY);
  },
});
