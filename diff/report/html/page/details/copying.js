// Copies code exactly: with its tabs, empty lines and line endings, and with what is folded away.

const COPIED_NOTICE_MILLISECONDS = 1500;

/** @type {WeakMap<Element, Record<SideName, ExactText | undefined>>} By table. */
const EXACT_TEXTS = new WeakMap();
/** @type {string | undefined} What a Copy button is copying just now. */
let textOfButton;

/**
 * @param {string} label
 * @param {string} text
 */
function copyButton(label, text) {
  const made = button("copy", label, () => {
    textOfButton = text;
    // Unlike the clipboard API, this also works in a frame and on a page served over plain HTTP.
    made.textContent = document.execCommand("copy") ? "Copied" : "The browser refused";
    textOfButton = undefined;
    setTimeout(() => (made.textContent = label), COPIED_NOTICE_MILLISECONDS);
  });
  return made;
}

/**
 * How many of the cell's characters come before a boundary of a selection.
 * @param {HTMLElement} cell
 * @param {Node} node
 * @param {number} offset
 */
function charactersBefore(cell, node, offset) {
  const range = new Range();
  range.selectNodeContents(cell);
  const place = range.comparePoint(node, offset);
  if (place === 0) range.setEnd(node, offset);
  return place < 0 ? 0 : String(range).length;
}

/** The selected code. Undefined if the selection is not within one text. */
function selectedCode() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  // Firefox splits a selection around what cannot be selected.
  const range = selection.getRangeAt(0).cloneRange();
  const { endContainer, endOffset } = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(endContainer, endOffset);
  const table = findAll(document, "table.text").find((each) => each.contains(range.startContainer));
  if (!table) return undefined;
  const texts = EXACT_TEXTS.get(table) || { old: undefined, new: undefined };
  const side = table.dataset.side === "old" || (texts.old && !texts.new) ? "old" : "new";
  const cells = findAll(table, `td[data-${side}]`).filter((cell) => range.intersectsNode(cell));
  if (cells.length === 0) return undefined;

  const [first, last] = [cells[0], cells[cells.length - 1]];
  const start = charactersBefore(first, range.startContainer, range.startOffset);
  const end = charactersBefore(last, endContainer, endOffset);
  const exact = texts[side];
  if (!exact) {
    const shown = cells.map((cell) => String(cell.textContent)).join("\n");
    return shown.slice(start, shown.length - String(last.textContent).length + end);
  }
  // A line that is shown with escapes has other offsets, so it is taken whole.
  /** @type {(cell: HTMLElement, offset: number, isEnd: boolean) => number} */
  const offsetInText = (cell, offset, isEnd) => {
    const number = Number(cell.dataset[side]);
    const line = exact.line(number);
    const whole = isEnd && offset > 0 ? line.length : 0;
    return exact.starts[number - 1] + (line === cell.textContent ? offset : whole);
  };
  return exact.text.slice(offsetInText(first, start, false), offsetInText(last, end, true));
}

document.addEventListener("copy", (event) => {
  const text = textOfButton === undefined ? selectedCode() : textOfButton;
  if (text === undefined || !event.clipboardData) return;
  event.clipboardData.setData("text/plain", text);
  event.preventDefault();
});
