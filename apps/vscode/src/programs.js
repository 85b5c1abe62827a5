// Runs goldendiff and git, with no shell between.

const { spawn } = require("child_process");
const { existsSync } = require("fs");
const path = require("path");
const vscode = require("vscode");

/** @typedef {{status: number | null, output: string, errors: string}} Result */

class MissingCommand extends Error {}

function goldendiffPath() {
  return vscode.workspace.getConfiguration("goldendiff").get("path", "") || "goldendiff";
}

/**
 * The nearest folder above a file. Git may know a file whose own folder is gone.
 * @param {string} file
 * @returns {string}
 */
function folderOf(file) {
  const folder = path.dirname(file);
  return existsSync(folder) || folder === file ? folder : folderOf(folder);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {{folder: string, input?: string, signal?: AbortSignal,
 *   onOutput?: (output: string) => void}} options `onOutput` gets all that is printed so far.
 * @returns {Promise<Result>}
 */
function run(program, args, { folder, input = "", signal, onOutput }) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd: folder, signal, windowsHide: true });
    let [output, errors] = ["", ""];
    child.stdout.setEncoding("utf8").on("data", (text) => {
      output += text;
      if (onOutput) onOutput(output);
    });
    child.stderr.setEncoding("utf8").on("data", (text) => (errors += text));
    child.on("error", reject);
    child.on("close", (status) => resolve({ status, output, errors }));
    // A program may end without reading its input.
    child.stdin.on("error", () => undefined).end(input);
  });
}

/**
 * Fails with the command's own message, unless the status is 0 or 1.
 * @param {string[]} args
 * @param {Parameters<typeof run>[2]} options
 */
async function goldendiff(args, options) {
  const command = goldendiffPath();
  const result = await run(command, args, options).catch((error) => {
    const isMissing = ["ENOENT", "EACCES"].includes(error.code);
    throw isMissing ? new MissingCommand(`There is no command “${command}” to run.`) : error;
  });
  if (result.status === 0 || result.status === 1) return result;
  throw new Error(result.errors.trim() || "goldendiff ended without a result.");
}

/**
 * What git prints, or an empty string if it fails, as it does outside a repository.
 * @param {string[]} args
 * @param {string} folder
 */
function askGit(args, folder) {
  return run("git", ["--literal-pathspecs", ...args], { folder }).then(
    ({ status, output }) => (status === 0 ? output : ""),
    () => "",
  );
}

module.exports = { MissingCommand, askGit, folderOf, goldendiff };
