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
async function showChanges({ label, isPreview, group }, { original, modified }) {
  const file = workingFileOf(modified);
  // Source Control opens some conflicts as a comparison of two stages.
  const isStage = [original, modified].some(({ query }) => /"ref":"~\d"/.test(query));
  if (file && isStage && (await isInConflict(vscode.Uri.file(file)))) {
    return vscode.commands.executeCommand("vscode.openWith", vscode.Uri.file(file), FILE_VIEW);
  }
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
  if (input instanceof vscode.TabInputTextDiff && isRobloxFile(input.modified)) {
    await showChanges(tab, input);
  } else if (input instanceof vscode.TabInputText && isRevision(input.uri)) {
    await vscode.commands.executeCommand("vscode.openWith", input.uri, FILE_VIEW, {
      viewColumn: tab.group.viewColumn,
    });
  } else {
    return;
  }
  // VS Code makes its tabs anew when one opens, so `tab` itself may no longer be among them.
  const { tabGroups } = vscode.window;
  const isReplaced = (/** @type {vscode.Tab} */ each) =>
    !each.isDirty && textAddressOf(each) === textAddressOf(tab);
  await tabGroups.close(tabGroups.all.flatMap((group) => group.tabs).filter(isReplaced), true);
}

/**
 * Source Control opens an added or a deleted file as one revision.
 * @param {vscode.Uri} uri
 */
function isRevision(uri) {
  return uri.scheme === "git" && isRobloxFile(uri);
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
