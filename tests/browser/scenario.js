// One test of the page. It also fails on a script error, or a request to anywhere else.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Studio, fragmentOf, launchBrowser, servePlayground } from "./harness.js";

/** @import { Page } from "playwright-core" */

export const RULES = `tags metal
input level: whole 1..9 = 1
culture smiths { affinity metal 2 }
culture potters { affinity metal -0.5 }
<find> ::= "sword" @ 1, metal +1 | "pot" | "crown" @ 100 if level == 9
`;

export const browser = await launchBrowser();
after(() => browser.close());

/**
 * A pack's files, or just its `a.rules`, or `null` for the built-in packs.
 * @typedef {string | Record<string, string> | null} Files
 */
/** @typedef {(name: string, files: Files, use: (page: Page, studio: Studio) => Promise<void>) => void} Scenario */

/** @type {(addressOf: (studio: Studio, files: Record<string, string> | null) => Promise<string>) => Scenario} */
const scenarios = (addressOf) => (name, given, use) =>
  void test(name, async (t) => {
    const [studio, context] = [new Studio(), await browser.newContext({ viewport: { width: 1400, height: 900 } })];
    t.after(() => context.close().then(() => studio.remove()));
    const files = typeof given === "string" ? { "a.rules": given } : given;
    for (const [name, text] of Object.entries(files ?? {})) studio.save(name, text);
    const address = await addressOf(studio, files);
    /** @type {string[]} */
    const mishaps = [];
    const isOwn = (/** @type {string} */ url) =>
      url.startsWith("data:") || new URL(url).origin === new URL(address).origin;
    context.on("weberror", (failure) => mishaps.push(String(failure.error())));
    context.on("console", (message) => /Content.Security|Trusted/.test(message.text()) && mishaps.push(message.text()));
    context.on("request", (request) => isOwn(request.url()) || mishaps.push(request.url()));
    const page = await context.newPage();
    await page.goto(address);
    await use(page, studio);
    assert.deepEqual(mishaps, []);
  });

export const scenario = scenarios(async (studio, files) => {
  await studio.start(...Object.keys(files ?? {}).filter((name) => name.endsWith(".rules")));
  return studio.address;
});

/** The studio isn't started, but its folder has the files, for the program to say what they should give. */
export const playgroundScenario = scenarios(async (_, files) => {
  const { address } = await servePlayground();
  return files ? `${address}?pack=a${fragmentOf(files)}` : address;
});

/** Waits for `read` to give `expected`. @type {(read: () => Promise<unknown>, expected: unknown) => Promise<void>} */
export async function settles(read, expected) {
  const deadline = Date.now() + 30_000;
  while (JSON.stringify(await read()) !== JSON.stringify(expected) && Date.now() < deadline) {
    await new Promise((done) => setTimeout(done, 30));
  }
  assert.deepEqual(await read(), expected);
}

/** @type {(page: Page, selector: string) => () => Promise<string[]>} */
export const textsOf = (page, selector) => () => page.locator(selector).allTextContents();
/** @type {(page: Page, side?: number) => () => Promise<string[]>} */
export const gallery = (page, side = 0) => textsOf(page, `.wall.side-${side} .card .text`);
/** What the command line draws. @type {(studio: Studio, options: string) => string[]} */
export const generated = (studio, options) =>
  studio
    .run(...`generate a.rules -n 24 --format text ${options}`.split(" "))
    .trimEnd()
    .split("\n");
export const OPENING = "--seed 1 --culture potters";

/**
 * The text in the editor, which must be short enough to be all on the page.
 * @type {(page: Page) => () => Promise<string>}
 */
export const code = (page) => async () => (await page.locator(".cm-line").allTextContents()).join("\n");

/** Types at the end of the open file. @type {(page: Page, text: string) => Promise<void>} */
export async function typeAtEnd(page, text) {
  await page.locator(".card, #problems .problem").first().waitFor();
  await page.locator(".cm-line").first().click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
}

/** By its keys, since Firefox's driver can't fill a field of numbers. @type {(page: Page, dial: string, number: string) => Promise<void>} */
export async function typeNumber(page, dial, number) {
  await page.getByLabel(`${dial}, as a number`).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type(number);
}

/**
 * The bytes that a download is given. Firefox tells its driver nothing of one from a script.
 * @type {(page: Page, act: () => Promise<void>) => Promise<Uint8Array>}
 */
export async function downloadOf(page, act) {
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => create(Object.assign(window, { blob }).blob);
    Reflect.deleteProperty(window, "blob");
  });
  await act();
  await settles(() => page.evaluate(() => "blob" in window), true);
  return Uint8Array.from(
    await page.evaluate(async () => [...new Uint8Array(await Reflect.get(window, "blob").arrayBuffer())]),
  );
}

/** Whether the page would have the browser ask before it is closed. @param {Page} page */
export const asksToClose = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, name: string) => Promise<void>} */
export const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** @type {(page: Page, name: string) => Promise<unknown>} */
export const openPack = (page, name) => page.getByLabel("Pack", { exact: true }).selectOption(name);

/** Pastes what a spreadsheet has copied into a cell of the grid. @type {(page: Page, cell: string, block: string) => Promise<void>} */
export const pasteInto = (page, cell, block) =>
  page.getByLabel(cell, { exact: true }).evaluate((field, text) => {
    field.dispatchEvent(Object.assign(new Event("paste"), { clipboardData: { getData: () => text } }));
  }, block);
