import type { App } from "../../core/app/mod.ts";
import { remembered } from "../../core/app/remembered.ts";
import { plumbing } from "../../core/git/plumbing.ts";
import { workingTree } from "../changes/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";

const AGENTS = ".agents";
/** Folders of .agents that hold records about the work, and are no part of it. */
const RECORDS = ["reviews", "triage", "approval-requests", "verification", "run", "records"];

const fingerprints = remembered<string>(256);
const nameOf = (record: string): string => record.slice(record.indexOf("\t") + 1);

export function isRecordPath(path: string): boolean {
  const [top, folder = ""] = path.split("/");
  return top === AGENTS && RECORDS.includes(folder);
}

/** The fingerprint of a tree: the id of that tree without the record folders. */
export function fingerprintOfTree(app: App, dir: string, tree: string): Promise<string> {
  return fingerprints(`${dir} ${tree}`, async () => {
    // Quoted names pass through whatever their encoding.
    const config = { "core.quotePath": "true" };
    const list = async (id: string): Promise<string[]> =>
      (await plumbing(app, dir, ["ls-tree", id], { config })).match(/.+/g) ?? [];
    const make = async (records: string[]): Promise<string> =>
      (await plumbing(app, dir, ["mktree", "--missing"], { stdin: records.map((each) => `${each}\n`).join("") }))
        .trim();
    const top = await list(tree);
    const agents = top.find((record) => nameOf(record) === AGENTS && record.startsWith("040000"));
    const inside = agents ? await list(`${tree}:${AGENTS}`) : [];
    const kept = inside.filter((record) => !RECORDS.includes(nameOf(record)));
    if (kept.length === inside.length) return tree;
    const replacement = kept.length > 0 ? [`040000 tree ${await make(kept)}\t${AGENTS}`] : [];
    return make([...top.filter((record) => record !== agents), ...replacement]);
  });
}

/** Names a workspace's content: a git tree of its files, committed or not. Committing does not change it. */
export async function fingerprintOf(
  app: App,
  workspace: Workspace,
  options?: { fresh?: boolean; live?: boolean },
): Promise<string> {
  return fingerprintOfTree(app, workspace.path, await workingTree(app, workspace, options));
}
