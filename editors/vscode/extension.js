// Starts `rulesmith lsp`, which does all the work.

const vscode = require("vscode");
const { findProgram } = require("./program.js");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

async function start() {
  const wanted = vscode.workspace.getConfiguration("rulesmith").get("path", "rulesmith");
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "rulesmith" }));
  try {
    const command = findProgram(wanted, folder);
    client = new LanguageClient("rulesmith", { command, args: ["lsp"] }, { documentSelector });
    await client.start();
  } catch {
    const message = `Can't run "${wanted} lsp". Install rulesmith, or set rulesmith.path to where it is.`;
    if (await vscode.window.showErrorMessage(message, "Open settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "rulesmith.path");
    }
  }
}

async function stop() {
  if (client?.isRunning()) await client.dispose();
  client = undefined;
}

async function restart() {
  await stop();
  await start();
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("rulesmith.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("rulesmith.path") && restart()),
  );
  void start();
}

module.exports = { activate, deactivate: stop };
