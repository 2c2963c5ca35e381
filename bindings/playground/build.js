// Gathers the playground's files, all but its module, in the folder that is named. Run it through `scripts/package`.

import { buildSync } from "esbuild";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { licences } from "../../scripts/licences.js";

const [HERE, ASSETS, folder] = ["bindings/playground", "crates/studio/assets", process.argv[2]];
/** As the studio's, but a worker may run WebAssembly. */
const POLICY = `default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; \
connect-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types worker`;

const read = (/** @type {string} */ path) => readFileSync(path, "utf8");
/** @type {(name: string, text: string) => void} */
const write = (name, text) => writeFileSync(join(folder, name), text);

function writePage() {
  const page = read(`${ASSETS}/index.html`);
  const sheets = /( *<link rel="stylesheet" href="(.*)" \/>\n)+/;
  const styles = [...page.matchAll(/"stylesheet" href="(.*)"/g)].map(([, name]) => read(`${ASSETS}/${name}`));
  write("playground.css", [...styles, read(`${HERE}/page/playground.css`)].join("\n"));
  const own = page
    .replace(sheets, '    <link rel="stylesheet" href="playground.css" />\n')
    .replace("    <title>", `    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n$&`)
    .replace(/<section id="locked".*?<\/section>/s, '<section id="locked" hidden></section>')
    .replace("Connecting", "Loading")
    .replaceAll("studio", "playground");
  write("index.html", own);
  for (const name of ["code.css", "icon.svg"]) copyFileSync(`${ASSETS}/${name}`, join(folder, name));
}

function writeScripts() {
  const entryPoints = ["playground", "worker"].map((name) => `${HERE}/page/${name}.js`);
  const { metafile } = buildSync({
    entryPoints,
    outdir: folder,
    bundle: true,
    minify: true,
    target: "es2022",
    metafile: true,
  });
  write("LICENCES.txt", read(`${ASSETS}/vendor/LICENCES.txt`) + licences(metafile));
}

/** @param {string} path @returns {string[]} */
const filesIn = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesIn(`${path}/${name}`))
    : [path];

function writePacks() {
  const shipped = /** @type {Record<string, string[]>} */ (parse(read("rulesmith.toml")).packs);
  const packs = { welcome: [`${HERE}/welcome`], ...shipped };
  mkdirSync(join(folder, "packs"));
  for (const [name, paths] of Object.entries(packs)) {
    const files = paths.flatMap(filesIn).filter((path) => /\.(rules|csv)$/.test(path));
    const shared = paths.length === 1 ? paths[0].length + 1 : 0;
    const sources = Object.fromEntries(files.map((path) => [path.slice(shared), read(path)]));
    write(`packs/${name}.json`, JSON.stringify({ format: 1, given: [], sources }));
  }
  write("packs.json", JSON.stringify(Object.keys(packs)));
}

writePage();
writeScripts();
writePacks();
