// Makes the HTML report of the files that VS Code's addresses stand for.

const fs = require("fs/promises");
const os = require("os");
const path = require("path");
const vscode = require("vscode");
const { askGit, folderOf, goldendiff } = require("./programs");

const STANDARD_INPUT = "-";
const EMPTY_MODEL = '<roblox version="4"></roblox>';

/** @param {vscode.Uri} uri */
function isRobloxFile(uri) {
  return /\.rbx[ml]x?$/i.test(uri.path);
}

/**
 * The file on disk that an address is, or is a revision of.
 * @param {vscode.Uri} uri
 * @returns {string | undefined}
 */
function workingFileOf(uri) {
  if (uri.scheme === "git") return JSON.parse(uri.query).path;
  return uri.scheme === "file" ? uri.fsPath : undefined;
}

/**
 * VS Code would read a revision through git's text conversion, and would not follow Git LFS. So the
 * command reads it.
 * @param {vscode.Uri} uri
 * @param {string} folder
 */
async function revisionOperand(uri, folder) {
  /** @type {{path: string, ref: string}} */
  const { path: file, ref } = JSON.parse(uri.query);
  // In these addresses "~" is the index, and "~2" one of its stages.
  const revision = ref.replace(/^~$/, "").replace(/^~/, ":");
  const operand = `${revision}:./${path.relative(folder, file).split(path.sep).join("/")}`;
  const exists = await askGit(["rev-parse", "--verify", "--end-of-options", operand], folder);
  return exists ? operand : STANDARD_INPUT;
}

/**
 * @param {vscode.Uri | undefined} before Without one, the report has all of `after`.
 * @param {vscode.Uri} after
 * @param {AbortSignal} signal
 */
async function makeReport(before, after, signal) {
  const anchor = workingFileOf(after) || (before && workingFileOf(before));
  const folder = anchor ? folderOf(anchor) : os.homedir();
  const copies = await fs.mkdtemp(path.join(os.tmpdir(), "goldendiff-"));
  /** @type {(uri: vscode.Uri | undefined, side: string) => Promise<string>} */
  const operandOf = async (uri, side) => {
    if (!uri) return STANDARD_INPUT;
    if (uri.scheme === "git") return revisionOperand(uri, folder);
    if (uri.scheme === "file") return path.relative(folder, uri.fsPath);
    const copy = path.join(copies, `${side}-${path.posix.basename(uri.path)}`);
    await fs.writeFile(copy, await vscode.workspace.fs.readFile(uri));
    return copy;
  };
  try {
    const operands = [await operandOf(before, "old"), await operandOf(after, "new")];
    // What the config hides from diffs is still in the file.
    const args = ["diff", "--format=html", ...(before ? [] : ["--no-config"]), "--", ...operands];
    return (await goldendiff(args, { folder, input: EMPTY_MODEL, signal })).output;
  } finally {
    await fs.rm(copies, { recursive: true, force: true });
  }
}

module.exports = { isRobloxFile, makeReport, workingFileOf };
