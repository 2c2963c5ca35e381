// Prints the TypeScript types of the JSON schemas, so that the package's types can't drift from them.
// Usage: node bindings/js/build/types.js

import { readFileSync } from "node:fs";

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {Record<string, Schema>} [$defs]
 * @property {string} [description]
 * @property {string | string[]} [type]
 * @property {unknown} [const]
 * @property {unknown[]} [enum]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [oneOf]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema | boolean} [additionalProperties]
 */

const ROOTS = ["sample", "completion", "frozen", "outline", "error"];
/** Names that JavaScript or the DOM has taken. */
const RENAMED = new Map([
  ["error", "Failure"],
  ["record", "Modifier"],
  ["range", "SourceRange"],
  ["symbol", "PackSymbol"],
]);
const REMARKS = new Set(["$schema", "$id", "$defs", "title", "description", "minimum", "maximum", "pattern", "minItems"]);
const SHAPES = new Set(["$ref", "type", "const", "enum", "anyOf", "oneOf", "items", "properties", "required", "additionalProperties"]);

/** @type {Map<string, { file: string, schema: Schema, reference: string }>} */
const named = new Map();

/** @type {(reference: string, from: string) => string} */
function nameOf(reference, from) {
  const [stated, pointer] = reference.split("#");
  const file = stated || from;
  const key = pointer?.replace("/$defs/", "");
  const word = key ?? file.replace(".schema.json", "");
  const name = RENAMED.get(word) ?? word.replace(/(?:^|[-_])(.)/g, (_, letter) => letter.toUpperCase());
  const whole = `${file}#${key}`;
  if (!named.has(name)) {
    const schema = JSON.parse(readFileSync(new URL(`../../../docs/schemas/${file}`, import.meta.url), "utf8"));
    named.set(name, { file, schema: key ? schema.$defs[key] : schema, reference: whole });
  }
  if (named.get(name)?.reference !== whole) throw new Error(`two schemas would be the type ${name}`);
  return name;
}

/** @type {(schema: Schema, indent: string) => string} */
const comment = ({ description }, indent) => (description ? `${indent}/** ${description} */\n` : "");

/** @type {(schema: Schema, file: string, indent: string) => string} */
function membersOf({ properties = {}, required = [] }, file, indent) {
  const inner = `${indent}  `;
  const members = Object.entries(properties).map(
    ([key, member]) =>
      `${comment(member, inner)}${inner}${JSON.stringify(key)}${required.includes(key) ? "" : "?"}: ${typeOf(member, file, inner)};\n`,
  );
  return `{\n${members.join("")}${indent}}`;
}

/** @type {(schema: Schema, file: string, indent: string) => string} */
function typeOf(schema, file, indent) {
  const unknown = Object.keys(schema).find((key) => !REMARKS.has(key) && !SHAPES.has(key));
  if (unknown) throw new Error(`${file} uses \`${unknown}\`, for which no type is written here`);
  const inner = (/** @type {Schema} */ part) => typeOf(part, file, indent);
  if (schema.$ref) return nameOf(schema.$ref, file);
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.map(inner).join(" | ");
  if (!schema.type) throw new Error(`${file} has a schema with no type: ${JSON.stringify(schema)}`);
  const kinds = [schema.type].flat().map((kind) => {
    if (kind === "integer") return "number";
    if (kind === "array") return `Array<${inner(schema.items ?? {})}>`;
    if (kind !== "object") return kind;
    const values = schema.additionalProperties;
    return typeof values === "object" ? `{ [name: string]: ${inner(values)} | undefined }` : membersOf(schema, file, indent);
  });
  return kinds.join(" | ");
}

for (const root of ROOTS) nameOf(`${root}.schema.json`, "");
// The map grows as references are met.
for (const [name, { file, schema }] of named) {
  const parent = schema.$ref && schema.properties ? ` extends ${nameOf(schema.$ref, file)}` : "";
  const declaration =
    schema.properties && schema.type === "object"
      ? `interface ${name}${parent} ${membersOf(schema, file, "")}`
      : `type ${name} = ${typeOf(schema, file, "")};`;
  console.log(`${comment(schema, "")}export ${declaration}\n`);
}
