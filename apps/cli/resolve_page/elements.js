// Text from a file only ever becomes a text node.

/** @typedef {Node | string | false} Child One that is false is left out. */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  fill(made, ...children);
  return made;
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {{kind?: string, pressed?: boolean, enabled?: boolean}} looks
 */
export function button(label, action, { kind = "", pressed, enabled = true } = {}) {
  const made = element("button", kind, ...[label].flat());
  if (pressed !== undefined) made.setAttribute("aria-pressed", String(pressed));
  made.disabled = !enabled;
  made.onclick = action;
  return made;
}

/**
 * One of the command's messages, in which `this` is something to type.
 * @param {string} message
 */
export function withCode(message) {
  return message.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
}

/**
 * Lets a long path wrap at its dots.
 * @param {string} text
 */
export function breakable(text) {
  return text.split(/(?=\.)/).flatMap((part) => [part, element("wbr", "")]);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
