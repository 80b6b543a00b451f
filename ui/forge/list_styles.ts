import { css } from "lit";

export const listStyles = css`
  :host {
    height: 100%;
    container-type: inline-size;
  }
  .toolbar {
    flex-wrap: wrap;
    gap: 4px;
    height: auto;
    padding: 6px 8px;
  }
  .toolbar > .field {
    flex: 1 1 120px;
    max-width: 320px;
  }
  .toolbar > .check {
    gap: 6px;
    height: var(--control);
    padding: 0 8px;
    color: var(--text-muted);
  }
  .button.select {
    width: auto;
    min-width: 0;
    max-width: 180px;
  }
  .button.select > .truncate {
    flex: 0 1 auto;
  }
  .marks {
    width: 36px;
    justify-content: end;
  }
  .when {
    width: 72px;
    text-align: right;
    white-space: nowrap;
  }
  .badge {
    max-width: 160px;
    overflow: hidden;
  }
  .list-side {
    pointer-events: none;
  }
  .list-side [data-tip] {
    pointer-events: auto;
  }
  footer {
    flex: none;
    padding: 8px 16px;
    border-top: var(--hairline);
  }
  @container (width < 860px) {
    .roomy {
      display: none;
    }
    .toolbar > .field {
      flex-basis: 100%;
      max-width: none;
    }
  }
  @container (width < 520px) {
    .wide {
      display: none;
    }
    .marks {
      width: auto;
    }
  }
`;

/** A list, first in `.panes`, gives way to `.code`, and to a `.summary` in a narrow window. */
export const paneStyles = css`
  :host {
    height: 100%;
    container-type: inline-size;
  }
  .panes {
    display: flex;
    height: 100%;
  }
  .panes > * {
    flex: 1;
    min-width: 0;
  }
  .summary > :first-child {
    flex: 0 0 clamp(340px, 32%, 480px);
    border-right: var(--hairline);
  }
  .code > :first-child {
    display: none;
  }
  @container (width < 900px) {
    .summary > :first-child {
      display: none;
    }
  }
`;
