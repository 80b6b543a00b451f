import type { Core, Link } from "./internals.ts";

/** Links that nothing shows are forgotten once they may take this many characters. */
export const MIN_SWEEP_CHARS = 1024 * 1024;
/** What a link costs to hold, besides its text. */
const LINK_OVERHEAD_CHARS = 100;

/**
 * xterm.js follows each link with a marker that every scroll and erase must visit, so output full of links takes
 * quadratic time. This holds them in a plain table instead, and now and then drops those that no cell refers to.
 */
export function keepLinksInTable(core: Core): void {
  let links = new Map<number, Link>();
  const numbers = new Map<string, number>();
  let lastNumber = 0;
  let chars = 0;
  let sweepAt = MIN_SWEEP_CHARS;

  const keyOf = ({ id = "", uri }: Link): string => `${id};${uri}`;

  function add(number: number, link: Link): number {
    const key = keyOf(link);
    links.set(number, link);
    numbers.set(key, number);
    chars += key.length + LINK_OVERHEAD_CHARS;
    return number;
  }

  function sweep(): void {
    const old = links;
    links = new Map();
    numbers.clear();
    chars = 0;
    for (const { lines } of [core.buffers.normal, core.buffers.alt]) {
      for (let y = 0; y < lines.length; y++) {
        for (const { urlId } of Object.values(lines.get(y)._extendedAttrs)) {
          if (old.has(urlId) && !links.has(urlId)) add(urlId, old.get(urlId)!);
        }
      }
    }
    sweepAt = 2 * chars + MIN_SWEEP_CHARS;
  }

  Object.assign(core._oscLinkService, {
    registerLink(link: Link): number {
      if (chars > sweepAt) sweep();
      return numbers.get(keyOf(link)) ?? add(++lastNumber, link);
    },
    addLineToLink(): void {},
    getLinkData: (number: number): Link | undefined => links.get(number),
  });
}
