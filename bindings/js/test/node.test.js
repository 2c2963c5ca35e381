import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expandedCases, freshProject, importFrom, top } from "./project.js";

const project = freshProject();
const rulesmith = await importFrom(project, "rulesmith");
const { readSources } = await importFrom(project, "rulesmith/node");
const { check, LivePack, openFrozen, Pack } = rulesmith;

const saying = (word) => ({ "a.rules": `<a> ::= "${word}"` });
const mistake = (kind, message = /./) => ({ name: "RulesmithError", kind, message });

test("the shared cases give the program's answers", async (t) => {
  const cases = expandedCases();
  const { runCases } = await importFrom(project, "./cases.js");
  const compared = await runCases(rulesmith, (name) => readFileSync(join(cases, name), "utf8"));
  assert(compared > 500);
  t.diagnostic(`${compared} results compared`);
});

test("an index or seed that would be changed on the way is refused", async () => {
  const generator = (await Pack.fromSources({ "a.rules": "symbols A\n<a> ::= A" })).generator();
  for (const index of [2 ** 53, -1, 0.5, NaN, Infinity, 1n, "1", null]) {
    assert.throws(() => generator.sample("s", index), mistake("usage", /index/));
    assert.throws(() => generator.text("s", index), mistake("usage", /index/));
    assert.throws(() => generator.complete([], "s", index), mistake("usage", /index/));
  }
  assert.throws(() => generator.text(7), mistake("usage", /seed/));
  const frozen = generator.freeze(["A"], "s", 7).replace('"index":7', '"index":9007199254740993');
  await assert.rejects(openFrozen(frozen), mistake("usage", /index/));
  assert.equal(generator.sample("cut \ud83c").seed, "cut \ufffd");
  assert.equal(generator.complete(["\ud83c"], "cut \ud83c").seed, "cut \ufffd");
});

test("wrong arguments are errors of the package's own kind", async () => {
  const pack = await Pack.fromSources({ "a.rules": 'input level: whole 1..9\n<a> ::= "x"' });
  for (const context of [{ set: { level: NaN } }, { set: { level: 1n } }, { cultur: "x" }, "smiths"]) {
    assert.throws(() => pack.generator(context), mistake("usage"));
  }
  assert.throws(() => pack.generator().complete("A B", "s"), mistake("usage"));
  await assert.rejects(Pack.fromSources('<a> ::= "x"'), mistake("usage", /by name/));
  await assert.rejects(Pack.fromBundle("{"), mistake("format"));
  await assert.rejects(openFrozen("{}"), mistake("format"));
  await assert.rejects(pack.page("Nothing"), mistake("usage"));
  assert.equal(pack.generator().text("s"), "x");
});

test("a pack comes from text, bytes, a map or a bundle, and outlives `free`", async () => {
  const pack = await Pack.fromSources(saying("é"));
  const others = [
    await Pack.fromSources(new Map([["a.rules", Buffer.from('\ufeff<a> ::= "é"\r\n')]])),
    await Pack.fromBundle(pack.toBundle()),
    await Pack.fromBundle(JSON.parse(pack.toBundle())),
  ];
  assert.deepEqual(others.map((other) => other.fingerprint), Array(3).fill(pack.outline().fingerprint));
  const generator = pack.generator();
  pack.free();
  pack.free();
  assert.equal(generator.text("s"), "é");
});

test("many packs and generators in use at once keep their own rules", async () => {
  const generators = [];
  for (let word = 0; word < 100; word++) generators.push((await Pack.fromSources(saying(word))).generator());
  for (let round = 0; round < 3; round++) {
    generators.forEach((generator, word) => assert.equal(generator.text("s"), String(word)));
  }
});

test("a live pack keeps the last good rules, and says why", async () => {
  const live = await LivePack.fromSources(saying("<b>"));
  assert.equal(live.latest.revision, 0);
  assert.throws(() => live.generator(), { code: "undefined-name" });
  const heard = [];
  const unsubscribe = live.subscribe(({ revision, error }) => heard.push([revision, error?.code]));
  live.update(saying("one"));
  const snapshot = live.generator();
  live.update(saying("one"));
  live.update(saying("<b>"));
  assert.equal(live.generator().text("s"), "one");
  live.update(saying("two"));
  unsubscribe();
  live.update(saying("three"));
  assert.deepEqual(heard, [[1, undefined], [1, "undefined-name"], [2, undefined]]);
  assert.deepEqual([snapshot.text("s"), live.generator().text("s")], ["one", "three"]);

  const cultured = await LivePack.fromSources({ ...saying("x"), "c.rules": "culture smiths {}" }, { culture: "smiths" });
  assert.match(cultured.update(saying("y")).error.message, /smiths/);
  assert.equal(cultured.generator().text("s"), "x");
});

test("a folder is read as the program reads it", async () => {
  const folder = join(project, "rules");
  mkdirSync(join(folder, "more"), { recursive: true });
  for (const name of ["a.rules", "more/b.RULES", "more/t.csv", ".hidden.rules", "#a.rules", "notes.txt"]) {
    writeFileSync(join(folder, name), "");
  }
  symlinkSync(folder, join(folder, "more/up"));
  symlinkSync("nowhere", join(folder, "lock"));
  const sources = await readSources(["rules", "rules/a.rules"], project);
  assert.deepEqual(Object.keys(sources), ["rules/a.rules", "rules/more/b.RULES", "rules/more/t.csv"]);
  await assert.rejects(readSources("missing", project), mistake("io", /missing/));

  writeFileSync(join(folder, "a.rules"), Buffer.from('<a> ::= "caf\xe9"', "latin1"));
  const [report] = await check(await readSources(folder));
  assert.match(report.message, /UTF-8/);
});

test("a link out of the project is not followed", async () => {
  const [game, mod] = [join(project, "game"), join(project, "game/mod")];
  mkdirSync(mod, { recursive: true });
  for (const name of ["rulesmith.toml", ".env", "near.rules", "../far.rules"]) writeFileSync(join(game, name), "");
  symlinkSync("../near.rules", join(mod, "a.rules"));
  symlinkSync("../.env", join(mod, "t.csv"));
  assert.deepEqual(Object.keys(await readSources("mod", game)), ["mod/a.rules"]);
  symlinkSync("../../far.rules", join(mod, "b.rules"));
  await assert.rejects(readSources("mod", game), mistake("io", /links out of the project/));
});

test("a condition is searched for, and given its chance", async () => {
  const generator = (await Pack.fromSources({ "a.rules": "symbols A, B\n<a> ::= A @ 7 | B" })).generator();
  const condition = "any(p in <B>)";
  const first = Array.from({ length: 200 }, (_, index) => generator.sample("é", 5 + index)).find(({ parts }) => parts[0].name === "B");
  assert.deepEqual(generator.find(condition, "é", 5), first);
  assert.equal(generator.find("count(p in parts) > 1", "é", 0, { draws: 50 }), null);
  assert.throws(() => generator.find("any(p in <C>)", "é"), { kind: "rules", file: "condition" });
  assert.deepEqual(await generator.chance(condition), { condition, chance: 0.125, certainty: "exact", interval: [0.125, 0.125] });
});

test("plates and pages are drawn", async () => {
  const pack = await Pack.fromSources(await readSources(["rules/artefacts", "cultures"], top));
  assert.match(await pack.generator().svg("s", 3), /^<svg[^]*<path[^]*<\/svg>\s*$/);
  const lettered = await Pack.fromSources({ "a.rules": "symbols A\n<a> ::= A" });
  assert.equal((await lettered.page("A", { format: "rgba" })).length, 128 * 128 * 4);
  await assert.rejects(lettered.page("A", { sheet: await lettered.page("A") }), { message: /512/ });
});

test("running out of stack in the engine is an error, after which all still works", async () => {
  const other = (await Pack.fromSources(saying("x"))).generator();
  const deep = await Pack.fromSources({ "a.rules": `<a> ::= ${"(".repeat(127)}"y"${")".repeat(127)}` });
  deep.free();
  // Compiles ever further from the end of the stack, until the engine itself is what runs out.
  function nearTheEnd() {
    try {
      return nearTheEnd();
    } catch (error) {
      if (error.cause?.stack.includes("wasm-function")) throw error;
      return deep.generator();
    }
  }
  assert.throws(nearTheEnd, mistake("limit", /stack/));
  assert.deepEqual([other.text("s"), deep.generator().text("s")], ["x", "y"]);
});

test("memory is flat over 1,000,000 samples and 1,000 reloads", () => {
  const sizes = JSON.parse(execFileSync(process.execPath, ["--expose-gc", "memory.js"], { cwd: project }));
  for (const [work, [early, late]] of Object.entries(sizes)) {
    const shown = `${work}: ${JSON.stringify([early, late])}`;
    assert(late.module - early.module <= 128 << 10, shown);
    assert(late.heap - early.heap <= 1 << 20, shown);
  }
});

test("the manual's examples run", () => {
  const outputs = Array.from(readFileSync(join(top, "docs/javascript.md"), "utf8").matchAll(/^```js\n([^]*?)^```/gm), ([, code]) =>
    execFileSync(process.execPath, ["--input-type=module", "--eval", code], { cwd: project, encoding: "utf8" }),
  );
  assert.match(outputs.join(""), /^a purse of (\d+) coins\n\1\nundefined-name 1 10\n$/);
});
