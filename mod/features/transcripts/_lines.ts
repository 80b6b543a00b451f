// What the formats that write one JSON record on each line share.
import { join } from "node:path";
import { type Environment, type Format, isWanted, type Json, parseJson, unlessUnreadable } from "./_format.ts";
import type { Batch, Cursor, Entry, Place, ReaderState, ReadOptions, Transcript } from "./contract.ts";

/** A longer string would go to V8's space for large objects, which holds garbage for longer. */
const CHUNK_BYTES = 64 * 1024;
/** Waiting for another thread costs more than a read, so only one read in this many lets other work run. */
const READS_PER_PAUSE = 32;
/** A longer line is skipped. Only pasted images come near it. */
export const MAX_LINE_BYTES = 16 * 1024 * 1024;
const NEWLINE = 0x0a;
const CLOSING_BRACE = 0x7d;

type Identity = Pick<Transcript, "conversationId" | "isSubagent">;

export interface LineFormat {
  path(env: Environment, home: string): string;
  /** The folders of the place to search; all of it by default. */
  folders?: string[];
  /** How many folders deep a transcript can be. */
  depth: number;
  /** Names a `.jsonl` file from the steps that lead to it, or says that it is no transcript. */
  identify(steps: string[], path: string, wantedId?: string): Identity | undefined;
  /** Match every line that matters to an interest. Quotes inside a JSON string are escaped, so text rarely does. */
  markers: Record<"usage" | "talk", RegExp>;
  /** Text that marks a line as tool output, which is most of a file and never worth parsing. */
  bulk?: string;
  parse(record: Json, state: ReaderState, transcript: Transcript): Entry[];
}

export function lineFormat(format: LineFormat): Format {
  return {
    path: format.path,
    list: (place, conversationId) => listFiles(format, place, conversationId),
    read: (transcript, options) => readLines(format, transcript, options),
  };
}

function* listFiles(format: LineFormat, place: Place, wantedId?: string): Generator<Transcript> {
  for (const folder of format.folders ?? [""]) {
    for (const steps of walk(join(place.path, folder), format.depth)) {
      const path = join(place.path, folder, ...steps);
      const identity = format.identify(steps, path, wantedId);
      if (!identity || (wantedId !== undefined && identity.conversationId !== wantedId)) continue;
      const stat = unlessUnreadable(() => Deno.statSync(path));
      if (!stat?.isFile) continue;
      const modifiedAt = stat.mtime?.getTime() ?? 0;
      yield { place, key: path, path, ...identity, modifiedAt, version: `${stat.size}:${modifiedAt}` };
    }
  }
}

function* walk(folder: string, depth: number): Generator<string[]> {
  for (const { name, isFile } of unlessUnreadable(() => [...Deno.readDirSync(folder)]) ?? []) {
    if (name.endsWith(".jsonl")) yield [name];
    else if (!isFile && depth > 0) { for (const steps of walk(join(folder, name), depth - 1)) yield [name, ...steps]; }
  }
}

async function* readLines(
  format: LineFormat,
  transcript: Transcript,
  { cursor, interest = "all", end = Infinity }: ReadOptions,
): AsyncGenerator<Batch> {
  using file = unlessUnreadable(() => Deno.openSync(transcript.path));
  if (!file) return;
  const { ino: inode, size } = file.statSync();
  const kept = cursor && cursor.inode === inode && endsRecord(file, cursor) ? cursor : undefined;
  let isRestart = cursor !== undefined && !kept;
  const state = { ...kept?.state };
  const { usage, talk } = format.markers;
  const marker = new RegExp(interest === "all" ? `${usage.source}|${talk.source}` : format.markers[interest], "g");

  for await (const { text, offset } of wholeLines(file, kept?.offset ?? 0, Math.min(size, end))) {
    const entries: Entry[] = [];
    for (const line of matchingLines(text, marker)) {
      if (format.bulk && line.includes(format.bulk)) continue;
      const parsed = unlessUnreadable(() => format.parse(JSON.parse(line), state, transcript));
      for (const entry of parsed ?? []) if (isWanted(entry, interest)) entries.push(entry);
    }
    yield { entries, cursor: { offset, inode, state: { ...state } }, isRestart };
    isRestart = false;
  }
  if (isRestart) yield { entries: [], cursor: { offset: 0, inode, state }, isRestart };
}

/** False when the file has shrunk or been rewritten under the cursor. */
function endsRecord(file: Deno.FsFile, { offset }: Cursor): boolean {
  if (offset === 0) return true;
  const last = new Uint8Array(1);
  file.seekSync(offset - 1, Deno.SeekMode.Start);
  file.readSync(last);
  return last[0] === NEWLINE || last[0] === CLOSING_BRACE;
}

function* matchingLines(text: string, marker: RegExp): Generator<string> {
  for (marker.lastIndex = 0; marker.test(text);) {
    const start = text.lastIndexOf("\n", marker.lastIndex - 1) + 1;
    const end = text.indexOf("\n", marker.lastIndex);
    marker.lastIndex = end < 0 ? text.length : end;
    yield text.slice(start, marker.lastIndex);
  }
}

/** Runs of whole lines, each with the offset after it. A last line that is still being written is left for later. */
export async function* wholeLines(
  file: Deno.FsFile,
  start: number,
  end: number,
): AsyncGenerator<{ text: string; offset: number }> {
  const decoder = new TextDecoder();
  let buffer = new Uint8Array(Math.max(0, Math.min(CHUNK_BYTES, end - start)));
  let position = file.seekSync(start, Deno.SeekMode.Start);
  let filled = 0;
  for (let reads = 0; position < end; reads++) {
    if (filled === buffer.length) {
      // What is left of a dropped line is not JSON, so it is skipped like a torn one.
      if (filled >= MAX_LINE_BYTES) filled = 0;
      else buffer = new Uint8Array(buffer.buffer.transfer(filled * 2));
    }
    const room = buffer.subarray(filled, filled + Math.min(CHUNK_BYTES, end - position));
    const count = reads % READS_PER_PAUSE === 0 ? await file.read(room) : file.readSync(room);
    if (!count) return;
    const newline = buffer.subarray(filled, filled + count).lastIndexOf(NEWLINE);
    const whole = newline < 0 ? 0 : filled + newline + 1;
    position += count;
    filled += count;
    if (whole === 0) continue;
    yield { text: decoder.decode(buffer.subarray(0, whole)), offset: position - filled + whole };
    buffer.copyWithin(0, whole, filled);
    filled -= whole;
  }
  const text = buffer[filled - 1] === CLOSING_BRACE ? decoder.decode(buffer.subarray(0, filled)) : "";
  if (parseJson(text)) yield { text, offset: position };
}
