import { existsSync } from "node:fs";
import { join } from "node:path";
import { readDocumentFile } from "../../../core/documents/file.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { isInside, realPath } from "../../../core/files/mod.ts";
import type { Project } from "../../projects/contract.ts";

const MAX_CHARS = 64 * 1024;

/** From the project's own checkout, so that it need not be committed. No feature writes there. */
export async function readProjectFile(project: Project, path: string): Promise<string> {
  const place = realPath(join(project.path, path));
  if (!isInside(project.path, place)) throw new Failure(`Cannot read ${path}: it is outside the repository.`);
  const text = await readDocumentFile(place);
  if (text.length > MAX_CHARS) throw new Failure(`Cannot read ${path}: it is over 64 KiB; shorten it.`);
  return text;
}

/** One that is missing counts as empty. */
export async function readOptionalFile(project: Project, path: string): Promise<string> {
  return existsSync(join(project.path, path)) ? await readProjectFile(project, path) : "";
}
