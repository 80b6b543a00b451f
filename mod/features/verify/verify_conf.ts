import { Failure } from "../../core/errors/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import { type ConfLine, confLines, lineFailure, pathspecs } from "./conf_file.ts";

export const VERIFY_CONF = "scripts/verify.conf";
export const WORKFLOW_CONF = "scripts/verify-workflow.conf";
export const BASELINE = ".agents/verification-baseline";

const MAX_CHECKS = 200;
const MAX_PARALLEL = 64;
const NAME = "[a-z0-9][a-z0-9-]*";
const CHECK = new RegExp(
  `^(${NAME})(?:\\s*\\[(${NAME})\\])?(?:\\s+(?:(budget)|partition\\s+([^\\s:]+)))?\\s*:(.*)$`,
  "s",
);
export const VERIFY_KEYS = ["budget-seconds", "accepted-failure", "heavy", "parallel", "paths"];
const SETTING = new RegExp(`^(${VERIFY_KEYS.join("|")})\\s*:(.*)$`, "s");
const SCOPE = /^(?:changed-files(?:\s|$)|recorded\s+exit\b)/;
const SCOPED = /^(changed-files|recorded)\s+exit\s+(\d+(?:[\s,]+\d+)*)(?:\s+(.*))?$/s;

export interface CheckLine {
  name: string;
  group: string;
  command: string;
  /** Going over is reported, and fails nothing. */
  isBudget: boolean;
  /** The file that lists its share of the tests. */
  partition?: string;
}

/** Accepts a check's failure in the baseline. */
interface Acceptance {
  name: string;
  /** Null for any exit code. */
  codes: number[] | null;
  /** A command that must pass on the changed files. */
  onChanged?: string;
}

export interface VerifyConf {
  checks: CheckLine[];
  accepted: Acceptance[];
  budgetSeconds?: number;
  parallel?: number;
  heavy?: string[];
  /** Its checks run only when one of these differs from the base. */
  paths?: string[];
}

export function parseVerifyConf(path: string, text: string): VerifyConf {
  const conf: VerifyConf = { checks: [], accepted: [] };
  const mentions: [ConfLine, string][] = [];
  for (const line of confLines(path, text)) {
    const [, key, value] = SETTING.exec(line.text) ?? [];
    if (key) {
      mentions.push(
        ...readSetting(path, conf, line, key, value!.trim()).map((name): [ConfLine, string] => [line, name]),
      );
    } else conf.checks.push(readCheck(path, conf, line));
  }
  if (conf.checks.length === 0) {
    throw new Failure(`Cannot read ${path}: it names no check; add a line such as "tests: npm test".`);
  }
  for (const [line, name] of mentions) {
    if (!conf.checks.some((check) => check.name === name)) {
      throw lineFailure(path, line, `there is no check named "${oneLine(name, 40)}"`);
    }
  }
  return conf;
}

function readCheck(path: string, { checks }: VerifyConf, line: ConfLine): CheckLine {
  const [, name, group = "default", budget, partition, command = ""] = CHECK.exec(line.text) ?? [];
  const refuse = (why: string): Failure => lineFailure(path, line, why);
  if (!name) throw refuse('write "<name> [<group>]: <command>", with names of lower-case letters, digits and dashes');
  if (!command.trim() || command.trim().startsWith("#")) throw refuse(`"${name}" has no command`);
  if (checks.some((check) => check.name === name)) throw refuse(`"${name}" is already a check; rename one`);
  if (checks.length === MAX_CHECKS) throw refuse(`there are more than ${MAX_CHECKS} checks`);
  if (partition && /^\/|(^|\/)\.\.(\/|$)/.test(partition)) throw refuse("a partition must be a file of the repository");
  return { name, group, command: command.trim(), isBudget: Boolean(budget), ...partition && { partition } };
}

/** A scope that cannot be made out is refused: taken for a reason, it would accept every failure. */
function readAcceptance(value: string, refuse: (why: string) => Failure): Acceptance {
  const name = value.split(/\s/)[0]!;
  const rest = value.slice(name.length).trim();
  if (!SCOPE.test(rest)) return { name, codes: null };
  const [, scope, listed, command] = SCOPED.exec(rest) ?? [];
  if (!listed) throw refuse('write the exit codes as in "exit 1,2"');
  const codes = listed.split(/[\s,]+/).map(Number);
  if (scope === "recorded") return { name, codes };
  if (!command || command.startsWith("#")) throw refuse("the command for the changed files is missing");
  return { name, codes, onChanged: command };
}

/** Returns the names of the checks that the line mentions. */
function readSetting(path: string, conf: VerifyConf, line: ConfLine, key: string, value: string): string[] {
  const refuse = (why: string): Failure => lineFailure(path, line, why);
  if (!value) throw refuse(`nothing follows "${key}:"`);
  const words = value.split(/\s+/);
  if (key === "paths") {
    if (path !== WORKFLOW_CONF) throw refuse(`"paths:" belongs in ${WORKFLOW_CONF}`);
    conf.paths = [...conf.paths ?? [], ...pathspecs(path, line, words)];
    return [];
  }
  if (key === "accepted-failure") {
    const acceptance = readAcceptance(value, refuse);
    if (conf.accepted.some(({ name }) => name === acceptance.name)) throw refuse("that failure is already accepted");
    conf.accepted.push(acceptance);
    return [acceptance.name];
  }
  const field = key === "budget-seconds" ? "budgetSeconds" : key as "heavy" | "parallel";
  if (conf[field] !== undefined) throw refuse(`"${key}:" is given twice`);
  if (field === "heavy") return conf.heavy = words;
  const most = field === "parallel" ? MAX_PARALLEL : 999_999;
  if (!/^[1-9]\d*$/.test(value) || Number(value) > most) {
    throw refuse(`"${key}:" needs a whole number from 1 to ${most}`);
  }
  conf[field] = Number(value);
  return [];
}

/** The checks that failed when the baseline was taken. */
export function parseBaseline(text: string): string[] {
  return confLines(BASELINE, text).flatMap((line) => /^fail:\s*(\S+)/.exec(line.text)?.[1] ?? []);
}
