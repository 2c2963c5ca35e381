// Typing and pasting in a table's grid, which must work alike in the studio and in the playground.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { code, openPack, openTab, pasteInto, press, settles } from "./scenario.js";

/** @import { Page } from "playwright-core" */

/** @type {(sheet: string, body?: string) => Record<string, string>} */
const packOf = (sheet, body = "") => ({
  "a.rules": `table Foe from "foes.csv" ${body}\n<a> ::= Foe\n`,
  "foes.csv": sheet,
});

/** @type {(page: Page, text: string) => Promise<void>} */
async function hasText(page, text) {
  await press(page, "As text");
  await settles(code(page), text);
  await press(page, "As a grid");
}

/** @param {import("./scenario.js").Scenario} scenario */
export function grid(scenario) {
  const FOES = 'id;label;weight\nrat;a rat;0\nleech;"a leech";1\nghoul;a ghoul;3\n';

  scenario("Tab replaces a cell, and a spreadsheet's block is pasted over several", packOf(FOES), async (page) => {
    await openTab(page, "foes.csv");
    await page.getByLabel("label of rat").click();
    await page.keyboard.press("Tab");
    await page.keyboard.type("5");
    await pasteInto(page, "label of leech", 'x, y\t2\r\n"z\nz"\t4\r\n');
    await settles(() => page.getByLabel("weight of ghoul").inputValue(), "4");
    await hasText(page, 'id;label;weight\nrat;a rat;5\nleech;"x, y";2\nghoul;"z\nz";4\n');
  });

  scenario("the grid leaves a shipped table alone when each column is pasted over itself", null, async (page) => {
    const lines = readFileSync("rules/loot/bases.csv", "utf8").trimEnd().split("\n");
    const [header, ...rows] = lines.map((line) => line.split(","));
    assert.ok(rows.some((cells) => cells.includes("")));
    await page.locator(".card").first().waitFor();
    await openPack(page, "loot");
    await openTab(page, "bases.csv");
    for (const [column, name] of header.entries()) {
      await pasteInto(page, `${name} of ${rows[0][0]}`, rows.map((cells) => `${cells[column]}\r\n`).join(""));
    }
    const shown = page.locator("#grid textarea").evaluateAll((all) => all.map((one) => Reflect.get(one, "value")));
    assert.deepEqual(await shown, [header, ...rows].flat());
    assert.equal(await page.locator("#tabs .unsaved").count(), 0);
  });

  const GAPS = "sep=,\nid,n,m\na,1,1\nb,2,2\n,,\nc,3\n\nd,4,4\n";

  scenario("the grid counts empty cells, blank rows and short rows in a paste", packOf(GAPS), async (page) => {
    await openTab(page, "foes.csv");
    await pasteInto(page, "m of a", "\r\n6\r\n\r\n7\r\n\r\n\r\n\r\n\r\n");
    const pasted = "sep=,\nid,n,m\na,1,\nb,2,6\n,,\nc,3,7\n\nd,4,\n";
    await hasText(page, pasted);
    await pasteInto(page, "n of d", "8\n9\n");
    await page.locator("#news", { hasText: "wouldn’t fit" }).waitFor();
    await pasteInto(page, "n of a", "\t\n\t5");
    await hasText(page, pasted.replace("a,1,\nb,2,6", "a,,\nb,,5"));
    await press(page, "Undo");
    await hasText(page, pasted);
  });

  const QUOTED = '"id", "says" ,"weight"\n"rat", "eek" ,"1"\n"bat", flap ,"1"\n';

  scenario("the grid and a tuning keep a cell's quotes", packOf(QUOTED, "{ @ (row.weight) }"), async (page) => {
    await openTab(page, "foes.csv");
    await pasteInto(page, "Heading 1", "id\tsays\tweight\nrat\teek\t1\nbat\tflap\t1\n");
    await hasText(page, QUOTED);
    await page.locator("#odds .figure").first().click();
    await page.keyboard.type("75");
    await page.keyboard.press("Enter");
    await settles(() => page.getByLabel("weight of rat").inputValue(), "3");
    await page.getByLabel("says of rat").click();
    await page.keyboard.press("Control+a");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("ow");
    await page.keyboard.press("Enter");
    await page.keyboard.type("a,");
    await page.keyboard.press("Backspace");
    await hasText(page, '"id", "says" ,"weight"\n"rat", "ow" ,"3"\n"bat", a ,"1"\n');
    await pasteInto(page, "says of rat", '"Halt!"\n"Lucky" Jim\n');
    await hasText(page, '"id", "says" ,"weight"\n"rat", """Halt!""" ,"3"\n"bat", """Lucky"" Jim" ,"1"\n');
  });

  scenario(
    "the grid of one column keeps its commas, and grows",
    packOf("id\nrat\nbat, old\ncat\nowl"),
    async (page) => {
      await openTab(page, "foes.csv");
      await pasteInto(page, "id of rat", "\nbat, old\na;b\n");
      await press(page, "Add a row");
      await page.keyboard.type("elk");
      await hasText(page, 'id\n\nbat, old\n"a;b"\nowl\nelk');
    },
  );
}
