// The playground's File menu.

import { downloadOf } from "../scenario.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, item: string) => Promise<void>} */
export async function choose(page, item) {
  await page.locator(".card, #problems .problem").first().waitFor();
  await page.getByRole("button", { name: "File", exact: true }).click();
  await page.locator("#menu").getByRole("button", { name: item }).click();
}

/** @type {(page: Page, item: string) => Promise<Uint8Array>} */
export const downloaded = (page, item) => downloadOf(page, () => choose(page, item));
