// Which changed paths are protected or sensitive, by the rules of the base.
import type { App } from "../../core/app/mod.ts";
import { listTree } from "../../core/git/trees.ts";
import {
  BASELINE,
  type Change,
  checkListFiles,
  confLines,
  isRecordPath,
  keyAndWords,
  pathsLosingLines,
  pathsMatching,
  pathspecs,
  readConf,
  VERIFY_CONF,
  WORKFLOW_CONF,
} from "../verify/mod.ts";

export const GUARDRAILS_CONF = ".agents/policies/guardrails.conf";

const CHECK_LISTS = [VERIFY_CONF, WORKFLOW_CONF];
/** Whatever the case, since it makes no difference on some file systems. */
const ALWAYS = Object.entries({
  "it is a decision record": ["docs/decisions", "docs/PLANNING_APPROVAL.md"],
  "it decides what CI does or who must review": [
    ...[".github/workflows", ".github/actions", ".gitlab-ci.yml"],
    ...["CODEOWNERS", ".github/CODEOWNERS", "docs/CODEOWNERS"],
  ],
  "it configures or carries out the gate": [
    ...["policies", "policy-overrides", "agents.conf", "attribution.conf", "schemas", "prompts/reviewer.md"].map((
      name,
    ) => `.agents/${name}`),
    ...[
      "verify.sh",
      "check-guardrails.sh",
      "check-risk.sh",
      "review-feature.sh",
      "finish-feature.sh",
      "lib/fingerprint.sh",
    ]
      .map((name) => `scripts/${name}`),
    BASELINE,
  ],
}).map(([why, paths]) => ({ why, specs: paths.map((path) => `:(icase)${path}`) }));

export interface Guardrails {
  protected: string[];
  sensitive: string[];
}

export function parseGuardrails(text: string): Guardrails {
  const rules: Guardrails = { protected: [], sensitive: [] };
  for (const line of confLines(GUARDRAILS_CONF, text)) {
    const [key, words] = keyAndWords(GUARDRAILS_CONF, line, ["protected", "sensitive"]);
    rules[key as keyof Guardrails].push(...pathspecs(GUARDRAILS_CONF, line, words));
  }
  return rules;
}

export async function hasGuardrails(app: App, dir: string, bases: string[]): Promise<boolean> {
  const found = await Promise.all(bases.map((commit) => listTree(app, dir, commit, GUARDRAILS_CONF)));
  return found.flat().length > 0;
}

export interface Classes {
  /** Each path, and why. */
  protected: Map<string, string>;
  sensitive: Set<string>;
}

/** Whether it gains a line that lets a check fail, or limits when one runs. */
async function excusesChecks(app: App, { dir, fork, tree }: Change, path: string): Promise<boolean> {
  const [before, after] = await Promise.all([fork, tree].map(async (id) => {
    const text = await readConf(app, dir, id, path) ?? "";
    return text.split(/[\r\n]/).map((line) => line.trim()).filter((line) => /^(accepted-failure|paths)\s*:/.test(line));
  }));
  return after!.some((line) => !before!.includes(line));
}

/** Fills `classes` as far as it gets, the built-in rules first, and fails if the base's own cannot be read. */
export async function classify(app: App, change: Change, classes: Classes): Promise<void> {
  const protect = (paths: Iterable<string>, why: string): void => {
    for (const path of paths) classes.protected.getOrInsert(path, why);
  };
  const builtIn = await Promise.all(ALWAYS.map(({ specs }) => pathsMatching(app, change, specs)));
  ALWAYS.forEach(({ why }, index) => protect(builtIn[index]!, why));
  const records = change.files.map(({ path }) => path).filter(isRecordPath);
  protect(
    records.filter((path) => !/^\.agents\/approval-requests\/\d+\.json$/.test(path)),
    "no review or check covers it",
  );
  const shortened = await pathsLosingLines(app, change, await checkListFiles(app, change));
  protect(shortened, "a line of the check list was changed or removed");
  for (const path of await pathsMatching(app, change, CHECK_LISTS)) {
    if (await excusesChecks(app, change, path)) protect([path], "it excuses a check");
    if (path === VERIFY_CONF && await readConf(app, change.dir, change.fork, path) === undefined) {
      protect([path], "a first check list replaces the project's checks");
    }
    classes.sensitive.add(path);
  }
  for (const commit of change.bases) {
    const rules = parseGuardrails(await readConf(app, change.dir, commit, GUARDRAILS_CONF) ?? "");
    protect(await pathsMatching(app, change, rules.protected), "guardrails.conf protects it");
    for (const path of await pathsMatching(app, change, rules.sensitive)) classes.sensitive.add(path);
  }
}
