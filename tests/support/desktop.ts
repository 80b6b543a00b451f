import type { App } from "./app.ts";
import { LINUX, type Need } from "./needs.ts";
import { artifactPath, YARDSORT } from "./paths.ts";
import { outputOf, type Running } from "./processes.ts";
import { eventually } from "./wait.ts";

function hasWebKit(): boolean {
  if (!LINUX.met) return false;
  const libraries = outputOf("/sbin/ldconfig", "-p");
  return ["libwebkitgtk-6.0.so.4", "libvulkan.so.1"].every((name) => libraries.includes(name));
}

export const DESKTOP: Need[] = [
  LINUX,
  ...["Xvfb", "openbox", "xdotool", "xclip", "convert"],
  { what: "WebKitGTK 6.0 with the Vulkan loader", met: hasWebKit() },
];

/** A virtual screen with a window manager, for the native window. It ends with the app. */
export class Desktop {
  readonly #app: App;
  readonly env: Record<string, string>;

  private constructor(app: App, display: string) {
    this.#app = app;
    this.env = {
      DISPLAY: display,
      GTK_A11Y: "none",
      GSK_RENDERER: "cairo",
      // WebKit's sandbox cannot start inside the namespaces that the tests run in.
      WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1",
    };
  }

  static async start(app: App, size = "1440x960"): Promise<Desktop> {
    // With no socket file it cannot displace a display outside the network namespace; clients use the abstract socket.
    const server = app.spawn(`Xvfb -displayfd 1 -nolisten unix -noreset -screen 0 ${size}x24`.split(" "));
    const printed = await eventually("Xvfb to start", () => server, ({ stdout }) => stdout.endsWith("\n"));
    const desktop = new Desktop(app, `:${printed.stdout.trim()}`);
    app.spawn(["openbox"], { env: desktop.env });
    // Shows how a failed test ended.
    app.defer(() => desktop.screenshot("native/last"));
    await eventually("the window manager", () => desktop.xdotool("get_desktop"));
    return desktop;
  }

  /** Starts Yardsort, and waits until its window has the keyboard. */
  async openWindow(): Promise<{ process: Running; id: string }> {
    const process = this.#app.spawn(YARDSORT, { env: this.env });
    const find = () =>
      this.xdotool("search", "--onlyvisible", "--pid", String(process.pid)).catch(() => process.stderr);
    const id = await eventually("the window", find, (text) => /^\d+$/.test(text));
    await this.xdotool("windowactivate", "--sync", id);
    return { process, id };
  }

  xdotool(...args: string[]): Promise<string> {
    return this.#run(["xdotool", ...args]);
  }

  /** Types text as real key presses; `\n` is Enter. */
  async type(text: string): Promise<void> {
    await this.xdotool("type", "--delay", "8", "--", text.replaceAll("\n", "\r"));
  }

  /** Presses keys such as `ctrl+shift+t` or `Escape`. */
  async press(...keys: string[]): Promise<void> {
    await this.xdotool("key", ...keys);
  }

  clipboard(): Promise<string> {
    return this.#run(["xclip", "-selection", "clipboard", "-out"]);
  }

  async setClipboard(text: string): Promise<void> {
    this.#app.spawn(["xclip", "-quiet", "-selection", "clipboard"], { env: this.env, stdin: text });
    await eventually("the clipboard", () => this.clipboard(), (held) => held === text);
  }

  /** Saves the screen as `.artifacts/<name>.png`, once two looks in a row agree or it has kept changing for long. */
  async screenshot(name: string): Promise<void> {
    const look = ["convert", "x:root", "-write", artifactPath(`${name}.png`), "-format", "%#", "info:"];
    for (let looks = 0, last = ""; looks < 6; looks++) if (last === (last = await this.#run(look))) return;
  }

  /** Waits until a colour, as `#rrggbb`, covers at least a few characters' worth of the screen. */
  async waitForColor(color: string): Promise<void> {
    const isolate = ["-fill", "black", "+opaque", color, "-fill", "white", "-opaque", color];
    const count = ["convert", "x:root", ...isolate, "-format", "%[fx:round(mean*w*h)]", "info:"];
    await eventually(`${color} on the screen`, () => this.#run(count), (pixels) => Number(pixels) > 500);
  }

  async #run(argv: string[]): Promise<string> {
    return (await this.#app.spawn(argv, { env: this.env }).output()).trim();
  }
}
