import { computed, effect, signal } from "@preact/signals-core";
import { html } from "lit";
import { ArrowRightToLine, Inbox } from "lucide";
import type { InboxEntry } from "../../mod/features/status/contract.ts";
import { call, resubscribe } from "../daemon/mod.ts";
import { counted, statusMark, unreadMark } from "../kit/mod.ts";
import { selection, sessionsOf, shortcutFor, slots, statusItem } from "../shell/mod.ts";
import { inbox, openNext, requests, waitingCount } from "./waiting.ts";

const NEXT = "status.next";

const blockedText = (): string => counted(waitingCount.value, "needs you", "need you");
const unreadEntries = (): number => inbox.value?.filter(({ readAt }) => !readAt).length ?? 0;
const requestIn = (workspace: string): InboxEntry | undefined =>
  requests.value.find(({ target }) => target.workspace === workspace);

slots.commands.add({
  id: NEXT,
  title: "Go to the next agent that needs me",
  group: "Agents",
  icon: ArrowRightToLine,
  shortcut: "Mod+J",
  run: openNext,
}, {
  id: "status.markAllRead",
  title: "Mark everything as read",
  group: "Agents",
  run: () => call("inbox.markRead", {}),
});

slots.views.add({
  id: "inbox",
  title: "Inbox",
  icon: Inbox,
  order: 10,
  sidebar: { group: "top", count: () => unreadEntries() || undefined, loud: () => waitingCount.value > 0 },
  load: () => import("./inbox_view.ts"),
  render: () => html`<ys-inbox></ys-inbox>`,
});

// A blocked session's own mark is louder already.
const isUnread = ({ unread, status }: { unread: boolean; status: string }): boolean => unread && status !== "needs-you";
slots.sessionBadges.add({ when: isUnread, render: unreadMark });
slots.workspaceBadges.add({ order: 90, when: ({ id }) => sessionsOf(id).some(isUnread), render: unreadMark });
slots.workspaceBadges.add({
  order: 10,
  when: ({ id }) => requestIn(id),
  render: ({ id }) => statusMark("needs-you", requestIn(id)!.title),
});

slots.titleParts.add({ text: () => waitingCount.value > 0 ? `(${blockedText()})` : undefined });

slots.statusItems.add({
  side: "left",
  order: 10,
  when: () => waitingCount.value > 0,
  render: () =>
    statusItem({
      label: blockedText(),
      leading: statusMark("needs-you"),
      tone: "attention",
      tip: "Go to the next",
      shortcut: shortcutFor(NEXT) ?? undefined,
      onClick: openNext,
    }),
});

const isLooking = (): boolean => document.hasFocus() && document.visibilityState === "visible";
const hasAttention = signal(isLooking());
for (const type of ["focus", "blur", "visibilitychange"]) {
  addEventListener(type, () => hasAttention.value = isLooking());
}

const watched = computed(() => hasAttention.value ? selection.value.session?.id : undefined);
effect(() => {
  const session = watched.value;
  // It fails only for a session that has just been deleted.
  return session ? resubscribe((client) => client.open("status.look", { session }, () => {}), () => {}) : undefined;
});
