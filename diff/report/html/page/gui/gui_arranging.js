// UIListLayout and UIGridLayout. Both return how much room the elements take.

/**
 * @param {GuiBox[]} boxes
 * @param {GuiProperties} layout
 */
function inLayoutOrder(boxes, { SortOrder }) {
  /** @type {(a: GuiBox, b: GuiBox) => number} */
  const compare =
    SortOrder === "Name"
      ? (a, b) => Number(a.name > b.name) - Number(a.name < b.name)
      : (a, b) => a.properties.LayoutOrder - b.properties.LayoutOrder;
  return [...boxes].sort(compare);
}

/** @param {GuiProperties} layout */
function alignmentsOf(layout) {
  return [layout.HorizontalAlignment, layout.VerticalAlignment].map(
    (name) => ALIGNMENTS[name] || 0,
  );
}

/**
 * @param {GuiBox[]} boxes
 * @param {GuiProperties} layout
 * @param {Pair} area
 * @param {Pair} start
 */
function arrangeList(boxes, layout, area, start) {
  const [along, across] = layout.FillDirection === "Horizontal" ? [0, 1] : [1, 0];
  const flexes = [layout.HorizontalFlex, layout.VerticalFlex];
  const alignments = alignmentsOf(layout);
  const padding = resolveUDim(layout.Padding, area[along]);
  /** @type {(box: GuiBox, axis: number) => number} */
  const lengthOf = (box, axis) => box.size[axis] * box.scale();

  /** @type {{boxes: GuiBox[], length: number, thickness: number}[]} */
  const lines = [];
  for (const box of inLayoutOrder(boxes, layout)) {
    box.layOut(box.wantedSize(area).map(Math.abs), area);
    let line = lines[lines.length - 1];
    if (
      !line ||
      (layout.Wraps && line.length + padding + lengthOf(box, along) > area[along] + 0.5)
    ) {
      lines.push((line = { boxes: [], length: -padding, thickness: 0 }));
    }
    line.boxes.push(box);
    line.length += padding + lengthOf(box, along);
    line.thickness = Math.max(line.thickness, lengthOf(box, across));
  }
  const needed = [0, 0];
  needed[along] = lines.reduce((most, line) => Math.max(most, line.length), 0);
  needed[across] = lines.reduce((sum, line) => sum + line.thickness + padding, -padding);

  let lineStart = start[across] + alignments[across] * (area[across] - needed[across]);
  for (const line of lines) {
    let spare = area[along] - line.length;
    const flexible = new Set(line.boxes.filter((box) => isFlexible(box, flexes[along], spare)));
    const fillsAcross = flexes[across] === "Fill" && lines.length === 1;
    for (const box of line.boxes) {
      const size = [...box.size];
      if (flexible.has(box)) size[along] = Math.max(0, size[along] + spare / flexible.size);
      if (fillsAcross) size[across] = area[across];
      if (flexible.has(box) || fillsAcross) box.layOut(size, area);
    }
    if (flexible.size > 0) spare = 0;
    const [lead, gap] = spacingOf(flexes[along], spare, line.boxes.length, alignments[along]);
    let offset = start[along] + lead;
    for (const box of line.boxes) {
      box.position[along] = offset;
      box.position[across] =
        lineStart + alignments[across] * (line.thickness - lengthOf(box, across));
      offset += lengthOf(box, along) + padding + gap;
    }
    lineStart += line.thickness + padding;
  }
  return needed;
}

/**
 * @param {GuiBox} box
 * @param {string} flex Of the list.
 * @param {number} spare
 */
function isFlexible({ modifiers: { UIFlexItem } }, flex, spare) {
  const mode = UIFlexItem && UIFlexItem.FlexMode !== "None" ? UIFlexItem.FlexMode : flex;
  return mode === "Fill" || mode === (spare > 0 ? "Grow" : "Shrink");
}

/**
 * Shares out a line's spare room: before its first element, and between each two.
 * @param {string} flex
 * @param {number} spare
 * @param {number} count
 * @param {number} alignment
 */
function spacingOf(flex, spare, count, alignment) {
  if (spare > 0 && flex === "SpaceBetween" && count > 1) return [0, spare / (count - 1)];
  if (spare > 0 && flex === "SpaceAround") return [spare / count / 2, spare / count];
  if (spare > 0 && flex === "SpaceEvenly") return [spare / (count + 1), spare / (count + 1)];
  return [alignment * spare, 0];
}

/**
 * @param {GuiBox[]} boxes
 * @param {GuiProperties} layout
 * @param {Pair} area
 * @param {Pair} start
 */
function arrangeGrid(boxes, layout, area, start) {
  const along = layout.FillDirection === "Vertical" ? 1 : 0;
  const cell = resolveUDim2(layout.CellSize, area);
  const padding = resolveUDim2(layout.CellPadding, area);
  const pitch = AXES.map((axis) => cell[axis] + padding[axis]);
  const fitting = Math.floor((area[along] + padding[along] + 0.5) / pitch[along]) || 1;
  const perLine = Math.max(
    1,
    Math.min(fitting, boxes.length, layout.FillDirectionMaxCells || fitting),
  );
  /** @type {(inLine: number, line: number) => Pair} */
  const asPair = (inLine, line) => (along === 0 ? [inLine, line] : [line, inLine]);
  const counts = asPair(perLine, Math.ceil(boxes.length / perLine));
  const needed = AXES.map((axis) => counts[axis] * pitch[axis] - padding[axis]);
  const isReversed = [/Right/, /Bottom/].map((edge) => edge.test(layout.StartCorner));
  const alignments = alignmentsOf(layout);
  inLayoutOrder(boxes, layout).forEach((box, index) => {
    box.layOut(cell, area);
    box.position = asPair(index % perLine, Math.floor(index / perLine)).map((place, axis) => {
      const corner = start[axis] + alignments[axis] * (area[axis] - needed[axis]);
      const steps = isReversed[axis] ? counts[axis] - 1 - place : place;
      return corner + steps * pitch[axis] + (cell[axis] - box.size[axis]) / 2;
    });
  });
  return needed;
}
