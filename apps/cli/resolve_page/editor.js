// Edits a script that holds conflict markers.

import { byId, messageOf } from "./elements.js";

/**
 * A text area ends every line in a line feed. This gives each line back its own ending, and a new
 * line the ending of the one before.
 * @param {string} edited
 * @param {string} original
 */
function withEndingsOf(edited, original) {
  if (!original.includes("\r")) return edited;
  const lines = [...original.matchAll(/([^\r\n]*)(\r\n|\r|\n)/g)];
  const endings = new Map(lines.map(([, text, ending]) => [text, ending]));
  let ending = lines[0][2];
  return edited.replace(/([^\n]*)\n/g, (line, text) => {
    ending = endings.get(text) || ending;
    return text + ending;
  });
}

export class ScriptEditor {
  constructor() {
    this.area = /** @type {HTMLTextAreaElement} */ (byId("source"));
    this.startingText = "";
    byId("next-marker").onclick = () => this.showNextMarker();
    // Shift and Tab still leaves the text area.
    this.area.onkeydown = (event) => {
      if (event.key !== "Tab" || event.shiftKey) return;
      event.preventDefault();
      document.execCommand("insertText", false, "\t"); // Unlike setRangeText, this can be undone.
    };
  }

  get isOpen() {
    return !byId("editor").hidden;
  }

  get hasDraft() {
    return this.isOpen && this.area.value !== this.startingText;
  }

  /**
   * Stays open until `use` succeeds or the user cancels.
   * @param {string} source
   * @param {(source: string, insists: boolean) => Promise<void>} use
   * @returns {Promise<boolean>} Whether the edit is used.
   */
  edit(source, use) {
    this.area.value = source;
    this.startingText = this.area.value;
    this.showProblem("");
    byId("editor").hidden = false;
    this.area.setSelectionRange(0, 0);
    this.showNextMarker();
    return new Promise((resolve) => {
      const close = (/** @type {boolean} */ used) => {
        byId("editor").hidden = true;
        resolve(used);
      };
      const submit = (/** @type {boolean} */ insists) =>
        use(withEndingsOf(this.area.value, source), insists).then(
          () => close(true),
          (error) => this.showProblem(messageOf(error)),
        );
      byId("use-source").onclick = () => submit(false);
      byId("insist").onclick = () => submit(true);
      byId("cancel-source").onclick = () => close(false);
    });
  }

  /** @param {string} problem */
  showProblem(problem) {
    byId("source-problem").textContent = problem;
    byId("insist").hidden = !problem;
  }

  showNextMarker() {
    const { area } = this;
    const found = area.value.matchAll(/^(<{7}|\|{7}|={7}|>{7})( .*)?$/gm);
    const markers = [...found].map(({ index = 0, 0: line }) => [index, index + line.length]);
    const next = markers.find(([start]) => start >= area.selectionEnd) || markers[0];
    area.focus();
    if (!next) return;
    area.setSelectionRange(next[0], next[1]);
    const line = area.value.slice(0, next[0]).split("\n").length;
    area.scrollTop = (line - 4) * parseFloat(getComputedStyle(area).lineHeight);
  }
}
