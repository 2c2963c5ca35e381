// The difference between two texts, as the one stretch that holds all of it.

/** @import { Change } from "./types.js" */

/** @type {(old: string, text: string) => Change} */
export function difference(old, text) {
  const most = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (from + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

/**
 * `base` with the changes of both, or nothing if they touch. `null` stands for a file that isn't there.
 * @type {(base: string | null, one: string | null, other: string | null) => string | null | undefined}
 */
export function merge(base, one, other) {
  if (base === null || one === null || other === null) return one === base ? other : undefined;
  if (one === base || other === base) return one === base ? other : one;
  const [first, second] = [difference(base, one), difference(base, other)].sort((a, b) => a.from - b.from);
  if (first.to >= second.from) return undefined;
  return (
    base.slice(0, first.from) + first.insert + base.slice(first.to, second.from) + second.insert + base.slice(second.to)
  );
}
