// The notices that must go with bundled code.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The name, version and licence of each package that a bundle holds. @param {import("esbuild").Metafile} bundle */
export function licences(bundle) {
  const folders = Object.keys(bundle.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    const terms = file
      ? readFileSync(join(folder, file), "utf8").trim()
      : `By ${author}, under the ${license} licence.`;
    return `== ${name} ${version}\n\n${terms}\n\n`;
  });
  return notices.join("");
}
