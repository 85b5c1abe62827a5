// Runs `goldendiff git resolve --browser` for one file.

const http = require("http");
const vscode = require("vscode");
const { askGit, folderOf, goldendiff } = require("./programs");

/** @param {vscode.Uri} uri */
async function isInConflict(uri) {
  if (uri.scheme !== "file") return false;
  return Boolean(await askGit(["ls-files", "--unmerged", "--", uri.fsPath], folderOf(uri.fsPath)));
}

/**
 * The link works once, and VS Code may load a page again. So this follows it, and the page gets the
 * address that it leads to.
 * @param {string} link
 * @returns {Promise<URL>}
 */
function follow(link) {
  return new Promise((resolve, reject) => {
    const request = http.get(link, (response) => {
      response.resume();
      const { location } = response.headers;
      if (location) resolve(new URL(location, link));
      else reject(new Error("Another program has used the link to the conflicts."));
    });
    request.on("error", reject);
  });
}

/**
 * In a remote window, this also forwards the port.
 * @param {URL} page
 */
async function reachableAddress(page) {
  const origin = await vscode.env.asExternalUri(vscode.Uri.parse(page.origin));
  return vscode.Uri.joinPath(origin, page.pathname).toString(true);
}

/**
 * @param {vscode.Uri} uri
 * @param {AbortSignal} signal
 * @param {(address: string) => void} show Gets the address of the page.
 * @returns {Promise<string>} What the command says at its end.
 */
function resolveConflicts(uri, signal, show) {
  const args = ["git", "resolve", "--browser", "--no-open", "--", uri.fsPath];
  return new Promise((resolve, reject) => {
    let link = "";
    const onOutput = (/** @type {string} */ output) => {
      const found = !link && /^(http:\/\/127\.0\.0\.1:\S+)\r?\n/m.exec(output);
      if (!found) return;
      link = found[1];
      follow(link).then(reachableAddress).then(show, reject);
    };
    goldendiff(args, { folder: folderOf(uri.fsPath), signal, onOutput }).then(
      ({ output }) => resolve(output.slice(output.indexOf(link) + link.length).trim()),
      reject,
    );
  });
}

module.exports = { isInConflict, resolveConflicts };
