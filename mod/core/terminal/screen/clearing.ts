import { Bg, type Cell, CELL_WORDS, type Core, type Row } from "./internals.ts";

let isRowPatched = false;

/** Redrawing is mostly erasing cells and resetting the style. This does both in fewer steps, to the same effect. */
export function clearQuickly(core: Core): void {
  const handler = core._inputHandler;
  const resetStyle = handler._processSGR0.bind(handler);
  handler._processSGR0 = (style) => {
    // xterm.js copies the underline and link every time, though there are seldom any.
    if (style.extended!._ext || style.extended!.urlId) resetStyle(style);
    else style.fg = style.bg = 0;
  };
  if (!isRowPatched) patchRows(Object.getPrototypeOf(core.buffers.normal.lines.get(0)));
  isRowPatched = true;
}

function patchRows(prototype: Row): void {
  const { replaceCells, fill } = prototype;
  prototype.replaceCells = function (start, end, blank, keepsProtected) {
    const last = Math.min(end, this.length) - 1;
    if (keepsProtected || blank.bg & Bg.EXTENDED || last - start < 2) {
      return replaceCells.call(this, start, end, blank, keepsProtected);
    }
    // The ends are left to xterm.js, since either may cut a wide character in two.
    replaceCells.call(this, last, end, blank, false);
    replaceCells.call(this, start, start + 1, blank, false);
    blankOut(this, start + 1, last, blank);
  };
  prototype.fill = function (blank, keepsProtected) {
    if (keepsProtected || blank.bg & Bg.EXTENDED) return fill.call(this, blank, keepsProtected);
    this._combined = {};
    this._extendedAttrs = {};
    blankOut(this, 0, this.length, blank);
  };
}

function blankOut({ _data: cells }: Row, start: number, end: number, { content, fg, bg }: Cell): void {
  for (let at = start * CELL_WORDS; at < end * CELL_WORDS; at += CELL_WORDS) {
    cells[at] = content;
    cells[at + 1] = fg;
    cells[at + 2] = bg;
  }
}
