// Arranges the lines of a text in rows.

const CONTEXT_LINE_COUNT = 4;

/**
 * @typedef {"old" | "new"} SideName
 * @typedef {{number: number, phrase: Phrase}} Line A note on the line above has the number 0.
 * @typedef {object} TextRow
 * @property {Line} [old]
 * @property {Line} [new]
 * @property {boolean} [isSame]
 * @property {boolean} [startsHunk]
 * @property {number} [gap] How many unchanged lines the page lacks here.
 * @property {TextRow[]} [folded]
 */

/** A text with its exact line endings. */
class ExactText {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.starts = [0];
    for (let end = 0; (end = text.indexOf("\n", end) + 1);) this.starts.push(end);
    this.count = this.starts.length - Number(text === "" || text.endsWith("\n"));
  }

  /** @param {number} number From 1. */
  line(number) {
    return this.text.slice(this.starts[number - 1], this.starts[number]).replace(/\r?\n$/, "");
  }
}

/**
 * @param {ExactText} text
 * @param {number} number
 * @returns {Line}
 */
function lineOf(text, number) {
  return {
    number,
    // Most lines stay folded, and are never read.
    get phrase() {
      return [printable(text.line(number))];
    },
  };
}

/**
 * @param {ExactText} text
 * @param {SideName} side
 * @returns {TextRow[]}
 */
function rowsOfWholeText(text, side) {
  return Array.from({ length: text.count }, (_, index) => ({ [side]: lineOf(text, index + 1) }));
}

/**
 * @param {NonNullable<ShownText["lines"]>} lines
 * @param {ExactText | undefined} newText Gives the unchanged lines.
 * @param {boolean} isPaired Whether removed lines share their rows with the added ones after them.
 */
function rowsOfEdit(lines, newText, isPaired) {
  /** @type {TextRow[]} */
  const rows = [];
  const numbers = { old: 0, new: 0 };
  const nextRow = { old: 0, new: 0 };
  /** @param {Line} line */
  const addSame = (line) => {
    const old = Object.create(line, { number: { value: ++numbers.old } });
    rows.push({ isSame: true, old, new: line });
    ++numbers.new;
  };
  /** @param {number} count */
  const skip = (count) => {
    if (newText) {
      while (count-- > 0) addSame(lineOf(newText, numbers.new + 1));
    } else {
      rows.push({ gap: count });
      numbers.old += count;
      numbers.new += count;
    }
  };
  /** @type {SideName} */
  let side = "old";
  let startsHunk = true;
  for (const line of lines) {
    if (line[0] === "@" || line[0] === " ") {
      if (line[0] === "@") skip(line[1]);
      else addSame({ number: numbers.new + 1, phrase: line[1] });
      nextRow.old = nextRow.new = rows.length;
      startsHunk = true;
      continue;
    }
    const [sign, phrase] = line;
    if (sign !== "\\") side = sign === "-" ? "old" : "new";
    if (!isPaired) nextRow[side] = rows.length;
    if (nextRow[side] === rows.length) rows.push({ startsHunk });
    rows[nextRow[side]++][side] = { number: sign === "\\" ? 0 : ++numbers[side], phrase };
    startsHunk = false;
  }
  if (newText) skip(newText.count - numbers.new);
  return rows;
}

/**
 * Puts the middle of each long run of unchanged rows into one row.
 * @param {TextRow[]} rows
 * @param {number} keptLine Of the new text.
 */
function foldRows(rows, keptLine) {
  /** @param {TextRow} row */
  const mayFold = (row) => row.isSame && row.new && row.new.number !== keptLine;
  /** @type {TextRow[][]} */
  const runs = [];
  for (let start = 0; start < rows.length;) {
    let end = start;
    while (end < rows.length && mayFold(rows[end])) ++end;
    const first = start === 0 ? 0 : start + CONTEXT_LINE_COUNT;
    const last = end === rows.length ? end : end - CONTEXT_LINE_COUNT;
    if (last - first > CONTEXT_LINE_COUNT) {
      runs.push(rows.slice(start, first), [{ folded: rows.slice(first, last) }]);
      start = last;
    }
    runs.push(rows.slice(start, end + 1));
    start = end + 1;
  }
  return runs.flat();
}
