"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** One server for each workspace folder. @type {LanguageClient[]} */
let clients = [];
/** Restarts run one after another. @type {Promise<void>} */
let restarting = Promise.resolve();

/**
 * @param {vscode.WorkspaceFolder} folder
 * @returns {LanguageClient}
 */
function clientFor(folder) {
  const settings = vscode.workspace.getConfiguration("checkDocs", folder);
  const server = {
    command: settings.get("path", "check-docs"),
    args: ["lsp", ...settings.get("arguments", /** @type {string[]} */ ([]))],
    options: { cwd: folder.uri.fsPath },
  };
  // Every file is sent, since a change to any may make a page stale. The selector takes a glob, not a path.
  const root = folder.uri.fsPath.replace(/[[\]{}*?]/g, "?");
  return new LanguageClient("checkDocs", `check-docs (${folder.name})`, server, {
    documentSelector: [{ scheme: "file", pattern: `${root}/**` }],
    workspaceFolder: folder,
  });
}

/** @returns {Promise<void>} */
async function stopAll() {
  await Promise.allSettled(clients.splice(0).map((client) => client.dispose()));
}

/** @returns {Promise<void>} */
function restart() {
  restarting = restarting.then(async () => {
    await stopAll();
    const folders = vscode.workspace.workspaceFolders ?? [];
    clients = folders.filter((folder) => folder.uri.scheme === "file").map(clientFor);
    // A client that cannot start tells the user so itself.
    await Promise.allSettled(clients.map((client) => client.start()));
  });
  return restarting;
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("checkDocs.restart", restart),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("checkDocs") && restart()),
  );
  return restart();
}

/** @returns {Promise<void>} */
function deactivate() {
  return restarting.then(stopAll);
}

module.exports = { activate, deactivate };
