// Prints a script whose default export is a WebAssembly module, gzipped and in base64.
// Usage: node bindings/js/build/embed.js FILE [--smallest]
/// <reference lib="dom" />

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const wasm = readFileSync(process.argv[2]);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
if (imports.length > 0) throw new Error(`the module must import nothing, but imports ${JSON.stringify(imports)}`);

/** Zopfli writes gzip that is 5% smaller than zlib's, and takes seconds for each megabyte. */
function smallest() {
  const { status, stdout } = spawnSync("zopfli", ["-c", "--i50", process.argv[2]], { maxBuffer: 1 << 30 });
  if (status === 0) return stdout;
  console.error("warning: the runtime module will be larger without `zopfli`");
  return undefined;
}

const gzipped = (process.argv[3] === "--smallest" && smallest()) || gzipSync(wasm, { level: 9 });
console.log(`export default "${gzipped.toString("base64")}";`);
