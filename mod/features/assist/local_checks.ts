// What can be told from one file's diff, with no key.
import { findSecrets } from "../../core/secrets/mod.ts";
import { counted } from "../../core/text/mod.ts";
import type { Finding } from "./contract.ts";

/** Patterns see no more of a line, which bounds their cost on minified code. */
const LINE_CHARS = 500;

const PROSE = /\.(md|mdx|txt|rst|adoc)$/i;
const TEST_FILE = /(^|\/)(tests?|specs?|__tests__)\/|(^|\/)test_[^/]*$|[._-](test|spec)s?\.\w+$|Tests?\.\w+$|\.rs$/;
const TEST_CASE = new RegExp(
  [
    /^\s*(Deno\.)?[xf]?(it|test|specify)(\.\w+)*\s*[("'`]/,
    /^\s*((async|public) )?(def|func|function) [Tt]est/,
    /^\s*(#\[(\w+::)?test\b|@(Parameterized)?Test\b|\[(Fact|Theory|Test|TestMethod)\b|TEST(_[FP]|_CASE)?\()/,
  ].map(({ source }) => source).join("|"),
);
const SKIPPED_TEST = new RegExp(
  [
    /\b(it|test|describe|suite|context)\.(skip|only|todo|fixme|ignore)\b|^\s*[xf](it|describe|test)\s*[("'`]/,
    /\bpytest\.(mark\.)?(skip|xfail)|@(unittest\.)?skip|\bt\.Skip(f|Now)?\(|^\s*(skip|pending) ["']/,
    /#\[ignore\b|@(Disabled|Ignore)\b|\[Ignore\b|\(Skip\s*=|\bmarkTestSkipped\(|\bGTEST_SKIP\(|\b(skip|ignore): true/,
  ].map(({ source }) => source).join("|"),
);
const SUPPRESSION = new RegExp(
  [
    /(eslint|oxlint|stylelint|secretlint)-disable|@ts-(ignore|nocheck)|(deno-lint|biome)-ignore/,
    /#\s*(noqa|nosec|(type|pyright|mypy): ?ignore|(pylint|rubocop): ?disable|shellcheck disable)/,
    /\/\/\s*nolint|NOLINT|#!?\[allow\(|@SuppressWarnings|#pragma warning disable|@phpstan-ignore|--no-verify/,
    /(continue-on-error|allow_failure): *true|^\s*(- )?if: *(\$\{\{ *)?false|"(strict|noImplicitAny)": *false/,
  ].map(({ source }) => source).join("|"),
);
const PIPELINE =
  /^(\.github\/workflows|\.circleci|\.husky)\/|^(\.gitlab-ci\.yml|\.pre-commit-config\.yaml|Jenkinsfile)$/;
const CHECK_STEP = /\b(test|lint|check|typecheck|tsc|pytest|mypy|ruff|eslint|clippy|vet)\b/;
const COMMENT = /^\s*#/;

export interface Examination {
  findings: Finding[];
  /** Added, removed or merely nearby. Such a diff is never sent. */
  holdsSecret: boolean;
}

/** `hunks` is a unified diff from its first `@@` on. */
export async function examine({ path, hunks }: { path: string; hunks: string }): Promise<Examination> {
  const lines = hunks.split("\n");
  const side = (...marks: string[]): string[] =>
    lines.filter((line) => marks.includes(line[0]!)).map((line) => line.slice(1));
  const [added, removed] = [side("+"), side("-")];
  const count = (some: string[], pattern: RegExp): number =>
    some.filter((line) => pattern.test(line.slice(0, LINE_CHARS))).length;
  const growth = (pattern: RegExp): number => count(added, pattern) - count(removed, pattern);

  const findings: Finding[] = [];
  const found = (kind: Finding["kind"], detail: string): unknown => findings.push({ kind, by: "local", detail });
  const [before, after] = [side("-", " ").join("\n"), side("+", " ").join("\n")];
  const secrets = await findSecrets(after, path);
  const fresh = secrets.filter(({ start, end }) => !before.includes(after.slice(start, end)));
  if (fresh.length > 0) found("secret", `Adds a secret (${[...new Set(fresh.map(({ kind }) => kind))].join(", ")})`);

  if (TEST_FILE.test(path) && !PROSE.test(path)) {
    const [lost, skipped] = [-growth(TEST_CASE), growth(SKIPPED_TEST)];
    if (skipped > 0) found("tests", `Skips or singles out ${counted(skipped, "test")}`);
    else if (lost > 0) found("tests", `Removes ${counted(lost, "test")}`);
  }
  const steps = (some: string[]): number => count(some.filter((line) => !COMMENT.test(line)), CHECK_STEP);
  const silenced = PROSE.test(path) ? 0 : growth(SUPPRESSION);
  if (silenced > 0) found("checks", `Switches a check off in ${counted(silenced, "place")}`);
  else if (PIPELINE.test(path) && (steps(removed) > steps(added) || growth(/\|\| *true\b/) > 0)) {
    found("checks", "Removes a check from the pipeline, or lets it fail");
  }
  // A hunk can show the middle or the end of a private key, without the first line that the scanner knows it by.
  const hasKeyPart = /PRIVATE KEY-----|^[ +-][ \t]*[A-Za-z0-9+/]{64}\r?\n[ +-]\s*[A-Za-z0-9+/]{64}\r?$/m.test(hunks);
  const holdsSecret = secrets.length > 0 || hasKeyPart || (await findSecrets(hunks, path)).length > 0;
  return { findings, holdsSecret };
}
