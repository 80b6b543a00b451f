// The shell scripts that carry out a line of the check list, and what their exit codes mean.
import { shellQuote } from "../../core/process/launcher.ts";
import type { PlannedCheck } from "./check_list.ts";
import type { CheckResult } from "./contract.ts";

export const UNAVAILABLE = 127;
const STRICT = "set -eo pipefail";
const EXIT_CODES = Array.from({ length: 129 }, (_, code) => code);

const orUnavailable = (test: string, why: string): string =>
  `${test} || { echo ${shellQuote(why)}; exit ${UNAVAILABLE}; }`;

/** A command whose tool or list of tests is missing could pass without having checked anything. */
export function checkScript({ command, partition }: PlannedCheck): string {
  const tool = /^[\w./+-]+(?=$|\s+[^\s(])/.exec(command)?.[0];
  return [
    STRICT,
    tool && orUnavailable(`command -v -- ${tool} >/dev/null`, `${tool} is not available.`),
    partition && orUnavailable(
      `grep -qs '^[[:space:]]*[^#[:space:]]' -- ${shellQuote(partition)}`,
      `The partition ${partition} is missing or empty.`,
    ),
    command,
  ].filter(Boolean).join("; ");
}

/** Runs `command` on the files that were added or edited between two trees, if there are any. */
export function changedFilesScript(command: string, from: string, to: string): string {
  // With ./ before it, no name can pass for an option.
  const script = `${STRICT}; set -- "\${@/#/./}"; ${command}${/\$\{?@/.test(command) ? "" : ' "$@"'}`;
  return `${STRICT}; git diff-tree -r -z --name-only --no-renames --diff-filter=d ${from} ${to} |
    xargs -0 -r bash -c ${shellQuote(script)} bash`;
}

/** Exit codes from 124 to 127 and past 128 mean that the command itself did not run to its end. */
export function resultOf({ isBudget, isKnown, accepts }: PlannedCheck, code?: number): CheckResult["result"] {
  if (code === 0) return "pass";
  if (code === undefined || (code > 123 && code !== 128)) return "fail";
  if (isBudget) return "budget";
  if (accepts === true || (accepts && accepts.includes(code))) return "accepted";
  return isKnown ? "known" : "fail";
}

export const isFailure = ({ result }: Pick<CheckResult, "result">): boolean => result === "fail" || result === "known";

/** For a checkout of a commit: exits with 0 whenever a verification would let the check through. */
export function wholeScript(check: PlannedCheck, baseCommit: string): string {
  const excused = EXIT_CODES.filter((code) => ["budget", "accepted"].includes(resultOf(check, code)));
  const script = checkScript(check);
  if (excused.length === 0) return script;
  const { onChanged, isBudget } = check;
  const proof = onChanged && !isBudget ? changedFilesScript(onChanged, baseCommit, "HEAD") : "";
  return `(${script}\n)\ncode=$?; case $code in ${excused.join("|")}) ${proof};; *) exit $code;; esac`;
}
