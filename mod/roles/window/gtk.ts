// What the webview library leaves out on Linux. GLib's functions are found through GTK, which links it.
import { cString } from "./_library.ts";

const SYMBOLS = {
  g_set_prgname: { parameters: ["buffer"], result: "void" },
  g_signal_connect_data: { parameters: ["pointer", "buffer", "function", "pointer", "pointer", "i32"], result: "u64" },
  g_signal_stop_emission_by_name: { parameters: ["pointer", "buffer"], result: "void" },
  g_timeout_add: { parameters: ["u32", "function", "pointer"], result: "u32" },
  gtk_window_get_default_size: { parameters: ["pointer", "buffer", "buffer"], result: "void" },
} as const;

let library: Deno.DynamicLibrary<typeof SYMBOLS> | undefined;

function gtk(): Deno.DynamicLibrary<typeof SYMBOLS>["symbols"] {
  return (library ??= Deno.dlopen("libgtk-4.so.1", SYMBOLS)).symbols;
}

/** The name by which the desktop groups the window and finds its icon. */
export function nameGtkProgram(name: string): void {
  gtk().g_set_prgname(cString(name));
}

/** A timer that runs while the window blocks this thread. */
export function afterGtkDelay(ms: number, work: () => void): void {
  const callback = new Deno.UnsafeCallback({ parameters: ["pointer"], result: "i32" }, () => (work(), 0));
  gtk().g_timeout_add(ms, callback.pointer, null);
}

/** Calls `keepsOpen` when the person asks to close the window. */
export function onGtkCloseRequest(window: Deno.PointerValue, keepsOpen: () => boolean): void {
  const callback = new Deno.UnsafeCallback({ parameters: ["pointer", "pointer"], result: "i32" }, () => +keepsOpen());
  gtk().g_signal_connect_data(window, cString("close-request"), callback.pointer, null, null, 0);
}

/** GTK opens its inspector on Ctrl+Shift+D and Ctrl+Shift+I whenever the page has no use for them. */
export function disableGtkInspector(window: Deno.PointerValue): void {
  const signal = cString("enable-debugging");
  const callback = new Deno.UnsafeCallback({ parameters: ["pointer", "i32", "pointer"], result: "i32" }, () => {
    gtk().g_signal_stop_emission_by_name(window, signal);
    return 1;
  });
  gtk().g_signal_connect_data(window, signal, callback.pointer, null, null, 0);
}

/** The size to open with next time: it counts a title bar that GTK draws, and ignores maximizing. */
export function gtkWindowSize(window: Deno.PointerValue): { width: number; height: number } {
  const [width, height] = [new Int32Array(1), new Int32Array(1)];
  gtk().gtk_window_get_default_size(window, width, height);
  return { width: width[0]!, height: height[0]! };
}
