import { type App, type Call, perApp } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import type { Cached, Problem } from "./contract.ts";
import { allowanceOf } from "./limits.ts";
import { ForgeFailure, problemOf } from "./problems.ts";
import { forgeSettings } from "./settings.ts";

/** Something the forge is asked for. Its value must survive JSON. */
export interface Resource<Value> {
  /** Names it in the cache; start it with your feature's name. */
  key: string;
  host: string;
  /** `show` puts up the first pages of a list while the cache holds nothing better. */
  load(context: { previous: Value | null; show(early: Value): void }): Promise<Value>;
  /** Called with every value that the cache accepts. */
  onValue?(value: Value): void;
}

interface Entry {
  state: Cached<unknown>;
  resource?: Resource<unknown>;
  /** Counts requests and amendments, to tell which is newer. */
  clock: number;
  /** The tick of what `state` holds. */
  shown: number;
  asking?: Promise<void>;
  /** When the last request ended; 0 makes the next one due. */
  askedAt: number;
  failures: number;
  followers: Set<AbortSignal>;
  timer?: ReturnType<typeof setTimeout>;
}

const FRESH_MS = 30_000;
const MAX_BACKOFF_MS = 15 * 60_000;
const DAY_MS = 86_400_000;
const KEPT_MS = 30 * DAY_MS;
const MAX_IN_MEMORY = 500;

const entries = perApp(() => new Map<string, Entry>());

/** Changes whenever the cached state of that key does. */
export const cacheTopic = (key: string): string => `forge/${key}`;

/**
 * For a query's handler. A watch gets the cache at once, and is polled for as long as it lasts. A single call waits
 * for the forge unless the cache is fresh.
 */
export async function readCached<Value>(
  app: App,
  resource: Resource<Value>,
  call?: Pick<Call, "isWatch" | "signal" | "dependOn">,
): Promise<Cached<Value>> {
  const entry = entryOf(app, resource.key);
  if (call?.isWatch) {
    call.dependOn(cacheTopic(resource.key));
    follow(app, resource, call.signal);
  } else if (entry.asking || entry.state.problem || isStale(app, entry)) {
    const since = Date.now();
    if (!entry.asking) refresh(app, resource);
    return await answerSince(entry, since);
  }
  return entry.state as Cached<Value>;
}

/** What the cache holds, without asking the forge. */
export function peek<Value>(app: App, key: string): Cached<Value> {
  return entryOf(app, key).state as Cached<Value>;
}

/** The value, or the reason there is none as a failure. */
export function valueOf<Value>({ value, problem }: Cached<Value>): Value {
  if (value !== null) return value;
  throw problem ? new ForgeFailure(problem) : new Failure("The forge has not answered yet; try again.");
}

/** Keeps a resource polled until `signal` is aborted. All followers of a key share one request. */
export function follow<Value>(app: App, resource: Resource<Value>, signal: AbortSignal): void {
  const entry = entryOf(app, resource.key);
  entry.resource = resource;
  if (signal.aborted || entry.followers.has(signal)) return;
  entry.followers.add(signal);
  signal.addEventListener("abort", () => {
    entry.followers.delete(signal);
    schedule(app, entry);
  });
  if (!entry.asking && isStale(app, entry)) refresh(app, resource);
  else schedule(app, entry);
}

/** For background work: polls, and keeps the daemon up. `listener` never gets a value fetched before this call. */
export function followAnswers<Value>(
  app: App,
  resource: Resource<Value>,
  signal: AbortSignal,
  listener: (state: Cached<Value>) => void,
): void {
  if (signal.aborted) return;
  const hold = app.idle.hold();
  signal.addEventListener("abort", () => hold[Symbol.dispose]());
  const since = Date.now();
  app.changes.follow(cacheTopic(resource.key), () => {
    const state = peek<Value>(app, resource.key);
    if (state.isRefreshing || signal.aborted) return;
    Promise.try(listener, (state.fetchedAt ?? 0) >= since ? state : { ...state, value: null })
      .catch((error) => app.log.error(`A follower of ${resource.key} failed`, error));
  }, signal);
  if (!peek(app, resource.key).isRefreshing) refresh(app, resource);
  follow(app, resource, signal);
}

/** Asks the forge now. It never rejects: a failure becomes the `problem`, beside the last value. */
export async function refresh<Value>(app: App, resource: Resource<Value>): Promise<Cached<Value>> {
  const { key } = resource;
  const entry = entryOf(app, key);
  const tick = ++entry.clock;
  const previous = entry.state.fetchedAt === null ? null : entry.state.value as Value;
  const show = (value: Value): void => void (previous === null && tick > entry.shown && set(app, key, { value }));
  const accept = (value: Value): void => {
    if (tick < entry.shown) return;
    Object.assign(entry, { shown: tick, failures: 0 });
    set(app, key, { value, fetchedAt: Date.now(), problem: null });
    save(app, key);
    resource.onValue?.(value);
  };
  const fail = (error: unknown): void => {
    if (!(error instanceof Failure)) app.log.error(`Cannot read ${key}`, error);
    if (tick < entry.shown) return;
    entry.failures++;
    set(app, key, { problem: problemOf(error) });
  };
  const asking: Promise<void> = Promise.try(() => resource.load({ previous, show })).then(accept).catch(fail).then(
    () => {
      if (entry.asking !== asking) return;
      Object.assign(entry, { asking: undefined, askedAt: Date.now() });
      set(app, key, { isRefreshing: false });
      schedule(app, entry);
    },
  );
  entry.asking = asking;
  clearTimeout(entry.timer);
  set(app, key, { isRefreshing: true });
  await asking;
  return entry.state as Cached<Value>;
}

/** Like `refresh`, for a decision that must not rest on an old answer: it fails when the forge does. */
export async function readFresh<Value>(app: App, resource: Resource<Value>): Promise<Value> {
  const since = Date.now();
  await refresh(app, resource);
  const state = await answerSince<Value>(entryOf(app, resource.key), since);
  if (state.problem) throw new ForgeFailure(state.problem);
  return valueOf(state);
}

/** Puts something newer into a cached value. Answers to requests sent before now are dropped. */
export function amend<Value>(app: App, key: string, change: (value: Value) => Value): void {
  const entry = entryOf(app, key);
  entry.shown = ++entry.clock;
  if (entry.state.value !== null) set(app, key, { value: change(entry.state.value as Value) });
  save(app, key);
  if (entry.asking) invalidate(app, key);
}

/** After a write: asks again if anything follows the key, and otherwise when it is next read. */
export function invalidate(app: App, key: string): void {
  const entry = entryOf(app, key);
  Object.assign(entry, { shown: ++entry.clock, askedAt: 0 });
  if (entry.resource && (entry.followers.size > 0 || entry.asking)) refresh(app, entry.resource);
}

/**
 * Reads a resource again after a write to it, failed or not, and gives its value. If that read fails, the cache takes
 * `guess`, which is told whether the write went through. The caller still awaits the write, for its result or failure.
 */
export async function readAfter<Value>(
  app: App,
  resource: Resource<Value>,
  write: Promise<unknown>,
  guess: (isWritten: boolean) => Value,
): Promise<Value> {
  const isWritten = await write.then(() => true, () => false);
  const { value, problem } = await refresh(app, resource);
  const current = problem || !value ? guess(isWritten) : value;
  if (problem) {
    amend(app, resource.key, () => current);
    invalidate(app, resource.key);
  }
  return current;
}

export async function refreshFollowed(app: App): Promise<void> {
  const followed = [...entries(app).values()].filter(({ followers }) => followers.size > 0);
  await Promise.all(followed.map(({ asking, resource }) => asking ?? refresh(app, resource!)));
}

export function dropOldAnswers(app: App): void {
  app.db.run("DELETE FROM forge_cache WHERE fetchedAt < ?", Date.now() - KEPT_MS);
}

/** How long polling waits: the interval, doubled by each failure in a row. */
function pauseAfter(intervalMs: number, failures: number, problem: Problem | null): number {
  // These cost the forge nothing, and the person is about to fix them.
  const isLocal = problem !== null && ["no-gh", "logged-out", "offline", "rate-limit"].includes(problem.kind);
  return Math.max(intervalMs, Math.min(intervalMs * 2 ** (isLocal ? Math.min(failures, 1) : failures), MAX_BACKOFF_MS));
}

/** A write may have voided the request that was waited for; its successor is waited for then. */
async function answerSince<Value>(entry: Entry, since: number): Promise<Cached<Value>> {
  while (entry.asking && (entry.state.fetchedAt ?? 0) <= since) await entry.asking;
  return entry.state as Cached<Value>;
}

function intervalOf(app: App): number {
  return app.settings.get(forgeSettings).poll_seconds * 1000;
}

function isStale(app: App, { askedAt }: Entry): boolean {
  return Date.now() - askedAt >= Math.min(FRESH_MS, intervalOf(app));
}

function schedule(app: App, entry: Entry): void {
  clearTimeout(entry.timer);
  const { resource, followers, asking, askedAt, failures, state } = entry;
  if (!resource || followers.size === 0 || asking) return;
  const { refusedUntil, scarceUntil } = allowanceOf(app, resource.host);
  const due = Math.max(askedAt + pauseAfter(intervalOf(app), failures, state.problem), refusedUntil, scarceUntil);
  entry.timer = setTimeout(() => refresh(app, entry.resource!), Math.min(due - Date.now(), DAY_MS));
}

function entryOf(app: App, key: string): Entry {
  const all = entries(app);
  return all.getOrInsertComputed(key, () => {
    if (all.size >= MAX_IN_MEMORY) {
      all.delete(all.entries().find(([, { followers, asking }]) => followers.size === 0 && !asking)?.[0] ?? "");
    }
    const row = app.db.get<{ fetchedAt: number; json: string }>("SELECT * FROM forge_cache WHERE key = ?", key);
    const value = row ? JSON.parse(row.json) : null;
    const state = { value, fetchedAt: row?.fetchedAt ?? null, isRefreshing: false, problem: null };
    return { state, clock: 0, shown: 0, askedAt: 0, failures: 0, followers: new Set() };
  });
}

function set(app: App, key: string, change: Partial<Cached<unknown>>): void {
  const entry = entryOf(app, key);
  entry.state = { ...entry.state, ...change };
  app.changes.announce(cacheTopic(key));
}

function save(app: App, key: string): void {
  const { value, fetchedAt } = entryOf(app, key).state;
  if (fetchedAt !== null) app.db.insert("forge_cache", { key, fetchedAt, json: JSON.stringify(value) }, "REPLACE");
}
