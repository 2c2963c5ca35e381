// One test of the studio's page. It also fails on a script error, or a request to anywhere else.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Studio, launchBrowser } from "./harness.js";

/** @import { Page } from "playwright-core" */

export const RULES = `tags metal
input level: whole 1..9 = 1
culture smiths { affinity metal 2 }
culture potters { affinity metal -0.5 }
<find> ::= "sword" @ 1, metal +1 | "pot" | "crown" @ 100 if level == 9
`;

export const browser = await launchBrowser();
after(() => browser.close());

/** @type {(name: string, rules: string | null, use: (page: Page, studio: Studio) => Promise<void>) => void} */
export function scenario(name, rules, use) {
  test(name, async (t) => {
    const [studio, context] = [new Studio(), await browser.newContext({ viewport: { width: 1400, height: 900 } })];
    t.after(() => context.close().then(() => studio.remove()));
    if (rules !== null) studio.save("a.rules", rules);
    await studio.start(...(rules === null ? [] : ["a.rules"]));
    /** @type {string[]} */
    const mishaps = [];
    const own = new URL(studio.address).origin;
    context.on("weberror", (failure) => mishaps.push(String(failure.error())));
    context.on("console", (message) => /Content Security|Trusted/.test(message.text()) && mishaps.push(message.text()));
    context.on("request", (request) => request.url().startsWith(own) || mishaps.push(request.url()));
    const page = await context.newPage();
    await page.goto(studio.address);
    await use(page, studio);
    assert.deepEqual(mishaps, []);
  });
}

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
