import { css } from "lit";

export const markStyles = css`
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 4px;
    min-width: 18px;
    height: 18px;
    padding: 0 6px;
    border-radius: 9px;
    background: var(--tone-soft);
    color: var(--tone);
    font: 500 var(--text-xs) / 18px var(--font-sans);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .badge.loud {
    background: var(--attention-fill);
    color: var(--on-attention);
    font-weight: 600;
  }
  .keys {
    display: inline-flex;
    flex: none;
    gap: 2px;
    vertical-align: 1px;
  }
  kbd {
    min-width: 18px;
    padding: 0 4px;
    border-radius: var(--radius-sm);
    background: var(--selected);
    color: var(--text-muted);
    font: 500 var(--text-xs) / 18px var(--font-sans);
    text-align: center;
  }
  .progress {
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--selected);
  }
  .progress > div {
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
  }
  .progress:not([aria-valuenow]) > div {
    width: 30%;
    animation: sweep 1.2s ease-in-out infinite;
  }
  .unread-mark {
    display: block;
    flex: none;
    width: 6px;
    height: 6px;
    border-radius: 3px;
    background: var(--accent-text);
  }
  .mark {
    display: block;
    flex: none;
    color: var(--tone);
  }
  .mark.neutral {
    color: var(--text-faint);
  }
`;
