// The studio as a designer uses it.

import assert from "node:assert/strict";
import { isFirefox } from "./harness.js";
import { OPENING, RULES, browser, gallery, generated, scenario, settles, textsOf, typeNumber } from "./scenario.js";

scenario("a save redraws the same seeds, and marks just those that changed", RULES, async (page, studio) => {
  const before = generated(studio, OPENING);
  await settles(gallery(page), before);
  studio.save("a.rules", RULES.replace('"pot"', '"pot" | "bead"'));
  const now = generated(studio, OPENING);
  const changed = now.flatMap((text, index) => (text === before[index] ? [] : [String(index)]));
  assert.ok(changed.length > 0 && changed.length < 24);
  await settles(gallery(page), now);
  await settles(textsOf(page, ".card.changed .index"), changed);
  await page.locator(".card.changed").first().click();
  await settles(textsOf(page, "#details figure .text"), [before[+changed[0]], now[+changed[0]]]);
});

scenario("an error stands over the last good gallery until it is mended", RULES, async (page, studio) => {
  const good = generated(studio, OPENING);
  await settles(gallery(page), good);
  studio.save("a.rules", RULES.replace('"pot"', "<pott>"));
  await settles(textsOf(page, "#problems .place"), ["a.rules:5:37"]);
  assert.match(await page.locator("#problems .excerpt").innerText(), /<find> ::= "sword"/);
  assert.equal(await page.locator("#problems mark").innerText(), "pott");
  assert.deepEqual(await gallery(page)(), good);
  await page.reload();
  await settles(gallery(page), good);
  assert.ok(await page.locator("#problems .problem").isVisible());
  studio.save("a.rules", RULES);
  await page.locator("#problems .problem").waitFor({ state: "detached" });
});

scenario("it starts on broken rules, and shows warnings once they load", "<a> ::= <b>", async (page, studio) => {
  await page.locator("#problems .problem").waitFor();
  studio.save("a.rules", 'start <a>\n<a> ::= "mended"\n<spare> ::= "x"');
  await settles(gallery(page), Array(24).fill("mended"));
  await page.locator("#warnings summary").click();
  assert.match(await page.locator("#warnings .problem").first().innerText(), /spare/);
});

scenario("the odds and the gallery move while a slider is dragged", RULES, async (page, studio) => {
  const odds = textsOf(page, "#odds .figure");
  await settles(odds, ["33.3%", "66.7%", "0.0%"]);
  const track = await page.getByRole("slider", { name: "metal" }).boundingBox();
  assert.ok(track);
  await page.mouse.move(track.x + track.width / 2, track.y + track.height / 2);
  await page.mouse.down();
  await page.mouse.move(track.x + track.width + 8, track.y, { steps: 20 });
  await settles(odds, ["83.3%", "16.7%", "0.0%"]);
  await settles(gallery(page), generated(studio, `${OPENING} --set metal=4`));
  await page.mouse.up();
  await page.getByRole("slider", { name: "level" }).press("End");
  await settles(odds, ["4.7%", "0.9%", "94.3%"]);
  await page.getByRole("button", { name: "Reset" }).click();
  await settles(odds, ["33.3%", "66.7%", "0.0%"]);
});

scenario("two cultures stand side by side, and the address holds it all", RULES, async (page, studio) => {
  await page.getByRole("button", { name: "Compare side by side" }).click();
  await page.getByLabel("Seed").fill("a&b=é");
  await page.getByRole("button", { name: "B", exact: true }).click();
  await typeNumber(page, "metal", "0.25");
  await page.locator(".wall.side-1 .card").nth(5).click();
  await page.waitForURL(/sample=5/);
  assert.doesNotMatch(page.url(), /token/);

  const shared = await page.context().newPage();
  await shared.goto(page.url());
  await settles(gallery(shared, 0), generated(studio, "--seed a&b=é --culture potters"));
  await settles(gallery(shared, 1), generated(studio, "--seed a&b=é --culture smiths --set metal=0.25"));
  const command = "rulesmith generate a.rules --culture smiths --set metal=0.25 --seed 'a&b=é' --from 5";
  await settles(textsOf(shared, ".command code"), [command]);
});

scenario("an address that names what the pack lacks still shows a gallery", RULES, async (page, studio) => {
  await page.goto(`${studio.address}&pack=gone&culture=gone&set=gone%3D1&set=level%3D99&let=x%3Dy&n=9999&from=-1`);
  await settles(gallery(page), generated(studio, "--seed 1"));
  assert.match(await page.locator("#notes").innerText(), /level/);
});

const MARKUP = `</text><img src=x onerror=document.title='ran'><script>document.title='ran'</script>`;
const quotedMarkup = `"${MARKUP.replaceAll("<", "\\<")}"`;

scenario("markup in a rule stays text", `<a> ::= ${quotedMarkup} | ${quotedMarkup} "" `, async (page, studio) => {
  await settles(gallery(page), Array(24).fill(MARKUP));
  await page.locator("#odds code", { hasText: "onerror" }).first().waitFor();
  await page.locator(".card").first().click();
  await page.locator(".trace", { hasText: "onerror" }).waitFor();
  studio.save("a.rules", `<a> ::= ${quotedMarkup} <missing>`);
  await page.locator("#problems .excerpt", { hasText: "onerror" }).waitFor();
  assert.equal(await page.locator("body script, img[src=x]").count(), 0);
  assert.doesNotMatch(await page.title(), /ran/);
});

scenario("it reconnects after a restart, with the edits made meanwhile", RULES, async (page, studio) => {
  await settles(gallery(page), generated(studio, OPENING));
  for (const word of ["urn", "jar"]) {
    const old = studio.address;
    await studio.stop();
    await settles(textsOf(page, "#link"), ["Reconnecting"]);
    studio.save("a.rules", RULES.replace('"pot"', `"${word}"`));
    await studio.start("a.rules");
    assert.notEqual(studio.address, old);
    await settles(gallery(page), generated(studio, OPENING));
    await settles(textsOf(page, "#link"), ["Live"]);
  }
});

scenario("a browser without the token sees nothing until it is given it", RULES, async (_, studio) => {
  const stranger = await browser.newContext();
  const page = await stranger.newPage();
  await page.goto(`${new URL(studio.address).origin}/?seed=7`);
  await page.locator("#locked").waitFor();
  assert.doesNotMatch(await page.content(), /sword|smiths/);
  await (await stranger.newPage()).goto(studio.address);
  await settles(gallery(page), generated(studio, "--seed 7 --culture potters"));
  await stranger.close();
});

scenario("it works by keyboard, on the built-in packs", null, async (page) => {
  const focused = () => page.evaluate(() => document.activeElement?.getAttribute("data-index"));
  await page.locator(".card .plate").first().waitFor();
  for (const key of ["Tab", "Enter", "Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("heading", { name: /^Sample 1 / }).waitFor();
  for (const name of ["Parts", "Facts", "Trace"]) await page.getByRole("region", { name, exact: true }).waitFor();
  await page.keyboard.press("ArrowRight");
  await page.getByRole("heading", { name: /^Sample 2 / }).waitFor();
  await page.keyboard.press("Escape");
  await settles(focused, "2");
  await page.keyboard.press("]");
  await settles(focused, "26");
});

scenario("it follows the system's theme, unless told otherwise", RULES, async (page) => {
  const isDark = async () => {
    const ground = await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    return Number(ground.match(/\d+/)?.[0]) < 128;
  };
  assert.equal(await isDark(), false);
  // Firefox's driver can't pretend to be on a dark system.
  if (isFirefox) await page.getByLabel("Theme").selectOption("dark");
  else await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await isDark(), true);
  await page.getByLabel("Theme").selectOption("light");
  await page.reload();
  await settles(isDark, false);
});

scenario("the desk takes what is typed as soon as it opens, until Escape", null, async (page) => {
  await page.getByLabel("Pack", { exact: true }).selectOption("ages");
  await page.getByRole("button", { name: "Writing desk" }).focus();
  await page.keyboard.press("w");
  await page.locator("#writing:focus").waitFor();
  await page.keyboard.type("LightingNormal ");
  await settles(textsOf(page, "#written .name"), ["LightingNormal"]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("g");
  await page.locator("#gallery").waitFor();
});

scenario("the desk shows the pages written, the completion and its findings", null, async (page) => {
  await page.getByLabel("Pack", { exact: true }).selectOption("ages");
  await page.getByRole("button", { name: "Writing desk" }).click();
  await page.getByLabel("Writing", { exact: true }).pressSequentially("WeatherRain Cavs modha");
  await page.locator("#suggestions button", { hasText: "ModHalf" }).waitFor();
  await page.keyboard.press("Enter");
  await page.getByLabel("Filter the symbols").pressSequentially("SunNorm");
  await page.locator("#palette").getByRole("button", { name: "SunNormal" }).click();
  await settles(textsOf(page, "#written .name"), ["WeatherRain", "Cavs", "ModHalf", "SunNormal"]);
  await settles(textsOf(page, ".status, .finding .kind"), ["degraded", "unknown"]);
  await page.getByRole("button", { name: "Write Caves" }).click();
  await settles(textsOf(page, ".status, .finding .kind"), ["compiled"]);
  await page.locator(".phrase:has(.written)", { hasText: "period0.5" }).waitFor();
  await settles(() => page.locator("#written img[src^='data:image/png']").count(), 4);
  await page.getByRole("button", { name: "Move ModHalf later" }).click();
  await settles(textsOf(page, ".status, .finding .kind"), ["degraded", "misplaced"]);
});

const TYPED = `input biome: swamp | crypt = crypt
input cursed: false | true
input player: text = "stranger"
table Foe from "foes.csv" { if row.home == biome }
<a> ::= Foe "<Foe.id>" ("!" if cursed | "." if not cursed) ("?" if player == "Zoë" | "" if player != "Zoë")`;

scenario("each kind of input has its control, and a saved table reloads", TYPED, async (page, studio) => {
  await page.locator("#problems .problem", { hasText: "foes.csv" }).waitFor();
  studio.save("foes.csv", "id,home\nleech,swamp\nghoul,crypt");
  await settles(gallery(page), Array(24).fill("ghoul."));
  await page.getByRole("combobox", { name: "biome" }).selectOption("swamp");
  await page.getByRole("checkbox", { name: "cursed" }).check();
  await page.getByRole("textbox", { name: "player" }).selectText();
  await page.keyboard.type("Zoë");
  await settles(gallery(page), Array(24).fill("leech!?"));
  await settles(textsOf(page, "#odds section:last-of-type .figure"), ["100.0%", "0.0%"]);
  await page.locator(".card").first().click();
  const command = "rulesmith generate a.rules --set biome=swamp --set cursed=true --set player=Zoë --seed 1 --from 0";
  await settles(textsOf(page, ".command code"), [command]);
  studio.save("foes.csv", "id,home\ntoad,swamp\nghoul,crypt");
  await page.reload();
  await settles(gallery(page), Array(24).fill("toad!?"));
});

const PITY = `input misses: whole 0..9
next misses = if text == "prize" then 0 else misses + 1
<a> ::= "prize" if misses == 2 | "dust" if misses < 2`;

scenario("a run is the program's, on every page and in an open sample", PITY, async (page, studio) => {
  await settles(gallery(page), Array(24).fill("dust"));
  await page.getByRole("checkbox", { name: "Run" }).check();
  await settles(gallery(page), generated(studio, "--seed 1 --run"));
  await page.keyboard.press("]");
  await page.locator(".card[data-index='26']", { hasText: "prize" }).click();
  await page.locator(".trace", { hasText: "prize" }).waitFor();
  await settles(textsOf(page, ".command code"), ["rulesmith generate a.rules --seed 1 -n 27 --run"]);
});

const DESCRIBED = 'symbols Goat\n<a> ::= Goat\ndescribe <label>, <price>\n<label> ::= "a goat"\n<price> ::= "3"';

scenario("cards carry a description, in the language that is chosen", DESCRIBED, async (page, studio) => {
  await settles(gallery(page), Array(24).fill("a goat"));
  await studio.stop();
  studio.save("fr.rules", 'language fr\n<label> ::= "a goat" => "une chèvre"');
  await studio.start("a.rules", "fr.rules");
  await page.goto(studio.address);
  await page.getByLabel("Language").selectOption("fr");
  await settles(gallery(page), Array(24).fill("une chèvre"));
  await page.getByLabel("Describe").selectOption("price");
  await settles(gallery(page), Array(24).fill("3"));
  await page.locator(".card").first().click();
  await settles(textsOf(page, "#details .words"), ["une chèvre", "3"]);
  assert.match(await page.locator(".command code").innerText(), /--language fr/);
});
