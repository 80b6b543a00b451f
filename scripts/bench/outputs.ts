// Seeded stand-ins for what programs print, and recordings of real ones.

let state = 1;
function random(below: number): number {
  state = (Math.imul(state, 1103515245) + 12345) >>> 0;
  return (state >>> 8) % below;
}

function word(): string {
  return Array.from({ length: 2 + random(8) }, () => String.fromCharCode(97 + random(26))).join("");
}

function words(count: number, each: () => string = word): string {
  return Array.from({ length: count }, each).join(" ");
}

function coloredWord(): string {
  const style = [`3${random(8)}`, `1;3${random(8)}`, `38;5;${random(256)}`][random(6)];
  return style ? `\x1b[${style}m${word()}\x1b[0m` : word();
}

function recording(name: string): () => string {
  return () => Deno.readTextFileSync(new URL(`../../fixtures/terminal/${name}.bin`, import.meta.url));
}

/** Each call gives the next line, frame or whole recording. */
export const OUTPUTS = {
  plain: (): string => `${words(4 + random(16))}\n`,
  coloured: (): string => `${words(4 + random(16), coloredWord)}\n`,
  CJK: (): string =>
    `${Array.from({ length: 10 + random(55) }, () => String.fromCharCode(0x4e00 + random(3000))).join("")}\n`,
  redraw: (): string =>
    Array.from({ length: 40 }, (_, row) => `\x1b[${row + 1};1H${words(6 + random(6), coloredWord)}\x1b[K`).join(""),
  vim: recording("vim"),
  htop: recording("htop"),
  claude: recording("claude"),
  codex: recording("codex"),
};

/** Writes about `megabytes` of one kind, as one megabyte repeated. */
export async function writeOutput(path: string, kind: keyof typeof OUTPUTS, megabytes: number): Promise<void> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size < 1e6; size += parts.at(-1)!.length) parts.push(new TextEncoder().encode(OUTPUTS[kind]()));
  await Deno.writeFile(path, new Blob(Array(megabytes).fill(new Blob(parts))).stream());
}
