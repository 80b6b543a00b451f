// The design kit. docs/extending-the-window.md introduces it.
import "./picker.ts";
import "./split.ts";
import "./virtual_list.ts";

export * from "./button.ts";
export * from "./dialog.ts";
export * from "./fields.ts";
export * from "./format.ts";
export * from "./icon.ts";
export { badge, kbd, progressBar, spinner, type Tone, TONE_ICONS, unreadMark } from "./indicators.ts";
export * from "./keys.ts";
export * from "./layout.ts";
export * from "./menu.ts";
export { hasOverlay, openOverlay } from "./overlay.ts";
export * from "./picker.ts";
export * from "./prose.ts";
export * from "./select.ts";
export * from "./states.ts";
export * from "./status.ts";
export * from "./tabs.ts";
export * from "./toast.ts";
export * from "./view.ts";
export type { VirtualList } from "./virtual_list.ts";
export { counted } from "../../mod/core/text/mod.ts";
