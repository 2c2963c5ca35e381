// Turns a caller's arguments into the JSON of a request, and refuses what JSON would silently change.

import { misuse } from "./error.js";
import type { Sources } from "./options.js";

export function request(name: string, members: object = {}): string {
  return JSON.stringify({ request: name, ...members }, exactly);
}

function exactly(this: Record<string, unknown>, key: string, value: unknown): unknown {
  // Half a surrogate pair becomes what `TextEncoder` makes of it.
  if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\ufffd");
  // A `Buffer` has been through its `toJSON` by now.
  const original = this[key];
  if (original instanceof Uint8Array) return Array.from(original);
  if (value instanceof Map) return Object.fromEntries(value);
  if (typeof value === "number" ? !Number.isFinite(value) : ["bigint", "function", "symbol"].includes(typeof value)) {
    throw misuse(`\`${key}\` can't be ${typeof value === "number" ? value : `a ${typeof value}`}`);
  }
  return value;
}

const strictly = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The text of a file. One that isn't UTF-8 stays as it is, for the compiler to report. */
export function decoded(content: string | Uint8Array): string | Uint8Array {
  try {
    return content instanceof Uint8Array ? strictly.decode(content) : content;
  } catch {
    return content;
  }
}

export function sourcesOf(sources: Sources): { sources: Record<string, string | Uint8Array> } {
  if (typeof sources !== "object" || sources === null || Array.isArray(sources)) {
    throw misuse("sources are an object of files by name", 'write `{ "loot.rules": text }`');
  }
  const files: [string, string | Uint8Array][] = sources instanceof Map ? [...sources] : Object.entries(sources);
  return { sources: Object.fromEntries(files.map(([name, content]) => [name, decoded(content)])) };
}

/** A stored file's text, from that or from the object that `JSON.parse` or a bundler made of it. */
export function textOf(stored: string | object): string {
  const content = stored instanceof Uint8Array ? decoded(stored) : stored;
  return typeof content === "string" ? content : JSON.stringify(content);
}

/** A copy, since a pack may be made from it again after the caller has reused the buffer. */
export function copyOf(bytes: Uint8Array | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice();
  // Unlike `instanceof`, this knows the buffers of other frames.
  if (Object.prototype.toString.call(bytes) === "[object ArrayBuffer]") return new Uint8Array(bytes.slice(0));
  throw misuse(
    "a compiled pack is a `Uint8Array` or an `ArrayBuffer`",
    "pass `await response.arrayBuffer()`, or `await readFile(path)` with no encoding",
  );
}

export function checkedIndex(index: number): number {
  if (Number.isSafeInteger(index) && index >= 0) return index;
  const shown = typeof index === "number" ? index : `the ${typeof index} ${String(index)}`;
  throw misuse(
    `an index is a whole number from 0 to ${Number.MAX_SAFE_INTEGER}, not ${shown}`,
    "a larger one has no exact number in JavaScript; make it part of the seed",
  );
}

export function checkedSeed(seed: string): string {
  if (typeof seed === "string") return seed;
  throw misuse(`a seed is a string, not ${seed === null ? "null" : typeof seed}`, "write `String(seed)`");
}

/** The members that say which sample is meant. */
export function position(seed: string, index: number): { seed: string; index: number } {
  return { seed: checkedSeed(seed), index: checkedIndex(index) };
}
