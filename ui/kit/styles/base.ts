import { css } from "lit";

export const baseStyles = css`
  :host {
    display: block;
    min-width: 0;
    box-sizing: border-box;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
    /* Code shows the characters that were typed. Important, because the font shorthand resets it. */
    font-variant-ligatures: none !important;
  }
  h1,
  h2,
  h3,
  p,
  ul,
  ol,
  pre {
    margin: 0;
  }
  h1,
  h2,
  h3 {
    font-size: inherit;
    font-weight: 600;
  }
  strong {
    font-weight: 600;
  }
  button,
  input,
  textarea {
    margin: 0;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
  }
  button {
    text-align: start;
    cursor: default;
    -webkit-user-select: none;
    user-select: none;
  }
  code,
  pre,
  .mono {
    font-family: var(--font-mono);
    font-size: var(--text-sm);
  }
  code {
    padding: 1px 4px;
    border-radius: var(--radius-sm);
    background: var(--selected);
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
  a,
  .link {
    color: var(--accent-text);
    text-decoration: underline;
    text-underline-offset: 2px;
    cursor: pointer;
  }
  ::placeholder {
    color: var(--text-faint);
    opacity: 1;
  }
  :focus {
    outline: none;
  }
  :focus-visible {
    outline: 2px solid var(--accent-text);
    outline-offset: -2px;
  }
  [tabindex="-1"].region:focus-visible {
    outline: none;
  }
  ::-webkit-scrollbar {
    width: 10px;
    height: 10px;
  }
  ::-webkit-scrollbar-corner {
    background: none;
  }
  ::-webkit-scrollbar-thumb {
    border: 3px solid transparent;
    border-radius: 5px;
    background: var(--border-strong) padding-box;
  }

  .row {
    display: flex;
    align-items: center;
    gap: 8px;
    min-width: 0;
  }
  .row.wrap {
    flex-wrap: wrap;
  }
  .row.end {
    justify-content: end;
  }
  .stack {
    display: flex;
    flex-direction: column;
    gap: 12px;
    min-width: 0;
  }
  .fill {
    display: flex;
    flex-direction: column;
    height: 100%;
    min-height: 0;
  }
  .grow {
    flex: 1;
    min-width: 0;
    min-height: 0;
  }
  .scroll {
    flex: 1;
    min-height: 0;
    overflow: auto;
  }
  .truncate {
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .muted {
    color: var(--text-muted);
  }
  .faint {
    color: var(--text-faint);
  }
  .small {
    font-size: var(--text-sm);
  }
  .numeric {
    font-variant-numeric: tabular-nums;
  }
  .icon {
    flex: none;
    display: block;
  }
  .accent {
    --tone: var(--accent-text);
    --tone-soft: var(--accent-soft);
  }
  .success {
    --tone: var(--success);
    --tone-soft: var(--success-soft);
  }
  .attention {
    --tone: var(--attention);
    --tone-soft: var(--attention-soft);
  }
  .danger {
    --tone: var(--danger);
    --tone-soft: var(--danger-soft);
  }
  .neutral {
    --tone: var(--text-muted);
    --tone-soft: var(--selected);
  }
  .toned {
    color: var(--tone);
  }

  .spin {
    animation: spin 1s steps(16) infinite;
  }
  @keyframes spin {
    to {
      transform: rotate(1turn);
    }
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
  @keyframes sweep {
    from {
      transform: translateX(-100%);
    }
    to {
      transform: translateX(340%);
    }
  }
  @media (prefers-reduced-motion: reduce) {
    * {
      animation: none !important;
      transition: none !important;
    }
  }
`;
