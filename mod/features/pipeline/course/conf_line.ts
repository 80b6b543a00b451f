import { oneLine } from "../../../core/text/mod.ts";
import { type ConfLine, lineFailure } from "../../verify/mod.ts";

/** The refusal of a line that does not have the form of `example`. */
export function unlike(path: string, line: ConfLine, example: string): Error {
  const advice = /\s#(?!\d)|["'“‘]/.test(line.text) ? "; use no quotes, and put a comment on a line of its own" : "";
  return lineFailure(path, line, `"${oneLine(line.text, 60)}" is not like "${example}"${advice}`);
}
