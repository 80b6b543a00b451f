import xtermCss from "@xterm/xterm/css/xterm.css" with { type: "text" };
import { css, unsafeCSS } from "lit";

export const terminalStyles = css`
  ${unsafeCSS(xtermCss)} :host {
    position: relative;
    height: 100%;
    overflow: hidden;
    background: var(--surface);
    isolation: isolate;
  }
  /* Laid out and drawn like any other, so that nothing is left to do when it gets a session. */
  :host([spare]) {
    visibility: hidden;
  }
  .screen {
    position: absolute;
    inset: 8px 0 4px 12px;
    overflow: hidden;
  }
  /* The canvas may still hold another session's picture. Unlike hiding it, this lets it take the focus. */
  .screen.unpainted {
    opacity: 0;
  }
  .screen.foreign {
    overflow: auto;
  }
  .screen.offline:not(.unpainted) {
    opacity: 0.6;
    transition: opacity 200ms 500ms;
  }
  .screen .xterm .xterm-viewport {
    overflow: hidden;
    background: none;
  }
  .screen .xterm .scrollbar > .slider {
    width: 6px !important;
    left: 5px !important;
    border-radius: 3px;
  }
  .screen .composition-view {
    background: var(--surface);
    color: var(--text);
    text-decoration: underline;
  }
  :host([readonly]) .xterm {
    width: max-content;
    transform-origin: 0 0;
  }
  .note {
    position: absolute;
    right: 16px;
    bottom: 12px;
    z-index: 12;
    padding: 3px 10px;
    border: 1px solid var(--border-strong);
    border-radius: 14px;
    background: var(--surface-raised);
    animation: appear 200ms 500ms backwards;
    pointer-events: none;
  }
  .failure {
    position: absolute;
    inset: 0;
    z-index: 12;
    background: var(--surface);
  }
`;
