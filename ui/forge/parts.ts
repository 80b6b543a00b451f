// What the views of pull requests and of tasks share.
import { html } from "lit";
import { CloudOff, RefreshCw } from "lucide";
import type { Actor, Label, Problem } from "../../mod/features/forge/contract.ts";
import { call } from "../daemon/mod.ts";
import { badge, banner, button, type Content, emptyState, iconButton, spinner } from "../kit/mod.ts";

const PROBLEM_TITLES: Record<Problem["kind"], string> = {
  "no-remote": "No remote",
  "other-forge": "Not on GitHub",
  "no-gh": "The GitHub CLI is missing",
  "logged-out": "Not logged in",
  "offline": "Offline",
  "rate-limit": "Rate limit reached",
  "timeout": "No answer in time",
  "server": "GitHub is having trouble",
  "partial": "Partly loaded",
  "not-found": "Not found",
  "rejected": "GitHub refused",
};

function refreshForge(): Promise<void> {
  return call("forge.refresh", {});
}

export function refreshButton(isRefreshing: boolean): Content {
  return isRefreshing
    ? html`<span class="row" style="width: var(--control); justify-content: center">${spinner()}</span>`
    : iconButton({ icon: RefreshCw, label: "Refresh", onClick: refreshForge });
}

/** Goes above what was last loaded. */
export function problemBanner({ message }: Problem): Content {
  return banner({
    tone: "neutral",
    message,
    actions: button({ label: "Try again", small: true, onClick: refreshForge }),
  });
}

/** Stands in for a view that has nothing to show. */
export function problemState({ kind, message }: Problem): Content {
  const actions = button({ label: "Try again", onClick: refreshForge });
  return emptyState({ icon: CloudOff, title: PROBLEM_TITLES[kind], message, actions });
}

export function nameOf(actor: Actor | null): string {
  return actor?.login ?? "Deleted account";
}

export function labelChip({ name, color }: Label): Content {
  const fill = /^[0-9a-f]{6}$/i.test(color) ? `#${color}` : "currentColor";
  return badge(html`<span style="flex: none; padding: 4px; border-radius: 50%; background: ${fill}"></span>${name}`);
}
