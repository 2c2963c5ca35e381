// The playground, as `scripts/package playground` builds it.

import assert from "node:assert/strict";
import { strFromU8, unzipSync } from "fflate";
import { editing } from "../editing.js";
import { grid } from "../grid.js";
import { fragmentOf } from "../harness.js";
import {
  OPENING,
  RULES,
  browser,
  code,
  gallery,
  generated,
  playgroundScenario as scenario,
  settles,
  textsOf,
  typeAtEnd,
} from "../scenario.js";
import { choose, downloaded } from "./menu.js";

editing(scenario);
grid(scenario);

scenario(
  "it opens on a commented pack, and each shipped one gives the program's samples",
  null,
  async (page, studio) => {
    await page.locator(".cm-line .comment", { hasText: "Welcome" }).waitFor();
    const packs = await page.locator("#pack option").allTextContents();
    assert.deepEqual(packs, ["welcome", "artefacts", "ages", "ages-small-game", "ages-aurora-mod", "loot", "taverns"]);
    const address = page.url().split("?")[0];
    for (const pack of packs.slice(1)) {
      await page.goto(`${address}?pack=${pack}&culture=&seed=7&sample=3`);
      const sample = JSON.parse(
        studio.run("generate", "--pack", pack, "--seed", "7", "--from", "3", "--format", "jsonl"),
      );
      const names = async () => [...new Set(await textsOf(page, "#details .part strong")())];
      await settles(names, [...new Set(sample.parts.map((/** @type {{ name: string }} */ { name }) => name))]);
      for (const words of Object.values(sample.texts ?? {}))
        assert.ok((await textsOf(page, "#details .words")()).includes(words) || !words);
    }
    await page.goto(`${address}?pack=ages&view=desk&write=WeatherRain`);
    await page.locator("#written img[src^='data:image/png']").waitFor();
  },
);

scenario("a shipped pack keeps its edits, and can be reset", null, async (page) => {
  await typeAtEnd(page, '<kind> |= "zither" @ 1000000');
  await page.reload();
  await page.locator(".card", { hasText: "zither" }).first().waitFor();
  await choose(page, "Reset this pack");
  await page.getByRole("button", { name: "Reset it" }).click();
  await settles(() => page.locator(".card", { hasText: "zither" }).count(), 0);
  await page.getByRole("button", { name: "Undo" }).click();
  await page.locator(".card", { hasText: "zither" }).first().waitFor();
});

scenario("a link gives another browser the pack and the view, and replaces no work", RULES, async (page, studio) => {
  await page.getByLabel("Seed").fill("9");
  await settles(gallery(page), generated(studio, "--seed 9 --culture potters"));
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByRole("textbox", { name: "Share" }).inputValue();
  const other = await browser.newContext();
  const theirs = await other.newPage();
  await theirs.goto(link);
  await settles(gallery(theirs), generated(studio, "--seed 9 --culture potters"));
  await typeAtEnd(theirs, "# their work");
  await theirs.goto(link);
  await settles(code(theirs), RULES);
  await theirs.getByLabel("Pack", { exact: true }).selectOption("a");
  await settles(code(theirs), `${RULES}# their work`);
  await other.close();
});

scenario("a link that is cut short, huge or names a path is refused", null, async (page) => {
  const address = page.url().split("?")[0];
  const links = {
    "cut short": fragmentOf({ "a.rules": RULES }).slice(0, -20),
    "larger than": fragmentOf({ "a.rules": "#".repeat(5 << 20) }),
    "file’s name": fragmentOf({ "../a.rules": RULES }),
  };
  for (const [reason, fragment] of Object.entries(links)) {
    await page.locator(".card").first().waitFor();
    await page.goto(address + fragment);
    await page.locator("dialog", { hasText: reason }).waitFor();
    await page.keyboard.press("Escape");
  }
  assert.equal(await page.locator("#pack option").count(), 7);
});

const MARKUP = "<img src=x onerror=document.title='ran'>";

scenario("a shared pack's text stays text", `# ${MARKUP}\n<a> ::= "\\${MARKUP}"`, async (page) => {
  await settles(gallery(page), Array(24).fill(MARKUP));
  await page.locator(".cm-line .rule").first().hover();
  await page.locator(".hover", { hasText: MARKUP }).waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

const RUNAWAY = `symbol Dot { size: 0..1 }
<a> ::= Dot{9000} "slow"
fact pairs = count(p in parts: count(q in parts: q.size < p.size) > 3)`;

scenario("a runaway pack leaves the page working, and gives way to the next edit", RUNAWAY, async (page) => {
  await page.locator(".cm-line", { hasText: "9000" }).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type('<a> ::= "calm"');
  await settles(gallery(page), Array(24).fill("calm"));
  await page.locator("#problems .problem").waitFor({ state: "detached" });
});

scenario("a Tracery grammar becomes the rules that the program writes", null, async (page, studio) => {
  const grammar = '{"origin": ["#pet.a.capitalize#!"], "pet": ["owl", "cat"]}';
  await choose(page, "Import a Tracery grammar");
  await page.keyboard.type(grammar.slice(0, -1));
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.locator("dialog .problem").waitFor();
  await page.locator("dialog textarea").fill(grammar);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  studio.save("grammar.json", grammar);
  studio.run("import", "grammar.json", "-o", "a.rules");
  await settles(code(page), studio.read("a.rules"));
  await settles(gallery(page), generated(studio, "--seed 1"));
});

scenario("files are added, renamed and deleted", '<a> ::= "x"', async (page) => {
  await choose(page, "New file");
  await page.keyboard.type("mod");
  await page.keyboard.press("Enter");
  await typeAtEnd(page, '<a> |= "y" @ 1000000');
  await settles(gallery(page), Array(24).fill("y"));
  await choose(page, "Rename this file");
  await page.keyboard.type("mods/y.rules");
  await page.keyboard.press("Enter");
  await settles(textsOf(page, "#tabs button"), ["a.rules", "y.rules"]);
  await choose(page, "Delete this file");
  await page.getByRole("button", { name: "Delete it" }).click();
  await settles(gallery(page), Array(24).fill("x"));
  await page.getByRole("button", { name: "Undo" }).click();
  await settles(gallery(page), Array(24).fill("y"));
});

scenario("the program opens a downloaded project and bundle", RULES, async (page, studio) => {
  const expected = generated(studio, OPENING).join("\n");
  const draw = (/** @type {string[]} */ ...path) =>
    studio.run("generate", ...path, ...`-n 24 --format text ${OPENING}`.split(" ")).trimEnd();
  studio.save("a.rules", "");
  for (const [name, bytes] of Object.entries(unzipSync(await downloaded(page, "as a project")))) {
    studio.save(name.replace(/^a\//, ""), strFromU8(bytes));
  }
  assert.equal(draw("--pack", "a"), expected);
  studio.save("a.json", strFromU8(await downloaded(page, "as a bundle")));
  assert.equal(draw("a.json"), expected);
});

scenario("an edit in one tab shows in another", '<a> ::= "x"', async (page) => {
  await page.locator(".card").first().waitFor();
  const second = await page.context().newPage();
  await second.goto(page.url());
  await typeAtEnd(second, ' "y"');
  await page.bringToFront();
  await settles(gallery(page), Array(24).fill("xy"));
});
