import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { type Change, checkListFiles, isRecordPath, pathsLosingLines, pathsMatching, readConf } from "../verify/mod.ts";
import type { Level, Risk } from "./contract.ts";
import {
  depthOf,
  emptyConf,
  highest,
  LEVELS,
  overridden,
  parseRiskConf,
  RISK_CONF,
  RISK_OVERRIDES,
  type RiskConf,
  strictestDepth,
} from "./risk_conf.ts";

const PATHS_SHOWN = 3;
const DEFAULT_TESTS = ["tests", "test"];
const PROCESS_FILES = ["policies", "prompts", "schemas", "project-skills"].map((folder) => `.agents/${folder}`);
/** High where the base has no rules. */
const WORKFLOW_FILES = [".github/workflows", ".agents/agents.conf", ...PROCESS_FILES];
const LIGHT_LOW = [
  ...["docs", ":(glob)*.md", ".agents/plans", ".agents/handoffs", ".agents/summaries"],
  ...["decisions", "changes", "architecture.md", "roadmap.md", "PROJECT_*.md", "PLANNING_APPROVAL.md"]
    .map((name) => `:(exclude)docs/${name}`),
  ...[":(exclude)AGENTS.md", ":(exclude)CLAUDE.md"],
];

export interface Finding {
  level: Level;
  reason: string;
  path?: string;
}

async function rulesAt(app: App, dir: string, commit: string): Promise<RiskConf> {
  const [conf, overrides] = await Promise.all([RISK_CONF, RISK_OVERRIDES].map(async (path) => {
    const text = await readConf(app, dir, commit, path);
    return text === undefined ? undefined : parseRiskConf(path, text);
  }));
  return overridden(conf ?? { ...emptyConf(), paths: { high: WORKFLOW_FILES } }, overrides ?? emptyConf());
}

async function findingsUnder(app: App, change: Change, conf: RiskConf): Promise<Finding[]> {
  const { paths, default: fallback = "medium" } = conf;
  const matching = (specs: string[] = []): Promise<Set<string>> => pathsMatching(app, change, specs);
  const [low, medium, high, fixtures, manifests, process, policy, tests, checks] = await Promise.all([
    matching(paths.low ?? (conf.profile === "light" ? LIGHT_LOW : [])),
    matching(paths.medium),
    matching(paths.high),
    matching(paths["test-fixtures"]),
    matching(paths.manifests),
    matching(PROCESS_FILES),
    matching([RISK_CONF, ".agents/policy-overrides"]),
    pathsLosingLines(app, change, paths.tests ?? DEFAULT_TESTS),
    checkListFiles(app, change).then((specs) => pathsLosingLines(app, change, specs)),
  ]);
  return change.files.filter(({ path }) => !isRecordPath(path)).map(({ path, before, after }) => {
    const rules: [unknown, Level, string][] = [
      [policy.has(path), "high", "the risk rules changed"],
      [checks.has(path), "high", "a line of the check list was changed or removed"],
      [tests.has(path), "high", after ? "a line of an existing test was changed or removed" : "a test was deleted"],
      [fixtures.has(path), "high", "a test fixture changed"],
      [before && manifests.has(path), "high", "an existing manifest changed"],
      [before && process.has(path), "high", "the agents' process changed"],
      [high.has(path), "high", "the class is high"],
      [medium.has(path), "medium", "the class is medium"],
      [low.has(path), "low", "the class is low"],
      [true, fallback, `no class applies, and the default is ${fallback}`],
    ];
    const [, level, why] = rules.find(([applies]) => applies)!;
    return { level, reason: why, path };
  });
}

function lineOf(reason: string, findings: Finding[]): string {
  const paths = [...new Set(findings.flatMap(({ path }) => path ?? []))];
  if (paths.length === 0) return reason;
  const more = paths.splice(PATHS_SHOWN).length;
  return `${paths.join(", ")}${more ? ` and ${more} more` : ""}: ${reason}`;
}

/** The highest level that any changed file has under the rules of any base, or that `floors` give. */
export async function assess(app: App, change: Change, floors: Finding[]): Promise<Risk> {
  let confs: RiskConf[] = [];
  let findings: Finding[];
  try {
    if (change.bases.length === 0) throw new Failure("The base branch is unknown.");
    confs = await Promise.all(change.bases.map((commit) => rulesAt(app, change.dir, commit)));
    findings = (await Promise.all(confs.map((conf) => findingsUnder(app, change, conf)))).flat();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    findings = [{ level: "high", reason: error.message.replace(/\.$/, "") }];
  }
  const all = [...floors, ...findings];
  const level = highest(all.map((each) => each.level));
  const ranked = LEVELS.toReversed().flatMap((rank) => all.filter((each) => each.level === rank));
  const lines = [...Map.groupBy(ranked, ({ reason }) => reason)].map(([reason, same]) => lineOf(reason, same));
  const reasons = [
    ...lines.length > 0 ? lines : ["Nothing has changed"],
    ...new Set(confs.flatMap(({ problems }) => problems)),
  ];
  const profiles = new Set(confs.map(({ profile }) => profile ?? null));
  const profile = profiles.size > 1 ? "standard" : [...profiles][0] ?? null;
  return { level, reasons, profile, ...strictestDepth(confs.map((conf) => depthOf(conf, level))) };
}
