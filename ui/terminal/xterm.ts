import { ClipboardAddon } from "@xterm/addon-clipboard";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { WebLinksAddon } from "@xterm/addon-web-links";
import { WebglAddon } from "@xterm/addon-webgl";
import { Terminal } from "@xterm/xterm";
import { SCROLLBACK_LINES } from "../../mod/core/terminal/contract.ts";
import { attempt, IS_MAC } from "../kit/mod.ts";
import { copyText, openLink } from "../shell/mod.ts";
import { FONT } from "./font.ts";

const CELL_WIDTH_EM = 0.6;

export function createXterm({ isReadonly }: { isReadonly: boolean }): Terminal {
  const links = {
    activate: (event: MouseEvent, url: string): void => {
      if (IS_MAC ? event.metaKey : event.ctrlKey) attempt(() => openLink(url));
    },
    // The text of an OSC 8 link can hide where it leads.
    hover: (_: MouseEvent, url: string): void => {
      xterm.element!.dataset.tip = `${url}\n${IS_MAC ? "⌘" : "Ctrl"}-click to open`;
    },
    leave: (): void => void delete xterm.element!.dataset.tip,
  };
  const xterm = new Terminal({
    allowProposedApi: true,
    disableStdin: isReadonly,
    fontFamily: `${FONT}, Menlo, "Cascadia Mono", "DejaVu Sans Mono", monospace`,
    lineHeight: 1.1,
    linkHandler: links,
    macOptionClickForcesSelection: true,
    minimumContrastRatio: 4.5,
    rescaleOverlappingGlyphs: true,
    scrollback: isReadonly ? 0 : SCROLLBACK_LINES,
  });
  xterm.loadAddon(new Unicode11Addon());
  xterm.unicode.activeVersion = "11";
  xterm.loadAddon(new WebLinksAddon(links.activate, links));
  if (isReadonly) return xterm;
  // A program may set the clipboard, and never read it. A window without the focus is refused, which is no error.
  const writeText = (_: unknown, text: string): void => void copyText(text).catch(() => {});
  xterm.loadAddon(new ClipboardAddon(undefined, { readText: () => "", writeText }));
  return xterm;
}

/** WebGL rounds a cell's width down to whole pixels, which crowds the letters; the spacing rounds it to the nearest. */
export function setFontSize(xterm: Terminal, fontSize: number, usesWebgl: boolean): void {
  const width = fontSize * CELL_WIDTH_EM * devicePixelRatio;
  xterm.options = { fontSize, letterSpacing: usesWebgl ? Math.round(width) - Math.floor(width) : 0 };
}

/** Loaded before xterm opens, it spares making the DOM renderer, which xterm falls back to where WebGL fails. */
class OptionalWebgl extends WebglAddon {
  override activate(xterm: Terminal): void {
    try {
      super.activate(xterm);
    } catch {
      // No renderer has been set.
    }
  }
}

/** Draws with WebGL where that works, and goes back to the DOM if the context is lost. Returns what releases it. */
export function useWebgl(xterm: Terminal): () => void {
  const addon = new OptionalWebgl();
  xterm.loadAddon(addon);
  addon.onContextLoss(() => addon.dispose());
  // A script's letters are drawn in a fallback font until their part of ours has loaded.
  const redraw = (): void => xterm.clearTextureAtlas();
  document.fonts.addEventListener("loadingdone", redraw);
  return () => {
    document.fonts.removeEventListener("loadingdone", redraw);
    const canvas = xterm.element!.querySelector<HTMLCanvasElement>(".xterm-screen > canvas:not([class])");
    addon.dispose();
    // A page may hold about 16 contexts, and an unused one counts until it is collected.
    canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
  };
}

/** The scrollback and the screen, with wrapped lines joined. */
export function textOf({ buffer: { active } }: Terminal): string {
  let text = "";
  for (let row = 0; row < active.length; row++) {
    const continues = active.getLine(row + 1)?.isWrapped;
    text += active.getLine(row)!.translateToString(true) + (continues ? "" : "\n");
  }
  return text.trimEnd();
}
