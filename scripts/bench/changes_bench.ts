// Times a save reaching the window, and scrolling through a large change. The first argument is the number of files.
import { join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { startApp } from "../../tests/support/app.ts";
import { findProgram } from "../../tests/support/needs.ts";
import { medians, percentile, report, timed } from "./kit.ts";
import { addIgnored, addLargeProject, pathOf } from "./large_repository.ts";

const FILES = Number(Deno.args[0]) || 50_000;
const CHANGED = 2000;
const LONG_LINES = 20_000;
const FRAMES = 120;

const long = (isChanged: (line: number) => boolean): string =>
  Array.from({ length: LONG_LINES }, (_, n) => `export const value${n} = ${isChanged(n) ? `compute(${n})` : n};\n`)
    .join("");

await using app = await startApp();
const repository = await addLargeProject(app, FILES, { "long.ts": long(() => false) });
addIgnored(repository, FILES / 2);

await using browser = await chromium.launch({
  executablePath: Deno.env.get("TEST_CHROMIUM") ?? findProgram("chromium"),
});
const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
await page.goto((await app.run(["open", "--print-url"])).stdout.trim());
await page.getByRole("button", { name: /^local/ }).click();
await page.getByText("No changes").waitFor();

/** From the write until the list's own text has changed, by the page's clock. */
async function save(index: number): Promise<number> {
  await new Promise((resolve) => setTimeout(resolve, 700));
  const panel = await page.locator("ys-changes").elementHandle();
  const shown = panel!.evaluate((element, total) =>
    new Promise<number>((resolve) => {
      const look = (): unknown =>
        element.shadowRoot!.querySelector(".toolbar")!.textContent.includes(`+${total} `)
          ? resolve(Date.now())
          : setTimeout(look, 2);
      look();
    }), index + 1);
  await panel!.evaluate(() => {});
  const start = Date.now();
  Deno.writeTextFileSync(join(repository, pathOf(index)), "saved\n");
  return await shown - start;
}

let saves = 0;
const times = await medians({
  status: () => timed(() => app.git(repository, "--no-optional-locks", "status", "--porcelain")),
  save: () => save(saves++),
  list: () => timed(() => app.json(["changes", "list", "local"])),
}, 7);
report(`A save among ${FILES} files and ${FILES / 2} ignored ones (ms)`, [{
  "git status": times.status,
  "save to window": times.save,
  "target": times.status + 100,
  "ys changes list": times.list,
}]);

/** The time between frames while scrolling 120 px a frame. */
async function scroll(page: Page, what: string, selector: string): Promise<Record<string, string | number>> {
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const gaps = await page.locator(selector).evaluate(async (element, frames) => {
    const frame = (): Promise<number> =>
      new Promise((resolve) =>
        element.ownerDocument.defaultView!.requestAnimationFrame(() => resolve(performance.now()))
      );
    const times = [await frame()];
    while (times.length <= frames) {
      element.scrollTop += 120;
      times.push(await frame());
    }
    return times.slice(1).map((time, index) => time - times[index]!);
  }, FRAMES);
  return { what, median: percentile(gaps, 0.5), p95: percentile(gaps, 0.95), longest: Math.max(...gaps) };
}

for (let index = 0; index < CHANGED; index++) {
  Deno.writeTextFileSync(join(repository, pathOf(index)), `changed ${index}\n`);
}
Deno.writeTextFileSync(join(repository, "long.ts"), long((line) => line % 8 < 4));
await page.getByText(`Unstaged · ${CHANGED + 1}`).waitFor();
const opening = await timed(async () => {
  await page.locator("ys-changes .open", { hasText: "long.ts" }).click();
  await page.locator(".cm-changedLine").first().waitFor();
});
const rows = [
  await scroll(page, `${CHANGED} changed files`, "ys-changes ys-virtual-list"),
  await scroll(page, `${LONG_LINES}-line diff, inline`, "ys-file-diff .code"),
];
await page.getByRole("button", { name: "Side by side" }).click();
rows.push(await scroll(page, `${LONG_LINES}-line diff, side by side`, "ys-file-diff .code"));
report(`Time between frames while scrolling (ms); the diff opened in ${Math.round(opening)} ms`, rows);
