// A fresh project outside the checkout, with the built tarball installed.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const top = resolve(import.meta.dirname, "../../..");

export function freshProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "rulesmith-js-")));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  const dist = join(top, "target/dist/js");
  const tarball = readdirSync(dist).find((name) => name.endsWith(".tgz"));
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", join(dist, tarball)], { cwd: folder });
  cpSync(join(import.meta.dirname, "inside"), folder, { recursive: true });
  return folder;
}

let imported = 0;

/** Imports as that project's own code would. */
export function importFrom(project, specifier) {
  const path = join(project, `import-${imported++}.js`);
  writeFileSync(path, `export * as all from "${specifier}";`);
  return import(pathToFileURL(path)).then(({ all }) => all);
}

export function expandedCases() {
  return execFileSync(process.execPath, [join(top, "bindings/cases/expand.js")], { encoding: "utf8" }).trim();
}

export function launchBrowser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}
