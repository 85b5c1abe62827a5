/* exported showDetails */
/* global MARKS, Mark, ROOT, appendInBatches, byId, element, emphasized, signOf, textTable */

const ENTRIES_PER_BATCH = 100;

function swatchOf(stops) {
  const swatch = element("span", stops.length > 1 ? "swatch sequence" : "swatch");
  const gradient = stops.map(([time, color]) => `${color} ${time * 100}%`);
  swatch.style.background = stops.length > 1 ? `linear-gradient(90deg, ${gradient})` : stops[0][1];
  return swatch;
}

function valueCell([phrase, stops], className) {
  return element("td", className, stops.length ? swatchOf(stops) : "", emphasized(phrase, "mark"));
}

function propertyTable(headings, rows, rowOf) {
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  const body = element("tbody");
  for (const row of rows) body.append(rowOf(row));
  return element("table", "properties", element("thead", "", head), body);
}

function changedTable({ pool }, changed) {
  return propertyTable(["Property", "Old", "New"], changed, ([label, before, after, note]) => {
    const cells = [valueCell(pool[before], "removed"), valueCell(pool[after], "added")];
    if (note) cells[1].append(element("div", "faint", note.join("")));
    return element("tr", "", element("th", "", pool[label]), ...cells);
  });
}

function contentTable({ pool }, content) {
  return propertyTable(["Property", "Value"], content, ([label, value]) =>
    element("tr", "", element("th", "", pool[label]), valueCell(pool[value], "")),
  );
}

function entryList(entries, onSelect) {
  const list = element("div");
  appendInBatches(list, entries, ENTRIES_PER_BATCH, ({ node, mark, subject, lines }) => {
    const what = element("span", "lines");
    for (const line of lines) what.append(element("span", "", emphasized(line, "b")));
    if (lines.length === 0) what.append(MARKS[mark].name);
    const entry = element(
      "button",
      `entry ${MARKS[mark].name}`,
      signOf(mark),
      element("span", "subject", emphasized(subject, "b")),
      what,
    );
    entry.onclick = () => onSelect(node);
    return entry;
  });
  return list;
}

function headingOf(report, node, onSelect) {
  const heading = element("h2", "", element("span", "faint", report.className(node)), " ");
  for (const ancestor of report.ancestors(node)) {
    const link = element("button", "", report.name(ancestor));
    link.onclick = () => onSelect(ancestor);
    heading.append(link, element("span", "faint", "."));
  }
  const state = MARKS[report.marks[node]].name;
  heading.append(element("span", "", report.name(node)));
  if (state || report.changesBelow[node] === 0) {
    heading.append(element("span", `badge ${state}`, state || "unchanged"));
  }
  return heading;
}

// Fills the lower pane for a node, or with every change for ROOT.
function showDetails(report, node, onSelect) {
  const pane = byId("details");
  pane.scrollTop = 0;
  if (node === ROOT) {
    pane.replaceChildren(entryList(report.overview, onSelect));
    return;
  }
  pane.replaceChildren(headingOf(report, node, onSelect));
  const mark = report.marks[node];
  const { changed = [], texts = [], content } = report.details[node] || {};
  if (changed.length > 0) pane.append(changedTable(report, changed));
  for (const text of texts.map((index) => report.pool[index])) {
    pane.append(element("h3", "", text.heading.join("")), textTable(text));
  }
  if (report.changesBelow[node] > 0) {
    const entries = report.overview.filter((entry) => report.contains(node, entry.node));
    if (entries.length > 0)
      pane.append(element("h3", "", "Changes here"), entryList(entries, onSelect));
  }
  if (content && content.length > 0) {
    const kind = mark >= Mark.ADDED ? "Properties" : "Unchanged properties";
    pane.append(element("h3", "", `${kind}, apart from defaults`), contentTable(report, content));
  } else if (!content && mark !== Mark.NONE) {
    pane.append(
      element(
        "p",
        "faint",
        "Its other properties are left out to keep this page small. --verbose includes them.",
      ),
    );
  }
}
