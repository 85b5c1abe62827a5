"use strict";

// Builds the page's elements. Strings become text nodes, and nothing is ever parsed as markup.

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page lacks its part "${id}"`);
  return found;
}

/** @param {string} id */
function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function findAll(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * The event's target, or its nearest ancestor, that fits the selector.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function targetIn({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} onClick
 */
function button(className, label, onClick) {
  const made = element("button", className, label);
  made.onclick = onClick;
  return made;
}

/**
 * @param {Element} toggle
 * @param {boolean} isPressed
 */
function setPressed(toggle, isPressed) {
  toggle.setAttribute("aria-pressed", String(isPressed));
}

/** @param {number} count */
function grouped(count) {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun, plural = noun + "s") {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/**
 * Appends an element for each item. Those past the first `count` wait behind a button, which
 * `wrap` may dress, and each press shows twice as many as the last.
 * @template Item
 * @param {ParentNode} parent
 * @param {Item[]} items
 * @param {number} count
 * @param {(item: Item) => Node} elementOf
 * @param {(more: HTMLElement) => HTMLElement} wrap
 */
function appendInBatches(parent, items, count, elementOf, wrap = (more) => more) {
  for (const item of items.slice(0, count)) parent.append(elementOf(item));
  const rest = items.slice(count);
  if (rest.length === 0) return;
  const holder = wrap(
    button("more", `Show more (${grouped(rest.length)} left)`, () => {
      const batch = document.createDocumentFragment();
      appendInBatches(batch, rest, Math.max(100, 2 * count), elementOf, wrap);
      holder.replaceWith(batch);
    }),
  );
  parent.append(holder);
}
