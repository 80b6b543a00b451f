import { type App, type Call, until } from "../../core/app/mod.ts";
import type { Cached } from "../forge/contract.ts";
import {
  cacheTopic,
  followAnswers,
  peek,
  readCached,
  readFresh,
  refresh,
  repositoryKey,
  type Resource,
} from "../forge/mod.ts";
import { locate, type PullAddress } from "./address.ts";
import type { ListedPull, PullDetail, Target } from "./contract.ts";
import { type Listing, listKey } from "./list.ts";
import { announceMerge, cluesOf, ownersOf } from "./owners.ts";
import { pullSource } from "./source.ts";

export function detailOf(app: App, { repository, number }: PullAddress): Resource<PullDetail> {
  const source = pullSource(app, repository);
  return {
    key: `pulls/detail/${repositoryKey(repository)}/${number}`,
    host: repository.host,
    load: () => source.detail(number),
  };
}

/** Asks the forge now, and fails if it cannot answer. */
export function readPull(app: App, address: PullAddress): Promise<PullDetail> {
  return readFresh(app, detailOf(app, address));
}

/** Polls a pull request, and keeps the daemon up, until `check` gives something other than undefined. It outlasts failures of the forge. */
export async function waitForPull<Value>(
  app: App,
  address: PullAddress,
  wait: { signal?: AbortSignal; deadline?: number },
  check: (detail: PullDetail) => Value | undefined,
): Promise<Value> {
  const over = new AbortController();
  let latest: PullDetail | null = null;
  try {
    const resource = detailOf(app, address);
    followAnswers(app, resource, over.signal, ({ value }) => latest = value);
    const topics = [cacheTopic(resource.key)];
    return await until(app.changes, { ...wait, topics }, () => latest ? check(latest) : undefined);
  } finally {
    over.abort();
  }
}

export async function getPull(
  app: App,
  target: Target,
  call?: Call,
): Promise<Cached<PullDetail> & Pick<ListedPull, "workspace">> {
  const located = await locate(app, target);
  const resource = detailOf(app, located);
  call?.dependOn(cacheTopic(listKey(located.repository)));
  const state = await readCached(app, resource, call);
  if (!state.value) return { ...state, workspace: null };

  const { pull } = state.value;
  const list = peek<Listing>(app, listKey(located.repository));
  const row = list.value?.pulls.find(({ number }) => number === pull.number);
  const isBehind = row && list.fetchedAt! > state.fetchedAt! && JSON.stringify(row) !== JSON.stringify(pull);
  if (isBehind && call?.isWatch && !state.isRefreshing && !state.problem) refresh(app, resource);

  const owners = ownersOf(cluesOf(app, located.project), pull, located.forge);
  for (const owner of owners) announceMerge(app, owner, pull);
  return { ...state, workspace: owners[0] ? { id: owners[0].id, name: owners[0].name } : null };
}
