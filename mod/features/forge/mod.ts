import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { getProject } from "../projects/mod.ts";
import { dropOldAnswers, refreshFollowed } from "./cache.ts";
import { forgeContract } from "./contract.ts";
import { findForge } from "./remotes.ts";
import { forgeSettings } from "./settings.ts";

export { parseRemoteUrl, repositoryKey } from "./addresses.ts";
export {
  amend,
  cacheTopic,
  followAnswers,
  invalidate,
  peek,
  readAfter,
  readCached,
  readFresh,
  refresh,
  type Resource,
  valueOf,
} from "./cache.ts";
export { type Answer, GitHub } from "./github/client.ts";
export { runGh } from "./github/gh.ts";
export { searchTerms } from "./github/search.ts";
export * from "./github/shapes.ts";
export { forgeInterface } from "./interface.ts";
export { ForgeFailure, isUncertain, problemOf } from "./problems.ts";
export { listAcrossProjects, listStatus, readOfProject } from "./lists.ts";
export { findForge, projectsOn, repositoryAt, requireForge } from "./remotes.ts";
export { frameUntrusted } from "./untrusted.ts";

export const forge: Feature = defineFeature({
  contract: forgeContract,
  settings: [forgeSettings],
  handlers: {
    "forge.ofProject": (app, { project }) => findForge(app, getProject(app, project)),
    "forge.refresh"(app) {
      // Watchers look at the remotes again too.
      app.changes.announce("forge");
      return refreshFollowed(app);
    },
  },
  recover: dropOldAnswers,
});
