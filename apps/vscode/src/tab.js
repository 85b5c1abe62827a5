// One tab. It shows a file, its conflicts or its changes, and keeps that up to date.

const path = require("path");
const vscode = require("vscode");
const { OPEN_SETTINGS, errorPage, messagePage, reportPage, resolverPage } = require("./pages");
const { makeReport } = require("./reports");
const { isInConflict, resolveConflicts } = require("./resolver");

// Studio and git both write a file in several steps.
const MILLISECONDS_TO_SETTLE = 500;

function currentTheme() {
  const { Dark, HighContrast } = vscode.ColorThemeKind;
  return [Dark, HighContrast].includes(vscode.window.activeColorTheme.kind) ? "dark" : "light";
}

class Tab {
  /**
   * @param {vscode.WebviewPanel} panel
   * @param {vscode.Uri | undefined} before Without one, the tab shows `after` by itself.
   * @param {vscode.Uri} after
   */
  constructor(panel, before, after) {
    this.panel = panel;
    this.before = before;
    this.after = after;
    this.work = new AbortController();
    this.isResolving = false;
    this.report = "";
    /** @type {NodeJS.Timeout | undefined} */
    this.timer = undefined;
    panel.webview.options = {
      enableScripts: true,
      enableCommandUris: [OPEN_SETTINGS],
      localResourceRoots: [],
    };
    this.show(messagePage(`Reading ${path.posix.basename(after.path)}…`));
    this.listeners = this.listen();
    this.refresh();
  }

  listen() {
    const { panel, after } = this;
    // A name may hold the characters of a pattern, so the pattern cannot be the name.
    const siblings = new vscode.RelativePattern(vscode.Uri.joinPath(after, ".."), "*");
    const watcher = vscode.workspace.createFileSystemWatcher(siblings);
    const onWrite = (/** @type {vscode.Uri} */ uri) => {
      if (uri.path === after.path) this.refreshSoon();
    };
    return vscode.Disposable.from(
      watcher,
      watcher.onDidChange(onWrite),
      watcher.onDidCreate(onWrite),
      // Git can change the index, or stop at a conflict, and leave the file as it is.
      panel.onDidChangeViewState(() => panel.active && this.refreshSoon()),
      panel.onDidDispose(() => this.dispose()),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration("goldendiff.path") && this.refreshSoon(),
      ),
      vscode.window.onDidChangeActiveColorTheme(() =>
        panel.webview.postMessage({ goldendiff: "show", theme: currentTheme() }),
      ),
    );
  }

  dispose() {
    clearTimeout(this.timer);
    this.work.abort();
    this.listeners.dispose();
  }

  /**
   * @param {string} html
   * @param {string} report The one in it, if any.
   */
  show(html, report = "") {
    this.report = report;
    this.panel.webview.html = html;
  }

  refreshSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), MILLISECONDS_TO_SETTLE);
  }

  async refresh() {
    if (this.isResolving) return;
    this.work.abort();
    this.work = new AbortController();
    const { signal } = this.work;
    try {
      if (!this.before && (await isInConflict(this.after))) await this.resolve(signal);
      const report = await makeReport(this.before, this.after, signal);
      // Loading the same page again would lose the user's place in it.
      if (signal.aborted || report === this.report) return;
      const title = path.posix.basename(this.after.path);
      const settings = { theme: currentTheme(), title, plain: this.before ? "" : "1" };
      this.show(reportPage(report, settings), report);
    } catch (error) {
      if (!signal.aborted) this.show(errorPage(error));
    }
  }

  /** @param {AbortSignal} signal */
  async resolve(signal) {
    if (signal.aborted) return;
    this.isResolving = true;
    try {
      const show = (/** @type {string} */ address) =>
        signal.aborted || this.show(resolverPage(address, currentTheme()));
      const news = await resolveConflicts(this.after, signal, show);
      // In a notification, "[a](b)" in the name of a file would be a link.
      vscode.window.showInformationMessage(news.replace(/\]\(/g, "] ("));
    } finally {
      this.isResolving = false;
    }
  }
}

module.exports = { Tab };
