import { existsSync } from "node:fs";
import { type App, perApp } from "../../core/app/mod.ts";
import { dataPath } from "../../core/profile/mod.ts";
import { plainOutput } from "../../core/text/output.ts";
import { runFolder } from "../runs/mod.ts";
import type { CheckId } from "./contract.ts";

/** Failures are reported at the end, so that is the part kept. */
const KEPT_CHARS = 200_000;
const ANNOUNCE_MS = 100;

const running = perApp(() => new Map<string, CheckOutput>());

export const outputTopic = ({ step }: CheckId): string => `check-output:${step}`;
const fileOf = (app: App, { run, step }: CheckId): string => dataPath(app.profile, "runs", run, `${step}.log`);

/** What a run of the checks prints: in memory while it runs, and in the run's folder afterwards. */
export class CheckOutput implements Disposable {
  #text = "";
  #timer?: ReturnType<typeof setTimeout>;

  constructor(readonly app: App, readonly id: CheckId) {
    running(app).set(id.step, this);
  }

  get text(): string {
    return plainOutput(this.#text.slice(-KEPT_CHARS));
  }

  write(text: string): void {
    this.#text += text;
    if (this.#text.length > 2 * KEPT_CHARS) this.#text = this.#text.slice(-KEPT_CHARS);
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.app.changes.announce(outputTopic(this.id));
    }, ANNOUNCE_MS);
  }

  [Symbol.dispose](): void {
    running(this.app).delete(this.id.step);
    runFolder(this.app, this.id.run);
    Deno.writeTextFileSync(fileOf(this.app, this.id), this.text, { mode: 0o600 });
  }
}

export function readCheckOutput(app: App, id: CheckId): string {
  const file = fileOf(app, id);
  return running(app).get(id.step)?.text ?? (existsSync(file) ? Deno.readTextFileSync(file) : "");
}
