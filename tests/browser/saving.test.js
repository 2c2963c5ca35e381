// The editor in the studio, and what it does to the disk.

import assert from "node:assert/strict";
import { basename } from "node:path";
import { editing } from "./editing.js";
import { grid } from "./grid.js";
import {
  RULES,
  asksToClose,
  code,
  downloadOf,
  gallery,
  openPack,
  openTab,
  pasteInto,
  press,
  scenario,
  settles,
  textsOf,
  typeAtEnd,
} from "./scenario.js";

/** @import { Page } from "playwright-core" */
/** @import { Studio } from "./harness.js" */

editing(scenario);
grid(scenario);

const WINDOWS = '\ufeff<a> ::= "x"\r\n';

scenario("Ctrl+S saves in the file's own form, and a save elsewhere shows", WINDOWS, async (page, studio) => {
  await typeAtEnd(page, "# note\n");
  await page.locator("#tabs .unsaved").waitFor();
  await page.keyboard.press("Control+s");
  await settles(async () => studio.read("a.rules"), `${WINDOWS}# note\r\n`);
  await page.locator("#tabs .unsaved").waitFor({ state: "detached" });
  studio.save("a.rules", '<a> ::= "y"');
  await settles(code(page), '<a> ::= "y"');
  await settles(gallery(page), Array(24).fill("y"));
});

scenario("a file that has changed on disk is overwritten only when asked", RULES, async (page, studio) => {
  await typeAtEnd(page, "# mine");
  studio.save("a.rules", `${RULES}# theirs`);
  await page.locator(".notice", { hasText: "changed on disk" }).waitFor();
  await page.keyboard.press("Control+s");
  await page.locator("#news", { hasText: "Nothing was saved" }).waitFor();
  assert.equal(studio.read("a.rules"), `${RULES}# theirs`);
  await page.getByRole("button", { name: "Take the one on disk" }).click();
  await settles(code(page), `${RULES}# theirs`);
  await page.getByRole("button", { name: "Undo" }).click();
  await settles(code(page), `${RULES}# mine`);

  studio.save("a.rules", `${RULES}# theirs again`);
  await page.getByRole("button", { name: "Keep my version" }).click();
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await settles(async () => studio.read("a.rules"), `${RULES}# mine`);
});

scenario("with --read-only, edits can be tried but not saved", '<a> ::= "x"', async (page, studio) => {
  await studio.stop();
  await studio.start("a.rules", "--read-only");
  await page.goto(studio.address);
  await typeAtEnd(page, ' "y"');
  await settles(gallery(page), Array(24).fill("xy"));
  await page.keyboard.press("Control+s");
  await settles(textsOf(page, ".notice code, #news code"), ["--read-only", "--read-only"]);
  assert.equal(studio.read("a.rules"), '<a> ::= "x"');
});

scenario("edits outlast a restart of the studio", '<a> ::= "x"', async (page, studio) => {
  await typeAtEnd(page, ' "y"');
  await studio.stop();
  await page.keyboard.type(' "z"');
  await studio.start("a.rules");
  await settles(gallery(page), Array(24).fill("xyz"));
});

const X = '<a> ::= "x"';

scenario("edits stay with their project when another takes the port", X, async (page, studio) => {
  const other = studio.neighbour();
  try {
    other.save("a.rules", X);
    await typeAtEnd(page, ' "y"');
    await press(page, "Revert");
    await press(page, "Undo");
    await settles(code(page), `${X} "y"`);
    await studio.stop();
    await other.start("a.rules");
    page.on("dialog", (dialog) => dialog.accept());
    const notice = page.locator(".notice", { hasText: basename(studio.folder) });
    await notice.waitFor();
    for (const step of [() => page.evaluate(() => history.forward()), () => press(page, "Undo"), () => page.reload()]) {
      await step();
      await settles(gallery(page), Array(24).fill("x"));
      await page.keyboard.press("Control+s");
      await notice.waitFor();
      assert.deepEqual([await code(page)(), other.read("a.rules"), await asksToClose(page)], [X, X, true]);
    }
  } finally {
    await other.remove();
  }
  await studio.start("a.rules");
  await settles(code(page), `${X} "y"`);
  await press(page, "Save");
  await settles(async () => studio.read("a.rules"), `${X} "y"`);
  await settles(() => asksToClose(page), false);
});

scenario("a tab that hasn't yet met the next project can't save into it", X, async (page, studio) => {
  const other = studio.neighbour();
  try {
    other.save("a.rules", X);
    await typeAtEnd(page, ' "y"');
    await page.evaluate(() => {
      const own = fetch;
      window.fetch = (path, options) => (path === "/api/session" ? new Promise(() => {}) : own(path, options));
    });
    await studio.stop();
    await other.start("a.rules");
    const second = await page.context().newPage();
    await second.goto(other.address);
    await settles(code(second), X);
    await page.bringToFront();
    await press(page, "Save");
    await page.locator("#news", { hasText: "no answer" }).waitFor();
    assert.equal(other.read("a.rules"), X);
  } finally {
    await other.remove();
  }
});

scenario("edits to a pack that is no longer offered can be downloaded and dropped", X, async (page, studio) => {
  await typeAtEnd(page, ' "y"');
  await studio.stop();
  studio.save("b.rules", X);
  await studio.start("b.rules");
  await press(page, "Download or drop them…");
  const bytes = await downloadOf(page, () => press(page, "Download a.rules"));
  assert.equal(new TextDecoder().decode(bytes), `${X} "y"`);
  await press(page, "Drop them");
  await page.locator(".notice").waitFor({ state: "detached" });
  assert.equal(await asksToClose(page), false);
});

scenario("a tab that is shut out still asks before its edits are closed", X, async (page, studio) => {
  await typeAtEnd(page, ' "y"');
  await studio.stop();
  studio.save(".cache/rulesmith/studio-passes", "");
  await studio.start("a.rules");
  await page.locator("#locked").waitFor();
  await settles(() => code(page)().catch(() => "reloading"), "");
  await settles(() => asksToClose(page), true);
});

scenario("Save and closing know of edits in another pack, even after a reload", X, async (page, studio) => {
  await studio.stop();
  studio.save("b.rules", X);
  studio.save("rulesmith.toml", '[packs]\none = ["a.rules"]\ntwo = ["b.rules"]\n');
  await studio.start();
  await page.goto(studio.address);
  await typeAtEnd(page, ' "y"');
  await openPack(page, "two");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await settles(code(page), X);
  await page.keyboard.press("Control+s");
  await settles(textsOf(page, "#news"), ["The pack one has unsaved edits."]);
  assert.equal(await asksToClose(page), true);
  await press(page, "Open it");
  await settles(code(page), `${X} "y"`);
  await press(page, "Save");
  await settles(async () => studio.read("a.rules"), `${X} "y"`);
  await settles(() => asksToClose(page), false);
});

const TABLES = {
  "a.rules": 'table Foe from "foes.csv"\ntable Gem from "gems.csv"\n<a> ::= Foe Gem\n',
  "foes.csv": "id,size\nrat,1\n",
  "gems.csv": "id;hue\nruby;red\n",
};

scenario("while the studio is away, each table shows itself and can be edited", TABLES, async (page, studio) => {
  await openTab(page, "foes.csv");
  await page.getByLabel("size of rat").waitFor();
  await page.locator(".card").first().waitFor();
  await studio.stop();
  await settles(textsOf(page, "#link"), ["Reconnecting"]);
  await openTab(page, "gems.csv");
  await page.getByLabel("hue of ruby").fill("pink");
  await press(page, "Revert");
  await press(page, "Add a row");
  await page.keyboard.type("jade");
  await pasteInto(page, "hue of ruby", "dark\ngreen\n");
  await studio.start("a.rules");
  await settles(textsOf(page, "#link"), ["Live"]);
  await press(page, "Save");
  await settles(async () => studio.read("gems.csv"), "id;hue\nruby;dark\njade;green\n");
  assert.equal(studio.read("foes.csv"), TABLES["foes.csv"]);
});

/** @type {(page: Page, studio: Studio, text: string) => Promise<void>} */
async function refusesToSave(page, studio, text) {
  await page.locator(".notice", { hasText: "changed on disk" }).waitFor();
  await press(page, "Save");
  await page.locator("#news", { hasText: "Nothing was saved" }).waitFor();
  assert.equal(studio.read("a.rules"), text);
}

scenario("edits that gave way to the disk clash again when any undo brings them back", RULES, async (page, studio) => {
  const [mine, theirs] = [`${RULES}# mine`, `${RULES}# theirs`];
  const undoInEditor = async () => {
    await typeAtEnd(page, "");
    await page.keyboard.press("Control+z");
  };
  await typeAtEnd(page, "# mine");
  studio.save("a.rules", theirs);
  await refusesToSave(page, studio, theirs);
  for (const drop of ["Take the one on disk", "Revert"]) {
    for (const undo of [() => press(page, "Undo"), undoInEditor]) {
      await press(page, drop);
      await settles(code(page), theirs);
      await undo();
      await settles(code(page), mine);
      await refusesToSave(page, studio, theirs);
    }
  }
  await press(page, "Take the one on disk");
  await typeAtEnd(page, "");
  await page.keyboard.press("Control+Home");
  await page.keyboard.type("# since\n");
  await press(page, "Undo");
  await settles(code(page), `# since\n${mine}`);
  await refusesToSave(page, studio, theirs);
});

scenario("Ctrl+Z leaves what another editor has saved", X, async (page, studio) => {
  await typeAtEnd(page, ' "y"');
  await page.keyboard.press("Control+s");
  await settles(async () => studio.read("a.rules"), `${X} "y"`);
  studio.save("a.rules", `# theirs\n${X} "y"`);
  await settles(code(page), `# theirs\n${X} "y"`);
  await page.keyboard.press("Control+z");
  await settles(code(page), `# theirs\n${X}`);
});
