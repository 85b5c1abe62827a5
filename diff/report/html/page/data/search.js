// Finds instances by name, class, changed property or path, as they are or as they were.

/**
 * The nodes that fit every word of the query. A word with a dot can also be the end of a path.
 * @param {FileReport} report
 * @param {string} query
 */
function searchNodes(report, query) {
  // A path may be pasted from a script or from the text report.
  const words = query
    .toLowerCase()
    .replace(/^game\./, "")
    .replace(/\.?\["(.*?)"\]/g, ".$1")
    .replace(/^\./, "");
  /** @type {(node: number, end: string) => boolean} */
  const pathEndsIn = (node, end) =>
    end.includes(".") && [false, true].some((isOld) => endsPath(report, node, end, isOld));
  const each = words.split(/\s+/);
  const nodes = [];
  for (let node = 0; node < report.size; ++node) {
    const facts = [report.name(node), report.oldName(node), report.className(node)];
    const text = facts.concat(report.changedLabels(node)).join("\n").toLowerCase();
    const fitsWords = each.every((word) => text.includes(word) || pathEndsIn(node, word));
    if (fitsWords || (each.length > 1 && pathEndsIn(node, words))) nodes.push(node);
  }
  return nodes;
}

/**
 * Whether the node's path holds the text in a place that reaches into the node's own name.
 * @param {FileReport} report
 * @param {number} node
 * @param {string} text In lower case.
 * @param {boolean} isOld
 */
function endsPath(report, node, text, isOld) {
  /** @param {number} each */
  const nameOf = (each) => (isOld ? report.oldName(each) : report.name(each)).toLowerCase();
  /** @param {number} each */
  const parentOf = (each) => (isOld ? report.oldParent(each) : report.parents[each]);
  let above = "";
  for (let up = parentOf(node); up !== ROOT && above.length < text.length; up = parentOf(up)) {
    above = `${nameOf(up)}.${above}`;
  }
  return (above.slice(-text.length) + nameOf(node)).includes(text);
}
