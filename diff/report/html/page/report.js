/* exported MARKS, Mark, ROOT, FileReport */

// One file's diff, read from the JSON in the element `file-N`:
//
//   pool      values that are referred to by index
//   parents, names, classes, marks
//             one entry for each node of the merged tree, in pre-order. Names are in the pool.
//   details   by node: {changed: [[label, old, new, note?]], content?: [[label, value]], texts}.
//             All but the note are in the pool. There is no `content` past the size budget.
//   overview  what came in, then the causes: {node, mark, subject, lines}
//
// A phrase is an array of strings, every second one emphasized. A value is [phrase, colour stops].
// A text is {label, heading, edited, lines}. A line is [sign, phrase], or ["@", count] for a gap.

const Mark = { NONE: 0, EDITED: 1, MOVED: 2, ADDED: 3, REMOVED: 4 };
const MARKS = [
  { name: "", sign: "" },
  { name: "edited", sign: "~" },
  { name: "moved", sign: ">" },
  { name: "added", sign: "+" },
  { name: "removed", sign: "−" },
];
const ROOT = -1; // The parent of the roots. Selecting it selects nothing.

class FileReport {
  constructor(json) {
    Object.assign(this, JSON.parse(json));
    this.size = this.parents.length;
    this.depths = new Int32Array(this.size);
    this.changes = []; // The nodes that an operation names.
    for (let node = 0; node < this.size; ++node) {
      const parent = this.parents[node];
      if (parent !== ROOT) this.depths[node] = this.depths[parent] + 1;
      if (this.isChange(node)) this.changes.push(node);
    }
    this.ends = Int32Array.from(this.parents, (_, node) => node + 1);
    this.changesBelow = new Int32Array(this.size);
    for (let node = this.size - 1; node >= 0; --node) {
      const parent = this.parents[node];
      if (parent === ROOT) continue;
      this.ends[parent] = Math.max(this.ends[parent], this.ends[node]);
      this.changesBelow[parent] += this.changesBelow[node] + this.isChange(node);
    }
  }

  name(node) {
    return this.pool[this.names[node]];
  }

  className(node) {
    return this.pool[this.classes[node]];
  }

  contains(root, node) {
    return root === ROOT || (node >= root && node < this.ends[root]);
  }

  // What comes or goes with its parent is no change of its own.
  isChange(node) {
    const mark = this.marks[node];
    return mark >= Mark.ADDED ? this.marks[this.parents[node]] !== mark : mark !== Mark.NONE;
  }

  ancestors(node) {
    const nodes = [];
    for (let up = this.parents[node]; up >= 0; up = this.parents[up]) nodes.push(up);
    return nodes.reverse();
  }

  changedLabels(node) {
    const mark = this.marks[node];
    if (mark !== Mark.EDITED && mark !== Mark.MOVED) return [];
    const { changed, texts } = this.details[node];
    const edited = texts.map((text) => this.pool[text]).filter((text) => text.edited);
    return changed.map(([label]) => this.pool[label]).concat(edited.map((text) => text.label));
  }

  // The nodes that have every word of the query in their name, class or changed properties.
  search(query) {
    const words = query.toLowerCase().split(/\s+/);
    const nodes = [];
    for (let node = 0; node < this.size; ++node) {
      const text = [this.name(node), this.className(node), ...this.changedLabels(node)]
        .join(" ")
        .toLowerCase();
      if (words.every((word) => text.includes(word))) nodes.push(node);
    }
    return nodes;
  }
}
