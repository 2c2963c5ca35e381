// The cases for the shipped packs, which follow from whatever those hold.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./program.js";

/** @import { Case, CasePack, Row } from "./program.js" */

/** @type {(text: string, pattern: RegExp) => string[]} */
const found = (text, pattern) => [...new Set(Array.from(text.matchAll(pattern), (match) => match[1]))];

/** @param {string} top */
export function shippedPacks(top) {
  const names = found(readFileSync(join(top, "rulesmith.toml"), "utf8"), /^([\w-]+) *= *\[/gm);
  if (names.length === 0) throw new Error("found no pack in rulesmith.toml");
  return names;
}

/** @type {(name: string, pack: CasePack, bundle: string, count: number) => Case[]} */
export function shippedCases(name, pack, bundle, count) {
  const rules = Object.values(JSON.parse(bundle).sources).join("\n");
  const cultures = found(rules, /^culture +([\w-]+)/gm);
  const descriptions = found(rules, /^describe +(.+)/gm).flatMap((names) => found(names, /<([\w-]+)>/g));
  /** @type {Row["context"][]} */
  const languages = [{}, ...found(rules, /^language +([\w-]+)/gm).map((language) => ({ language }))];
  /** @type {{ parts: { name: string }[] }} */
  const { parts } = JSON.parse(run(pack, ["generate", "--seed=writing", "--format=jsonl"]));
  const writing = [...parts.slice(0, 6).map((part) => part.name), "Inconnu·é🌍"];
  const few = Math.ceil(count / 20);
  return [
    { pack: name, call: "sample", count },
    ...cultures.map((culture) => ({ pack: name, call: "sample", context: { culture }, count })),
    { pack: name, call: "text", count: few },
    { pack: name, call: "complete", argument: writing, count: few },
    { pack: name, call: "run", count: few },
    ...descriptions.flatMap((argument) => languages.map((context) => ({ pack: name, call: "describe", argument, context, count: few }))),
  ];
}
