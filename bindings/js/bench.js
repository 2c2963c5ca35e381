// Measures the built package beside npm's Tracery, in one process, and fails if a target is missed.
// Usage: scripts/package js && node bindings/js/bench.js

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const at = (/** @type {string} */ path) => new URL(`../../${path}`, import.meta.url);
const read = (/** @type {string} */ path) => readFileSync(at(path), "utf8");

/** @type {{ createGrammar(rules: object): { flatten(rule: string): string, clearState(): void } }} */
const tracery = createRequire(import.meta.url)("tracery-grammar");
const grammar = tracery.createGrammar(JSON.parse(read("benches/story.json")));
const { Pack } = await import(at("target/dist/js/package/index.js").href);
const generator = (await Pack.fromSources({ "story.rules": read("benches/story.rules") })).generator();

/** @type {Record<string, (index: number) => unknown>} */
const contenders = {
  tracery: () => [grammar.flatten("#origin#"), grammar.clearState()],
  text: (index) => generator.text("bench", index),
  objects: (index) => generator.sample("bench", index),
};

/** The process's CPU time, which other work on the machine disturbs less than it does the clock. */
function seconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** @param {(index: number) => unknown} draw */
function rate(draw) {
  const start = seconds();
  let count = 0;
  while (seconds() - start < 0.2) {
    for (const end = count + 1000; count < end; count++) draw(count);
  }
  return count / (seconds() - start);
}

/** @type {Record<string, number>} */
const best = {};
for (let turn = 0; turn < 12; turn++) {
  for (const [name, draw] of Object.entries(contenders)) best[name] = Math.max(best[name] ?? 0, rate(draw));
}

/** @type {(what: string, figure: string, isMet: boolean) => void} */
function report(what, figure, isMet) {
  console.log(`${what}: ${figure}${isMet ? "" : "  MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

console.log(`T, npm's Tracery: ${Math.round(best.tracery)} stories a second`);
for (const [name, target] of Object.entries({ text: 20, objects: 10 })) {
  const times = best[name] / best.tracery;
  report(`the story as ${name}`, `${times.toFixed(1)} T, for a target of ${target}`, times >= target);
}
for (const [variant, path] of Object.entries({ runtime: "runtime/wasm/core", core: "wasm/core", full: "wasm/full" })) {
  const { default: embedded } = await import(at(`target/dist/js/package/${path}.js`).href);
  console.log(`the ${variant} module: ${Math.round(Buffer.from(embedded, "base64").length / 1000)} KB gzipped`);
}
