// Rebuilds the page's copy of CodeMirror, which is committed so that `cargo build` needs only Rust.

import { buildSync } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { licences } from "./licences.js";

const FOLDER = "crates/studio/assets/vendor";

const { metafile } = buildSync({
  stdin: { contents: readFileSync(`${FOLDER}/codemirror.d.ts`), resolveDir: FOLDER },
  outfile: `${FOLDER}/codemirror.js`,
  banner: { js: "// CodeMirror, by Marijn Haverbeke and others: see LICENCES.txt. Built by `npm run vendor`." },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
});
writeFileSync(`${FOLDER}/LICENCES.txt`, licences(metafile));
