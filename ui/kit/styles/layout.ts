import { css } from "lit";

export const layoutStyles = css`
  .view-header,
  .toolbar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    min-width: 0;
    height: var(--header);
    padding: 0 8px 0 16px;
    border-bottom: var(--hairline);
  }
  .view-header > .icon {
    color: var(--text-faint);
  }
  .view-header > h1 {
    flex: 0 1 auto;
  }
  .view-detail {
    flex: 1 0 auto;
    overflow: hidden;
    white-space: nowrap;
  }
  /* Running text gives way to the title; a mark or a badge does not. */
  .view-detail:has(> .truncate) {
    flex: 1;
  }
  .view-header > .button.select {
    flex-shrink: 0;
    max-width: 180px;
  }
  .view-header > .button:first-child {
    margin: 0 -4px 0 -8px;
  }
  .toolbar {
    padding: 0 8px;
  }
  /* Text that starts a toolbar lines up with the rows under it. */
  .toolbar > :is(.muted, .faint):first-child {
    padding-left: 8px;
  }
  .page {
    display: flex;
    flex-direction: column;
    gap: 24px;
    max-width: 840px;
    margin: 0 auto;
    padding: 20px 24px 32px;
  }
  .card {
    border: var(--hairline);
    border-radius: var(--radius-lg);
    background: var(--surface-panel);
  }
  .card > .list-row:first-child {
    border-start-start-radius: inherit;
    border-start-end-radius: inherit;
  }
  .card > .list-row:last-child {
    border-end-start-radius: inherit;
    border-end-end-radius: inherit;
  }
  .request-card {
    padding: 16px;
    border: 1px solid var(--attention-fill);
    border-radius: var(--radius-lg);
    box-shadow: 0 0 0 3px var(--attention-soft);
    overflow-wrap: anywhere;
  }
  .request-card p {
    white-space: pre-wrap;
  }
  .section-label {
    padding: 8px 8px 4px;
    color: var(--text-faint);
    font-size: var(--text-sm);
    font-weight: 500;
  }

  .nav-row {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    height: var(--control);
    padding: 0 8px;
    border-radius: var(--radius);
    color: var(--text-muted);
  }
  .nav-row > .icon {
    color: var(--text-faint);
  }
  .nav-row:hover {
    background: var(--hover);
  }
  .nav-row:is([aria-current="true"], [aria-selected="true"]) {
    background: var(--selected);
    color: var(--text);
  }

  .list-row {
    position: relative;
    display: flex;
    align-items: center;
    gap: 10px;
    min-height: 40px;
    padding: 6px 16px;
    border-bottom: var(--hairline);
  }
  .list-row:has(> button.list-main):hover {
    background: var(--hover);
  }
  .list-row.selected,
  .list-row.selected:has(> button.list-main):hover {
    background: var(--selected);
  }
  .list-main {
    display: grid;
    flex: 1;
    min-width: 0;
  }
  button.list-main::before {
    content: "";
    position: absolute;
    inset: 0;
  }
  button.list-main:focus-visible {
    outline: none;
  }
  button.list-main:focus-visible::before {
    outline: 2px solid var(--accent-text);
    outline-offset: -2px;
  }
  .list-side {
    position: relative;
    flex: none;
    color: var(--text-faint);
  }
  .card > :is(.list-row, .form-row):last-child {
    border-bottom: 0;
  }

  .form-section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
  }
  .form-row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px 24px;
    min-height: 52px;
    padding: 10px 16px;
    border-bottom: var(--hairline);
  }
  /* With less room than this for the label, the control goes under it. */
  .form-row > .grow {
    flex-basis: 160px;
  }
  .form-row > .form-control {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    max-width: 60%;
  }
  .form-row.stacked {
    flex-flow: column nowrap;
    align-items: stretch;
  }
  .form-row.stacked > .form-control {
    display: grid;
    max-width: none;
  }
  .form-label {
    font-weight: 500;
  }

  .state {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 4px;
    height: 100%;
    min-height: 120px;
    padding: 32px 24px;
    text-align: center;
  }
  .state > p {
    max-width: 400px;
    color: var(--text-faint);
    overflow-wrap: anywhere;
    text-wrap: balance;
  }
  .state > .row {
    flex-wrap: wrap;
    justify-content: center;
    margin-top: 12px;
  }
  .state-icon {
    margin-bottom: 8px;
    padding: 10px;
    border-radius: var(--radius-lg);
    background: var(--tone-soft);
    color: var(--tone);
  }
  .state.loading {
    flex-direction: row;
    gap: 8px;
    color: var(--text-faint);
    animation: appear 150ms 200ms backwards;
  }

  .banner {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    min-height: 36px;
    padding: 6px 8px 6px 16px;
    background: var(--tone-soft);
  }
  .banner.neutral {
    background: var(--hover);
  }
  .banner.rounded {
    padding-left: 12px;
    border-radius: var(--radius);
  }
  .banner > .icon {
    color: var(--tone);
  }
  .banner-actions {
    flex-wrap: wrap;
    margin-left: auto;
  }
  .banner > .grow {
    /* With less room than this for the message, the buttons go under it. */
    flex-basis: clamp(72px, 100% - 152px, 200px);
    max-height: 160px;
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  ys-virtual-list {
    display: block;
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
  }
`;
