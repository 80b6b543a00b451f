import type { Project } from "../../projects/contract.ts";
import { type ConfLine, confLines, lineFailure } from "../../verify/mod.ts";
import { unlike } from "../course/conf_line.ts";
import { readOptionalFile } from "../course/project_file.ts";
import type { QueueEntry } from "../queue_contract.ts";
import { QUEUE_CONF } from "../words_contract.ts";

const MAX_ENTRIES = 200;
export const QUEUE_KEYS = { after: "after-merge", agents: "agents" };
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
    const [key, value] = word.split(/=(.*)/);
    if (word === QUEUE_KEYS.after) entry.after.push(nextIssue());
    else if (key === QUEUE_KEYS.agents && value && !entry.agents) entry.agents = value;
    else throw refusal();
  }
  return { ...entry, after: [...new Set(entry.after)] };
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

export async function readQueueConf(project: Project): Promise<QueueLine[]> {
  return parseQueueConf(await readOptionalFile(project, QUEUE_CONF));
}
