import { signal } from "@preact/signals-core";
import { html } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Content } from "../kit/mod.ts";
import { sessionById, sessions } from "../shell/mod.ts";
// Starts loading while the page is still connecting.
import "./font.ts";

/** This many terminals stay alive out of sight, so going back is instant. Each holds one of about 16 WebGL contexts. */
const MAX_KEPT = 8;
/** Making a terminal holds up the page, so a spare one waits until the person has paused this long. */
const PAUSE_MS = 300;

interface Place {
  id: number;
  session?: string;
}

/** A window's terminal elements. A session takes a spare one, or failing that the one shown longest ago. */
export class KeptTerminals {
  /** The last shown comes first. */
  #places: Place[] = [];
  #lastId = 0;
  readonly #spare = signal<Place | undefined>(undefined);
  #timer?: ReturnType<typeof setTimeout>;

  constructor() {
    addEventListener("keydown", () => this.#prepareSpareLater(), { capture: true });
  }

  render(active?: string): Content {
    this.#places = this.#places.filter(({ session }) => sessionById(session));
    if (active && active !== this.#places[0]?.session) this.#bringForward(active);
    const spare = this.#spare.value;
    const all = spare && !spare.session ? [...this.#places, spare] : this.#places;
    // Sorted, because moving an element would close its terminal.
    return repeat(all.toSorted((a, b) => a.id - b.id), ({ id }) => id, ({ session }) => {
      const isActive = !!session && session === active;
      return html`<ys-terminal .session=${session} ?spare=${!session} ?active=${isActive} ?hidden=${
        !!session && !isActive
      }></ys-terminal>`;
    });
  }

  #bringForward(session: string): void {
    const spare = this.#spare.peek();
    const place = this.#places.find((place) => place.session === session) ??
      (spare && !spare.session ? spare : this.#places[MAX_KEPT - 1] ?? { id: ++this.#lastId });
    place.session = session;
    this.#places = [place, ...this.#places.filter((other) => other !== place)];
    this.#prepareSpareLater();
  }

  #prepareSpareLater(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const spare = this.#spare.value;
      const hasRoom = this.#places.length < Math.min(MAX_KEPT, sessions.value?.length ?? 0);
      if (hasRoom && this.#places.length > 0 && (!spare || spare.session)) this.#spare.value = { id: ++this.#lastId };
    }, PAUSE_MS);
  }
}
