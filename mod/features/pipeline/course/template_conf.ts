import type { Project } from "../../projects/contract.ts";
import { confLines, lineFailure } from "../../verify/mod.ts";
import { unlike } from "./conf_line.ts";
import { readOptionalFile } from "./project_file.ts";

const TEMPLATE_CONF = ".agents/template.conf";

/** The branch on the `base:` line. The file's other lines are not about features. */
export function parseBase(text: string): string | undefined {
  const [line, second] = confLines(TEMPLATE_CONF, text).filter((each) => /^\p{Cf}*base\b\s*[:=]/iu.test(each.text));
  if (second) throw lineFailure(TEMPLATE_CONF, second, "base is set a second time");
  const name = line && /^base\s*:\s*([^\s"'“‘\p{Cf}]+)$/u.exec(line.text)?.[1];
  if (line && !name) throw unlike(TEMPLATE_CONF, line, "base: develop");
  return name;
}

/** Where a repository wants its features and plans to start and end, if it says. */
export async function configuredBase(project: Project): Promise<string | undefined> {
  return parseBase(await readOptionalFile(project, TEMPLATE_CONF));
}
