// Scripts show most GUIs only when they are needed, so much of a saved GUI is hidden.

/**
 * Those that are visible, and have only visible ancestors. A root counts as visible.
 * @param {GuiBox[]} boxes Whole trees.
 */
function visibleAmong(boxes) {
  /** @type {(box: GuiBox) => GuiBox[]} */
  const visibleIn = (box) => [
    box,
    ...box.children.filter((child) => child.isVisible).flatMap(visibleIn),
  ];
  return boxes.filter((box) => box.depth === 0).flatMap(visibleIn);
}

/**
 * Whether it has a background, a text or an image that is not wholly transparent.
 * @param {GuiBox} box
 */
function isPainted({ properties: own }) {
  const hasText = (own.Text || own.PlaceholderText) && own.TextTransparency < 1;
  const hasImage = (own.Image || own.ImageContent) && own.ImageTransparency < 1;
  return Boolean(own.BackgroundTransparency < 1 || hasText || hasImage);
}

/** @param {GuiBox} box */
function unhide(box) {
  box.isVisible = true;
  for (const name of ["TextTransparency", "ImageTransparency", "GroupTransparency"]) {
    if (box.properties[name] >= 1) box.properties[name] = 0.3;
  }
}

/**
 * If none of the wanted elements can be seen, this makes the way to the first one visible, and
 * returns true.
 * @param {FileReport} report
 * @param {GuiBox[]} boxes
 * @param {GuiBox[]} wanted
 */
function revealWanted(report, boxes, wanted) {
  const visible = new Set(visibleAmong(boxes));
  const inner = wanted.filter((box) => box.depth > 0);
  if (inner.length === 0 || inner.some((box) => visible.has(box))) return false;
  for (const box of boxes) if (report.contains(box.node, inner[0].node)) unhide(box);
  return true;
}
