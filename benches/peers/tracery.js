// Prints the samples a second of npm's tracery-grammar on one grammar: the best of five rounds of a tenth of a
// second, after five that warm it up.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** @type {{ createGrammar(rules: object): { flatten(rule: string): string, clearState(): void } }} */
const tracery = createRequire(import.meta.url)("tracery-grammar");
const grammar = tracery.createGrammar(JSON.parse(readFileSync(process.argv[2] ?? "", "utf8")));

/** @returns {number} */
function round() {
  const start = performance.now();
  let count = 0;
  for (; performance.now() - start < 100; count += 100) {
    for (let sample = 0; sample < 100; sample++) {
      grammar.flatten("#origin#");
      grammar.clearState();
    }
  }
  return (1000 * count) / (performance.now() - start);
}

console.log(Math.max(...Array.from({ length: 10 }, round).slice(5)));
