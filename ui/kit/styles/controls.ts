import { css } from "lit";

export const controlStyles = css`
  .button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control);
    max-width: 100%;
    padding: 0 10px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface-raised);
    box-shadow: var(--shadow-sm);
    color: var(--text);
    font-size: var(--text-md);
    font-weight: 500;
    white-space: nowrap;
  }
  .button:hover:enabled {
    background-image: linear-gradient(var(--hover), var(--hover));
  }
  .button:active:enabled {
    background-image: linear-gradient(var(--selected), var(--selected));
  }
  .button.primary,
  .button.danger {
    border-color: transparent;
    background-color: var(--accent);
    color: var(--on-accent);
  }
  .button.danger {
    background-color: var(--danger-fill);
  }
  .button.primary:focus-visible,
  .button.danger:focus-visible {
    outline-offset: 1px;
  }
  .button.ghost {
    border-color: transparent;
    background-color: transparent;
    box-shadow: none;
    color: var(--text-muted);
  }
  .button.ghost:hover:enabled {
    color: var(--text);
  }
  .button.ghost[aria-pressed="true"],
  .button.ghost[aria-expanded="true"] {
    background-color: var(--selected);
    color: var(--text);
  }
  .button.small,
  .view-header > .button:is(.primary, .secondary):not(.square, .select) {
    height: 24px;
    padding: 0 8px;
    font-size: var(--text-sm);
  }
  .button.square {
    width: var(--control);
    padding: 0;
  }
  .button.square.small {
    width: 24px;
  }
  .button.select {
    flex: 0 1 auto;
    justify-content: start;
    min-width: 0;
    padding: 0 6px 0 8px;
    font-weight: 400;
  }
  .button.select > .icon {
    color: var(--text-faint);
  }
  .button.select > .icon:last-child {
    margin-left: auto;
  }
  .button:disabled,
  .switch:disabled,
  .field:has(:disabled),
  .check:has(:disabled) {
    opacity: 0.5;
  }

  .field {
    display: flex;
    align-items: center;
    gap: 6px;
    min-width: 0;
    min-height: var(--control);
    padding: 0 8px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .field:focus-within {
    border-color: var(--accent-text);
    box-shadow: 0 0 0 3px var(--accent-soft);
  }
  .field:has([aria-invalid="true"]) {
    border-color: var(--danger);
  }
  .field > .icon {
    color: var(--text-faint);
  }
  .field > input,
  .field > textarea {
    flex: 1;
    width: 100%;
    min-width: 0;
    outline: none;
  }
  .field > input {
    height: 26px;
    appearance: textfield;
  }
  .field > input::-webkit-inner-spin-button {
    appearance: none;
  }
  .field > textarea {
    padding: 6px 0;
    resize: none;
  }

  .switch {
    flex: none;
    width: 30px;
    height: 18px;
    padding: 2px;
    border-radius: 9px;
    background: var(--border-strong);
  }
  .switch::before {
    content: "";
    display: block;
    width: 14px;
    height: 14px;
    border-radius: 50%;
    background: #fff;
    box-shadow: 0 1px 2px rgb(0 0 0 / 25%);
    transition: transform 100ms;
  }
  .switch[aria-checked="true"] {
    background: var(--accent);
  }
  .switch[aria-checked="true"]::before {
    transform: translateX(12px);
  }
  .switch:focus-visible,
  .check input:focus-visible {
    outline-offset: 1px;
  }

  .check {
    position: relative;
    display: inline-flex;
    align-items: center;
    gap: 8px;
  }
  .check input {
    flex: none;
    width: 16px;
    height: 16px;
    border: 1px solid var(--text-faint);
    border-radius: var(--radius-sm);
    appearance: none;
  }
  .check input:is(:checked, :indeterminate) {
    border-color: transparent;
    background: var(--accent);
  }
  .check .icon {
    position: absolute;
    left: 2px;
    color: var(--on-accent);
    stroke-width: 3;
    pointer-events: none;
  }
  .check input:not(:checked, :indeterminate) + .icon {
    display: none;
  }

  .segmented {
    display: inline-flex;
    flex: none;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--selected);
  }
  .segmented button {
    display: flex;
    align-items: center;
    gap: 6px;
    height: 24px;
    padding: 0 10px;
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
  }
  .segmented button:hover {
    color: var(--text);
  }
  .segmented [aria-checked="true"] {
    background: var(--surface-thumb);
    box-shadow: var(--shadow-sm);
    color: var(--text);
  }

  .tabs {
    display: flex;
    align-items: center;
    gap: 2px;
    min-width: 0;
    overflow-x: auto;
  }
  .tabs::-webkit-scrollbar {
    display: none;
  }
  .tab {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    max-width: 220px;
    height: var(--control);
    padding: 0 10px;
    border-radius: var(--radius);
    color: var(--text-muted);
    font-weight: 500;
  }
  .tab:hover {
    background: var(--hover);
    color: var(--text);
  }
  .tab[aria-selected="true"] {
    background: var(--selected);
    color: var(--text);
  }
  /* Tabs give way before the strip scrolls, all but the selected one. */
  .tab:has(.tab-close) {
    flex-shrink: 1;
    min-width: 92px;
    padding: 0 4px 0 8px;
  }
  .tab[aria-selected="true"]:has(.tab-close) {
    flex-shrink: 0;
  }
  .tab-close {
    flex: none;
    padding: 3px;
    border-radius: var(--radius-sm);
    color: var(--text-faint);
    visibility: hidden;
  }
  .tab-close:hover {
    background: var(--selected);
    color: var(--text);
  }
  .tab:is(:hover, [aria-selected="true"]) .tab-close {
    visibility: visible;
  }
`;
