import { existsSync } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { RulesmithError } from "./error.js";
import { decoded } from "./request.js";

/** @internal Whether a name in a folder is one that editors and tools keep for themselves. */
export const isHidden = (name: string): boolean => /^[.#~]/.test(name);

/** @internal */
export const isSource = (name: string): boolean => /\.(rules|csv|tsv)$/i.test(name);

/** Whether `file` is a source below `folder` or below the nearest manifest, and isn't hidden there. Both are real paths. */
function isInProject(file: string, folder: string): boolean {
  let project = folder;
  while (project !== dirname(project) && !existsSync(join(project, "rulesmith.toml"))) project = dirname(project);
  const folders = existsSync(join(project, "rulesmith.toml")) ? [folder, project] : [folder];
  const isShown = (rest: string) => !isAbsolute(rest) && !rest.split(sep).some((step) => step.startsWith("."));
  return /\.(rules|csv|tsv|txt)$/i.test(file) && folders.some((start) => isShown(relative(start, file)));
}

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

  /** `named` is the real path of the folder in which `path` was found, at any depth. */
  async function visit(path: string, named?: string): Promise<void> {
    const isWanted = named === undefined || isSource(path);
    // An editor's lock is a link to nowhere.
    const real = await realpath(path).catch((error) => (isWanted ? Promise.reject(error) : undefined));
    if (real === undefined || seen.has(real)) return;
    const found = await stat(real);
    if (found.isDirectory()) {
      seen.add(real);
      for (const name of (await readdir(path)).sort()) {
        if (!isHidden(name)) await visit(join(path, name), named ?? real);
      }
    } else if (isWanted && found.isFile()) {
      if (named !== undefined && !isInProject(real, named)) {
        if (/\.rules$/i.test(path)) throw new Error(`\`${path}\` links out of the project, or to a hidden file`);
        // The compiler reports a table that is missed.
        return;
      }
      seen.add(real);
      sources.set(relative(root, path).split(sep).join("/"), decoded(await readFile(path)));
    }
  }

  for (const path of [paths].flat()) {
    await visit(resolve(root, path)).catch((cause) => {
      throw new RulesmithError({ kind: "io", message: `can't read \`${path}\`: ${cause.message}` }, { cause });
    });
  }
  if (sources.size === 0) {
    throw new RulesmithError({ kind: "io", message: `there are no \`.rules\` files in ${[paths].flat().join(" or ")}` });
  }
  return Object.fromEntries(sources);
}
