// Finds the program's full path. The server starts in the workspace's folder, where Windows would look
// first for a bare name, and so a workspace could supply the program.

const fs = require("node:fs");
const path = require("node:path");

/**
 * @param {string} wanted A name on the PATH, or a path.
 * @param {string | undefined} trustedFolder What a relative path starts from, if the workspace is trusted.
 * @returns {string}
 */
function findProgram(wanted, trustedFolder) {
  const folders = path.basename(wanted) === wanted ? (process.env.PATH ?? "").split(path.delimiter) : [trustedFolder ?? ""];
  const places = path.isAbsolute(wanted) ? [wanted] : folders.map((folder) => path.join(folder.replaceAll('"', ""), wanted));
  const endings = process.platform === "win32" ? [".exe", ""] : [""];
  // An empty or relative entry of the PATH would lead into the workspace too.
  const found = places.filter(path.isAbsolute).flatMap((place) => endings.map((ending) => place + ending)).find(canRun);
  if (found === undefined) throw new Error(`${wanted} was not found`);
  return found;
}

/** @param {string} file */
function canRun(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

module.exports = { findProgram };
