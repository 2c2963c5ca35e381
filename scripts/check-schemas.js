// Validates the program's output against docs/schemas. Usage: node scripts/check-schemas.js PROGRAM

import { Ajv2020 } from "ajv/dist/2020.js";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SCHEMAS = "docs/schemas";
const folder = mkdtempSync(join(tmpdir(), "rulesmith-schemas-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

// The published schemas are open, so that a game's checks survive additions. Here they are closed,
// so that nothing is added without being described.
const ajv = new Ajv2020({ allowUnionTypes: true });
for (const file of readdirSync(SCHEMAS)) {
  const schema = JSON.parse(readFileSync(join(SCHEMAS, file), "utf8"));
  for (const inner of Object.values(schema.$defs ?? {})) {
    if (inner.properties) inner.additionalProperties = false;
  }
  ajv.addSchema(schema);
}

/**
 * @param {string} name
 * @param {string[]} documents
 */
function check(name, documents) {
  const validate = ajv.compile({ type: "object", $ref: `${name}.schema.json`, unevaluatedProperties: false });
  const values = documents.map((document) => JSON.parse(document));
  for (const value of values) {
    assert(validate(value), `${name}: ${ajv.errorsText(validate.errors)} in\n${JSON.stringify(value)}`);
  }
  for (const key of Object.keys(values[0])) {
    assert(!validate({ ...values[0], [key]: [[0]] }), `${name} takes any \`${key}\``);
  }
  console.log(`${name}: ${values.length} valid`);
}

/**
 * What the program writes. It may exit with 1, since some inputs are wrong on purpose.
 * @param {string[]} words
 */
function run(...words) {
  const { status, stdout, stderr } = spawnSync(process.argv[2], words, { encoding: "utf8", maxBuffer: 1 << 28 });
  assert((status === 0 || status === 1) && stdout !== "", `${words.join(" ")}: ${stderr}`);
  return stdout;
}

/** @param {string[]} words */
const lines = (...words) => run(...words, "--seed", "1", "--format", "jsonl").trimEnd().split("\n");

/** @param {string} rules */
function saved(rules) {
  const path = join(folder, "pack.rules");
  writeFileSync(path, rules);
  return path;
}

const ages = "tests/fixtures/conformance/ages";
const odd = "symbol A { on: true; off = [1] }\nsymbols B\njoins j\n<a> ::= A j B\nfact f = [sum(p in parts: 1), 0.5]";
const packs = [
  ["tests/fixtures/conformance/artefacts", "--culture", "high-forge"],
  ["tests/fixtures/golden/draws.rules"],
  [ages],
  [saved(odd)],
  ...["artefacts", "ages", "loot", "taverns"].map((name) => ["--pack", name]),
];
check("sample", packs.flatMap((pack) => lines("generate", ...pack, "-n", "100")));

const writings = [
  [ages, "--write", "ModHalf SunNormal Caves"],
  [ages, "--write", "SunNorml WeatherRain WeatherOff WeatherOff ModHalf"],
  [ages, "--write", ""],
  [saved(`${odd}\nunsupported Gone "not yet"`), "--write", "A j Gone B"],
];
check("completion", writings.flatMap((writing) => lines("complete", ...writing, "-n", "10")));

const frozen = join(folder, "frozen.json");
check(
  "frozen",
  writings.map((writing) => {
    lines("complete", ...writing, "--freeze", frozen, "--force");
    return readFileSync(frozen, "utf8");
  }),
);

check("bundle", ["ages", "loot"].map((name) => run("bundle", "--pack", name)));

const mistakes = ["<a> ::= <b> (", "<a> ::= <bel>\n<bell> ::= ()", "<a> ::= <b>", "tags unused\n<a> ::= ()", "<a> ::= ()", ""];
check("diagnostics", mistakes.map((rules) => run("check", saved(rules), "--format", "json")));

/** @param {string[]} words */
const report = (...words) => run(...words, "-n", "300", "--format", "json");

const claims = 'input n: 0..9\nsymbols A, B\n<a> ::= $k = "x" (A if $k == "x" | B @ 2 if n > 1)\nexpect "no" when true => never';
const guarded = join(folder, "guarded.rules");
writeFileSync(guarded, claims);
const surveyed = [...packs.filter(([path]) => !path.startsWith(folder)), [guarded, "--set", "n=2", "--let", "k=x"]];
check("survey", surveyed.map((pack) => report("survey", ...pack, "--seed", "1")));
check("diff", [
  report("diff", guarded, "--to-set", "n=2"),
  report("diff", guarded, saved(odd)),
  report("diff", "--pack", "loot", "--to-set", "level=20"),
]);
check("test", [report("test", guarded), report("test", "--pack", "artefacts"), report("test", saved("<a> ::= <b>"))]);

const goal = (/** @type {string} */ range) => `symbols A, B\n<a> ::= A | B\nexpect "a" mean count(p in <A>) => ${range}`;
check("tune", ["0.1..0.2", "2..3"].map((range) => run("tune", saved(goal(range)), "--vary", "a", "--format", "json")));
