import { Emulator } from "./emulator.ts";
import type { CellBuffer, Charset } from "./internals.ts";
import { backgroundAt, characterBefore, paintCell, paintRows } from "./paint.ts";
import { Pen } from "./pen.ts";

const TAB_WIDTH = 8;
const MOUSE_MODES = { none: 0, x10: 9, vt200: 1000, drag: 1002, any: 1003 };
const MOUSE_ENCODINGS: Record<string, number> = { SGR: 1006, SGR_PIXELS: 1016 };
const CURSOR_STYLES: Record<string, number> = { block: 2, underline: 4, bar: 6 };
const CHARSET_SLOTS = "()*+";
const CHARSET_SHIFTS = ["", "\x0e", "\x1bn", "\x1bo"];

/**
 * The output that takes a reset terminal of the same size to the same cells, cursor and modes. The serialize addon is
 * not used because it loses margins, saved cursors, underline styles, links and several modes.
 */
export function snapshotOf(emulator: Emulator, scrollback: number): Uint8Array {
  const { core, terminal, extraModes } = emulator;
  const { normal, alt, active } = core.buffers;
  const pen = new Pen(core);

  function screen(buffer: CellBuffer): string {
    const first = Math.max(0, buffer.ybase - scrollback);
    const rows = Array.from({ length: buffer.ybase + terminal.rows - first }, (_, y) => buffer.lines.get(first + y));
    const hasMargins = buffer.scrollTop > 0 || buffer.scrollBottom < terminal.rows - 1;
    return paintRows(rows, terminal.cols, pen) + tabStops(buffer, terminal.cols) +
      (hasMargins ? `\x1b[${buffer.scrollTop + 1};${buffer.scrollBottom + 1}r` : "");
  }

  function savedCursor(
    { savedX, savedY, ybase, savedCurAttrData: { fg, bg }, savedCharset }: CellBuffer,
    save: string,
  ) {
    const prepare = moveTo(savedX, Math.max(0, savedY - ybase)) + pen.use({ fg, bg });
    return prepare + (savedCharset ? `${designate(0, savedCharset)}${save}\x1b(B` : save);
  }

  let text = screen(normal) + extraModes.kittySequences("normal");
  if (active === alt) {
    text += savedCursor(normal, "\x1b[?1049h") + `${pen.change(0, 0)}\x1b[r\x1b[2J\x1b[H`;
    text += screen(alt) + extraModes.kittySequences("alternate");
  }
  return new TextEncoder().encode(text + savedCursor(active, "\x1b7") + modes(emulator) + cursor(emulator, pen));
}

function moveTo(x: number, y: number): string {
  return `\x1b[${y + 1};${x + 1}H`;
}

function tabStops({ tabs }: CellBuffer, cols: number): string {
  const columns = Array.from({ length: cols - 1 }, (_, index) => index + 1);
  if (columns.every((x) => Boolean(tabs[x]) === (x % TAB_WIDTH === 0))) return "";
  return `\x1b[3g${columns.filter((x) => tabs[x]).map((x) => `\x1b[${x + 1}G\x1bH`).join("")}`;
}

function modes(
  { terminal: { modes, options }, core: { coreService, coreMouseService }, extraModes }: Emulator,
): string {
  const privateModes = [
    modes.applicationCursorKeysMode && 1,
    modes.originMode && 6,
    options.cursorBlink && 12,
    modes.reverseWraparoundMode && 45,
    modes.sendFocusMode && 1004,
    modes.bracketedPasteMode && 2004,
    modes.synchronizedOutputMode && 2026,
    MOUSE_MODES[modes.mouseTrackingMode],
    MOUSE_ENCODINGS[coreMouseService.activeEncoding],
  ];
  const { cursorStyle, cursorBlink } = coreService.decPrivateModes;
  return [
    extraModes.sequences(),
    ...privateModes.map((mode) => mode && `\x1b[?${mode}h`),
    modes.applicationKeypadMode && "\x1b=",
    !modes.wraparoundMode && "\x1b[?7l",
    options.convertEol && "\x1b[20h",
    coreService.isCursorHidden && "\x1b[?25l",
    cursorStyle && `\x1b[${CURSOR_STYLES[cursorStyle]! - (cursorBlink ? 1 : 0)} q`,
  ].filter(Boolean).join("");
}

/** Comes last, since any sequence after a character would stop a combining mark from joining it. */
function cursor({ core, terminal }: Emulator, pen: Pen): string {
  const { lines, ybase, x, y, scrollTop } = core.buffers.active;
  const { _curAttrData: style, _parser: { precedingJoinState } } = core._inputHandler;
  const { insertMode, originMode } = terminal.modes;
  const row = lines.get(ybase + y);
  const line = originMode ? y - scrollTop : y;
  const rest = charsets(core._charsetService) + (insertMode ? "\x1b[4h" : "");
  const lastColumn = terminal.cols - 1;
  const isWrapPending = x > lastColumn;
  const last = isWrapPending || precedingJoinState ? characterBefore(row, Math.min(x, terminal.cols)) : undefined;
  if (last === undefined && !isWrapPending) return moveTo(x, line) + pen.use(style) + rest;
  // No movement leaves a wrap pending or a character open to marks; printing does. A space stands in for a blank.
  const printed = last === undefined ? `${pen.change(0, backgroundAt(row, lastColumn))} ` : paintCell(row, last, pen);
  const closeToMarks = precedingJoinState ? "" : "\x1b[4l";
  return moveTo(last ?? lastColumn, line) + printed + closeToMarks + pen.use(style) + rest;
}

function charsets({ charset, glevel, _charsets }: Emulator["core"]["_charsetService"]): string {
  const slots = Array.from(CHARSET_SLOTS, (_, slot) => slot === glevel ? charset : _charsets[slot]);
  return slots.map((each, slot) => each ? designate(slot, each) : "").join("") + CHARSET_SHIFTS[glevel];
}

let charsetNames: Map<Charset, string> | undefined;

function designate(slot: number, charset: Charset): string {
  if (!charsetNames) {
    // xterm.js keeps its table to itself, so each name is tried once.
    const probe = new Emulator({ cols: 2, rows: 1 }, 0);
    charsetNames = new Map([..."0A4C5RQKYE6ZH7="].map((name) => {
      probe.parse(`\x1b(${name}`);
      return [probe.core._charsetService.charset, name];
    }));
  }
  return `\x1b${CHARSET_SLOTS[slot]}${charsetNames.get(charset) ?? "B"}`;
}
