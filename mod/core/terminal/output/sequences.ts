// Which of the less common sequences reach screens. Anything not listed is dropped, so no query can get through.

const DRAWING = new RegExp(
  `^(?:${
    [
      String.raw`\[[<=>][\d;]*u|\[>[\d;]*m`, // keyboard protocols
      String.raw`\[[\d;]*(?:!p|[ "]q| [@A]|'[}~])`, // soft reset, cursor style, protection, column moves
      "#8", // alignment pattern
      String.raw`\]8;.*`, // links
    ].join("|")
  })$`,
  "s",
);

/** Titles, the working folder, notifications, prompt marks and copying. They leave nothing on the screen. */
const ANNOUNCING = /^\](?:(?:[01279]|133|777);.*|52;\w*;[A-Za-z0-9+/=]*)$/s;

/** xterm.js loops this many times, so a huge count would hang every screen. */
const COUNTED = /^\[(\d*)[\d;]*([LMSTIZb])$/;
const MAX_COUNT = 1000;

/** What screens are sent for `sequence`, if anything. */
export function forScreens(sequence: string): { text: string; isPlain: boolean } | undefined {
  const text = sequence.startsWith("]") ? `\x1b${sequence}\x07` : `\x1b${sequence}`;
  if (DRAWING.test(sequence)) return { text, isPlain: false };
  if (ANNOUNCING.test(sequence)) return { text, isPlain: true };
  const [, count, final] = COUNTED.exec(sequence) ?? [];
  return final ? { text: `\x1b[${Math.min(Number(count) || 1, MAX_COUNT)}${final}`, isPlain: false } : undefined;
}
