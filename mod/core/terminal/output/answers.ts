import { BUILD } from "../../process/build.ts";
import type { TerminalColors, TerminalSize } from "../contract.ts";

export type Answer = string | Promise<string>;

export interface Asked {
  size: TerminalSize;
  colors: TerminalColors;
  /** Puts the query to the screen, once that has caught up. */
  askScreen(query: string): Promise<string>;
}

export const UNVIEWED_COLORS: TerminalColors = { foreground: "#e5e5e5", background: "#000000" };

/** Viewers differ and nothing draws pixels, so a usual cell stands for all. */
const CELL = { width: 8, height: 16 };

const BASE_COLORS =
  "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
    .split(" ");

/** The kitty keyboard and graphics queries are left out: silence is how a terminal says it lacks them. */
const ANSWERS: [RegExp, (asked: Asked, match: RegExpExecArray) => Answer][] = [
  [/^(\[0?c|Z)$/, () => "\x1b[?1;2c"],
  [/^\[>0?c$/, () => "\x1b[>0;276;0c"],
  [/^\[=0?c$/, () => "\x1bP!|00000000\x1b\\"],
  [/^\[>0?q$/, () => `\x1bP>|Yardsort(${BUILD.version})\x1b\\`],
  [/^\[5n$/, () => "\x1b[0n"],
  [/^\[(\??6n|\??\d+\$p)$/, ({ askScreen }, [query]) => askScreen(`\x1b${query}`)],
  [/^P\$q[ -~]{0,4}$/, ({ askScreen }, [query]) => askScreen(`\x1b${query}\x1b\\`)],
  [/^P\+q/, () => "\x1bP0+r\x1b\\"],
  [/^\[14(;\d)?t$/, ({ size }) => `\x1b[4;${size.rows * CELL.height};${size.cols * CELL.width}t`],
  [/^\[16t$/, () => `\x1b[6;${CELL.height};${CELL.width}t`],
  [/^\[1([89])t$/, ({ size }, [, kind]) => `\x1b[${kind};${size.rows};${size.cols}t`],
  [/^\[\?996n$/, ({ colors }) => `\x1b[?997;${isDark(colors.background) ? 1 : 2}n`],
  [/^\]7501;\?$/, () => "\x1b]7501;?\x1b\\"],
  [
    /^\](1[012])((?:;\?){1,3})$/,
    ({ colors }, [, first, marks]) => specialColors(colors, Number(first), marks!.length / 2),
  ],
  [/^\]4((?:;\d{1,3};\?){1,256})$/, ({ colors }, [, list]) => paletteColors(colors, list!.match(/\d+/g)!.map(Number))],
];

/** The reply to `sequence`, if it is a query that has one. */
export function answer(sequence: string, asked: Asked): Answer | undefined {
  for (const [pattern, reply] of ANSWERS) {
    const match = pattern.exec(sequence);
    if (match) return reply(asked, match);
  }
}

/** 10 is the text, 11 the background and 12 the cursor. */
function specialColors({ foreground, background }: TerminalColors, first: number, count: number): string {
  return [10, 11, 12].slice(first - 10, first - 10 + count)
    .map((slot) => colorReport(`${slot}`, slot === 11 ? background : foreground)).join("");
}

function paletteColors({ palette }: TerminalColors, indexes: number[]): string {
  return indexes.filter((index) => index < 256)
    .map((index) => colorReport(`4;${index}`, palette?.[index] ?? standardColor(index))).join("");
}

function standardColor(index: number): string {
  if (index < 16) return `#${BASE_COLORS[index]}`;
  const levels = index >= 232
    ? Array<number>(3).fill(8 + 10 * (index - 232))
    : [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6).map((level) => level && 55 + 40 * level);
  return `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

function channelsOf(color: string): string[] {
  return color.match(/[0-9a-f]{2}/gi)?.slice(0, 3) ?? [];
}

function colorReport(slot: string, color: string): string {
  return `\x1b]${slot};rgb:${channelsOf(color).map((hex) => hex + hex).join("/")}\x1b\\`;
}

function isDark(color: string): boolean {
  return channelsOf(color).reduce((sum, hex) => sum + parseInt(hex, 16), 0) < 3 * 128;
}
