import { css, html, nothing } from "lit";
import type { Content } from "../kit/mod.ts";

export const partStyles = css`
  .page {
    max-width: 1120px;
  }
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }
  .figures {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(120px, 1fr));
    gap: 12px;
  }
  .figure {
    display: grid;
    align-content: start;
    gap: 4px;
    padding: 12px 16px;
  }
  .figure > strong {
    font-size: var(--text-xl);
    font-weight: 600;
    letter-spacing: -0.01em;
  }
  .entry {
    display: flex;
    align-items: center;
    gap: 12px;
    height: 32px;
    border-bottom: var(--hairline);
  }
  .entry > .cell {
    flex: 0 0 76px;
    text-align: right;
  }
  .share {
    flex: 0 0 96px;
    height: 4px;
    border-radius: 2px;
    background: var(--selected);
  }
  .share > div {
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
  }
  .entry > .share:empty {
    background: none;
  }
  .entries {
    display: flex;
    flex-direction: column;
    max-height: 640px;
  }
  @container (max-width: 760px) {
    .entry > .extra {
      display: none;
    }
  }
`;

export function figure(label: string, value: string, note: Content): Content {
  return html`
    <div class="card figure">
      <span class="faint small">${label}</span><strong class="numeric">${value}</strong>
      <span class="faint small">${note}</span>
    </div>
  `;
}

export interface Column<Row> {
  title: string;
  text: (row: Row) => string;
  /** Left out when the view is narrow. */
  isExtra?: boolean;
}

export interface TableOptions<Row> {
  title: string;
  rows: Row[];
  name: (row: Row) => { label: string; detail: string | null };
  /** What its bar measures. */
  size: (row: Row) => number;
  columns: Column<Row>[];
}

const ROW_HEIGHT = 32;

export function barTable<Row>({ title, rows, name, size, columns }: TableOptions<Row>): Content {
  const largest = rows.reduce((most, row) => Math.max(most, size(row)), 0) || 1;
  const cells = (role: string, text: (column: Column<Row>) => string): Content =>
    columns.map((column) =>
      html`<span class="cell numeric ${column.isExtra ? "extra faint" : ""}" role=${role}>${text(column)}</span>`
    );
  function entry(row: Row): Content {
    const { label, detail } = name(row);
    return html`
      <div class="entry" role="row">
        <span class="grow truncate" role="cell">${label}${detail
          ? html`
            <span class="faint small">${detail}</span>
          `
          : nothing}</span>
        <div class="share" aria-hidden="true"><div style="width: ${100 * size(row) / largest}%"></div></div>
        ${cells("cell", ({ text }) => text(row))}
      </div>
    `;
  }
  return html`
    <div role="table" aria-label=${title}>
      <div class="entry faint small" role="row">
        <span class="grow" role="columnheader">${title}</span>${cells("columnheader", ({ title }) => title)}
      </div>
      <div class="entries" style="height: ${rows.length * ROW_HEIGHT}px">
        <ys-virtual-list role="rowgroup" tabindex="0" .items=${rows} .renderItem=${entry}
          .rowHeight=${ROW_HEIGHT}></ys-virtual-list>
      </div>
    </div>
  `;
}
