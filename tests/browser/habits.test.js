// What a designer's hands do by habit: type at once, press Escape, go Back, reload.

import assert from "node:assert/strict";
import { OPENING, RULES, gallery, generated, scenario, settles, textsOf, typeNumber } from "./scenario.js";

/** @import { Page } from "playwright-core" */

const SYMBOLS = "symbols Rain, Rainbow, Snow, Hills\n<world> ::= Hills? (Rain | Rainbow | Snow)";
/** @type {(page: Page, selector: string) => () => Promise<string>} */
const valueOf = (page, selector) => () => page.locator(selector).inputValue();

scenario("a number out of range is refused with the range, and changes nothing", RULES, async (page, studio) => {
  const level = page.getByLabel("level, as a number");
  await settles(textsOf(page, ".of-whole .end"), ["1", "9"]);
  await level.selectText();
  await level.pressSequentially("95");
  assert.match(await page.locator(".of-whole .refusal").innerText(), /whole number from 1 to 9/);
  await settles(gallery(page), generated(studio, OPENING));
  await level.blur();
  await settles(() => level.inputValue(), "1");
  const metal = page.getByLabel("metal, as a number");
  await typeNumber(page, "metal", "123456.789012");
  await settles(() => metal.evaluate((input) => input.scrollWidth <= input.clientWidth), true);
});

scenario("letters go to the writing from the moment the desk opens", SYMBOLS, async (page) => {
  await page.getByRole("button", { name: "Writing desk" }).click();
  await page.keyboard.type("Rain ");
  await page.locator("#palette").getByRole("button", { name: "Hills" }).click();
  await page.keyboard.type("rainbow ");
  await page.getByRole("button", { name: "Remove Rain", exact: true }).click();
  await settles(textsOf(page, "#written .name"), ["Hills", "rainbow"]);
  assert.equal(await valueOf(page, "#seed")(), "1");
  await page.getByLabel("Seed").pressSequentially("23", { delay: 100 });
  assert.equal(await valueOf(page, "#writing")(), "Hills rainbow ");
});

scenario("suggestions follow the caret", SYMBOLS, async (page) => {
  await page.getByRole("button", { name: "Writing desk" }).click();
  await page.keyboard.type("Snow");
  await page.keyboard.press("Home");
  await page.keyboard.type(" ");
  await page.keyboard.press("Home");
  await page.keyboard.type("hi");
  await settles(textsOf(page, "#suggestions button"), ["Hills"]);
  await page.keyboard.press("Enter");
  await settles(valueOf(page, "#writing"), "Hills Snow");
});

scenario("a double click removes one entry, and Undo and Back restore it", SYMBOLS, async (page) => {
  const written = textsOf(page, "#written .name");
  await page.getByRole("button", { name: "Writing desk" }).click();
  await page.keyboard.type("Hills Snow Rain");
  await settles(written, ["Hills", "Snow", "Rain"]);
  await page.getByRole("button", { name: "Remove Hills" }).dblclick({ delay: 150 });
  await settles(written, ["Snow", "Rain"]);
  await page.getByRole("button", { name: "Undo" }).click();
  await settles(written, ["Hills", "Snow", "Rain"]);
  await page.getByRole("button", { name: "Clear" }).click();
  await settles(written, []);
  await page.goBack();
  await settles(written, ["Hills", "Snow", "Rain"]);
});

scenario("side B, the page and the settings outlast a look elsewhere", RULES, async (page, studio) => {
  await page.getByRole("button", { name: "Compare side by side" }).click();
  await page.getByLabel("Culture B").selectOption("");
  await page.getByLabel("Culture B").press("Escape");
  for (const key of ["c", "c", "]", "r"]) await page.keyboard.press(key);
  await settles(textsOf(page, ".wall h2"), ["Apotters", "Bno culture"]);
  await settles(textsOf(page, "#span"), ["24–47"]);
  await page.keyboard.press("Control+z");
  await settles(gallery(page), generated(studio, `${OPENING} --from 24`));
});

scenario("a pack is as it was left, and the list follows the manifest", null, async (page, studio) => {
  const [pack, level] = [page.getByLabel("Pack", { exact: true }), page.getByLabel("level, as a number")];
  await pack.selectOption("loot");
  await typeNumber(page, "level", "7");
  await pack.selectOption("ages");
  await level.waitFor({ state: "detached" });
  await pack.selectOption("loot");
  await settles(() => level.inputValue(), "7");
  studio.save("a.rules", RULES);
  studio.save("rulesmith.toml", '[packs]\nfinds = ["a.rules"]');
  await settles(textsOf(page, "#pack option"), ["finds"]);
});

const HERO = 'tags loud\nculture hill { affinity loud 1 }\n<a> ::= $hero = "Ivo" "<$hero>" @ 1, loud +1';

scenario("a culture and given text come back after a save that lacks them", HERO, async (page, studio) => {
  await page.getByLabel("$hero").fill("Ada");
  await settles(gallery(page), Array(24).fill("Ada"));
  studio.save("a.rules", '<a> ::= "nobody"');
  await settles(gallery(page), Array(24).fill("nobody"));
  assert.match(await page.locator("#notes").innerText(), /hill.*\$hero/);
  studio.save("a.rules", HERO);
  await settles(gallery(page), Array(24).fill("Ada"));
  await settles(textsOf(page, ".wall h2"), ["hill"]);
});

const LONG = "a line that is far longer than the caption of any drawing could hold, to its very end";
const DRAWN = `form <bead> { size = 2 }\n<a> ::= <bead> "${LONG}"\ndraw <bead> { shape ellipse: [size, size] }`;

scenario("a drawn sample shows its whole text", DRAWN, async (page) => {
  await page.locator(".card:has(.plate)").first().click();
  await settles(textsOf(page, "#details .words"), [LONG]);
});

const TWO = 'start <a>\n<a> ::= <b>\n<b> ::= "x" | "y"';

scenario("an open sample never shows another's details", TWO, async (page, studio) => {
  const command = textsOf(page, ".command code");
  await page.getByLabel("Start").selectOption("b");
  await page.locator(".card").nth(2).click();
  await settles(command, ["rulesmith generate a.rules --start b --seed 1 --from 2"]);
  studio.save("a.rules", TWO.replaceAll("<b>", "<c>"));
  await page.locator("#details .problem").waitFor();
  await page.keyboard.press("ArrowRight");
  await settles(command, ["rulesmith generate a.rules --start b --seed 1 --from 3"]);
  await studio.stop();
  await page.keyboard.press("ArrowRight");
  await page.getByRole("heading", { name: /^Sample 4/ }).waitFor();
  assert.deepEqual(await command(), []);
});

const GUARDED = 'start <a>\n<a> ::= $x = ("p" | "q") <b>\n<b> ::= "gilded" | "oak" if $x == "p"\n<c> ::= "1" | "2"';

scenario("only an estimate is marked, and its table says why", GUARDED, async (page) => {
  await page.getByRole("region", { name: "<b>" }).getByText("What a sample has drawn so far").waitFor();
  await page.getByRole("region", { name: "<c>" }).getByText("doesn’t lead here").waitFor();
  assert.deepEqual(await page.getByRole("region", { name: "<c>" }).locator(".figure").allTextContents(), [
    "50.0%",
    "50.0%",
  ]);
});

scenario("Escape does one thing at a time, and the arrows go on stepping", RULES, async (page) => {
  await page.getByLabel("Filter the odds").fill("crown");
  await settles(textsOf(page, "#odds .chance code"), ['"crown"']);
  await page.keyboard.press("Escape");
  await settles(() => page.locator("#odds .chance").count(), 3);
  await page.locator(".card").nth(1).click();
  await page.locator(".card").nth(5).click();
  await page.keyboard.press("ArrowRight");
  await page.getByRole("heading", { name: /^Sample 6 / }).waitFor();
  await page.getByLabel("Seed").press("Escape");
  assert.ok(await page.locator("#inspector").isVisible());
  await page.keyboard.press("Escape");
  await page.locator("#inspector").waitFor({ state: "hidden" });
});

scenario("a quick reload loses no letter", RULES, async (page) => {
  await page.locator(".card").first().waitFor();
  await page.getByLabel("Seed").selectText();
  await page.keyboard.type("quick");
  await page.reload();
  await settles(valueOf(page, "#seed"), "quick");
});

const SPARE = ["start <a>\n<a> ::= ()", ...Array.from({ length: 70 }, (_, n) => `<spare${n}> ::= ()`)].join("\n");

scenario("all warnings are counted, and none stays on a page that is shut out", SPARE, async (page, studio) => {
  await settles(textsOf(page, "#warnings summary"), ["70 warnings"]);
  await studio.stop();
  studio.save(".cache/rulesmith/studio-passes", "");
  await studio.start("a.rules");
  await page.locator("#locked").waitFor();
  await settles(async () => /spare/.test(await page.content().catch(() => "spare")), false);
});

scenario("text from the command line is no warning", '<a> ::= "x"', async (page, studio) => {
  await studio.stop();
  studio.save("a.rules", '<a> ::= "Hail, <$hero>"');
  await studio.start("a.rules", "--let", "hero=Ada");
  await page.goto(studio.address);
  await settles(gallery(page), Array(24).fill("Hail, Ada"));
  const { count } = await page.evaluate(async () => {
    const headers = { "content-type": "application/json", authorization: `Bearer ${localStorage.getItem("token")}` };
    return (await fetch("/api/warnings", { method: "POST", headers, body: '{"pack": "a.rules"}' })).json();
  });
  assert.equal(count, 0);
});

scenario("marks outlast paging, and a save that only lays the rules out", '<a> ::= "x"', async (page, studio) => {
  const marks = () => page.locator(".card.changed").count();
  await page.locator(".card").first().waitFor();
  studio.save("a.rules", '<a>   ::=   "y"');
  await settles(marks, 24);
  await page.keyboard.press("]");
  await page.locator(".card.changed[data-index='24']").waitFor();
  studio.run("fmt", "a.rules");
  await page.locator("#news", { hasText: "Reloaded" }).waitFor();
  assert.equal(await marks(), 24);
});

scenario("headings tell two settings apart, and fit a narrow window", RULES, async (page, studio) => {
  await page.setViewportSize({ width: 800, height: 700 });
  await page.goto(`${studio.address}&culture=potters&b-culture=potters&b-set=level%3D9&sample=0`);
  await settles(textsOf(page, ".wall h2"), ["Apotterslevel 1", "Bpotterslevel 9"]);
  const isCut = (/** @type {Element[]} */ all) => all.some((one) => one.scrollWidth > one.clientWidth);
  assert.equal(await page.locator(".wall h2").evaluateAll(isCut), false);
  studio.save("a.rules", "<a> ::= <missing>");
  await page.locator("#problems .problem").waitFor();
  await page.getByRole("button", { name: "Close" }).click({ timeout: 5000 });
});

const NESTED = `slot hue: mean\nslot fill: one\nsymbol Red { value = [1, 0] }\nsymbol Blue { value = [0, 1] }
symbols Blend, Sky\n<a> ::= fill:<blend> Sky\n<blend> ::= hue:Red hue:Blue Blend`;

scenario("a modifier with modifiers shows what they came to", NESTED, async (page) => {
  await page.getByRole("button", { name: "Writing desk" }).click();
  await page.locator("#completion dd", { hasText: "Blend (hue [0.5, 0.5])" }).waitFor();
});

const MIDWAY = `start <a>\n<a> ::= $owner = "Ivo" <sign>\n<sign> ::= "<$owner.possessive> inn"
<feast> ::= $guest = "Una" <toast>\n<toast> ::= "To <$guest>"`;

scenario("a start that needs text borrows it, or says so, and takes it", MIDWAY, async (page) => {
  await page.getByLabel("Start").selectOption("sign");
  await settles(gallery(page), Array(24).fill("Ivo's inn"));
  await page.getByLabel("Start").selectOption("toast");
  await page
    .locator(".card", { hasText: /\$guest.*Remembered text/ })
    .first()
    .waitFor();
  await page.getByLabel("Start").selectOption("sign");
  await page.getByLabel("$owner", { exact: true }).fill("Ada");
  await settles(gallery(page), Array(24).fill("Ada's inn"));
});
