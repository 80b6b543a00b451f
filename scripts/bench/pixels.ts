// Sees when a colour reaches a virtual screen, at far less cost than a screenshot.
import { setTimeout as delay } from "node:timers/promises";
import { cString } from "../../mod/roles/window/_library.ts";

const x11 = Deno.dlopen("libX11.so.6", {
  XOpenDisplay: { parameters: ["buffer"], result: "pointer" },
  XDefaultRootWindow: { parameters: ["pointer"], result: "u64" },
  XGetImage: { parameters: ["pointer", "u64", "i32", "i32", "u32", "u32", "u64", "i32"], result: "pointer" },
  XGetPixel: { parameters: ["pointer", "i32", "i32"], result: "u64" },
  XDestroyImage: { parameters: ["pointer"], result: "i32" },
  XCloseDisplay: { parameters: ["pointer"], result: "i32" },
}).symbols;

const Z_PIXMAP = 2;
const LOOK_EVERY_MS = 5;

/** Resolves once the column of pixels at `x` holds `color` within `height` of the top. */
export async function untilColor(
  displayName: string,
  color: number,
  { x, height }: { x: number; height: number },
): Promise<void> {
  const display = x11.XOpenDisplay(cString(displayName));
  for (let isSeen = false; !isSeen; isSeen || await delay(LOOK_EVERY_MS)) {
    const image = x11.XGetImage(display, x11.XDefaultRootWindow(display), x, 0, 1, height, 0xffffffn, Z_PIXMAP);
    for (let y = 0; y < height; y++) isSeen ||= x11.XGetPixel(image, 0, y) === BigInt(color);
    x11.XDestroyImage(image);
  }
  x11.XCloseDisplay(display);
}
