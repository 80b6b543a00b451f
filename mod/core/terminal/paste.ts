import { setTimeout as delay } from "node:timers/promises";
import type { KeeperProtocol, SpawnRequest } from "./keeper_protocol.ts";
import type { SignalTracker } from "./signals.ts";

/** Some agents take an Enter that arrives with the text as part of it. */
const ENTER_DELAY_MS = 150;
/** That delay counts from when the program shows the text, which one short of CPU does late, and some never do. */
const MAX_ECHO_MS = 2000;
const MAX_REMEMBERED_KEYS = 1000;
/** A program that animates is never quiet, so its first message waits no longer than this after it has drawn. */
const MAX_SETTLE_MS = 15_000;
/** A conversation may quote the splash, which then never goes, and a program may never ask for brackets. */
const MAX_SPLASH_MS = 60_000;

export type PasteRequest = Omit<KeeperProtocol["paste"]["input"], "id">;
export type PasteOutcome = KeeperProtocol["paste"]["output"];

export interface PasteTarget {
  signals: SignalTracker;
  wantsBrackets(): Promise<boolean>;
  screenText(): Promise<string>;
  write(bytes: Uint8Array): Promise<void>;
}

interface FirstMessage extends NonNullable<SpawnRequest["paste"]> {
  splashTimer?: ReturnType<typeof setTimeout>;
  drawnAt?: number;
  /** Set while the screen is being looked at; "stale" if there has been activity since. */
  look?: "fresh" | "stale";
  timer?: ReturnType<typeof setTimeout>;
}

/** Delivers messages to one terminal, one at a time. */
export class Paster {
  readonly #target: PasteTarget;
  readonly #outcomes = new Map<string, PasteOutcome>();
  #last: Promise<unknown> = Promise.resolve();
  #onActivity?: () => void;
  #first?: FirstMessage;

  constructor(target: PasteTarget, first?: SpawnRequest["paste"]) {
    this.#target = target;
    this.#first = first && { ...first };
  }

  paste(request: PasteRequest): Promise<PasteOutcome> {
    const outcome = this.#last.then(() => this.#pasteOnce(request));
    this.#last = outcome.catch(() => {});
    return outcome;
  }

  /** Call on output, typing or a lifted guard: any may be what a message was waiting for. */
  noteActivity(): void {
    this.#onActivity?.();
    this.#scheduleFirst();
  }

  finish(): void {
    clearTimeout(this.#first?.timer);
    clearTimeout(this.#first?.splashTimer);
    this.#first = undefined;
  }

  #scheduleFirst(): void {
    const first = this.#first;
    if (!first) return;
    if (!first.drawnAt) return void this.#lookForDrawing(first).catch(reportError);
    if (first.timer && performance.now() - first.drawnAt > MAX_SETTLE_MS) return;
    clearTimeout(first.timer);
    // It only fails when the program has ended, which is reported anyway.
    first.timer = setTimeout(() => this.#pasteFirst(first).catch(() => {}), first.quietMs);
  }

  async #pasteFirst(first: FirstMessage): Promise<void> {
    const { timer } = first;
    // Between two screens a program may have nowhere to put the text.
    const hasDrawn = await this.#hasDrawn(first);
    if (this.#first !== first || first.timer !== timer) return;
    first.timer = undefined;
    if (!hasDrawn) {
      first.drawnAt = undefined;
      return this.#scheduleFirst();
    }
    if (this.#isBusy) return;
    this.finish();
    if (await this.paste({ text: first.text, unlessBusy: true }) === "withheld") this.#first = first;
  }

  async #hasDrawn(first: FirstMessage): Promise<boolean> {
    const text = await this.#target.screenText();
    if (text === "") return false;
    const isOnItsWay = (first.splash && text.includes(first.splash)) ||
      (first.awaitsBrackets && !await this.#target.wantsBrackets());
    if (!isOnItsWay) return true;
    first.splashTimer ??= setTimeout(() => {
      first.splash = first.awaitsBrackets = undefined;
      this.#scheduleFirst();
    }, MAX_SPLASH_MS);
    return false;
  }

  async #lookForDrawing(first: FirstMessage): Promise<void> {
    if (first.look) return void (first.look = "stale");
    first.look = "fresh";
    if (await this.#hasDrawn(first)) first.drawnAt = performance.now();
    const isSettled = !first.drawnAt && first.look === "fresh";
    first.look = undefined;
    if (!isSettled) this.#scheduleFirst();
  }

  get #isBusy(): boolean {
    return this.#target.signals.isBlocked || this.#target.signals.current.hasDraft;
  }

  async #pasteOnce({ text, key, unlessBusy }: PasteRequest): Promise<PasteOutcome> {
    const known = key === undefined ? undefined : this.#outcomes.get(key);
    if (known) return known;
    // While the screen is asked, the first message may take its place behind this one.
    if (unlessBusy && this.#first) return "withheld";
    // Asked first, so that no dialog can open between the check and the text.
    const wantsBrackets = await this.#target.wantsBrackets();
    if (unlessBusy && (this.#isBusy || this.#first)) return "withheld";
    const clean = text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "");
    if (clean) {
      await this.#write(wantsBrackets ? `\x1b[200~${clean}\x1b[201~` : clean);
      this.#remember(key, "pasted");
      await this.#echo();
      await delay(ENTER_DELAY_MS);
      if (unlessBusy && this.#isBusy) return "pasted";
    }
    await this.#write("\r");
    this.#target.signals.noteSubmitted();
    this.#remember(key, "entered");
    return "entered";
  }

  #echo(): Promise<void> {
    return new Promise((resolve) => {
      const done = this.#onActivity = (): void => {
        clearTimeout(timer);
        this.#onActivity = undefined;
        resolve();
      };
      const timer = setTimeout(done, MAX_ECHO_MS);
    });
  }

  #write(text: string): Promise<void> {
    return this.#target.write(new TextEncoder().encode(text));
  }

  #remember(key: string | undefined, outcome: PasteOutcome): void {
    if (key !== undefined) this.#outcomes.set(key, outcome);
    if (this.#outcomes.size > MAX_REMEMBERED_KEYS) this.#outcomes.delete(this.#outcomes.keys().next().value!);
  }
}
