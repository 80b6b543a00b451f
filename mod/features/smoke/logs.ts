import { appendFileSync, existsSync } from "node:fs";
import type { App } from "../../core/app/mod.ts";
import { messageOf } from "../../core/errors/mod.ts";
import { dataPath } from "../../core/profile/mod.ts";
import { plainOutput } from "../../core/text/output.ts";
import type { Stream } from "./contract.ts";
import type { Masker } from "./mask.ts";

const MAX_STREAM_BYTES = 16 * 1024 * 1024;
const ANNOUNCE_MS = 100;

export interface LogId {
  run: string;
  step: string;
  stream: Stream;
}

export const logTopic = ({ run, step }: LogId): string => `test-log:${run}/${step}`;

export function logPath(app: App, { run, step, stream }: LogId): string {
  return dataPath(app.profile, "runs", run, `${step}.${stream}.log`);
}

/** One stream of a step. The file gets it masked; only memory holds it as it came. */
export class StepLogWriter {
  text = "";
  #rest = "";
  #timer?: ReturnType<typeof setTimeout>;

  constructor(readonly app: App, readonly id: LogId, readonly masker: Masker) {}

  write(text: string): void {
    this.text += text;
    const { masked, rest } = this.masker.piece(this.#rest + text);
    this.#rest = rest;
    this.#append(masked);
  }

  /** Reads a stream to its end. Resolves to what went wrong, if anything did. */
  async follow(stream: ReadableStream<Uint8Array>): Promise<string | undefined> {
    const decoder = new TextDecoder();
    let size = 0;
    try {
      for await (const chunk of stream) {
        if ((size += chunk.length) > MAX_STREAM_BYTES) return "Its output went over 16 MiB.";
        this.write(decoder.decode(chunk, { stream: true }));
      }
      this.write(decoder.decode());
      this.#append(this.masker.text(this.#rest));
      this.#rest = "";
    } catch (error) {
      return `Its output was cut short: ${messageOf(error)}.`;
    }
  }

  #append(text: string): void {
    if (!text) return;
    appendFileSync(logPath(this.app, this.id), text, { mode: 0o600 });
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.app.changes.announce(logTopic(this.id));
    }, ANNOUNCE_MS);
  }
}

/** Without colours, and masked once more, since a colour in the middle of a secret hides it the first time. */
export function plainText(text: string, masker: Masker): string {
  return masker.text(plainOutput(text));
}

export function readLog(app: App, id: LogId, lastBytes = Infinity): { text: string; isCut: boolean } {
  const path = logPath(app, id);
  if (!existsSync(path)) return { text: "", isCut: false };
  using file = Deno.openSync(path);
  const { size } = file.statSync();
  const bytes = new Uint8Array(Math.min(size, lastBytes));
  file.seekSync(size - bytes.length, Deno.SeekMode.Start);
  return { text: new TextDecoder().decode(bytes.subarray(0, file.readSync(bytes) ?? 0)), isCut: size > bytes.length };
}
