// The parts of xterm.js 6.0 that its public API hides and an exact snapshot needs. The version is pinned, and the
// snapshot tests fail if any of them moves.

/** A cell is three words: content, then `fg` and `bg`, which each hold a colour and flags. */
export const CELL_WORDS = 3;
export const Content = { CODEPOINT: 0x1fffff, COMBINED: 0x200000, ANY: 0x3fffff, WIDTH_SHIFT: 22 } as const;
export const Color = { ANY: 0x3ffffff, MODE: 0x3000000, BASIC: 0x1000000, INDEXED: 0x2000000, RGB: 0x3000000 } as const;
export const Fg = {
  INVERSE: 0x4000000,
  BOLD: 0x8000000,
  UNDERLINE: 0x10000000,
  BLINK: 0x20000000,
  INVISIBLE: 0x40000000,
  STRIKETHROUGH: 0x80000000,
} as const;
export const Bg = {
  ITALIC: 0x4000000,
  DIM: 0x8000000,
  EXTENDED: 0x10000000,
  PROTECTED: 0x20000000,
  OVERLINE: 0x40000000,
} as const;

export interface Extended {
  /** The underline's colour, then its style from bit 26. */
  _ext: number;
  urlId: number;
}

export interface Link {
  id?: string;
  uri: string;
}

export interface Attributes {
  fg: number;
  bg: number;
  extended?: Extended;
}

export interface Cell extends Attributes {
  content: number;
}

export interface Row {
  length: number;
  isWrapped: boolean;
  _data: Uint32Array;
  _combined: Record<number, string>;
  _extendedAttrs: Record<number, Extended>;
  getString(x: number): string;
  getWidth(x: number): number;
  hasContent(x: number): number;
  replaceCells(this: Row, start: number, end: number, blank: Cell, keepsProtected?: boolean): void;
  fill(this: Row, blank: Cell, keepsProtected?: boolean): void;
  setCellFromCodepoint(x: number, code: number, width: number, style: Attributes): void;
  translateToString(trimRight: boolean, start: number, end: number): string;
}

export type Charset = object | undefined;

export interface CellBuffer {
  lines: { length: number; get(index: number): Row };
  /** The index of the screen's first row. */
  ybase: number;
  /** Equal to the width while a wrap is pending. */
  x: number;
  y: number;
  scrollTop: number;
  scrollBottom: number;
  tabs: Record<number, boolean | undefined>;
  savedX: number;
  /** Counted from the top of the scrollback. */
  savedY: number;
  savedCurAttrData: Attributes;
  savedCharset: Charset;
}

export interface Params {
  params: ArrayLike<number>;
  reset(): void;
  addParam(value: number): void;
}

/** The last is called first, and the others until one returns true. */
export type Handlers = ((params: Params) => unknown)[];

export interface Core {
  _bufferService: { buffer: CellBuffer; cols: number };
  buffers: { normal: CellBuffer; alt: CellBuffer; active: CellBuffer };
  coreService: {
    isCursorHidden: boolean;
    modes: { insertMode: boolean };
    decPrivateModes: { cursorStyle?: string; cursorBlink?: boolean; wraparound: boolean };
  };
  coreMouseService: { activeEncoding: string };
  _charsetService: { charset: Charset; glevel: number; _charsets: Charset[] };
  _oscLinkService: { getLinkData(id: number): Link | undefined };
  _inputHandler: {
    /** Unlike `write`, it has finished when it returns. */
    parse(data: string | Uint8Array): void;
    eraseInDisplay(params: Params, keepsProtected: boolean): boolean;
    _resetBufferLine(y: number, keepsProtected: boolean): void;
    _curAttrData: Attributes;
    _processSGR0(style: Attributes): void;
    carriageReturn(): void;
    lineFeed(): void;
    /** `interim` holds the start of a character that the last bytes ended in. */
    _utf8Decoder: { interim: Uint8Array; decode(bytes: Uint8Array, into: Uint32Array): number };
    _parser: {
      /** Not 0 while a combining mark or a repeat would apply to the character before the cursor. */
      precedingJoinState: number;
      /** 0 between sequences. */
      currentState: number;
      _params: Params;
      /** By the prefix times 256, plus the final byte. */
      _csiHandlers: Record<number, Handlers | undefined>;
      _escHandlers: Record<number, Handlers | undefined>;
      parse(codes: Uint32Array, length: number): void;
    };
  };
}

export function coreOf(terminal: object): Core {
  return (terminal as { _core: Core })._core;
}
