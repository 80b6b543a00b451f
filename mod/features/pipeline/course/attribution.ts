// A repository can forbid crediting agents in its commits and pull requests.
import type { App } from "../../../core/app/mod.ts";
import { git } from "../../../core/git/mod.ts";
import { type Change, confLines, lineFailure, readConf } from "../../verify/mod.ts";
import { unlike } from "./conf_line.ts";

const ATTRIBUTION_CONF = ".agents/attribution.conf";
const AGENT = String.raw`\b(claude|anthropic|codex|openai|chatgpt|copilot|gemini|cursor|opencode|grok|an? (ai|llm))\b`;
const CREDIT = new RegExp(
  String.raw`^[^\w\n]*(?:(?:co-authored|assisted|generated)-by:.*|generated (?:with|by) \W*)${AGENT}.*\n?`,
  "gim",
);

export function parseAttributionConf(text: string): "allowed" | "disabled" {
  const [line, second] = confLines(ATTRIBUTION_CONF, text);
  if (!line) return "allowed";
  const value = /^agent-attribution\s*:\s*(allowed|disabled)$/.exec(line.text)?.[1];
  if (value !== "allowed" && value !== "disabled") throw unlike(ATTRIBUTION_CONF, line, "agent-attribution: disabled");
  if (second) throw lineFailure(ATTRIBUTION_CONF, second, "the file takes only one line");
  return value;
}

/** By the base's file, here or on the remote. */
export async function forbidsCredit(app: App, { dir, bases }: Pick<Change, "dir" | "bases">): Promise<boolean> {
  const texts = await Promise.all(bases.map((base) => readConf(app, dir, base, ATTRIBUTION_CONF)));
  return texts.map((text) => parseAttributionConf(text ?? "")).includes("disabled");
}

export const withoutCredit = (text: string): string => text.replace(CREDIT, "");

/** Says so if a commit that an agent made on the branch has a forbidden credit. */
export async function creditProblem(app: App, path: string, change: Change): Promise<string | undefined> {
  if (!await forbidsCredit(app, change)) return;
  const messages = await git(app, path, ["log", "--format=%B", "HEAD", "--not", ...change.bases, "--"]);
  const [credit] = messages.match(CREDIT) ?? [];
  return credit && `A commit on the branch says "${credit.trim()}", which ${ATTRIBUTION_CONF} forbids; reword it`;
}
