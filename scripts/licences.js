// The notices that must go with bundled code.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The name, version and licence of each package that a bundle holds. @param {import("esbuild").Metafile} bundle */
export function licences(bundle) {
  const folders = Object.keys(bundle.inputs).flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!file) throw new Error(`${name} has no licence file`);
    return `== ${name} ${version}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n\n`;
  });
  return notices.join("");
}
