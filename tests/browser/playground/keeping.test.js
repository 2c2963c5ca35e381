// The playground keeps its packs in the browser, and must lose none of them.

import assert from "node:assert/strict";
import { withheld } from "../harness.js";
import {
  asksToClose,
  code,
  gallery,
  openPack,
  openTab,
  playgroundScenario as scenario,
  press,
  settles,
  textsOf,
  typeAtEnd,
} from "../scenario.js";
import { choose } from "./menu.js";

/** @import { Page } from "playwright-core" */

const X = '<a> ::= "x"';
const TWO = { "a.rules": X, "b.rules": "# b" };

/** @param {Record<string, string>} sources */
const bundleOf = (sources) => JSON.stringify({ format: 1, given: [], sources });
/** @type {(page: Page, pack?: string) => () => Promise<Record<string, string>>} */
const stored =
  (page, pack = "a") =>
  () =>
    page.evaluate((key) => JSON.parse(localStorage.getItem(key) ?? "{}").sources, `rulesmith pack ${pack}`);
/** @type {(page: Page, pack: string, bundle: string) => Promise<void>} */
const store = (page, pack, bundle) =>
  page.evaluate(([key, value]) => localStorage.setItem(key, value), [`rulesmith pack ${pack}`, bundle]);

/** @param {Page} page */
async function secondTab(page) {
  await page.locator(".card").first().waitFor();
  const second = await page.context().newPage();
  await second.goto(page.url());
  return second;
}

/** Leaves no room for even one more letter. @param {Page} page */
const fillStorage = (page) =>
  page.evaluate(() => {
    for (let [size, filler] = [1 << 23, ""]; size >= 1;) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        size >>= 1;
      }
    }
  });

scenario("a tab that waits for samples shows and keeps another tab's edits", TWO, async (page) => {
  const second = await secondTab(page);
  await page.bringToFront();
  await page.evaluate(() => void (Worker.prototype.postMessage = () => {}));
  await typeAtEnd(page, " #");
  await second.bringToFront();
  await settles(code(second), `${X} #`);
  await openTab(second, "b.rules");
  await typeAtEnd(second, " theirs");
  await page.bringToFront();
  await typeAtEnd(page, " mine");
  await settles(stored(second), { "a.rules": `${X} # mine`, "b.rules": "# b theirs" });
  await openTab(page, "b.rules");
  assert.equal(await code(page)(), "# b theirs");
});

scenario("an edit keeps what another tab wrote, however late it hears of that", TWO, async (page) => {
  await page.locator(".card").first().waitFor();
  const unheard = { "a.rules": `# first\n${X}`, "c.rules": "# c" };
  await store(page, "a", bundleOf(unheard));
  await typeAtEnd(page, " #");
  await settles(stored(page), { ...unheard, "a.rules": `# first\n${X} #` });
  await settles(textsOf(page, "#tabs button"), ["a.rules", "c.rules"]);
});

scenario("a tab that has written over another's edit puts it back when it hears of it", TWO, async (page) => {
  await typeAtEnd(page, " # mine");
  const theirs = [TWO, { ...TWO, "b.rules": "# b1" }, { "a.rules": `# top\n${X}`, "b.rules": "# b12" }].map(bundleOf);
  await page.evaluate((bundles) => {
    for (const [place, newValue] of bundles.slice(1).entries())
      dispatchEvent(new StorageEvent("storage", { key: "rulesmith pack a", oldValue: bundles[place], newValue }));
  }, theirs);
  await settles(stored(page), { "a.rules": `# top\n${X} # mine`, "b.rules": "# b12" });
  await settles(code(page), `# top\n${X} # mine`);
});

scenario("edits of two tabs that can't both stand wait for a choice", TWO, async (page) => {
  await page.locator(".card").first().waitFor();
  await store(page, "a", bundleOf({ ...TWO, "a.rules": `${X} # theirs` }));
  await typeAtEnd(page, " # mine");
  await page.locator(".notice", { hasText: "in another tab" }).waitFor();
  assert.deepEqual([(await stored(page)())["a.rules"], await asksToClose(page)], [`${X} # theirs`, true]);
  await press(page, "Keep my version");
  await settles(stored(page), { ...TWO, "a.rules": `${X} # mine` });
});

scenario("Ctrl+Z takes back only this tab's typing", X, async (page) => {
  await typeAtEnd(page, ' "y"');
  const second = await secondTab(page);
  await typeAtEnd(second, ' "z"');
  await page.bringToFront();
  await settles(code(page), `${X} "y" "z"`);
  await typeAtEnd(page, "");
  for (let times = 0; times < 3; times++) await page.keyboard.press("Control+z");
  await settles(stored(second), { "a.rules": `${X} "z"` });
});

scenario("a shipped pack that can't be loaded opens its edited copy, or takes no file", null, async (page) => {
  const mine = { "mine.rules": X, "data/foes.csv": "id\nrat\n" };
  await page.locator(".card").first().waitFor();
  await store(page, "loot", bundleOf(mine));
  withheld.add("packs/loot.json").add("packs/taverns.json");
  try {
    await openPack(page, "loot");
    await settles(gallery(page), Array(24).fill("x"));
    await choose(page, "New file");
    await press(page, "Create");
    await choose(page, "Reset this pack");
    await page.locator("#news", { hasText: "couldn’t be loaded" }).waitFor();
    assert.deepEqual(await stored(page, "loot")(), { ...mine, "more.rules": "" });
    await openPack(page, "taverns");
    await page.locator("#problems", { hasText: "couldn’t be loaded" }).waitFor();
    await choose(page, "New file");
    await page.locator("#news", { hasText: "hasn’t been loaded" }).waitFor();
    assert.equal(await stored(page, "taverns")(), undefined);
  } finally {
    withheld.clear();
  }
});

scenario("a stored pack that can't be read is replaced only by a reset", null, async (page) => {
  await page.locator(".card").first().waitFor();
  await store(page, "welcome", JSON.stringify({ format: 2, sources: TWO }));
  await page.reload();
  await choose(page, "New file");
  await page.locator("#news", { hasText: "hasn’t been loaded" }).waitFor();
  assert.deepEqual(await stored(page, "welcome")(), TWO);
  await choose(page, "Reset this pack");
  await press(page, "Reset it");
  await page.locator(".cm-line", { hasText: "Welcome" }).waitFor();
});

scenario("with the storage full, the warning stands until that pack is kept", TWO, async (page) => {
  const warning = page.locator(".notice", { hasText: "pack a (its storage is full)" });
  await page.locator(".card").first().waitFor();
  await store(page, "b", bundleOf({ "b.rules": `${X} #1` }));
  await page.reload();
  await fillStorage(page);
  await choose(page, "New file");
  await press(page, "Create");
  await warning.waitFor();
  assert.equal(await asksToClose(page), true);
  await typeAtEnd(page, "# more");
  await openTab(page, "b.rules");
  await choose(page, "Delete this file");
  await press(page, "Delete it");

  await openPack(page, "b");
  await settles(code(page), `${X} #1`);
  await typeAtEnd(page, "");
  await page.keyboard.press("Backspace");
  await settles(stored(page, "b"), { "b.rules": `${X} #` });
  await press(page, "Editor");
  await warning.waitFor();
  await page.keyboard.press("Control+s");
  await page.locator("#news", { hasText: "couldn’t keep" }).waitFor();

  await page.evaluate(() => localStorage.removeItem("filler"));
  await page.keyboard.press("Control+s");
  await page.locator("#news", { hasText: "Every edit is kept" }).waitFor();
  assert.deepEqual(await stored(page)(), { "a.rules": X, "more.rules": "# more" });
  assert.deepEqual([await warning.count(), await asksToClose(page)], [0, false]);
});

/** Stands in for the chooser, which Firefox's driver can't work. @type {(page: Page, files: Record<string, string>) => Promise<void>} */
async function addFromDisk(page, files) {
  await page.evaluate((chosen) => {
    HTMLInputElement.prototype.click = function () {
      const transfer = new DataTransfer();
      for (const [name, text] of chosen) transfer.items.add(new File([text], name));
      this.files = transfer.files;
      this.dispatchEvent(new Event("change"));
    };
  }, Object.entries(files));
  await choose(page, "Add files from disk");
}

scenario("added files replace others only when that is asked for", TWO, async (page) => {
  await addFromDisk(page, { "b.rules": "# b", "c.rules": "# c" });
  const three = { ...TWO, "c.rules": "# c" };
  await settles(stored(page), three);
  const chosen = { "B.rules": "# new", "d.rules": "# d" };
  await addFromDisk(page, chosen);
  await settles(textsOf(page, "dialog code"), ["b.rules"]);
  await press(page, "Close");
  assert.deepEqual(await stored(page)(), three);
  await addFromDisk(page, chosen);
  await press(page, "Replace");
  await settles(stored(page), { ...three, "b.rules": "# new", "d.rules": "# d" });
});

for (const isGranted of [true, false]) {
  scenario(
    `the first edit asks for lasting storage, which is ${isGranted ? "given" : "refused"}`,
    null,
    async (page) => {
      await page.locator(".card").first().waitFor();
      await page.evaluate((answer) => {
        navigator.storage.persisted = async () => false;
        navigator.storage.persist = async () => Object.assign(document.body.dataset, { asked: "yes" }) && answer;
      }, isGranted);
      assert.equal(await page.locator("#lasting").count(), 0);
      await typeAtEnd(page, "# mine");
      await page.locator("body[data-asked]").waitFor();
      assert.equal(await page.locator("#lasting", { hasText: "may delete" }).count(), isGranted ? 0 : 1);
    },
  );
}
