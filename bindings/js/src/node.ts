import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { RulesmithError } from "./error.js";
import { decoded } from "./request.js";

/** @internal Whether a name in a folder is one that editors and tools keep for themselves. */
export const isHidden = (name: string): boolean => /^[.#~]/.test(name);

/** @internal */
export const isSource = (name: string): boolean => /\.(rules|csv|tsv)$/i.test(name);

/**
 * Reads these files, and the rules and tables in and below these folders, for `Pack.fromSources` or `live.update`.
 * Paths are taken from `root`, and files are named from there.
 */
export async function readSources(
  paths: string | readonly string[],
  root = ".",
): Promise<Record<string, string | Uint8Array>> {
  const sources = new Map<string, string | Uint8Array>();
  const seen = new Set<string>();

  async function visit(path: string, isNamed: boolean): Promise<void> {
    const isWanted = isNamed || isSource(path);
    // An editor's lock is a link to nowhere.
    const real = await realpath(path).catch((error) => (isWanted ? Promise.reject(error) : undefined));
    if (real === undefined || seen.has(real)) return;
    const found = await stat(real);
    if (found.isDirectory()) {
      seen.add(real);
      for (const name of (await readdir(path)).sort()) {
        if (!isHidden(name)) await visit(join(path, name), false);
      }
    } else if (isWanted && found.isFile()) {
      seen.add(real);
      sources.set(relative(root, path).split(sep).join("/"), decoded(await readFile(path)));
    }
  }

  for (const path of [paths].flat()) {
    await visit(resolve(root, path), true).catch((cause) => {
      throw new RulesmithError({ kind: "io", message: `can't read \`${path}\`: ${cause.message}` }, { cause });
    });
  }
  if (sources.size === 0) {
    throw new RulesmithError({ kind: "io", message: `there are no \`.rules\` files in ${[paths].flat().join(" or ")}` });
  }
  return Object.fromEntries(sources);
}
