import assert from "node:assert/strict";
import { join } from "node:path";
import { DENO_FLAGS } from "../../mod/core/process/deno_flags.ts";
import { nativeFolder } from "../../mod/core/process/native.ts";
import { LIBRARY_FILE } from "../../mod/roles/window/_library.ts";
import type { App } from "../../tests/support/app.ts";
import { Desktop } from "../../tests/support/desktop.ts";
import { artifactPath } from "../../tests/support/paths.ts";
import type { Running } from "../../tests/support/processes.ts";
import { eventually } from "../../tests/support/wait.ts";
import { bundleForDeno } from "../build/target.ts";
import type { Step } from "./stops.ts";

export const PAGE_SCRIPT = join(import.meta.dirname!, "page.js");

/** In the order that changes least between pictures. */
const LOOKS = [["light", 900, 700], ["dark", 900, 700], ["dark", 1920, 1080], ["light", 1920, 1080]] as const;

/** Takes pictures of one native window, in both themes and at both widths. */
export class Camera {
  private constructor(
    readonly app: App,
    readonly folder: string,
    readonly desktop: Desktop,
    readonly host: Running,
    readonly window: string,
  ) {}

  static async start(app: App, folder: string): Promise<Camera> {
    const desktop = await Desktop.start(app, "2000x1200");
    await bundleForDeno({ entryPoints: ["scripts/tour/host.ts"], outdir: app.root });
    const library = join(await nativeFolder(app.profile, "webview"), LIBRARY_FILE);
    const { url } = await app.json(["open", "--print-url"]);
    await Deno.writeTextFile(mailbox(app), "");
    const program = [Deno.execPath(), "run", ...DENO_FLAGS, join(app.root, "host.js")];
    const host = app.spawn([...program, library, url, PAGE_SCRIPT, mailbox(app)], { env: desktop.env });
    await eventually("the page", () => host, ({ stdout }) => stdout);
    const window = await eventually("the window", () => desktop.xdotool("getactivewindow"));
    await desktop.xdotool("windowmove", window, "0", "0", "mousemove", "1999", "1199");
    const camera = new Camera(app, folder, desktop, host, window);
    await camera.#evaluate("tour.take([])");
    return camera;
  }

  /** Returns what went wrong. */
  async visit(name: string, steps: Step[]): Promise<string[]> {
    await this.#dress(...LOOKS[0]);
    // The next page answers, as it starts.
    await this.#evaluate("leave()");
    const faults = await this.#evaluate(`tour.take(${JSON.stringify(steps)})`);
    for (const [theme, width, height] of LOOKS) {
      await this.#dress(theme, width, height);
      faults.push(...await this.#evaluate(`tour.show("${theme}", ${width})`));
      const path = artifactPath(`tour/${this.folder}/${name}-${width}-${theme}.png`);
      // The screen lags behind the page, so it is taken again until its corner has the theme's colour.
      await eventually(`${name} in ${theme}`, () => this.#shoot(path), (isLight) => isLight === (theme === "light"));
    }
    return faults;
  }

  /** Says whether the picture's last corner is light. */
  async #shoot(path: string): Promise<boolean> {
    const save = ["-depth", "8", "-quality", "10", "-write", path];
    const convert = ["convert", `x:${this.window}`, ...save, "-format", "%[fx:p{w-2,h-2}.r]", "info:"];
    const { code, stdout, stderr } = await this.app.spawn(convert, { env: this.desktop.env }).result();
    assert.equal(code, 0, stderr);
    return Number(stdout) > 0.5;
  }

  async #dress(theme: string, width: number, height: number): Promise<void> {
    await this.app.call("preferences.set", { key: "theme", value: theme });
    await this.desktop.xdotool("windowsize", this.window, String(width), String(height));
  }

  async #evaluate(expression: string): Promise<string[]> {
    const before = this.host.stdout.length;
    await Deno.writeTextFile(mailbox(this.app), expression);
    const answer = await eventually(expression, () => this.host.stdout.slice(before), (text) => text.endsWith("\n"));
    return JSON.parse(answer);
  }
}

function mailbox(app: App): string {
  return join(app.root, "expression.js");
}
