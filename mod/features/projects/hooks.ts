import { Hook } from "../../core/app/mod.ts";
import type { Project } from "./contract.ts";

/** A repository is about to be added, and will be the project that has its `gitDir` if there is one. */
export const beforeProjectAdd: Hook<Pick<Project, "path" | "gitDir">> = new Hook();

/** A project was added, perhaps not for the first time. A bare repository has no checkout. */
export const projectAdded: Hook<{ project: Project; hasCheckout: boolean }> = new Hook();

/** A listener refuses by throwing, or with `force` clears the way. */
export const beforeProjectRemove: Hook<{ project: Project; force: boolean; dropHistory: boolean }> = new Hook();
