// Which checks apply to some content, and whether the person has approved them.
import { createHash } from "node:crypto";
import type { App } from "../../core/app/mod.ts";
import { remembered } from "../../core/app/remembered.ts";
import { Failure } from "../../core/errors/mod.ts";
import { landingSettings } from "../landing/mod.ts";
import { type ApprovalRequest, findApproval, requestApproval } from "../settings/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { basesOf, type Change, pathsMatching } from "./change.ts";
import { readConf } from "./conf_file.ts";
import { PURPOSE } from "./words_contract.ts";
import { detectChecks } from "./detect.ts";
import {
  BASELINE,
  type CheckLine,
  parseBaseline,
  parseVerifyConf,
  VERIFY_CONF,
  type VerifyConf,
  WORKFLOW_CONF,
} from "./verify_conf.ts";

export interface PlannedCheck extends CheckLine {
  /** It failed in the baseline. */
  isKnown: boolean;
  /** Its failure is accepted: always, or with these exit codes. */
  accepts: boolean | number[];
  /** Its failure is accepted only if this command passes on the changed files. */
  onChanged?: string;
  /** The commit that those are measured from. */
  since?: string;
  /** It runs only when one of these differs from the base. */
  paths?: string[];
}

export interface CheckList {
  /** Where the checks come from, as part of a sentence. */
  source: string;
  /** A hash of everything that decides what a pass means. */
  rules: string;
  checks: PlannedCheck[];
  budgetSeconds?: number;
  parallel: number;
  isHeavy: boolean;
  /** Absent for the person's own command. */
  request?: ApprovalRequest;
}

interface Source {
  projectId: string;
  dir: string;
}

const detected = remembered<string[]>(256);

function listOf(source: string, confs: VerifyConf[], failing: string[], request?: ApprovalRequest): CheckList {
  const checks = confs.flatMap(({ checks, accepted, paths }) =>
    checks.map((check) => {
      const isKnown = failing.includes(check.name);
      const acceptance = isKnown ? accepted.find(({ name }) => name === check.name) : undefined;
      const accepts = acceptance ? acceptance.codes ?? true : false;
      return { ...check, isKnown, accepts, onChanged: acceptance?.onChanged, paths };
    })
  );
  const twice = checks.find(({ name }, index) => checks.findIndex((each) => each.name === name) !== index);
  if (twice) throw new Failure(`Cannot read ${WORKFLOW_CONF}: "${twice.name}" is also in ${VERIFY_CONF}; rename one.`);
  const rules = createHash("sha256").update(JSON.stringify(checks)).digest("hex");
  const { budgetSeconds, parallel = 1 } = confs[0]!;
  return { source, rules, checks, budgetSeconds, parallel, isHeavy: confs.some(({ heavy }) => heavy), request };
}

/** The checks that a tree's own files list. */
async function listedChecks(app: App, { projectId, dir }: Source, tree: string): Promise<CheckList | undefined> {
  const main = await readConf(app, dir, tree, VERIFY_CONF);
  if (main === undefined) return undefined;
  const [workflow, baseline = ""] = await Promise.all(
    [WORKFLOW_CONF, BASELINE].map((path) => readConf(app, dir, tree, path)),
  );
  const confs = [
    parseVerifyConf(VERIFY_CONF, main),
    ...workflow === undefined ? [] : [parseVerifyConf(WORKFLOW_CONF, workflow)],
  ];
  const failing = parseBaseline(baseline);
  const content = [main, workflow && `# ${WORKFLOW_CONF}\n${workflow}`].filter(Boolean).join("\n\n").replace(
    /\r\n?/g,
    "\n",
  );
  return listOf(VERIFY_CONF, confs, failing, {
    projectId,
    purpose: PURPOSE,
    title: `Checks of ${VERIFY_CONF}`,
    content,
  });
}

/** The content's own list; else its base's, the project's check command, or what the base's manifests suggest. */
export async function checkListOf(
  app: App,
  source: Source,
  fingerprint: string,
  readBases: () => Promise<string[]> | string[],
): Promise<CheckList | undefined> {
  const own = await listedChecks(app, source, fingerprint);
  if (own) return own;
  const [base] = await readBases();
  const inherited = base && await listedChecks(app, source, base);
  if (inherited) return inherited;
  const { projectId, dir } = source;
  const command = landingSettings.read(app, projectId).check.trim();
  const checks = [{ name: "check", group: "default", command, isBudget: false }];
  if (command) return listOf("the project's check command", [{ checks, accepted: [] }], []);
  const content = base ? (await detected(base, () => detectChecks(app, dir, base))).join("\n") : "";
  const request = { projectId, purpose: PURPOSE, title: "Checks found in the repository", content };
  if (!content || findApproval(app, request)?.state === "declined") return undefined;
  return listOf("the repository's manifests", [parseVerifyConf(VERIFY_CONF, content)], [], request);
}

export function listFor(app: App, workspace: Workspace, fingerprint: string): Promise<CheckList | undefined> {
  const source = { projectId: workspace.projectId, dir: workspace.path };
  return checkListOf(app, source, fingerprint, () => basesOf(app, workspace));
}

/** The checks as they run for some work. Unless `all` is set, those whose paths are untouched are left out. */
export async function plannedChecks(
  app: App,
  { checks }: CheckList,
  readChange: () => Promise<Change> | Change,
  { all = false } = {},
): Promise<PlannedCheck[]> {
  const paths = all ? undefined : checks.find((check) => check.paths)?.paths;
  if (!paths && !checks.some(({ onChanged }) => onChanged)) return checks;
  const change = await readChange();
  const isTouched = !paths || change.bases.length === 0 || (await pathsMatching(app, change, paths)).size > 0;
  return checks.filter((check) => isTouched || !check.paths)
    .map((check) => check.onChanged ? { ...check, since: change.fork } : check);
}

/** Pathspecs for the files that say what is checked: the lists, and the partitions that the bases' lists name. */
export async function checkListFiles(app: App, change: Change): Promise<string[]> {
  // A broken list is reported where it is run, and must not keep its own repair from being judged.
  const lists = await Promise.all(change.bases.map((base) => listedChecks(app, change, base).catch(() => undefined)));
  const partitions = lists.flatMap((list) => list?.checks ?? []).flatMap(({ partition }) => partition ?? []);
  return [VERIFY_CONF, WORKFLOW_CONF, ...new Set(partitions.map((path) => `:(literal)${path}`))];
}

/** Puts the list before the person if need be, and fails with the reason needs-approval until they approve it. */
export function requireApproved(app: App, { request, source }: CheckList): void {
  const approval = request && requestApproval(app, request);
  if (!approval || approval.state === "approved") return;
  const [standing, where] = approval.state === "declined"
    ? ["were declined", "in the project's settings"]
    : ["have not been approved as they are now", 'under "To approve" in the sidebar'];
  throw new Failure(`The checks from ${source} ${standing}; review them in the window (\`ys open\`), ${where}.`, {
    reason: "needs-approval",
  });
}
