// Imports Tracery grammars, and compares what rulesmith then generates with what npm's
// tracery-grammar does: the length of the output, and how often each word comes up.
//
//   node scripts/compare-tracery.js PATH-TO-RULESMITH GRAMMAR.json…
//
// Our English differs from Tracery's on purpose, so Tracery is run with our filters as its English
// modifiers, and must then agree within chance. Its own modifiers are then given the same texts, and
// wherever they differ from ours, the import must have said so.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

const tracery = createRequire(import.meta.url)("tracery-grammar");

/** A difference of this many standard errors is no chance, even among thousands of words. */
const MOST_ERRORS = 5.5;
const MOST_SAMPLES = 4000;
const FEWEST_SAMPLES = 40;
const CHARACTERS = 2e6;
const FILTERS = { a: "a", s: "plural", firstS: "first-plural", ed: "past", capitalize: "capital", capitalizeAll: "title" };

/** @typedef {Record<string, (text: string, parameters: string[]) => string>} Modifiers */
/** @typedef {{modifier: string, text: string, ours: string}} Use */

const [program, ...files] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "tracery-"));

/**
 * @param {string} rules a file
 * @param {number} count
 * @returns {string[]}
 */
function generate(rules, count) {
  const options = ["--seed", "compare", "-n", String(count), "--format", "jsonl"];
  const lines = execFileSync(program, ["generate", rules, ...options], { encoding: "utf8", maxBuffer: 2 ** 29 });
  return lines.trimEnd().split("\n").map((line) => JSON.parse(line).text);
}

/**
 * The same samples each time, each from a grammar with nothing pushed.
 * @param {object} grammar
 * @param {Modifiers} modifiers
 * @param {number} count
 * @returns {string[]}
 */
function flatten(grammar, modifiers, count) {
  let state = 1;
  tracery.setRng(() => (state = (state * 48271) % 2147483647) / 2147483647);
  // The import reports a custom modifier and leaves it out.
  const known = new Proxy(modifiers, { get: (all, name) => all[String(name)] ?? ((/** @type {string} */ text) => text) });
  return Array.from({ length: count }, () =>
    Object.assign(tracery.createGrammar(grammar), { modifiers: known }).flatten("#origin#"),
  );
}

/**
 * Tracery's samples with our English. A run notes the texts that it needs filtered, rulesmith filters
 * them all at once, and the next run has the answers, until a run needs no more.
 * @param {object} grammar
 * @param {number} count
 * @returns {{samples: string[], uses: Use[]}}
 */
function flattenInOurEnglish(grammar, count) {
  /** @type {Map<string, string>} */
  const answers = new Map();
  for (;;) {
    /** @type {Set<string>} */
    const questions = new Set();
    /** @type {Map<string, Use>} */
    const uses = new Map();
    /** @type {Modifiers} */
    const modifiers = { replace: tracery.baseEngModifiers.replace };
    for (const [name, filter] of Object.entries({ ...FILTERS, uppercase: "upper", lowercase: "lower" })) {
      modifiers[name] = (text) => {
        const quoted = [...text].map((c) => (/[\w ]/.test(c) ? c : `\\u{${c.codePointAt(0)?.toString(16)}}`));
        const question = `$text = "${quoted.join("")}" <$text.${filter}>`;
        if (!answers.has(question)) questions.add(question);
        const ours = answers.get(question) ?? text;
        if (name in FILTERS) uses.set(question, { modifier: name, text, ours });
        return ours;
      };
    }
    const samples = flatten(grammar, modifiers, count);
    if (questions.size === 0) return { samples, uses: [...uses.values()] };
    const rules = join(folder, "filters.rules");
    writeFileSync(rules, `<all> ::= (\n${[...questions].join(' "\\u{0}"\n')})\n`);
    const filtered = generate(rules, 1)[0].split("\0");
    [...questions].forEach((question, place) => answers.set(question, filtered[place]));
  }
}

/**
 * The uses for which Tracery's own modifier gives another text, and whether the import named a word of each.
 * @param {Use[]} uses
 * @param {string} rules the imported rules, whose comments repeat the reports
 * @returns {(Use & {theirs: string, isNamed: boolean})[]}
 */
function englishDifferences(uses, rules) {
  const reports = [...rules.matchAll(/^# To check: `\.(\w+)` differs from Tracery's(.*)/gm)];
  const named = reports.flatMap(([, modifier, rest]) =>
    [...rest.matchAll(/[:;] `(.*?)…?` gives/g)].map(([, words]) => ({ modifier, words })),
  );
  const flat = (/** @type {string} */ text) => text.replace(/\p{Cc}/gu, " ");
  const { log } = console;
  // Tracery's `firstS` prints as it goes.
  console.log = () => {};
  const both = uses.map((use) => ({ ...use, theirs: String(tracery.baseEngModifiers[use.modifier](use.text)) }));
  console.log = log;
  return both
    .filter(({ ours, theirs }) => ours.trimEnd() !== theirs.trimEnd())
    .map((use) => ({
      ...use,
      isNamed: named.some(({ modifier, words }) => modifier === use.modifier && flat(use.text).includes(words)),
    }));
}

/** The mean of a sample's length (under the key "") and of its count of each word, with their variances. */
class Tally {
  /** @param {string[]} samples */
  constructor(samples) {
    this.count = samples.length;
    /** @type {Map<string, {sum: number, squares: number}>} */
    this.sums = new Map();
    for (const sample of samples) {
      const counts = new Map([["", sample.length]]);
      for (const word of sample.match(/[\p{L}\p{N}]+|[^ ]/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
      for (const [word, count] of counts) {
        const { sum, squares } = this.sums.get(word) ?? { sum: 0, squares: 0 };
        this.sums.set(word, { sum: sum + count, squares: squares + count * count });
      }
    }
  }

  /** @param {string} word */
  of(word) {
    const { sum, squares } = this.sums.get(word) ?? { sum: 0, squares: 0 };
    const mean = sum / this.count;
    return { mean, variance: Math.max(squares / this.count - mean * mean, 0) / this.count };
  }

  /**
   * @param {Tally} other
   * @returns {{word: string, errors: number}[]} the largest difference first, in standard errors
   */
  differences(other) {
    const difference = (/** @type {string} */ word) => {
      const [here, there] = [this.of(word), other.of(word)];
      const gap = Math.abs(here.mean - there.mean);
      return { word, errors: gap && gap / Math.sqrt(here.variance + there.variance) };
    };
    return [...new Set([...this.sums.keys(), ...other.sums.keys()])].map(difference).sort((a, b) => b.errors - a.errors);
  }
}

/**
 * @param {string} file
 * @returns {Record<string, string | number | boolean>} a row of the table
 */
function compare(file) {
  const rules = join(folder, "imported.rules");
  for (const command of [["import", file, "-o", rules, "--force"], ["check", rules], ["fmt", "--check", rules]]) {
    const run = spawnSync(program, command, { encoding: "utf8" });
    if (run.status !== 0) throw new Error(`\`${command[0]}\` failed for ${file}:\n${run.error ?? run.stderr}`);
  }
  const grammar = JSON.parse(readFileSync(file, "utf8").replace(/^\ufeff/, ""));
  const length = new Tally(generate(rules, 5)).of("").mean;
  const count = Math.max(FEWEST_SAMPLES, Math.min(MOST_SAMPLES, Math.round(CHARACTERS / length)));
  const ours = new Tally(generate(rules, count));
  const { samples, uses } = flattenInOurEnglish(grammar, count);
  const theirs = new Tally(samples);
  const english = englishDifferences(uses, readFileSync(rules, "utf8"));
  const unnamed = english.filter(({ isNamed }) => !isNamed);
  for (const use of unnamed.slice(0, 5)) console.error(`${file}: the import didn't report ${JSON.stringify(use)}`);
  const differences = ours.differences(theirs);
  return {
    samples: count,
    words: differences.length - 1,
    length: Number(ours.of("").mean.toFixed(1)),
    "Tracery's": Number(theirs.of("").mean.toFixed(1)),
    "largest gap": `${differences[0].errors.toFixed(1)} (${differences[0].word || "length"})`,
    agrees: differences[0].errors <= MOST_ERRORS,
    "in other English": english.length,
    unreported: unnamed.length,
  };
}

try {
  const rows = Object.fromEntries(files.map((file) => [basename(file, ".json"), compare(file)]));
  console.table(rows);
  process.exitCode = files.length > 0 && Object.values(rows).every((row) => row.agrees && !row.unreported) ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true });
}
