// The editor and direct tuning, which must work alike in the studio and in the playground.

import assert from "node:assert/strict";
import { OPENING, RULES, code, gallery, generated, settles, textsOf, typeAtEnd, typeNumber } from "./scenario.js";

/** @import { Page } from "playwright-core" */
/** @import { Studio } from "./harness.js" */

const percent = (/** @type {number} */ chance) => `${(100 * chance).toFixed(1)}%`;
/** @type {(studio: Studio, ...options: string[]) => any} */
const oddsOf = (studio, ...options) => JSON.parse(studio.run("odds", "a.rules", "--format", "json", ...options));
/** @type {(page: Page) => () => Promise<unknown[]>} */
const hints = (page) => () =>
  page.locator(".cm-line .chance").evaluateAll((all) => all.map(({ dataset }) => dataset.figure));
/** Gives the program what the editor has. @type {(page: Page, studio: Studio) => Promise<void>} */
const copyOut = async (page, studio) => studio.save("b.rules", await code(page)());

const TABLE = {
  "a.rules": 'table Foe from "foes.csv" { @ (row.weight) }\n<a> ::= Foe "<Foe.label>"\n',
  "foes.csv": 'id;label;weight\nrat;a rat;0\nleech;"a leech";1\nghoul;a ghoul;3\n',
};
const CLAIMED = 'symbols Axe, Coin\n<a> ::= Coin @ 9 | Axe\nexpect "axes" when any(p in <Axe>) => 40%..50%\n';
const COUNTED = "input level: whole 1..9 = 1\nsymbols Axe, Coin\n<a> ::= <b>{2}\n<b> ::= Coin @ 9 | Axe @ (level)\n";

/** @param {import("./scenario.js").Scenario} scenario */
export function editing(scenario) {
  scenario("typing gives the program's samples and chances", RULES, async (page, studio) => {
    await typeAtEnd(page, '<find> |= "é🦉" @ 3 | "bead"');
    const options = ["--culture", "potters"];
    studio.save("b.rules", `${RULES}<find> |= "é🦉" @ 3 | "bead"`);
    const drawn = studio.run("generate", "b.rules", "-n", "24", "--seed", "1", "--format", "text", ...options);
    await settles(gallery(page), drawn.trimEnd().split("\n"));
    const { rules } = JSON.parse(studio.run("odds", "b.rules", "--format", "json", ...options));
    const chances = rules.find.map((/** @type {{ chance: number }} */ { chance }) => percent(chance));
    await settles(hints(page), chances);
    await settles(textsOf(page, "#odds .figure"), chances);
    await settles(textsOf(page, ".cm-line:last-child .text"), ['"é🦉"', '"bead"']);
    assert.equal(studio.read("a.rules"), RULES);
  });

  scenario("a mistake is underlined, keeps the last samples, and offers its fix", RULES, async (page, studio) => {
    await settles(gallery(page), generated(studio, OPENING));
    await typeAtEnd(page, "start <fnid>");
    await settles(textsOf(page, ".cm-lintRange-error"), ["fnid"]);
    await settles(textsOf(page, "#problems .place"), ["a.rules:6:8"]);
    assert.deepEqual(await gallery(page)(), generated(studio, OPENING));
    await page.locator(".cm-lintRange-error").hover();
    await page.locator(".cm-diagnosticAction", { hasText: "Write find" }).click();
    await settles(code(page), `${RULES}start <find>`);
    await page.locator("#problems .problem").waitFor({ state: "detached" });
  });

  scenario("names are completed and explained, and the file is formatted", RULES, async (page, studio) => {
    await typeAtEnd(page, "start    <fi");
    await page.getByRole("option", { name: /find/ }).and(page.locator("li")).click();
    await settles(code(page), `${RULES}start    <find>`);
    await copyOut(page, studio);
    studio.run("fmt", "b.rules");
    await page.keyboard.press("Shift+Alt+F");
    await settles(code(page), studio.read("b.rules"));
    await page.locator(".cm-line .rule").first().hover();
    assert.match(await page.locator(".hover").innerText(), /smiths[^]*"sword" +50.0% +33.3% +75.0%/);
  });

  scenario("a step of a trace, and an error, jump to their lines", RULES, async (page) => {
    await page.keyboard.press("e");
    await page.locator(".card").first().click();
    await page.locator(".trace button").first().click();
    await settles(textsOf(page, ".cm-focused .cm-activeLineGutter"), ["5"]);
    await typeAtEnd(page, "<b> ::= <c>\n\n\n");
    await page.locator("#problems .place").click();
    await settles(textsOf(page, ".cm-focused .cm-activeLineGutter"), ["6"]);
  });

  scenario(
    "a typed share and a dragged bar change the weight, and Undo takes each back",
    RULES,
    async (page, studio) => {
      const figures = textsOf(page, "#odds .figure");
      await page.locator("#odds .figure", { hasText: "66.7%" }).click();
      await page.keyboard.type("80");
      await page.keyboard.press("Enter");
      const typed = RULES.replace('"pot"', '"pot" @ 2');
      await settles(code(page), typed);
      await settles(figures, ["20.0%", "80.0%", "0.0%"]);

      const rail = await page.getByRole("slider", { name: 'Chance of "sword"' }).boundingBox();
      assert.ok(rail);
      await page.mouse.move(rail.x + rail.width * 0.2, rail.y + rail.height / 2);
      await page.mouse.down();
      await page.mouse.move(rail.x + rail.width / 2, rail.y + rail.height / 2, { steps: 12 });
      await page.mouse.up();
      await settles(figures, ["50.0%", "50.0%", "0.0%"]);
      await copyOut(page, studio);
      const { rules } = JSON.parse(studio.run("odds", "b.rules", "--culture", "potters", "--format", "json"));
      assert.equal(percent(rules.find[0].chance), "50.0%");
      await typeAtEnd(page, "# typed since");
      for (const text of [typed, RULES]) {
        await page.getByRole("button", { name: "Undo" }).click();
        await settles(code(page), `${text}# typed since`);
      }
    },
  );

  scenario("no weight is changed while the figures are behind the text", RULES, async (page) => {
    await typeAtEnd(page, "<b> ::= (");
    await page.locator("#problems .problem").waitFor();
    await page.locator("#odds .figure").first().click();
    await page.keyboard.type("5");
    await page.keyboard.press("Enter");
    await page.locator("#news", { hasText: "errors first" }).waitFor();
    assert.equal(await code(page)(), `${RULES}<b> ::= (`);
  });

  scenario("a chance that no base can give is refused", RULES, async (page) => {
    await page.getByLabel("Culture", { exact: true }).selectOption("smiths");
    await page.locator("#odds .figure", { hasText: "75.0%" }).click();
    await page.keyboard.type("10");
    await page.keyboard.press("Enter");
    await page.locator("#news", { hasText: "modifiers alone" }).waitFor();
    assert.equal(await code(page)(), RULES);
  });

  scenario("a slider is written to its culture", RULES, async (page) => {
    await typeNumber(page, "metal", "1.5");
    await page.getByRole("button", { name: "Write to potters" }).click();
    await settles(code(page), RULES.replace("metal -0.5", "metal 1.5"));
    await page.locator(".dial.moved").waitFor({ state: "detached" });
    await settles(textsOf(page, "#odds .figure"), ["71.4%", "28.6%", "0.0%"]);
  });

  scenario("a condition narrows the gallery, and has the program's chance", COUNTED, async (page, studio) => {
    const condition = "count(p in <Axe>) == 1";
    await page.getByLabel("Condition", { exact: true }).pressSequentially(condition);
    const lines = studio.run(
      "generate",
      "a.rules",
      "--seed",
      "1",
      "-n",
      "25",
      "--where",
      condition,
      "--format",
      "jsonl",
    );
    const indices = lines
      .trimEnd()
      .split("\n")
      .map((line) => String(JSON.parse(line).index));
    await settles(textsOf(page, ".card .index"), indices.slice(0, 24));
    await settles(textsOf(page, "#chance .value"), [percent(oddsOf(studio, "--chance", condition).chances[0].chance)]);
    await page.locator(".card").last().click();
    await page.keyboard.press("ArrowRight");
    await page.getByRole("heading", { name: `Sample ${indices[24]}`, exact: true }).waitFor();
    await page.getByLabel("Condition", { exact: true }).fill("any(p in <Ax>)");
    await page.locator("#chance .problem", { hasText: "Axe" }).waitFor();
  });

  scenario("an input is plotted, for a rule and for a condition", COUNTED, async (page, studio) => {
    const readings = textsOf(page, ".legend .figure");
    await page.getByRole("button", { name: "Plot level" }).click();
    await settles(readings, ["90.0%", "10.0%"]);
    const plot = await page.locator(".chart svg").boundingBox();
    assert.ok(plot);
    await page.mouse.move(plot.x + plot.width - 3, plot.y + 20);
    await settles(readings, ["50.0%", "50.0%"]);
    await typeNumber(page, "level", "3");
    await page.getByLabel("Condition", { exact: true }).fill("any(p in <Axe>)");
    await page.mouse.move(0, 0);
    await settles(readings, [
      percent(oddsOf(studio, "--set", "level=3", "--chance", "any(p in <Axe>)").chances[0].chance),
    ]);
  });

  scenario("tune offers the program's patch", CLAIMED, async (page, studio) => {
    await page.locator("#odds .figure").first().waitFor();
    await page.getByRole("button", { name: "Tune" }).click();
    await page.getByRole("checkbox", { name: "a", exact: true }).check();
    await page.getByRole("button", { name: "Find numbers" }).click();
    await page.getByRole("button", { name: "Apply the patch" }).click();
    studio.save("b.rules", CLAIMED);
    studio.run("tune", "b.rules", "--vary", "a", "--write");
    assert.notEqual(studio.read("b.rules"), CLAIMED);
    await settles(code(page), studio.read("b.rules"));
  });

  scenario("a table is a grid whose cells and weights can be changed", TABLE, async (page) => {
    await page.getByRole("tab", { name: "foes.csv" }).click();
    await page.getByLabel("label of ghoul").click();
    await page.keyboard.press("End");
    await page.keyboard.type('; "old"');
    await page.locator(".card", { hasText: 'a ghoul; "old"' }).first().waitFor();
    await page.getByLabel("weight of leech").fill("x");
    await page.locator("#grid .error").first().waitFor();
    await page.getByLabel("weight of leech").fill("9");
    await settles(textsOf(page, "#odds .figure"), ["0.0%", "75.0%", "25.0%"]);
    await page.locator("#odds .figure", { hasText: "25.0%" }).click();
    await page.keyboard.type("50");
    await page.keyboard.press("Enter");
    await settles(() => page.getByLabel("weight of ghoul").inputValue(), "9");
    await page.getByRole("button", { name: "As text" }).click();
    await settles(code(page), 'id;label;weight\nrat;a rat;0\nleech;"a leech";9\nghoul;"a ghoul; ""old""";9\n');
  });

  scenario("each tab has its own undo, and edits outlast a reload", { ...TABLE, "c.rules": "# c\n" }, async (page) => {
    await typeAtEnd(page, "# one");
    await page.getByRole("tab", { name: "c.rules" }).click();
    await typeAtEnd(page, "# two");
    await page.getByRole("tab", { name: "a.rules" }).click();
    await page.locator(".cm-line").first().click();
    await page.keyboard.press("Control+z");
    await settles(code(page), TABLE["a.rules"]);
    await page.getByRole("tab", { name: "c.rules" }).click();
    page.on("dialog", (dialog) => dialog.accept());
    await page.reload();
    await settles(code(page), "# c\n# two");
  });

  const STARTED = { "a.rules": '<a> ::= "x"\n', "z.rules": "start <a>" };

  scenario("the file that opened by itself stays open when its start is edited", STARTED, async (page) => {
    await typeAtEnd(page, "");
    await page.keyboard.press("Home");
    await page.keyboard.type("# ");
    await settles(code(page), "# start <a>");
  });

  scenario("a start from the middle of a shipped pack shows samples", null, async (page) => {
    for (const [pack, start, remark] of [
      ["taverns", "rumour", "$owner = "],
      ["artefacts", "shaft", "rejects these"],
    ]) {
      await page.getByLabel("Pack", { exact: true }).selectOption(pack);
      await page.getByLabel("Start", { exact: true }).selectOption(start);
      await page.locator(".remarks", { hasText: remark }).waitFor();
      assert.deepEqual([await page.locator(".card").count(), await page.locator(".card .failed").count()], [24, 0]);
    }
  });
}
