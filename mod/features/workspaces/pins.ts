import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { readOrEmpty } from "../../core/files/mod.ts";
import { git, gitLine, tryGit } from "../../core/git/mod.ts";
import type { Project } from "../projects/contract.ts";
import { aimedAt } from "./record.ts";

const OBJECT_ID = /\b(?:[0-9a-f]{64}|[0-9a-f]{40})\b/g;
/** Where git notes commits: HEAD and its kin, the reflog, this worktree's own refs, and operations under way. */
const NOTES = /^([A-Z_]+|logs|refs|rebase-merge|rebase-apply|sequencer)$/;
/** A larger one stops the deletion, because leaving it out could lose a commit. */
const MAX_NOTE_BYTES = 256 * 1024 * 1024;

const pinRef = (id: string): string => `refs/yardsort/trash/${id}`;

/**
 * Keeps every object that a record needs from `git gc`, which stops seeing the record once it is set aside. One ref
 * holds them all: its commit has the record's commits as parents, and what is only in the index as its tree. Returns
 * HEAD's commit.
 */
export async function pinObjects(app: App, record: string, id: string): Promise<string | null> {
  const options = aimedAt({ record });
  const piped = (stdin: string, ...args: string[]): Promise<string> =>
    gitLine(app, record, args, { ...options, stdin });
  const resolved = await tryGit(app, record, ["rev-parse", "--quiet", "--verify", "HEAD^{commit}"], options);
  const head = resolved.code === 0 ? resolved.stdout.trim() : null;
  const indexed = await git(app, record, [
    ...["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--single-worktree", "--indexed-objects"],
    ...head ? [`^${head}^{tree}`] : [],
  ], options);

  const wanted = new Set([head, indexed, ...notes(record)].join("\n").match(OBJECT_ID));
  const found = await piped([...wanted].join("\n"), "cat-file", "--batch-check=%(objecttype) %(objectname)");
  const ofType = (type: string): string[] =>
    found.split("\n").filter((line) => line.startsWith(`${type} `)).map((line) => line.slice(type.length + 1));
  const entries = [
    ...ofType("blob").map((blob) => `100644 blob ${blob}\t${blob}\n`),
    ...ofType("tree").map((tree) => `040000 tree ${tree}\t${tree}\n`),
  ];
  // Written out, since a long reflog gives more parents than `commit-tree` could take as arguments.
  const signature = `Yardsort <yardsort@localhost> ${Math.floor(Date.now() / 1000)} +0000`;
  const commit = [
    `tree ${await piped(entries.join(""), "mktree")}`,
    ...ofType("commit").map((parent) => `parent ${parent}`),
    `author ${signature}\ncommitter ${signature}\n\nKeep a workspace that is in the trash\n`,
  ].join("\n");
  await piped("", "update-ref", pinRef(id), await piped(commit, "hash-object", "-w", "-t", "commit", "--stdin"));
  return head;
}

export async function unpinObjects(app: App, project: Project, id: string): Promise<void> {
  if (!project.missing) await git(app, project.path, ["update-ref", "-d", pinRef(id)]);
}

function notes(record: string): string[] {
  return readdirSync(record, { withFileTypes: true }).filter(({ name }) => NOTES.test(name)).flatMap((entry) => {
    const path = join(record, entry.name);
    const names = entry.isDirectory() ? readdirSync(path, { recursive: true, encoding: "utf8" }) : [""];
    return names.map((name) => readOrEmpty(join(path, name), MAX_NOTE_BYTES));
  });
}
