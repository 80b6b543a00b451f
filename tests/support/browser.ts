import assert from "node:assert/strict";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { App } from "./app.ts";
import { findProgram, type Need, needs } from "./needs.ts";
import { artifactPath } from "./paths.ts";
import { matches, PATIENCE_MS, type Pattern } from "./wait.ts";

const executablePath = Deno.env.get("TEST_CHROMIUM") ??
  ["chromium", "chromium-browser", "google-chrome"].map(findProgram).find(Boolean);

export const CHROMIUM: Need = { what: "chromium", met: !!executablePath };

/** `Deno.test` for a test that calls `openWindow`. */
export const browserTest = needs(CHROMIUM).test;

let browser: Promise<Browser> | undefined;

Deno.test.afterAll(async () => await (await browser)?.close());

/** One browser serves a whole test file; each page has a profile of its own. */
function sharedBrowser(): Promise<Browser> {
  return browser ??= chromium.launch({
    executablePath,
    timeout: PATIENCE_MS,
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  });
}

export interface WindowOptions extends BrowserContextOptions {
  /** Console errors the test causes on purpose. Any other one fails it when the app is disposed. */
  expectedErrors?: Pattern[];
  /** Runs before the page is loaded, to add an init script or a listener. */
  prepare?: (page: Page) => unknown;
}

/** What a page logs while the daemon is down. */
export const DAEMON_DOWN = /WebSocket connection to .* failed|ERR_CONNECTION_REFUSED/;

/** Opens the app's window in Chromium. It closes with the app. */
export async function openWindow(app: App, options: WindowOptions = {}): Promise<Page> {
  const { expectedErrors = [], prepare, ...contextOptions } = options;
  const [context, { url }] = await Promise.all([
    sharedBrowser().then((browser) =>
      browser.newContext({
        viewport: { width: 1360, height: 860 },
        colorScheme: "dark",
        reducedMotion: "reduce",
        permissions: ["clipboard-read", "clipboard-write"],
        ...contextOptions,
      })
    ),
    app.json(["open", "--print-url"]),
  ]);
  context.setDefaultTimeout(PATIENCE_MS);
  const errors: string[] = [];
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (event) => errors.push(event.error().stack ?? event.error().message));
  app.defer(async () => {
    const unexpected = errors.filter((error) => !expectedErrors.some((pattern) => matches(error, pattern)));
    await context.close();
    assert.deepEqual(unexpected, [], "The page logged errors");
  });
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Saves `.artifacts/<name>.png` and returns its path. */
export async function screenshot(page: Page, name: string): Promise<string> {
  const path = artifactPath(`${name}.png`);
  await page.screenshot({ path, animations: "disabled" });
  return path;
}

/** Saves `<name>-light` and `<name>-dark`, and leaves the page dark. */
export async function inBothThemes(page: Page, name: string): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    await screenshot(page, `${name}-${colorScheme}`);
  }
}

/** Fails on anything axe finds against WCAG 2.1 AA. `exclude` takes axe's selectors. */
export async function assertAccessible(page: Page, { exclude = [] }: { exclude?: unknown[] } = {}): Promise<void> {
  // Evaluated, because the page's content security policy refuses an added script.
  if (!await page.evaluate("'axe' in window")) await page.evaluate(axe.source);
  const options = { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], resultTypes: ["violations"] };
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run(${JSON.stringify({ exclude })}, ${JSON.stringify(options)})`,
  );
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`)
  );
  assert.deepEqual(found, []);
}
