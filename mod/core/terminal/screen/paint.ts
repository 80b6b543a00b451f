import { shareCore } from "../typing.ts";
import { Bg, CELL_WORDS, Color, Content, type Row } from "./internals.ts";
import type { Pen } from "./pen.ts";

/** Draws rows downwards from the top left of an empty screen, so that those past its height become scrollback. */
export function paintRows(rows: Row[], cols: number, pen: Pen): string {
  return rows.map((row, index) => {
    shareCore();
    const above = rows[index - 1];
    if (!above) return paintRow(row, cols, pen, false);
    if (!row.isWrapped) return `${pen.background ? pen.change(0, 0) : ""}\r\n${paintRow(row, cols, pen, false)}`;
    return wrapFrom(above, row, cols, pen) + paintRow(row, cols, pen, true);
  }).join("");
}

/** Draws the character at `x`, where the cursor already is. */
export function paintCell(row: Row, x: number, pen: Pen): string {
  const at = x * CELL_WORDS;
  const [content, bg] = [row._data[at]!, row._data[at + 2]!];
  const style = pen.change(row._data[at + 1]!, bg, bg & Bg.EXTENDED ? row._extendedAttrs[x] : undefined);
  return style + (content & Content.COMBINED ? row.getString(x) : String.fromCodePoint(content & Content.CODEPOINT));
}

/** The column of the character that ends just before column `x`, if one does. */
export function characterBefore(row: Row, x: number): number | undefined {
  if (x >= 1 && row.hasContent(x - 1) && row.getWidth(x - 1) === 1) return x - 1;
  return x >= 2 && row.hasContent(x - 2) && row.getWidth(x - 2) === 2 ? x - 2 : undefined;
}

/** Only printing past the edge marks a row as a continuation, so where the text itself would not, spaces do. */
function wrapFrom(above: Row, row: Row, cols: number, pen: Pen): string {
  if (characterBefore(above, cols) === undefined) {
    const style = pen.change(0, backgroundAt(above, cols - 1));
    return `${style}\x1b[${cols}G  \x1b[A\x1b[${cols}G\x1b[X\x1b[B\r`;
  }
  return row.hasContent(0) && row.getWidth(0) ? "" : " \r";
}

export function backgroundAt(row: Row, x: number): number {
  const bg = row._data[x * CELL_WORDS + 2]!;
  return bg & Color.MODE ? bg & Color.ANY : 0;
}

/** A row reached by wrapping `isSoiled`: it may have taken the pen's background, so its blanks are erased too. */
function paintRow(row: Row, cols: number, pen: Pen, isSoiled: boolean): string {
  const cells = row._data;
  const isDrawn = (x: number): boolean => {
    const content = cells[x * CELL_WORDS]!;
    return (content & Content.ANY) !== 0 && x + (content >> Content.WIDTH_SHIFT) <= cols;
  };
  let text = "";
  for (let x = 0; x < cols;) {
    if (isDrawn(x)) {
      const width = row.getWidth(x);
      // A mark with a cell of its own must not join the character before it.
      if (width === 0) text += `\x1b[${x + 1}G`;
      text += paintCell(row, x, pen);
      x += width || 1;
      continue;
    }
    const [from, background] = [x, backgroundAt(row, x)];
    while (x < cols && !isDrawn(x) && backgroundAt(row, x) === background) x++;
    if (background || isSoiled) text += `${pen.change(0, background)}\x1b[${x - from}X`;
    if (x < cols) text += `\x1b[${x - from}C`;
  }
  return text;
}
