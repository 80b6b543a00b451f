import { type Browser, chromium, type Page } from "playwright-core";
import type { App } from "../../tests/support/app.ts";
import { assertAccessible } from "../../tests/support/browser.ts";
import { findProgram } from "../../tests/support/needs.ts";
import { PAGE_SCRIPT } from "./camera.ts";
import type { Step } from "./stops.ts";

/** Runs axe in both themes, and collects the console's errors, in Chromium. */
export class Auditor {
  readonly #errors: string[] = [];

  private constructor(readonly app: App, readonly browser: Browser, readonly page: Page) {
    page.on("console", (message) => message.type() === "error" && this.#errors.push(message.text()));
  }

  static async start(app: App): Promise<Auditor> {
    const browser = await chromium.launch({ executablePath: findProgram("chromium") });
    const page = await browser.newPage({ viewport: { width: 900, height: 700 }, reducedMotion: "reduce" });
    await page.addInitScript({ path: PAGE_SCRIPT });
    return new Auditor(app, browser, page);
  }

  /** Returns what went wrong. */
  async visit(_name: string, steps: Step[]): Promise<string[]> {
    const { app, page } = this;
    await page.goto((await app.json(["open", "--print-url"])).url);
    const faults = await page.evaluate<string[]>(`tour.take(${JSON.stringify(steps)})`).catch((error) => [`${error}`]);
    for (const theme of ["light", "dark"]) {
      await app.call("preferences.set", { key: "theme", value: theme });
      faults.push(...await page.evaluate<string[]>(`tour.show("${theme}", 900)`));
      await assertAccessible(page).catch(({ actual, message }) => faults.push(...actual ?? [message]));
    }
    await page.goto("about:blank");
    return [...new Set([...faults, ...this.#errors.splice(0)])];
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.browser.close();
  }
}
