import { css, type CSSResult } from "lit";

/** For a view with a list of definitions beside their runs. */
export const catalogStyles: CSSResult = css`
  :host {
    height: 100%;
  }
  nav {
    padding: 8px;
  }
  nav .danger {
    display: flex;
    color: var(--danger);
  }
`;
