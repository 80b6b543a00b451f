// Finds and hides secrets. The scanner is loaded on first use.
export { isCredentialFile } from "./file_names.ts";

const REDACTED = "[redacted]";

export interface Secret {
  /** Such as `github` or `privatekey`. */
  kind: string;
  /** Offsets in the text; `end` is exclusive. */
  start: number;
  end: number;
}

/** The secrets in a text, in order. `path` turns on the rules for files such as `.npmrc`; it is never read. */
export async function findSecrets(text: string, path = "text"): Promise<Secret[]> {
  return (await import("./scanner.ts")).scan(text, path);
}

export async function redactSecrets(text: string, path?: string): Promise<string> {
  return hidden(text, await findSecrets(text, path));
}

/** Redacts many texts in one scan, which costs far less than one scan each. */
export async function redactAll(texts: string[]): Promise<string[]> {
  if (texts.length === 0) return [];
  const secrets = await findSecrets(texts.join("\n"));
  let next = 0;
  return texts.map((text) => {
    const offset = next;
    next += text.length + 1;
    const inside = secrets.filter(({ start, end }) => start < offset + text.length && end > offset);
    return hidden(text, inside.map(({ start, end }) => ({ start: start - offset, end: end - offset })));
  });
}

function hidden(text: string, ranges: Omit<Secret, "kind">[]): string {
  let [result, position] = ["", 0];
  for (const { start, end } of ranges) {
    if (start >= position || result === "") result += text.slice(position, Math.max(0, start)) + REDACTED;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}
