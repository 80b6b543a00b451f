import type { Terminal } from "@xterm/xterm";
import { ClipboardPaste, Copy, TextSelect } from "lucide";
import { printable } from "../../mod/core/text/mod.ts";
import { attempt, IS_MAC, isComposing, type MenuItem, openMenu, shortcutsOf } from "../kit/mod.ts";
import { commandItem, copyText, selection, sessionById, takeFiles } from "../shell/mod.ts";
import type { Screen } from "./screen.ts";

/** What agents read as a new line in their prompt. */
const AGENT_NEWLINE = "\x1b\r";

/** Sends keys, pastes and dropped files to whichever session the screen shows. */
export function forwardInput(screen: Screen): void {
  const { xterm } = screen;
  const encoder = new TextEncoder();
  const element = xterm.element!;
  /** Saving files takes a while, and their paths must not reach a session that the screen has shown since. */
  const inserter = ({ viewer } = screen) => (text: string): void =>
    void (viewer === screen.viewer && paste(xterm, text));
  xterm.onData((text) => screen.viewer?.type(encoder.encode(text)));
  xterm.onBinary((text) => screen.viewer?.type(Uint8Array.from(text, (character) => character.charCodeAt(0))));
  xterm.attachCustomKeyEventHandler((event) =>
    filterKey(xterm, event, sessionById(screen.viewer?.session)?.kind === "agent")
  );
  element.addEventListener("drop", (event) => takeFiles(event, selection.value, inserter()));
  element.addEventListener("paste", (event) => {
    takeFiles(event, selection.value, inserter());
    if (!event.defaultPrevented) paste(xterm, event.clipboardData?.getData("text/plain") ?? "");
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (xterm.modes.mouseTrackingMode === "none" || event.shiftKey) openMenu(event, terminalMenu(xterm));
  });
}

/** Without control characters, pasted text cannot end its own bracketed paste and run as typing. */
function paste(xterm: Terminal, text: string): void {
  xterm.paste(printable(text.replace(/\r\n?/g, "\n")));
  xterm.focus();
}

/** Handles the few keys that are not simply the program's. Returns false when xterm must leave the key alone. */
function filterKey(xterm: Terminal, event: KeyboardEvent, isAgent: boolean): boolean {
  if (isComposing(event)) return true;
  const shortcuts = shortcutsOf(event);
  // The browser turns this one into a paste event.
  if (shortcuts.includes("Mod+V")) return false;
  const { key, ctrlKey, shiftKey, altKey, metaKey } = event;
  const isNewline = isAgent && key === "Enter" && shiftKey && !ctrlKey && !altKey && !metaKey;
  const isCopy = shortcuts.includes("Mod+C") ||
    (isAgent && !IS_MAC && key === "c" && ctrlKey && !altKey && xterm.hasSelection());
  if (!isNewline && !isCopy) return true;
  event.preventDefault();
  if (event.type !== "keydown") return false;
  if (isNewline) xterm.input(AGENT_NEWLINE);
  else if (xterm.hasSelection()) attempt(() => copyText(xterm.getSelection()));
  // So that a second Ctrl+C interrupts.
  if (isCopy && !shiftKey && !metaKey) xterm.clearSelection();
  return false;
}

function terminalMenu(xterm: Terminal): MenuItem[] {
  return [
    {
      label: "Copy",
      icon: Copy,
      shortcut: "Mod+C",
      disabled: !xterm.hasSelection(),
      run: () => copyText(xterm.getSelection()),
    },
    {
      label: "Paste",
      icon: ClipboardPaste,
      shortcut: "Mod+V",
      run: async () => paste(xterm, await navigator.clipboard.readText()),
    },
    { label: "Select all", icon: TextSelect, run: () => xterm.selectAll() },
    "separator",
    commandItem("terminal.find"),
  ];
}
