// Base, ours and theirs side by side. Each is the HTML report of one side, in a frame.

import { byId, element, fill } from "./elements.js";

/**
 * @typedef {import("./server.js").Location} Location
 * @typedef {object} Frame
 * @property {HTMLIFrameElement} element
 * @property {"ours" | "theirs"} side Whose report it holds.
 * @property {"old" | "new"} view
 * @property {boolean} isReady
 * @property {boolean} hasPicture Of what it shows now.
 */

export class SideViews {
  /** @param {string} theme */
  constructor(theme) {
    this.theme = theme;
    /** @type {Frame[]} */
    this.frames = [];
    /** @type {Location | undefined} */
    this.location = undefined;
    this.reports = "";
    this.wantsPicture = true;
    byId("show-picture").onclick = () => this.want(true);
    byId("show-details").onclick = () => this.want(false);
    addEventListener("message", (event) => this.receive(event));
  }

  /**
   * @param {number} file
   * @param {string} path
   * @param {Location} location
   */
  show(file, path, location) {
    this.location = location;
    if (this.reports !== `${file} ${path}`) this.load(file);
    this.reports = `${file} ${path}`;
    byId("views").hidden = false;
    for (const frame of this.frames) this.aim(frame);
  }

  hide() {
    byId("views").hidden = true;
  }

  /** @param {number} file */
  load(file) {
    /** @type {(title: string, side: Frame["side"], view: Frame["view"]) => Frame} */
    const frameOf = (title, side, view) => {
      const frame = element("iframe", title);
      frame.title = title;
      const address = new URLSearchParams({ view, theme: this.theme, panes: "details" });
      frame.src = `${side}?file=${file}#${address}`;
      return { element: frame, side, view, isReady: false, hasPicture: false };
    };
    this.frames = [
      frameOf("base", "ours", "old"),
      frameOf("ours", "ours", "new"),
      frameOf("theirs", "theirs", "new"),
    ];
    fill(byId("frames"), ...this.frames.map((frame) => frame.element));
    this.arrange();
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.theme = theme;
    for (const frame of this.frames) this.send(frame, { theme });
  }

  /** @param {boolean} picture */
  want(picture) {
    this.wantsPicture = picture;
    this.arrange();
  }

  /** @param {Frame} frame */
  aim(frame) {
    if (!this.location) return;
    this.send(frame, { at: JSON.stringify(this.location[frame.side]), view: frame.view });
  }

  // The base has no changes to list, so it shows only as a picture.
  arrange() {
    const hasPicture = this.frames.some((frame) => frame.hasPicture);
    const showsPicture = hasPicture && this.wantsPicture;
    byId("view-modes").hidden = !hasPicture;
    byId("show-picture").setAttribute("aria-pressed", String(showsPicture));
    byId("show-details").setAttribute("aria-pressed", String(!showsPicture));
    byId("frames").classList.toggle("details", !showsPicture);
    for (const frame of this.frames) {
      this.send(frame, { panes: showsPicture ? "picture" : "details" });
    }
  }

  /**
   * @param {Frame} frame
   * @param {object} wishes
   */
  send({ element: { contentWindow }, isReady }, wishes) {
    if (isReady && contentWindow) contentWindow.postMessage({ goldendiff: "show", ...wishes }, "/");
  }

  /** @param {MessageEvent} event */
  receive({ source, data }) {
    const sender = this.frames.find((frame) => frame.element.contentWindow === source);
    if (!sender) return;
    if (data.goldendiff === "ready") {
      sender.isReady = true;
      this.aim(sender);
    } else if (data.goldendiff === "shown") {
      sender.hasPicture = data.picture;
      this.arrange();
    } else if (data.goldendiff === "camera") {
      const others = this.frames.filter((frame) => frame !== sender);
      for (const frame of others) this.send(frame, { camera: data.camera });
    }
  }
}
