import { riskLevel } from "../../risk/contract.ts";
import { confLines, lineFailure } from "../../verify/mod.ts";
import { unlike } from "./conf_line.ts";

export const AGENTS_CONF = ".agents/agents.conf";

const ROLES_WITH_LEVELS = ["implementer", "reviewer", "triage", "triage-implementer"] as const;
const OTHER_ROLES = ["project-grill", "project-planner", "planning-reviewer", "analyst", "assessor"] as const;
const LINE = /^([\w-]+)(?:@(\w+))?\s*:\s*(\w[\w.-]*)(?:\s+(\w[!-~]*))?$/;

export type Role = typeof ROLES_WITH_LEVELS[number] | typeof OTHER_ROLES[number];

/** By `role` or `role@level`. */
export type AgentLines = Map<string, { harness: string; model?: string }>;

/** One wrong line refuses the whole file, since a role that fell back to a default could be the wrong reviewer. */
export function parseAgentsConf(text: string, harnesses: string[], path: string = AGENTS_CONF): AgentLines {
  const lines: AgentLines = new Map();
  for (const line of confLines(path, text)) {
    const refusal = (why: string): Error => lineFailure(path, line, why);
    const [, role, level, harness, model] = LINE.exec(line.text) ?? [];
    if (!role || !harness) throw unlike(path, line, "reviewer@high: codex model");
    const hasLevels = ROLES_WITH_LEVELS.some((each) => each === role);
    if (!hasLevels && !OTHER_ROLES.some((each) => each === role)) {
      throw refusal(`there is no role "${role}"; use one of: ${[...ROLES_WITH_LEVELS, ...OTHER_ROLES].join(", ")}`);
    }
    if (level && !hasLevels) throw refusal(`${role} has no levels`);
    if (level && !riskLevel.safeParse(level).success) throw refusal("the level must be low, medium or high");
    if (!harnesses.includes(harness)) throw refusal(`there is no agent "${harness}"; see \`ys harness list\``);
    const key = level ? `${role}@${level}` : role;
    if (lines.has(key)) throw refusal(`${key} is set a second time`);
    lines.set(key, { harness, model });
  }
  return lines;
}
