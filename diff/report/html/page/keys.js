// The keys. They work wherever the focus is, apart from a field that needs them itself.

/** @param {Page} page */
function listenForKeys(page) {
  const { explorer, details } = page;
  const search = inputById("search");

  /** @param {number} direction */
  const turnPage = (direction) => {
    const { pane } = details;
    if (pane.scrollHeight > pane.clientHeight)
      pane.scrollTop += direction * 0.9 * pane.clientHeight;
    else explorer.moveBy(direction * explorer.rowsInSight());
  };
  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const inSearch = {
    Enter: (event) => explorer.step(event.shiftKey ? -1 : 1),
    ArrowDown: () => {
      byId("tree").focus();
      explorer.step(1);
    },
    Escape: () => {
      search.value = "";
      page.filter();
      explorer.select(explorer.selected);
      byId("tree").focus();
    },
  };
  /** @type {Record<string, () => void>} */
  const elsewhere = {
    j: () => page.step(1),
    k: () => page.step(-1),
    J: () => explorer.step(1),
    K: () => explorer.step(-1),
    n: () => page.stepHunk(1),
    p: () => page.stepHunk(-1),
    "]": () => page.goToFile(page.fileIndex + 1),
    "[": () => page.goToFile(page.fileIndex - 1),
    "/": () => search.focus(),
    f: () => page.pictures.fit(),
    v: () => page.cycleView(),
    Escape: () => page.go({}),
    ArrowDown: () => explorer.moveBy(1),
    ArrowUp: () => explorer.moveBy(-1),
    ArrowRight: () => explorer.moveInwards(),
    ArrowLeft: () => explorer.moveOutwards(),
    Home: () => explorer.moveBy(-Infinity),
    End: () => explorer.moveBy(Infinity),
    PageDown: () => turnPage(1),
    PageUp: () => turnPage(-1),
  };

  document.onkeydown = (event) => {
    // AltGr, which some keyboards need for brackets, comes as Ctrl and Alt.
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
    if (isShortcut || targetIn(event, "select")) return;
    const { pane } = details;
    const scrollsDetails = event.target === pane && pane.scrollHeight > pane.clientHeight;
    if (scrollsDetails && /^(ArrowUp|ArrowDown|Home|End)$/.test(event.key)) return;
    const action = (event.target === search ? inSearch : elsewhere)[event.key];
    if (!action) return;
    event.preventDefault();
    page.address.isPaused = event.repeat;
    action(event);
  };
  document.onkeyup = () => {
    if (!page.address.isPaused) return;
    page.address.isPaused = false;
    page.writeAddress(true);
  };
}
