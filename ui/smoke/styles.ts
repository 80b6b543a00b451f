import { css } from "lit";

export const pageStyles = css`
  :host {
    height: 100%;
  }
  .card {
    overflow: hidden;
  }
  pre {
    padding: 12px 16px;
    font: var(--text-sm) / 1.6 var(--font-mono);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    user-select: text;
  }
`;
