// Compiled packs, and `rulesmith/runtime`, which opens nothing else.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { build } from "esbuild";
import { written } from "../../cases/program.js";
import { expandedCases, freshProject, importFrom } from "./project.js";

const project = freshProject();
const rulesmith = await importFrom(project, "rulesmith");
const runtime = await importFrom(project, "rulesmith/runtime");

writeFileSync(join(project, "a.rules"), 'symbols A\n<a> ::= A "é"');
const compiled = written({ cwd: project, words: ["a.rules"], sources: null }, (path) => ["compile", "-o", path]);

/** The gzipped module in one of the package's scripts. @param {string} script */
async function moduleOf(script) {
  return Buffer.from((await importFrom(project, `./node_modules/rulesmith/${script}`)).default, "base64");
}

test("the runtime draws, describes and runs as the program does", async () => {
  const cases = expandedCases();
  const { runCases } = await importFrom(project, "./cases.js");
  const open = (bundle) => runtime.Pack.fromCompiled(readFileSync(join(cases, bundle.replace(/json$/, "compiled"))));
  const only = ({ call, expected }) => expected && ["sample", "text", "describe", "run"].includes(call);
  assert((await runCases(runtime, (name) => readFileSync(join(cases, name), "utf8"), { open, only })) > 500);
});

test("the runtime's module is at most 400 KB gzipped, and has no parser", async (t) => {
  const gzipped = await moduleOf("runtime/wasm/core.js");
  t.diagnostic(`${gzipped.length} bytes`);
  assert(gzipped.length <= 400_000);
  // The messages of panics name the source files of the code that is linked.
  const compiler = /pest-\d|crates.(syntax|compiler).src/;
  assert.doesNotMatch(gunzipSync(gzipped).toString("latin1"), compiler);
  assert.match(gunzipSync(await moduleOf("wasm/core.js")).toString("latin1"), compiler);
});

test("a bundler finds no other module from the runtime", async () => {
  const stdin = { contents: 'export * from "rulesmith/runtime";', resolveDir: project };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  assert(outputFiles[0].contents.length < 600_000);
});

test("what the runtime lacks is refused, with the build that has it", async () => {
  const pack = await runtime.Pack.fromCompiled(compiled);
  const generator = pack.generator();
  for (const work of [
    () => runtime.Pack.fromSources({ "a.rules": "<a> ::= ()" }),
    () => runtime.Pack.fromBundle("{}"),
    () => runtime.check({}),
    () => runtime.openFrozen("{}"),
    () => pack.check(),
    () => pack.outline(),
    () => pack.toBundle(),
    () => pack.page("A"),
    () => generator.complete(["A"], "s"),
    () => generator.describe("label", "s", 0, { writing: ["A"] }),
    () => generator.find("true", "s"),
    () => generator.odds(),
    () => generator.svg("s"),
  ]) {
    const error = await (async () => work())().catch((error) => error);
    assert(error instanceof rulesmith.RulesmithError, String(work));
    assert.match(error.message, /needs the full build.*`rulesmith` in JavaScript/);
  }
  assert.equal(generator.text("s"), "é");
});

for (const [name, { Pack }] of Object.entries({ rulesmith, "rulesmith/runtime": runtime })) {
  test(`${name} opens a compiled pack from any buffer, and keeps its own copy`, async () => {
    const padded = Uint8Array.of(0, ...compiled, 0);
    for (const bytes of [Buffer.from(compiled), Uint8Array.from(compiled).buffer, padded.subarray(1, -1)]) {
      const pack = await Pack.fromCompiled(bytes);
      (bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes).fill(0);
      pack.free();
      assert.equal(pack.generator().text("s"), "é");
    }
  });

  test(`${name} refuses a damaged file, with the cause`, async () => {
    const changed = compiled.with(-1, compiled.at(-1) ^ 1);
    await assert.rejects(Pack.fromCompiled(changed), { name: "RulesmithError", kind: "format", message: /damaged/ });
    await assert.rejects(Pack.fromCompiled(compiled.subarray(0, -1)), { kind: "format", message: /cut short/ });
    await assert.rejects(Pack.fromCompiled(new Uint8Array()), { kind: "format", message: /empty/ });
    await assert.rejects(Pack.fromCompiled(String(compiled)), { kind: "usage", message: /Uint8Array/ });
  });
}

test("the full build completes and analyses a compiled pack", async () => {
  const generator = (await rulesmith.Pack.fromCompiled(compiled)).generator();
  assert.equal(generator.complete(["A"], "s").status, "compiled");
  assert.equal((await generator.odds()).rules.a[0].chance, 1);
});
