// Names a WebAssembly module's functions by rank, so that `wasm-opt --reorder-functions-by-name` puts each after those
// that it most resembles. Gzip looks back only 32 KB, and Rust's generics make many functions that are nearly alike.
// Usage: node bindings/js/build/order.js FILE, for a module with no imports and no names

import { appendFileSync, readFileSync } from "node:fs";

const CODE_SECTION = 10;
/** The bytes in a run that two functions must share for it to count. */
const RUN = 6;
/** How many of the latest bytes a function is compared with. */
const WINDOW = 24_000;

/** @param {Buffer} wasm */
function bodiesOf(wasm) {
  let at = 8;
  /** @returns {number} */
  const leb128 = () => (wasm[at] < 128 ? wasm[at++] : wasm[at++] - 128 + 128 * leb128());
  const sized = (length = leb128()) => wasm.subarray(at, (at += length));
  while (wasm[at++] !== CODE_SECTION) sized();
  leb128();
  return Array.from({ length: leb128() }, () => sized());
}

/** Their numbers, taking next the one with the largest share of its runs in the window. @param {Buffer[]} bodies */
function ordered(bodies) {
  /** @type {Map<number, { users: number[], inWindow: number }>} */
  const known = new Map();
  const runs = bodies.map((body, user) => {
    const keys = new Set(Array.from({ length: body.length - RUN + 1 }, (_, at) => body.readUIntLE(at, RUN)));
    return Array.from(keys, (key) => {
      const run = known.get(key) ?? { users: [], inWindow: 0 };
      known.set(key, run);
      run.users.push(user);
      return run;
    });
  });
  const scores = new Float64Array(bodies.length);
  /** Adds a function to the window, or takes it out. @type {(number: number, step: 1 | -1) => number} */
  const move = (number, step) => {
    for (const run of runs[number]) {
      const wasAbsent = run.inWindow === 0;
      run.inWindow += step;
      // A rare run says more than a common one, which is in any window.
      const weight = step / run.users.length;
      if (!wasAbsent && run.inWindow > 0) continue;
      for (const user of run.users) scores[user] += weight / (runs[user].length + RUN);
    }
    return step * bodies[number].length;
  };

  /** @type {number[]} */
  const order = [];
  const left = new Set(bodies.keys());
  for (let oldest = 0, size = 0; left.size > 0; ) {
    const best = [...left].reduce((a, b) => (scores[b] > scores[a] ? b : a));
    left.delete(best);
    order.push(best);
    size += move(best, 1);
    while (size > WINDOW && order[oldest] !== best) size += move(order[oldest++], -1);
  }
  return order;
}

/** @type {(number: number) => number[]} */
const leb128 = (number) => (number < 128 ? [number] : [(number % 128) + 128, ...leb128(number >> 7)]);
/** @type {(bytes: number[] | Buffer) => number[]} */
const sized = (bytes) => [...leb128(bytes.length), ...bytes];

const order = ordered(bodiesOf(readFileSync(process.argv[2])));
const names = order.flatMap((_, number) => [...leb128(number), ...sized(Buffer.from(`f${1e6 + order.indexOf(number)}`))]);
const nameSection = [0, ...sized([...sized(Buffer.from("name")), 1, ...sized([...leb128(order.length), ...names])])];
appendFileSync(process.argv[2], Buffer.from(nameSection));
