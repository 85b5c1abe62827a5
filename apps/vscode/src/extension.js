// Decides which tabs are ours.
//
// VS Code lets an extension be the editor of one file, but not of a comparison. So package.json
// claims only files on disk. A comparison with a revision then opens as text, with both addresses
// in its tab, and is replaced by the report.

const path = require("path");
const vscode = require("vscode");
const { isRobloxFile, workingFileOf } = require("./reports");
const { isInConflict } = require("./resolver");
const { Tab } = require("./tab");

const FILE_VIEW = "goldendiff.file";
const CHANGES_VIEW = "goldendiff.changes";
const PANEL_OPTIONS = { retainContextWhenHidden: true };

/** @type {Map<string, vscode.WebviewPanel>} */
const changePanels = new Map();

/** @type {vscode.CustomReadonlyEditorProvider} */
const fileEditor = {
  openCustomDocument: (uri) => ({ uri, dispose() {} }),
  resolveCustomEditor(document, panel) {
    new Tab(panel, undefined, document.uri);
  },
};

/**
 * @param {vscode.Tab} tab
 * @param {vscode.TabInputTextDiff} comparison
 */
function showChanges({ label, isPreview, group }, { original, modified }) {
  // As with VS Code's own tabs, one preview replaces another.
  const key = isPreview ? "preview" : `${original} ${modified}`;
  const replaced = changePanels.get(key);
  const title = label || path.posix.basename(modified.path);
  const place = { viewColumn: group.viewColumn, preserveFocus: true };
  const panel = vscode.window.createWebviewPanel(CHANGES_VIEW, title, place, PANEL_OPTIONS);
  new Tab(panel, original, modified);
  changePanels.set(key, panel);
  panel.onDidDispose(() => changePanels.get(key) === panel && changePanels.delete(key));
  if (replaced) replaced.dispose();
}

/**
 * Empty unless the tab is one of VS Code's text editors.
 * @param {vscode.Tab} tab
 */
function textAddressOf({ input }) {
  if (input instanceof vscode.TabInputTextDiff) return `${input.original} ${input.modified}`;
  return input instanceof vscode.TabInputText ? `${input.uri}` : "";
}

/** @param {vscode.Tab} tab */
async function takeOver(tab) {
  const { input } = tab;
  const isWanted = vscode.workspace.getConfiguration("goldendiff").get("replaceTextDiffs");
  if (!isWanted || tab.isDirty) return;
  const uri = input instanceof vscode.TabInputText ? input.uri : undefined;
  const comparison = input instanceof vscode.TabInputTextDiff ? input : undefined;
  const shown = comparison ? comparison.modified : uri;
  if (!shown || !isRobloxFile(shown)) return;
  // Source Control opens an added or a deleted file as one revision.
  const single = (await conflictBehind(shown, Boolean(comparison))) || (isRevision(uri) && uri);
  if (single) {
    const { viewColumn } = tab.group;
    await vscode.commands.executeCommand("vscode.openWith", single, FILE_VIEW, { viewColumn });
  } else if (comparison) {
    showChanges(tab, comparison);
  } else {
    return;
  }
  // VS Code makes its tabs anew when one opens, so `tab` itself may no longer be among them.
  const { tabGroups } = vscode.window;
  const isReplaced = (/** @type {vscode.Tab} */ each) =>
    !each.isDirty && textAddressOf(each) === textAddressOf(tab);
  await tabGroups.close(tabGroups.all.flatMap((group) => group.tabs).filter(isReplaced), true);
}

/** @param {vscode.Uri | undefined} uri */
function isRevision(uri) {
  return uri !== undefined && uri.scheme === "git";
}

/**
 * Source Control opens a conflict in the text editor, whatever editor the file has: as the file
 * itself, or as git's stages of it. This gives the file, if the address is one of those.
 * @param {vscode.Uri} uri
 * @param {boolean} isCompared
 */
async function conflictBehind(uri, isCompared) {
  const file = workingFileOf(uri);
  const mayBeConflict = isRevision(uri) ? /"ref":"~\d"/.test(uri.query) : !isCompared;
  if (!file || !mayBeConflict) return undefined;
  return (await isInConflict(vscode.Uri.file(file))) ? vscode.Uri.file(file) : undefined;
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const { tabGroups } = vscode.window;
  context.subscriptions.push(
    vscode.window.registerCustomEditorProvider(FILE_VIEW, fileEditor, {
      webviewOptions: PANEL_OPTIONS,
    }),
    tabGroups.onDidChangeTabs(({ opened }) => opened.forEach(takeOver)),
  );
  tabGroups.all.flatMap((group) => group.tabs).forEach(takeOver);
}

module.exports = { activate };
