// The TextMate grammar, under the engine that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const root = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")).buffer);
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(read("editors/vscode/rules.tmLanguage.json")),
}).loadGrammar("source.rulesmith");

/** Each line, with a function from a column to its innermost scope. */
function tokenise(text) {
  let state = textmate.INITIAL;
  return text.split(/\r?\n/).map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const scopeAt = (column) => tokens.find((token) => column < token.endIndex).scopes.at(-1).replace(/\.rulesmith$/, "");
    return { line, scopeAt, depth: ruleStack.depth };
  });
}

const CASES = {
  '<épée> ::= "a # <colour.a> \\<b>" @ 1.5, metal +0.5, technology.ceramics *2 # why': {
    épée: "entity.name.function.definition",
    "::=": "keyword.operator.definition",
    "a #": "string.quoted.double",
    colour: "entity.name.function.reference",
    "\\<": "constant.character.escape",
    "@": "keyword.operator.weight",
    1.5: "constant.numeric",
    metal: "entity.other.attribute-name",
    "technology.ceramics": "entity.other.attribute-name",
    "# why": "comment.line.number-sign",
  },
  "  | <disc diameter=small>{2..6} as radial @ rank 3 if level >= 10": {
    disc: "entity.name.function.reference",
    diameter: "variable.other.property",
    "..": "keyword.operator",
    6: "constant.numeric",
    as: "keyword.other",
    rank: "keyword.other.weight",
    if: "keyword.control",
    ">=": "keyword.operator",
  },
  '  | $hero = <name> "<$foe.possessive>" period:<periods> Sun2 in-situ @ never': {
    $hero: "variable.other.remembered",
    $foe: "variable.other.remembered",
    possessive: "support.function.filter",
    period: "variable.other.property",
    Sun2: "variable.other",
    "in-situ": "variable.other",
    never: "keyword.other.weight",
  },
  "fact big = any(p in <blade>: p.size < low and top > 2)": {
    fact: "storage.type",
    big: "entity.name.type",
    any: "support.function",
    blade: "entity.name.function.reference",
    size: "variable.other.property",
    low: "variable.other",
    and: "keyword.operator.word",
  },
  "  phase late extends early { affinity metal 2 }": { phase: "keyword.other", late: "entity.name.type", extends: "keyword.other", affinity: "keyword.other" },
  "  phase else 0..360": { phase: "variable.other", else: "keyword.control" },
  "  pattern: plain | striped": { pattern: "variable.other.property" },
  'expect "rare" for marsh when big => 5%..20%': { expect: "storage.type", for: "keyword.control", "20%": "constant.numeric" },
  '<line(who, n)> *= k => "a <(if n > 1 then \\"x\\" else who.label).fixed(2)> b <coin.plural(price)> c" @ 5%': {
    line: "entity.name.function.definition",
    who: "variable.parameter",
    "*=": "keyword.operator.definition",
    "=>": "keyword.operator",
    if: "keyword.control",
    x: "string.quoted.double",
    label: "variable.other.property",
    fixed: "support.function.filter",
    " b ": "string.quoted.double",
    coin: "entity.name.function.reference",
    plural: "support.function.filter",
    price: "variable.other",
    ' c"': "string.quoted.double",
    "5%": "constant.numeric",
  },
  "  | each(q in <Gem> where clamp(q.n, 0, 1) > 0 by q.n: <row(q)>)": {
    each: "keyword.control",
    clamp: "support.function",
    by: "keyword.control",
    row: "entity.name.function.reference",
  },
  'table Sky from "s.csv" { only a; skip when b; rolled 2d6 on c }': { only: "keyword.other", skip: "keyword.other", rolled: "keyword.other", "2d6": "constant.numeric" },
  'table Gem from "g.csv" by id { name: wording }': { table: "storage.type", Gem: "entity.name.type", from: "keyword.control", wording: "support.type" },
  "once Gem.id within run": { once: "storage.type", "within run": "keyword.control" },
  '<a> ::= "\\q"': { "\\q": "invalid.illegal.escape" },
};

for (const [text, expected] of Object.entries(CASES)) {
  test(text, () => {
    const [{ scopeAt }] = tokenise(text);
    for (const [piece, scope] of Object.entries(expected)) {
      const start = text.indexOf(piece);
      assert.deepEqual([piece, scopeAt(start), scopeAt(start + piece.length - 1)], [piece, scope, scope]);
    }
  });
}

test("an unclosed string ends with its line", () => {
  assert.equal(tokenise('<a> ::= "open\ntags metal')[1].scopeAt(0), "storage.type");
});

test("every keyword that starts a declaration is known", () => {
  const keywords = [...read("crates/syntax/src/syntax/heads.rs").matchAll(/\("(\w+)", Rule::/g)].map((match) => match[1]);
  assert.ok(keywords.length > 20);
  for (const keyword of keywords) assert.equal(tokenise(`${keyword} name`)[0].scopeAt(0), "storage.type", keyword);
});

test("every keyword inside a declaration is coloured", () => {
  const keywords = read("grammar/rules.pest").match(/^(kw_|mark\b|operator\b).*(\n +\|.*)*/gm).join().match(/(?<=")[a-z]+(?=")/g);
  assert.ok(keywords.length > 40);
  for (const { line, scopeAt } of tokenise(read("tests/editors/keywords.rules")).slice(1)) {
    for (const { 0: word, index } of line.matchAll(/[a-z]+/g)) {
      if (keywords.includes(word)) assert.match(scopeAt(index), /^(keyword|storage|constant\.language)/, `${word} in ${line}`);
    }
  }
});

/** A `repeat` is a declaration even inside a tier. */
const wordScope = (word, column) =>
  column === 0 || word === "repeat" ? /^storage/ : /^(variable|keyword|entity|support|constant\.language)/;

/** What a piece of a formatted file must be, told by a scan that shares nothing with the grammar. */
function* expectations(line) {
  const pieces = /(?<comment>#.*)|(?<string>"(?:\\.|[^"\\])*")|<(?<rule>\p{L}[^\s<>.(]*)|(?<word>\$?[\p{L}_][\p{L}\d_-]*)|(?<number>\d+)|@/gu;
  for (const { 0: piece, index, groups } of line.matchAll(pieces)) {
    const last = index + piece.length - 1;
    if (groups.comment) yield* [index, last].map((at) => [at, /^comment/]);
    else if (groups.rule) yield [last, index === 0 ? /function\.definition/ : /function\.reference/];
    else if (groups.word) yield [last, wordScope(piece, index)];
    else if (groups.number) yield [index, /^constant\.numeric/];
    else if (!groups.string) yield [index, /^keyword\.operator\.weight/];
    else {
      yield* [index, last].map((at) => [at, /^string/]);
      // A `<(` opens an expression, in which `<` compares and `\"` quotes.
      for (const { 0: whole, index: at } of piece.matchAll(/\\.|<\(.*?\)>|<\(|<./g)) {
        const inner = whole.slice(0, 2);
        yield [index + at + 1, inner === "<(" ? /^meta\.template/ : inner[0] === "<" ? /function\.reference|remembered/ : /^constant\.character/];
      }
    }
  }
}

const shipped = ["rules", "cultures"].flatMap((folder) =>
  readdirSync(new URL(folder, root), { recursive: true })
    .filter((name) => name.endsWith(".rules"))
    .map((name) => `${folder}/${name}`),
);

test("there are shipped packs", () => assert.ok(shipped.length > 0));

for (const path of shipped) {
  test(path, () => {
    tokenise(read(path)).forEach(({ line, scopeAt, depth }, number) => {
      assert.equal(depth, 1, `${path}:${number + 1} leaves a scope open`);
      for (const [column, scope] of expectations(line)) assert.match(scopeAt(column), scope, `${path}:${number + 1}:${column + 1}`);
    });
  });
}
