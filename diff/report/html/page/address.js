// Where the page's settings come from and go to: the part of its address after "#".

/**
 * @typedef {object} Settings
 * @property {string} [file] Its title, among several.
 * @property {string} [entry] From 1.
 * @property {string} [at] A Path, as JSON.
 * @property {string} [line] Of the new script, from 1.
 * @property {string} [view] "old" or "new", for the picture.
 * @property {string} [theme] "light" or "dark".
 * @property {string} [panes] "picture" or "details", to show nothing else.
 * @property {string} [title] In place of the names of the files.
 * @property {string} [plain] "1" shows the new file alone, with nothing marked.
 */

class Address {
  /** @param {(settings: Settings) => void} onChange */
  constructor(onChange) {
    // An editor's tab has no address, and a frame must not fill the history of the page around it.
    this.given = document.documentElement.dataset.show;
    this.isOwn = this.given === undefined && window.parent === window;
    this.isPaused = false; // While a key repeats, since browsers limit how fast it may change.
    addEventListener("popstate", () => onChange(this.read()));
  }

  /** @returns {Settings} */
  read() {
    return Object.fromEntries(new URLSearchParams(this.given || location.hash.slice(1)));
  }

  /** @param {Settings} settings */
  static linkTo(settings) {
    return `#${new URLSearchParams(Object.entries(settings).filter(([, value]) => value))}`;
  }

  /**
   * @param {Settings} settings
   * @param {boolean} isStep Whether Back should return to the address before it.
   */
  write(settings, isStep) {
    const link = Address.linkTo(settings);
    if (!this.isOwn || this.isPaused || link === (location.hash || "#")) return;
    history[isStep ? "pushState" : "replaceState"](null, "", link);
  }
}
