// What an agent is told about its pull request. Whatever other people wrote goes inside the untrusted frame.
import { stripVTControlCharacters } from "node:util";
import type { App } from "../../core/app/mod.ts";
import { Failure, messageOf } from "../../core/errors/mod.ts";
import { fileInTree, readBlob } from "../../core/git/trees.ts";
import { shellQuote } from "../../core/process/launcher.ts";
import { counted } from "../../core/text/mod.ts";
import type { Post } from "../forge/contract.ts";
import { frameUntrusted } from "../forge/mod.ts";
import type { ProjectPull } from "./address.ts";
import { pullCode } from "./code.ts";
import type { AgentRequest, Check, PullDetail } from "./contract.ts";
import { pullSource } from "./source.ts";

const MAX_LOGS = 5;
const TAIL_LINES = 80;
const MAX_TAIL_CHARS = 8000;
const MAX_POST_CHARS = 8000;
const MAX_QUOTED_LINES = 200;

export async function messageFor(
  app: App,
  located: ProjectPull,
  detail: PullDetail,
  request: AgentRequest,
): Promise<string> {
  const [opening, ...rest] = request.what === "lines"
    ? await linesMessage(app, located, detail, request)
    : request.what === "checks"
    ? await checksMessage(app, located, detail)
    : request.what === "comments"
    ? commentsMessage(detail)
    : conflictMessage(located, detail);
  return [opening, request.note.trim(), ...rest].filter(Boolean).join("\n\n");
}

/** The lines that lead up to a job's last error; what follows it is only clean-up. */
function relevantTail(log: string): string {
  const lines = log.trimEnd().split(/\r?\n/);
  const end = lines.findLastIndex((line) => line.includes("##[error]")) + 1 || lines.length;
  return lines.slice(Math.max(0, end - TAIL_LINES), end)
    .map((line) => stripVTControlCharacters(line).replace(/^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?/, ""))
    .filter((line) => !line.startsWith("##[endgroup]")).join("\n").slice(-MAX_TAIL_CHARS);
}

async function checksMessage(app: App, { repository }: ProjectPull, { pull, checks }: PullDetail): Promise<string[]> {
  const failed = checks.filter(({ state }) => state === "failed");
  if (failed.length === 0) throw new Failure(`No check has failed on #${pull.number}.`);
  const withLogs = failed.filter(({ jobId }) => jobId).slice(0, MAX_LOGS);
  const describe = async (check: Check): Promise<string> => {
    const log = withLogs.includes(check) && await pullSource(app, repository).jobLog(check.jobId!)
      .then((log) => `The end of its log:\n${relevantTail(log)}`, (error) => `No log: ${messageOf(error)}`);
    const name = [check.workflow, check.name].filter(Boolean).join(" / ");
    return [`Check: ${name}`, check.url, check.summary, log].filter(Boolean).join("\n");
  };
  return [
    `${counted(failed.length, "check")} failed on pull request #${pull.number} (${pull.url}). ` +
    "Find the cause and fix it, then commit and push. Do not weaken a check to make it pass.",
    frameUntrusted("what the checks reported", (await Promise.all(failed.map(describe))).join("\n\n")),
  ];
}

function commentsMessage({ pull, threads, reviews, partial }: PullDetail): string[] {
  const quote = (posts: Post[]): string =>
    posts.filter(({ isHidden }) => !isHidden)
      .map(({ author, association, body }) =>
        `${author?.login ?? "A deleted account"} (${association}):\n${body.slice(0, MAX_POST_CHARS)}`
      )
      .join("\n");
  const requests = pull.reviews.filter(({ state }) => state === "changes_requested").flatMap(({ login }) =>
    reviews.findLast(({ author, state }) => author?.login === login && state === "changes_requested") ?? []
  );
  const parts = [
    ...requests.filter(({ body, isHidden }) => body.trim() && !isHidden).map((review) =>
      `Changes requested by ${quote([review])}`
    ),
    ...threads.filter(({ isResolved, comments }) => !isResolved && quote(comments)).map((thread) => {
      const { id, path, startLine, endLine, side, isOutdated, hunk, comments } = thread;
      const place = endLine ? `${path}, ${describeLines(startLine!, endLine, side)}` : path;
      return `Thread ${id} on ${place}${isOutdated ? " (this code has changed since)" : ""}:\n${hunk}\n${
        quote(comments)
      }`;
    }),
  ];
  if (parts.length === 0) throw new Failure(`#${pull.number} has no unresolved review comments.`);
  return [
    `Please address the unresolved review comments on pull request #${pull.number} (${pull.url}), then commit and ` +
    `push. To answer one, run \`ys pr comment ${pull.number} --thread <id> --body <text>\`.`,
    partial?.message ?? "",
    frameUntrusted("the review comments", parts.join("\n\n")),
  ];
}

function conflictMessage({ forge: { base: { remote } } }: ProjectPull, { pull }: PullDetail): string[] {
  if (pull.mergeable !== "conflicting") throw new Failure(`#${pull.number} has no known conflict with its base.`);
  const word = (text: string): string => /^\w[\w./-]*$/.test(text) ? text : shellQuote(text);
  return [
    `Pull request #${pull.number} (${pull.url}) conflicts with its base. Run \`git fetch ${word(remote)}\` and ` +
    `\`git merge ${word(`${remote}/${pull.base}`)}\`, resolve the conflicts so that both sides' intent survives, run ` +
    "the tests, then commit and push. Do not rebase or force-push.",
  ];
}

async function linesMessage(
  app: App,
  located: ProjectPull,
  { pull, baseCommit }: PullDetail,
  { lines: { path, side, startLine, endLine }, blob }: Extract<AgentRequest, { what: "lines" }>,
): Promise<string[]> {
  const dir = located.project.path;
  if (!blob) {
    const { from, to } = await pullCode(app, located, { head: pull.head, baseCommit });
    blob = (await fileInTree(app, dir, side === "old" ? from : to, path))?.id;
  }
  const all = blob ? new TextDecoder().decode((await readBlob(app, dir, blob)).bytes).split(/\r?\n/) : [];
  if (endLine > all.length) {
    throw new Failure(`#${pull.number} has no line ${endLine} in ${path}.`, { code: "not-found" });
  }
  const code = all.slice(startLine - 1, Math.min(endLine, startLine - 1 + MAX_QUOTED_LINES)).join("\n");
  return [
    `About some lines of pull request #${pull.number} (${pull.url}):`,
    frameUntrusted(
      "the code in question",
      `${path}, ${describeLines(startLine, endLine, side)}:\n${code.slice(0, MAX_POST_CHARS)}`,
    ),
  ];
}

function describeLines(start: number, end: number, side: "old" | "new"): string {
  return `${start === end ? `line ${end}` : `lines ${start}-${end}`}${side === "old" ? " of the old version" : ""}`;
}
