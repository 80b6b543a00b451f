// The turns around a hit, with what was searched for marked.
import { css, type CSSResult, html } from "lit";
import type { FoundMessage, Hit } from "../../mod/features/search/contract.ts";
import { matcherFor } from "../../mod/features/search/terms_contract.ts";
import { live } from "../daemon/mod.ts";
import { badge, button, type Content, renderLive } from "../kit/mod.ts";
import { harnessLabel, openTab } from "../shell/mod.ts";

export const aroundStyles: CSSResult = css`
  .turns {
    gap: 8px;
    padding: 16px;
    outline-offset: -2px;
    user-select: text;
  }
  .message {
    flex: none;
    padding: 8px 12px 12px;
    border: 1px solid transparent;
    border-radius: var(--radius-lg);
  }
  .message.user {
    background: var(--surface-panel);
  }
  .message[aria-current="true"] {
    border-color: var(--accent);
  }
  .message p {
    line-height: 1.55;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  mark {
    border-radius: 2px;
    background: var(--accent-soft);
    color: var(--accent-text);
  }
`;

export function speaker({ role }: Pick<FoundMessage, "role">, { harness }: Hit): string {
  return role === "user" ? "You" : harnessLabel(harness);
}

export function marker(query: string): (text: string) => Content {
  const matchesIn = matcherFor(query);
  return (text) => {
    const matches = matchesIn(text);
    const parts = matches.map(({ start, end }, index) =>
      html`${text.slice(matches[index - 1]?.end, start)}<mark>${text.slice(start, end)}</mark>`
    );
    return [parts, text.slice(matches.at(-1)?.end)];
  };
}

export function renderAround(hit: Hit, marked: (text: string) => Content): Content {
  const { workspaceId, workspaceState, sessionId } = hit;
  const message = (each: FoundMessage): Content =>
    html`
      <div class="message ${each.role}" aria-current=${each.id === hit.id}>
        <div class="faint small">${speaker(each, hit)} · turn ${each.turn}</div>
        <p>${marked(each.text)}</p>
      </div>
    `;
  const params = { session: sessionId, title: harnessLabel(hit.harness) };
  const open = (): unknown => openTab(workspaceId, { kind: "transcript", params, key: "one" });
  return html`
    <div class="toolbar">
      <span class="grow truncate muted">${harnessLabel(hit.harness)} in ${hit.workspace}</span>
      ${workspaceState === "ready"
        ? button({ label: "Open transcript", small: true, onClick: open })
        : badge(workspaceState === "archived" ? "Archived" : "In the trash")}
    </div>
    ${renderLive(
      live("search.around", { hit: hit.id, turns: 2 }),
      (messages) =>
        html`<div class="turns scroll stack" role="region" aria-label="Turns around the hit" tabindex="0">${
          messages.map(message)
        }</div>`,
    )}
  `;
}
