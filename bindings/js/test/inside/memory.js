// Prints the size of the module's memory and of the heap, early and late in each kind of work.
// Nothing is freed by hand, and the event loop never turns. Usage: node --expose-gc memory.js

import { LivePack, Pack } from "rulesmith";

let memory;
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (bytes) => {
  const loaded = await instantiate(bytes);
  memory = loaded.instance.exports.memory;
  return loaded;
};

const rules = (version) => ({
  "a.rules": `input level: whole 1..20\nsymbol Gold { amount: whole level..90 }\n<a> ::= Gold "${version} <Gold.amount>" | "é"`,
});
const pack = await Pack.fromSources(rules(0));
const generator = pack.generator();
const live = await LivePack.fromSources(rules(0));

const works = {
  samples: [1_000_000, (turn) => generator.sample(`seed ${turn >> 4}`, turn)],
  reloads: [1000, (turn) => live.update(rules(turn % 10 ? turn : "<broken>")) && live.generator({}).text("s", turn)],
  packs: [1000, async (turn) => (await Pack.fromSources(rules(turn))).generator().text("s", turn)],
  generators: [20_000, (turn) => pack.generator({ set: { level: 1 + (turn % 20) } }).text("s", turn)],
};
const sizes = {};
for (const [name, [turns, work]] of Object.entries(works)) {
  sizes[name] = [];
  for (let turn = 1; turn <= turns; turn++) {
    await work(turn);
    if (turn !== turns / 10 && turn !== turns) continue;
    globalThis.gc();
    sizes[name].push({ module: memory.buffer.byteLength, heap: process.memoryUsage().heapUsed });
  }
}
console.log(JSON.stringify(sizes));
