// Everything that waits for the person: blocked agents, and runs that ask.
import { computed } from "@preact/signals-core";
import type { InboxEntry } from "../../mod/features/status/contract.ts";
import { wantingAttention } from "../../mod/features/status/words_contract.ts";
import { live } from "../daemon/mod.ts";
import { toast } from "../kit/mod.ts";
import { openSession, openView, route, selection, type Session, sessions } from "../shell/mod.ts";

export const inbox = live("inbox.list", {});

/** A run's notice is withdrawn once it has its answer. */
export const requests = computed(() =>
  inbox.value?.filter(({ tone, target }) => tone === "needs-you" && target.view).reverse() ?? []
);

const isBlocked = ({ status }: Session): boolean => status === "needs-you";

export const waitingCount = computed(() => (sessions.value?.filter(isBlocked).length ?? 0) + requests.value.length);

interface Visit {
  isShown: boolean;
  open(): unknown;
}

function toSession(session: Session): Visit {
  return { isShown: session.id === selection.value.session?.id, open: () => openSession(session) };
}

function toRequest({ target: { view, params = {} } }: InboxEntry): Visit {
  const now = route.value;
  const isShown = now.view !== undefined && now.view === view &&
    Object.entries(params).every(([key, value]) => now.params[key] === value);
  return { isShown, open: () => openView(view!, params) };
}

/** Goes round blocked agents, requests, then unread agents; an unread one leaves the round once it has been seen. */
export async function openNext(): Promise<void> {
  const agents = wantingAttention(sessions.value ?? []);
  const round = [
    ...agents.filter(isBlocked).map(toSession),
    ...requests.value.map(toRequest),
    ...agents.filter((agent) => !isBlocked(agent)).map(toSession),
  ];
  const next = round[(round.findLastIndex(({ isShown }) => isShown) + 1) % round.length];
  if (next) await next.open();
  else toast("No agent needs you.", { durationMs: 2000 });
}
