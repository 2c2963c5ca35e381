// Writes what the program answers to bindings/cases.json into target/cases/, and prints that folder's path.
// Usage: RULESMITH=PROGRAM [SAMPLES=N] node bindings/cases/expand.js
//
// In bindings/cases.json, a pack has `paths`, or `sources` as lists of lines. A line may be a list of pieces, in which
// `[text, n]` is that text n times. A case is a row as below, with `pack` for its bundle, and defaults for the rest.
// Rows for every pack of rulesmith.toml, and each of its cultures, are added.
//
// Hosts read target/cases/cases.json, or cases.tsv, which has the same members in the order of `COLUMNS`:
//
//   call            sample, text, complete, freeze, check, odds, page, describe or run
//   bundle, sources the pack as a file, and as text by name if the case spells it out
//                   a pack that is drawn from also lies compiled beside its bundle, as NUMBER.compiled
//   from, count     the indices; `from` is a string of digits
//   seed            in cases.tsv a JSON string, since it may hold a tab
//   argument        the writing, the symbol of a page, or the name of a description
//   expected        a file with a line for each index: JSON, or hex for a page
//   error           in place of `expected`, members that the host's error must have

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { answer, program, run, written } from "./program.js";
import { shippedCases, shippedPacks } from "./shipped.js";

/** @import { Case, CasePack, Row } from "./program.js" */
/** @typedef {string | (string | [string, number])[]} Line */

/** @type {(keyof Row)[]} */
const COLUMNS = ["name", "call", "bundle", "context", "seed", "from", "count", "argument", "expected", "error", "sources"];
const top = resolve(import.meta.dirname, "../..");
const folder = join(top, "target/cases");

/** @type {{ seed: string, samples: number, cases: Case[], packs: Record<string, { paths?: string[], sources?: Record<string, Line[]> }> }} */
const stated = JSON.parse(readFileSync(join(top, "bindings/cases.json"), "utf8"));
const samples = Number(process.env.SAMPLES ?? stated.samples);

/** @param {Line} line */
function spelt(line) {
  if (typeof line === "string") return line;
  return line.map((piece) => (typeof piece === "string" ? piece : piece[0].repeat(piece[1]))).join("");
}

/** @type {(path: string, content: string) => void} */
function save(path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

/** @type {Map<string, CasePack>} */
const packs = new Map(shippedPacks(top).map((name) => [name, { cwd: top, words: ["--pack", name], sources: null }]));
for (const [name, { paths, sources }] of Object.entries(stated.packs)) {
  if (paths) packs.set(name, { cwd: top, words: paths, sources: null });
  if (!sources) continue;
  const texts = Object.entries(sources).map(([file, lines]) => [file, `${lines.map(spelt).join("\n")}\n`]);
  const words = Object.keys(sources).filter((file) => file.endsWith(".rules"));
  packs.set(name, { cwd: join(folder, "sources", String(packs.size)), words, sources: Object.fromEntries(texts) });
}

// Files are numbered, so that a host needn't open a name with accents.
const bundleOf = (/** @type {string} */ name) => `bundles/${[...packs.keys()].indexOf(name)}.json`;

/** @param {CasePack} pack */
function bundled(pack) {
  // The program bundles no broken rules, so the stated ones are bundled here.
  if (pack.sources) return JSON.stringify({ format: 1, sources: pack.sources });
  return String(written(pack, (path) => ["bundle", "-o", path]));
}

/** @type {(stating: Case, place: number) => Row} */
function expanded({ pack: name, ...stating }, place) {
  const pack = packs.get(name);
  if (!pack) throw new Error(`a case names the pack \`${name}\`, which isn't stated`);
  /** @type {Row} */
  const row = {
    name: `${place}: ${stating.call} of ${name} in ${JSON.stringify(stating.context ?? {})}`,
    bundle: bundleOf(name),
    context: {},
    seed: stated.seed,
    from: "0",
    count: 1,
    argument: null,
    expected: stating.error ? null : `expected/${place}.txt`,
    error: null,
    sources: pack.sources,
    ...stating,
  };
  if (row.expected) {
    const lines = answer(row, pack, join(folder, row.bundle));
    if (lines.length !== row.count) throw new Error(`${row.name}: the program gave ${lines.length} lines`);
    save(row.expected, `${lines.join("\n")}\n`);
  }
  return row;
}

/** @type {(row: Row, column: keyof Row) => string} */
function field(row, column) {
  const value = row[column];
  return value === null ? "" : typeof value === "string" && column !== "seed" ? value : JSON.stringify(value);
}

const bundles = new Map([...packs].map(([name, pack]) => [name, bundled(pack)]));
const scripts = ["expand", "program", "shipped"].map((name) => readFileSync(join(import.meta.dirname, `${name}.js`), "utf8"));
const inputs = JSON.stringify([stated, samples, [...bundles], scripts, statSync(program).mtimeMs]);
const stamp = `made-from-${createHash("sha256").update(inputs).digest("hex")}`;

if (!existsSync(join(folder, stamp))) {
  rmSync(folder, { recursive: true, force: true });
  for (const [name, text] of bundles) save(bundleOf(name), text);
  for (const [place, pack] of [...packs.values()].entries()) {
    for (const [file, text] of Object.entries(pack.sources ?? {})) save(`sources/${place}/${file}`, text);
  }
  const shipped = [...packs]
    .filter(([name]) => !(name in stated.packs))
    .flatMap(([name, pack]) => shippedCases(name, pack, bundles.get(name) ?? "", samples));
  const rows = [...stated.cases, ...shipped].map(expanded);
  const drawn = new Set(rows.filter((row) => row.expected && row.call !== "check").map((row) => row.bundle));
  for (const [name, pack] of packs) {
    if (drawn.has(bundleOf(name))) run(pack, ["compile", "-o", join(folder, bundleOf(name).replace(/json$/, "compiled"))]);
  }
  save("cases.json", JSON.stringify(rows, null, 1));
  save("cases.tsv", rows.map((row) => `${COLUMNS.map((column) => field(row, column)).join("\t")}\n`).join(""));
  save(stamp, "");
}
console.log(folder);
