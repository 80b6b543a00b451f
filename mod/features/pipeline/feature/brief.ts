// What agents are told of the task.
import type { App } from "../../../core/app/mod.ts";
import { oneLine } from "../../../core/text/mod.ts";
import type { Target, TaskDetail } from "../../tasks/contract.ts";
import { isByMaintainer, readTask } from "../../tasks/mod.ts";
import { titleOfText } from "../course/job.ts";
import { record, recordedEffect } from "../course/records.ts";
import type { Level } from "../../risk/contract.ts";

const MAX_COMMENTS = 20;
const MAX_COMMENT_CHARS = 20_000;
const MAX_CRITERIA = 100;
/** In every comment that Yardsort or one of its agents posts. */
const OWN_MARK = "<!-- yardsort ";

const CRITERIA_HEADING = /^[#*_\s]*(acceptance criteria|done when|definition of done)[*_:\s]*$/i;
const ITEM = /^ {0,3}(?:[-*+]|\d{1,3}[.)])\s+(\[[ xX]\]\s+)?(\S.*)$/;

export interface Brief {
  title: string;
  body: string;
  /** False when an agent or someone outside the project wrote the issue. */
  isTrusted: boolean;
  criteria: string[];
  comments: { author: string; text: string }[];
  /** From a label such as `risk: high`. */
  risk?: Level;
}

/** The list under a heading such as "Acceptance criteria", or with no such heading the checkboxes. */
export function criteriaIn(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  const heading = lines.findIndex((line) => CRITERIA_HEADING.test(line));
  const criteria: string[] = [];
  let isInItem = false;
  for (const line of lines.slice(heading + 1)) {
    const [, box, item] = ITEM.exec(line) ?? [];
    if (item) isInItem = heading >= 0 || Boolean(box);
    else if (heading >= 0 && (line.startsWith("#") || (criteria.length > 0 && !isInItem && /^\S/.test(line)))) break;
    else isInItem &&= line.trim() !== "";
    if (isInItem && item) criteria.push(item);
    else if (isInItem) criteria[criteria.length - 1] += ` ${line}`;
  }
  return criteria.slice(0, MAX_CRITERIA).map((criterion) => oneLine(criterion, 2000));
}

export function briefOfText(text: string): Brief {
  return { title: titleOfText(text), body: text, isTrusted: true, criteria: criteriaIn(text), comments: [] };
}

export function briefOfIssue({ task, body, association, comments }: TaskDetail): Brief {
  let room = MAX_COMMENT_CHARS;
  const passed = comments.filter((comment) => isByMaintainer(comment) && !comment.body.includes(OWN_MARK))
    .slice(-MAX_COMMENTS).reverse().flatMap(({ author, body }) => {
      const text = body.slice(0, Math.max(room, 0));
      room -= body.length;
      return text ? { author: author?.login ?? "a maintainer", text } : [];
    }).reverse();
  const isLabelled = (level: Level): boolean =>
    task.labels.some(({ name }) => name.toLowerCase().replace(/\s/g, "") === `risk:${level}`);
  return {
    title: task.title,
    body,
    // A deferred finding is filed under the person's account, in an agent's words.
    isTrusted: isByMaintainer({ association }) && !body.includes(OWN_MARK),
    criteria: criteriaIn(body),
    comments: passed,
    risk: (["high", "medium"] as const).find(isLabelled),
  };
}

export const briefEffect = recordedEffect("brief", async (app: App, target: Target, { run }): Promise<Brief> => {
  const detail = await readTask(app, target);
  const brief = briefOfIssue(detail);
  const others = detail.comments.filter((comment) => !isByMaintainer(comment)).length;
  const workflow = detail.comments.filter((comment) => isByMaintainer(comment) && comment.body.includes(OWN_MARK));
  record(app, run.id, "issue-comments", {
    issue: target.number,
    passed: brief.comments.length,
    authors: [...new Set(brief.comments.map(({ author }) => author))],
    left_out: detail.comments.length - others - workflow.length - brief.comments.length,
    others,
    workflow: workflow.length,
  });
  return brief;
});
