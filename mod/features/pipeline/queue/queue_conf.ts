import { existsSync } from "node:fs";
import { join } from "node:path";
import { readDocumentFile } from "../../../core/documents/file.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { isInside, realPath } from "../../../core/files/mod.ts";
import type { Project } from "../../projects/contract.ts";
import { type ConfLine, confLines, lineFailure } from "../../verify/mod.ts";
import { unlike } from "../course/conf_line.ts";
import type { QueueEntry } from "../queue_contract.ts";
import { QUEUE_CONF } from "../words_contract.ts";

const MAX_ENTRIES = 200;
const MAX_CHARS = 64 * 1024;
const ISSUE = /^#?[1-9]\d{0,8}$/;

export type QueueLine = Pick<QueueEntry, "issue" | "after" | "agents">;

function parseLine(line: ConfLine): QueueLine {
  const refusal = (): Error => unlike(QUEUE_CONF, line, "88 after-merge 85 agents=file");
  const words = line.text.split(/\s+/);
  const nextIssue = (): number => {
    const word = words.shift() ?? "";
    if (!ISSUE.test(word)) throw refusal();
    return Number(word.replace("#", ""));
  };
  const entry: QueueLine = { issue: nextIssue(), after: [], agents: null };
  for (let word; (word = words.shift());) {
    if (word === "after-merge") entry.after = [...new Set([...entry.after, nextIssue()])];
    else if (/^agents=./.test(word) && !entry.agents) entry.agents = word.slice("agents=".length);
    else throw refusal();
  }
  return entry;
}

export function parseQueueConf(text: string): QueueLine[] {
  const lines = confLines(QUEUE_CONF, text);
  if (lines.length > MAX_ENTRIES) {
    throw lineFailure(QUEUE_CONF, lines[MAX_ENTRIES]!, `it is past ${MAX_ENTRIES} issues`);
  }
  const entries = new Map<number, QueueLine>();
  for (const line of lines) {
    const entry = parseLine(line);
    if (entries.has(entry.issue)) throw lineFailure(QUEUE_CONF, line, `${entry.issue} is listed a second time`);
    entries.set(entry.issue, entry);
    const awaited = new Set(entry.after);
    for (const issue of awaited) entries.get(issue)?.after.forEach((earlier) => awaited.add(earlier));
    if (awaited.has(entry.issue)) throw lineFailure(QUEUE_CONF, line, `${entry.issue} would wait for itself`);
  }
  return [...entries.values()];
}

/** From the project's own checkout, so that the list need not be committed. No feature writes there. */
export async function readProjectFile(project: Project, path: string): Promise<string> {
  const place = realPath(join(project.path, path));
  if (!isInside(project.path, place)) throw new Failure(`Cannot read ${path}: it is outside the repository.`);
  const text = await readDocumentFile(place);
  if (text.length > MAX_CHARS) throw new Failure(`Cannot read ${path}: it is over 64 KiB; shorten it.`);
  return text;
}

export async function readQueueConf(project: Project): Promise<QueueLine[]> {
  return existsSync(join(project.path, QUEUE_CONF)) ? parseQueueConf(await readProjectFile(project, QUEUE_CONF)) : [];
}
