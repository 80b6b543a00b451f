import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import type { ProjectForge, Repository } from "../forge/contract.ts";
import { parseLink } from "../forge/link_contract.ts";
import { parseRemoteUrl, repositoryAt, requireForge } from "../forge/mod.ts";
import type { Project } from "../projects/contract.ts";
import { getProject } from "../projects/mod.ts";
import type { Target } from "./contract.ts";

/** Names a pull request anywhere. */
export interface PullAddress {
  repository: Repository;
  number: number;
}

/** One of a project's. */
export interface ProjectPull extends PullAddress {
  project: Project;
  forge: ProjectForge;
}

export async function locate(app: App, { project: reference, number }: Target): Promise<ProjectPull> {
  const project = getProject(app, reference);
  const forge = await requireForge(app, project);
  return { project, forge, repository: forge.base, number };
}

/** Reads the address of a pull request's page, or of a page under it. */
export async function pullAt(app: App, url: string): Promise<PullAddress> {
  const link = parseLink(url);
  const address = link?.kind === "pull" && parseRemoteUrl(link.home);
  if (address) return { repository: await repositoryAt(app, address), number: link.number };
  throw new Failure(
    `"${oneLine(url, 100)}" is not a pull request's address; write one like https://github.com/owner/name/pull/12.`,
    { code: "usage" },
  );
}

export function urlOf({ repository, number }: PullAddress): string {
  return `${repository.url}/pull/${number}`;
}
