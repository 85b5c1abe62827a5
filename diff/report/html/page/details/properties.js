// The tables of an instance's properties.

/**
 * @param {string} label
 * @param {ShownValue} value
 * @param {string} className
 */
function valueCell(label, [phrase, stops], className) {
  const assets = label.endsWith("AssetId") ? BARE_ASSET_ID : ASSET_IN_TEXT;
  const cell = element("td", className, phraseElement(phrase, "mark", assets));
  if (stops.length > 0) {
    const swatch = element("span", stops.length > 1 ? "swatch sequence" : "swatch");
    const gradient = stops.map(([time, color]) => `${color} ${time * 100}%`);
    swatch.style.background =
      stops.length > 1 ? `linear-gradient(90deg, ${gradient})` : stops[0][1];
    cell.prepend(swatch);
  }
  return cell;
}

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
function propertyTable(headings, rows) {
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  const body = element("tbody");
  for (const row of rows) body.append(row);
  return element("table", "properties", element("thead", "", head), body);
}

/**
 * @param {FileReport} report
 * @param {NodeDetails["changed"]} changed
 */
function changedTable({ pool }, changed) {
  const rows = changed.flatMap(([index, before, after, ...notes]) => {
    const label = pool[index];
    const cells = [
      valueCell(label, pool[before], "removed"),
      valueCell(label, pool[after], "added"),
    ];
    const row = element("tr", "", element("th", "", label), ...cells);
    if (notes.length === 0) return [row];
    const note = element("td", "", notes.join("\n"));
    note.colSpan = 2;
    return [row, element("tr", "note", element("th"), note)];
  });
  return propertyTable(["Property", "Old", "New"], rows);
}

/**
 * @param {FileReport} report
 * @param {[label: number, value: number][]} content
 */
function contentTable({ pool }, content) {
  const rows = content.map(([label, value]) =>
    element("tr", "", element("th", "", pool[label]), valueCell(pool[label], pool[value], "")),
  );
  return propertyTable(["Property", "Value"], rows);
}
