import { Failure, type FailureCode } from "../errors/mod.ts";

/** Above any prompt, diff or snapshot in real use. */
export const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

export type Message =
  | { type: "call" | "watch"; id: number; name: string; value: unknown }
  | { type: "send" | "item" | "result"; id: number; value?: unknown }
  | { type: "progress"; id: number; value: string }
  | { type: "error"; id: number; value: { message: string; code: FailureCode; reason?: string } }
  | { type: "cancel"; id: number; value?: undefined };

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const PREFIX_BYTES = 8;

/**
 * A frame is its own length, the length of a JSON header, that header, and a body.
 * A `bytes` field of the value is the body, so terminal output and files are never encoded as text.
 */
export function encodeFrame(message: Message): Uint8Array<ArrayBuffer> {
  const body = (message.value as { bytes?: unknown } | null | undefined)?.bytes;
  const hasBody = body instanceof Uint8Array;
  const json = hasBody ? { ...message, value: { ...(message.value as object), bytes: undefined }, hasBody } : message;
  const header = encoder.encode(JSON.stringify(json));
  const length = PREFIX_BYTES + header.length + (hasBody ? body.length : 0);
  if (length > MAX_MESSAGE_BYTES) throw tooLarge();
  const frame = new Uint8Array(length);
  const view = new DataView(frame.buffer);
  view.setUint32(0, length);
  view.setUint32(4, header.length);
  frame.set(header, PREFIX_BYTES);
  if (hasBody) frame.set(body, PREFIX_BYTES + header.length);
  return frame;
}

export function decodeFrame(frame: Uint8Array): Message {
  const bodyStart = PREFIX_BYTES + uint32At(frame, 4);
  const message = JSON.parse(decoder.decode(frame.subarray(PREFIX_BYTES, bodyStart)));
  if (!Number.isInteger(message?.id)) throw new Failure("Cannot read a message: it has no id.", { code: "usage" });
  if (message.hasBody) message.value.bytes = frame.subarray(bodyStart);
  return message;
}

/** Cuts a byte stream into frames. Chunks are kept, not copied, so the caller must not reuse them. */
export class FrameSplitter {
  #chunks: Uint8Array[] = [];
  #buffered = 0;
  #needed = PREFIX_BYTES;

  *push(chunk: Uint8Array): Generator<Uint8Array> {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#buffered < this.#needed) return;
    let rest = joinBytes(this.#chunks);
    this.#needed = PREFIX_BYTES;
    while (rest.length >= PREFIX_BYTES) {
      const length = uint32At(rest, 0);
      if (length > MAX_MESSAGE_BYTES) throw tooLarge();
      if (length < PREFIX_BYTES) throw new Failure("Cannot read a message: it is too short.", { code: "usage" });
      if (length > rest.length) {
        this.#needed = length;
        break;
      }
      yield rest.subarray(0, length);
      rest = rest.subarray(length);
    }
    this.#chunks = rest.length ? [rest] : [];
    this.#buffered = rest.length;
  }
}

export function joinBytes(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0]!;
  const joined = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}

function uint32At(bytes: Uint8Array, offset: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(offset);
}

function tooLarge(): Failure {
  return new Failure(`Cannot pass on a message over ${MAX_MESSAGE_BYTES >> 20} MiB; ask for less at once.`);
}
