import type { Page } from "playwright-core";
import { CHROMIUM } from "../browser.ts";
import { needs } from "../needs.ts";

export const { test } = needs("gh", CHROMIUM);

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).last().click();
