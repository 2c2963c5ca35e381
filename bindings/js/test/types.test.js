// The result types are written from the schemas. This holds them against what the package really returns.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expandedCases, freshProject, importFrom, top } from "./project.js";

const project = freshProject();
const { check, Pack } = await importFrom(project, "rulesmith");

function compiles(...words) {
  const tsc = join(top, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...words], { cwd: project, encoding: "utf8" });
  assert.equal(status, 0, stdout.slice(0, 3000));
}

test("real results have the declared types, with no member over", async () => {
  const cases = expandedCases();
  const read = (name) => readFileSync(join(cases, name), "utf8");
  const types = { sample: "Sample", run: "Sample", complete: "Completion", freeze: "Frozen", odds: "Odds" };
  const rows = JSON.parse(read("cases.json")).filter((row) => row.expected);
  const results = rows.filter((row) => types[row.call]).map((row) => [types[row.call], read(row.expected).split("\n")[0]]);
  for (const row of new Map(rows.map((row) => [row.bundle, row])).values()) {
    const pack = await Pack.fromBundle(read(row.bundle));
    results.push(["Outline", JSON.stringify(pack.outline())]);
    if (!row.sources) results.push(["Odds", JSON.stringify(await pack.generator(row.context).odds())]);
  }
  results.push(["Diagnostic[]", JSON.stringify(await check({ "a.rules": "<abc> ::= <abd>\n<abc> ::= ()" }))]);
  const lines = results.map(([type, json], place) => `export const r${place}: r.${type} = ${json};\n`);
  writeFileSync(join(project, "results.ts"), `import type * as r from "rulesmith";\n${lines.join("")}`);
  compiles("--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "results.ts", "usage.ts");
});

test("the example type-checks against the installed package", () => {
  cpSync(join(top, "bindings/js/example"), join(project, "example"), { recursive: true, filter: (path) => !path.endsWith("node_modules") });
  compiles("-p", "example");
});
