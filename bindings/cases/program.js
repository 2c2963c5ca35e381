// Puts a case to the program.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/**
 * @typedef {object} CasePack
 * @property {string} cwd
 * @property {string[]} words How the command line names it.
 * @property {Record<string, string> | null} sources
 *
 * @typedef {object} Row
 * @property {string} name
 * @property {string} call
 * @property {string} bundle
 * @property {Record<string, string | Record<string, string | number | boolean>>} context
 * @property {string} seed
 * @property {string} from
 * @property {number} count
 * @property {string[] | string | null} argument
 * @property {string | null} expected
 * @property {Record<string, string | number> | null} error
 * @property {Record<string, string> | null} sources
 *
 * @typedef {Partial<Row> & { pack: string, call: string }} Case
 */

export const program = resolve(process.env.RULESMITH ?? "target/debug/rulesmith");

/**
 * What the program writes. It may exit with 1, as it does for a writing with findings.
 * @type {(pack: Pick<CasePack, "cwd" | "words">, words: string[]) => string}
 */
export function run(pack, [command, ...options]) {
  const words = [command, ...pack.words, ...options];
  const { error, status, stdout, stderr } = spawnSync(program, words, { cwd: pack.cwd, encoding: "utf8", maxBuffer: 1 << 30 });
  if (status === 0 || (status === 1 && stdout !== "")) return stdout;
  throw new Error(`rulesmith ${words.join(" ")}: ${error ?? stderr}`);
}

/** @type {(pack: CasePack, words: (path: string) => string[]) => Buffer} */
export function written(pack, words) {
  const folder = mkdtempSync(join(tmpdir(), "rulesmith-case-"));
  try {
    run(pack, words(join(folder, "file")));
    return readFileSync(join(folder, "file"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * The lines that a host must give. Calls that name files are put to the bundle, which is what the host has.
 * @type {(row: Row, pack: CasePack, bundle: string) => string[]}
 */
export function answer(row, pack, bundle) {
  const context = Object.entries(row.context).flatMap(([option, value]) =>
    typeof value === "string" ? [`--${option}=${value}`] : Object.entries(value).map((pair) => `--${option}=${pair.join("=")}`),
  );
  const drawing = [...context, `--seed=${row.seed}`, `--from=${row.from}`, "-n", String(row.count), "--format=jsonl"];
  const argument = [row.argument ?? []].flat().join(" ");
  const lines = (/** @type {string[]} */ ...words) => run(pack, [...words, ...drawing]).trimEnd().split("\n");
  const report = (/** @type {string} */ command) =>
    JSON.stringify(JSON.parse(run({ cwd: pack.cwd, words: [bundle] }, [command, ...context, "--format=json"])));

  switch (row.call) {
    case "sample":
      return lines("generate");
    case "text":
      return lines("generate").map((line) => JSON.stringify(JSON.parse(line).text));
    case "describe":
      return lines("generate", `--describe=${argument}`).map((line) => JSON.stringify(JSON.parse(line).texts[argument]));
    case "run":
      return lines("generate", "--run");
    case "complete":
      return lines("complete", `--write=${argument}`);
    case "freeze":
      return [String(written(pack, (path) => ["complete", `--write=${argument}`, "--freeze", path, ...drawing])).trimEnd()];
    case "page":
      return [written(pack, (path) => ["page", argument, "-o", path]).toString("hex")];
    case "check":
    case "odds":
      return [report(row.call)];
    default:
      throw new Error(`${row.name}: there is no such call`);
  }
}
