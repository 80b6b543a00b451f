import { css, type CSSResult } from "lit";

/** For an element that shows a `.card` between the lines of a diff. */
export const lineCardStyles: CSSResult = css`
  :host {
    padding: 8px 16px 8px 24px;
    font: var(--text-md) / 1.5 var(--font-sans);
    white-space: normal;
  }
  .card {
    max-width: 680px;
    padding: 12px;
    gap: 8px;
    border-color: var(--border-strong);
    background: var(--surface-raised);
    box-shadow: var(--shadow-sm);
  }
  .card > header {
    height: 24px;
    margin: -4px 0;
  }
  .card > p {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
`;
