// Compares what a native host printed with what the program gave for the shared cases:
//
//     HOST | node judge.js CASES_FOLDER [MOST_PER_CASE]
//
// Each line is ROW, STEP, FORM and a result, with tabs between. The forms are `json`, which must match byte for byte;
// `value`, which must match once parsed; `hex`, for the bytes of a text or a file; and `error`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

const [folder, most = Infinity] = process.argv.slice(2);
const read = (name) => readFileSync(join(folder, name), "utf8");
const rows = JSON.parse(read("cases.json")).map((row) => ({ ...row, seen: new Set() }));

/** A game's number has no sign at zero, and `check` gives its list bare. */
const parse = (json) => JSON.parse(json, (_, value) => (value === 0 ? 0 : value));

function judge(row, step, form, result) {
  assert.equal(form === "error", row.error !== null, `got ${form} ${result.slice(0, 300)}`);
  if (form === "error") {
    const error = JSON.parse(result);
    for (const [member, value] of Object.entries(row.error)) assert.equal(error[member], value, member);
    return;
  }
  row.lines ??= read(row.expected).split("\n");
  const expected = row.lines[step];
  if (form === "json") assert.equal(result, expected);
  else if (form === "hex") assert.equal(result, row.call === "page" ? expected : Buffer.from(parse(expected)).toString("hex"));
  else assert.deepEqual(parse(result), row.call === "check" ? parse(expected).diagnostics : parse(expected));
}

for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  const [, row, step, form, result] = /^(\d+)\t(\d+)\t(json|value|hex|error)\t(.*)$/s.exec(line) ?? [];
  if (!form) {
    console.error(line);
    continue;
  }
  try {
    judge(rows[row], Number(step), form, result);
  } catch (cause) {
    console.error(`${rows[row].name}, step ${step}: ${cause.message}`);
    process.exit(1);
  }
  rows[row].seen.add(step);
}

assert.ok(rows.length > 0, "there are no cases");
for (const row of rows) assert.equal(row.seen.size, row.error ? 1 : Math.min(row.count, most), `results of ${row.name}`);
console.log(`${rows.reduce((sum, row) => sum + row.seen.size, 0)} results of ${rows.length} cases match the program's`);
