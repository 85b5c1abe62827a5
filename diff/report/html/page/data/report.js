// One file's diff, read from the JSON in the element `file-N`. A node is an instance of the merged
// tree, numbered in pre-order.

/**
 * @typedef {object} FileData
 * @property {any[]} pool Values that the rest refers to by index.
 * @property {number[]} parents By node, like the next three.
 * @property {number[]} names In the pool.
 * @property {number[]} classes In the pool.
 * @property {number[]} marks
 * @property {Record<number, [name: number, parent: number]>} oldPlaces Of renamed and moved nodes.
 * @property {Record<number, NodeDetails>} details Of the nodes with a mark.
 * @property {Entry[]} entries What came in, then the causes.
 * @property {Gui[]} guis
 * @property {boolean} hasWorld Whether there is an element `world-N`.
 * @property {boolean} changesWorld
 */

/**
 * @typedef {object} NodeDetails The numbers are indexes into the pool.
 * @property {[label: number, before: number, after: number, ...notes: string[]][]} changed
 * @property {number[]} texts
 * @property {[label: number, value: number][]} [content] Absent past the size budget.
 */

/** @typedef {[Phrase, [time: number, color: string][]]} ShownValue With its colour stops. */

/**
 * @typedef {object} ShownText A script, or another text of several lines.
 * @property {string} label
 * @property {Phrase} heading
 * @property {([sign: "-" | "+" | " " | "\\", phrase: Phrase] | ["@", number])[]} [lines]
 *   Only if it was edited. "@" skips unchanged lines, and a backslash is a note.
 * @property {number} [old] The exact text, in the pool. Absent past the size budget.
 * @property {number} [new]
 */

/**
 * @typedef {object} Entry As in the text report.
 * @property {string} kind
 * @property {string} sign
 * @property {Phrase} subject
 * @property {Phrase[]} lines
 * @property {number[]} members The nodes that it is about, in order.
 * @property {number} [mark] Only a cause has one.
 * @property {[node: number, line: number, text: string][]} [arrivals] Only for what came in.
 */

/** @typedef {(string | [name: string, number: number])[]} Path Namesakes are numbered from 1. */

const Mark = { NONE: 0, RESAVED: 1, EDITED: 2, PLACED: 3, MOVED: 4, ADDED: 5, REMOVED: 6 };
// By Mark. The name is also a class of page.css, and the sign is that of the text report.
const MARKS = [
  { name: "", sign: "", words: "unchanged" },
  { name: "resaved", sign: "~", words: "changed by saving" },
  { name: "edited", sign: "~", words: "edited" },
  { name: "placed", sign: "~", words: "new position" },
  { name: "moved", sign: ">", words: "new parent, name or order" },
  { name: "added", sign: "+", words: "added" },
  { name: "removed", sign: "-", words: "removed" },
];
const ROOT = -1; // The parent of the roots. Selecting it selects nothing.

/** @type {FileData} */
const NO_DATA = {
  pool: [],
  parents: [],
  names: [],
  classes: [],
  marks: [],
  oldPlaces: {},
  details: {},
  entries: [],
  guis: [],
  hasWorld: false,
  changesWorld: false,
};

class FileReport {
  /**
   * @param {FileData} data
   * @param {boolean} isPlain Whether to show the new file alone, with nothing marked.
   */
  constructor(data, isPlain) {
    this.data = data;
    this.isPlain = isPlain;
    this.pool = data.pool;
    this.parents = data.parents;
    this.marks = isPlain ? data.marks.map(() => Mark.NONE) : data.marks;
    this.entries = isPlain ? [] : data.entries;
    this.size = this.parents.length;
    this.depths = new Int32Array(this.size);
    /** @type {number[]} The nodes that an operation names. */
    this.changes = [];
    for (let node = 0; node < this.size; ++node) {
      const parent = this.parents[node];
      if (parent !== ROOT) this.depths[node] = this.depths[parent] + 1;
      if (this.isChange(node)) this.changes.push(node);
    }
    this.ends = new Int32Array(this.size);
    this.changesBelow = new Int32Array(this.size);
    for (let node = this.size - 1; node >= 0; --node) {
      this.ends[node] = this.ends[node] || node + 1;
      const parent = this.parents[node];
      if (parent === ROOT) continue;
      this.ends[parent] = this.ends[parent] || this.ends[node];
      this.changesBelow[parent] += this.changesBelow[node] + Number(this.isChange(node));
    }
  }

  /** @type {(node: number) => string} */
  name(node) {
    return this.pool[this.data.names[node]];
  }

  /** @type {(node: number) => string} */
  className(node) {
    return this.pool[this.data.classes[node]];
  }

  /** @type {(node: number) => string} */
  oldName(node) {
    const place = this.data.oldPlaces[node];
    return place ? this.pool[place[0]] : this.name(node);
  }

  /** @param {number} node */
  oldParent(node) {
    const place = this.data.oldPlaces[node];
    return place ? place[1] : this.parents[node];
  }

  /** @param {number} node */
  isScript(node) {
    return this.className(node).endsWith("Script");
  }

  /**
   * @param {number} root
   * @param {number} node
   */
  contains(root, node) {
    return root === ROOT || (node >= root && node < this.ends[root]);
  }

  /**
   * What comes or goes with its parent is no change of its own.
   * @param {number} node
   */
  isChange(node) {
    const mark = this.marks[node];
    return mark >= Mark.ADDED ? this.marks[this.parents[node]] !== mark : mark !== Mark.NONE;
  }

  /** @param {number} node */
  children(node) {
    const nodes = [];
    const end = node === ROOT ? this.size : this.ends[node];
    for (let child = node + 1; child < end; child = this.ends[child]) nodes.push(child);
    return nodes;
  }

  /**
   * From its root down to the node itself.
   * @param {number} node
   */
  lineage(node) {
    const nodes = [];
    for (let up = node; up !== ROOT; up = this.parents[up]) nodes.push(up);
    return nodes.reverse();
  }

  /** @param {number[]} nodes In order. */
  commonAncestor(nodes) {
    let ancestor = nodes.length > 0 ? nodes[0] : ROOT;
    while (!this.contains(ancestor, nodes[nodes.length - 1])) ancestor = this.parents[ancestor];
    return ancestor;
  }

  /**
   * @param {number} node
   * @returns {Path}
   */
  pathOf(node) {
    return this.lineage(node).map((step) => {
      const name = this.name(step);
      const number = this.childrenNamed(this.parents[step], name).indexOf(step) + 1;
      return number === 1 ? name : [name, number];
    });
  }

  /**
   * @param {Path} path
   * @returns {number | undefined}
   */
  nodeAt(path) {
    let node = ROOT;
    for (const step of path) {
      const [name, number] = typeof step === "string" ? [step, 1] : step;
      node = this.childrenNamed(node, printable(name))[number - 1];
      if (node === undefined) break;
    }
    return node;
  }

  /**
   * @param {number} parent
   * @param {string} name
   */
  childrenNamed(parent, name) {
    return this.children(parent).filter((child) => this.name(child) === name);
  }

  /** @type {(node: number) => ShownText[]} */
  textsOf(node) {
    const details = this.data.details[node];
    return details ? details.texts.map((index) => this.pool[index]) : [];
  }

  /** @param {number} node */
  editedTextsOf(node) {
    return this.textsOf(node).filter((text) => text.lines);
  }

  /** @type {(node: number) => string[]} */
  changedLabels(node) {
    if (this.marks[node] === Mark.NONE || this.marks[node] >= Mark.ADDED) return [];
    const labels = this.data.details[node].changed.map(([label]) => this.pool[label]);
    return labels.concat(this.editedTextsOf(node).map((text) => text.label));
  }
}
