// The VS Code extension, with stand-ins for the editor and its language client.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { compileFunction } from "node:vm";

const root = mkdtempSync(join(tmpdir(), "rulesmith-"));
const [workspace, installed] = ["workspace", "bin"].map((name) => join(root, name));
for (const folder of [workspace, installed]) {
  mkdirSync(folder);
  writeFileSync(join(folder, "rulesmith"), "", { mode: 0o755 });
}
process.chdir(workspace);
after(() => {
  process.chdir(tmpdir());
  rmSync(root, { recursive: true });
});

function load(file, mocks) {
  const url = new URL(`../../editors/vscode/${file}`, import.meta.url);
  const module = { exports: {} };
  const require = (name) => mocks[name] ?? (name.startsWith("./") ? load(name, mocks) : createRequire(url)(name));
  compileFunction(readFileSync(url, "utf8"), ["require", "module"])(require, module);
  return module.exports;
}

/** The command that the extension starts, or the error that it shows. */
function started({ setting = "rulesmith", path, isTrusted = false }) {
  process.env.PATH = path.join(delimiter);
  return new Promise((resolve) => {
    const vscode = {
      commands: { registerCommand() {} },
      window: { showErrorMessage: resolve },
      workspace: {
        isTrusted,
        workspaceFolders: [{ uri: { fsPath: workspace } }],
        getConfiguration: () => ({ get: () => setting }),
        onDidChangeConfiguration() {},
        onDidGrantWorkspaceTrust() {},
      },
    };
    function LanguageClient(_name, server) {
      this.start = () => resolve(server.command);
    }
    load("extension.js", { vscode, "vscode-languageclient/node": { LanguageClient } }).activate({ subscriptions: [] });
  });
}

test("a bare name is looked for on the PATH, and never in the workspace", async () => {
  assert.equal(await started({ path: ["", ".", installed] }), join(installed, "rulesmith"));
  assert.match(await started({ path: ["", "."], isTrusted: true }), /^Can't run/);
});

test("a relative path needs a trusted workspace", async () => {
  assert.match(await started({ setting: "./rulesmith", path: [installed] }), /^Can't run/);
  assert.equal(await started({ setting: "./rulesmith", path: [], isTrusted: true }), join(workspace, "rulesmith"));
});

test("a full path is taken as it is", async () => {
  assert.equal(await started({ setting: join(installed, "rulesmith"), path: [] }), join(installed, "rulesmith"));
});
