import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { launcherContract } from "./contract.ts";
import { forkWorkspace, startTask } from "./start.ts";

export { startTask, type TaskRequest } from "./start.ts";

export const launcher: Feature = defineFeature({
  contract: launcherContract,
  handlers: { "launcher.start": startTask, "launcher.fork": forkWorkspace },
});
