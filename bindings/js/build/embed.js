// Prints a script whose default export is a WebAssembly module, gzipped and in base64.
// Usage: node bindings/js/build/embed.js FILE
/// <reference lib="dom" />

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const wasm = readFileSync(process.argv[2]);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
if (imports.length > 0) throw new Error(`the module must import nothing, but imports ${JSON.stringify(imports)}`);
console.log(`export default "${gzipSync(wasm, { level: 9 }).toString("base64")}";`);
