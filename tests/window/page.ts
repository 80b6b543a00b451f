// Finding things in the window, as a person would name them.
import type { Page } from "playwright-core";
import { eventually, matches, type Pattern } from "../support/wait.ts";

export const taskBox = (page: Page) => page.getByRole("textbox", { name: "Task", exact: true });
export const terminal = (page: Page) => page.locator("ys-terminal[active]");
export const sidebar = (page: Page) => page.getByRole("navigation", { name: "Sidebar" });
export const tab = (page: Page, name: string | RegExp, selected?: boolean) =>
  page.getByRole("tablist", { name: "Tabs" }).getByRole("tab", { name, selected });
export const workspaceRow = (page: Page, name: string) =>
  sidebar(page).locator(".workspace > .nav-row").filter({ has: page.getByText(name, { exact: true }) });

/** Waits for the active terminal to show `pattern`, and returns its text. */
export function shows(page: Page, pattern: Pattern): Promise<string> {
  const read = () => terminal(page).evaluate((element) => (element as unknown as { text: string }).text);
  return eventually(`${pattern} in the window's terminal`, read, (text) => matches(text, pattern));
}

/** Waits until typing would reach the active terminal, and it shows `pattern`. */
export async function readyToType(page: Page, pattern: Pattern): Promise<void> {
  await terminal(page).locator("textarea:focus").waitFor({ state: "attached" });
  await shows(page, pattern);
}

/** Waits until no view is loading. One whose code is on its way when the daemon is killed never gets it. */
export async function loaded(page: Page, what = "the window"): Promise<void> {
  await eventually(`${what} to load`, () => page.locator(".state.loading:visible").count(), (count) => count === 0);
}

export async function choose(page: Page, picker: string, option: string): Promise<void> {
  await page.getByRole("combobox", { name: picker, exact: true }).click();
  await page.getByRole("option", { name: option }).first().click();
}

export async function runFromPalette(page: Page, text: string): Promise<void> {
  await page.keyboard.press("Control+Shift+K");
  await page.getByRole("combobox", { name: "Command palette" }).fill(text);
  await page.keyboard.press("Enter");
}
