import { Buffer } from "node:buffer";

const LINE_BREAK = "\r\n";
const ALTERNATE_SCREEN = "\x1b[?1049h";
/** Each style in a snapshot starts with a reset, so the last one says it all. */
const STYLE = "\x1b[0";

/** A saved snapshot without most of its scrollback, or nothing if it has little. Only for a first look. */
export function screenOnly(snapshot: Uint8Array, rows: number): Uint8Array | undefined {
  const screen = lastRows(snapshot, rows);
  return screen.length < snapshot.length / 2 ? screen : undefined;
}

/** A saved snapshot without what is above its last `rows` lines. */
export function lastRows(snapshot: Uint8Array, rows: number): Uint8Array {
  const bytes = Buffer.from(snapshot.buffer, snapshot.byteOffset, snapshot.length);
  const alternate = bytes.indexOf(ALTERNATE_SCREEN);
  let cut = alternate < 0 ? bytes.length : alternate;
  for (let row = 0; row < rows && cut > 0; row++) cut = bytes.lastIndexOf(LINE_BREAK, cut - 1);
  if (cut <= 0) return snapshot;
  return Buffer.concat([lastStyle(bytes.subarray(0, cut)), bytes.subarray(cut)]);
}

function lastStyle(bytes: Buffer): Uint8Array {
  const start = Math.max(bytes.lastIndexOf(`${STYLE};`), bytes.lastIndexOf(`${STYLE}m`));
  return start < 0 ? new Uint8Array() : bytes.subarray(start, bytes.indexOf("m", start) + 1);
}
