import { z } from "zod";

const MAX_PROMPT_CHARS = 4_000_000;

/** Text that can be an argument of a program. */
export const argumentText = z.string().refine((text) => !text.includes("\0"), "must not hold a NUL character");

/** An id, a name, or for a session the start of its id. */
export const reference = z.string().min(1, "must not be empty").max(4096);
export const pathText = argumentText.min(1, "must not be empty").max(4096);
export const nameText = z.string().trim().min(1, "must not be empty").max(200)
  .regex(/^\P{Cc}*$/u, "must not hold control characters");
export const promptText = argumentText.max(MAX_PROMPT_CHARS, "must be at most 4 million characters");
export const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array, "must be bytes");

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a table",
  record: "a table",
};

/** Says what is wrong with a value, as in `harness.env must be a table`. Parse with `reportInput`. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  const name = issue.path.filter((step) => typeof step === "string").join(".") || "the input";
  if (issue.code === "invalid_value") {
    return `${name} must be one of ${issue.values.map((value) => JSON.stringify(value)).join(", ")}`;
  }
  if (issue.code === "invalid_type") {
    if (issue.input === undefined) return `${name} is missing`;
    const subject = typeof issue.path.at(-1) === "number" ? `each item of ${name}` : name;
    return `${subject} must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  }
  if (issue.code === "too_small" && issue.origin === "number" && issue.message.startsWith("Too small")) {
    return `${name} must be ${issue.inclusive ? "at least" : "over"} ${issue.minimum}`;
  }
  if (issue.code === "too_big" && issue.origin === "number" && issue.message.startsWith("Too big")) {
    return `${name} must be ${issue.inclusive ? "at most" : "under"} ${issue.maximum}`;
  }
  return /^(must|is|needs) /.test(issue.message) ? `${name} ${issue.message}` : `${name}: ${issue.message}`;
}
