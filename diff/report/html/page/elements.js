/* exported byId, element, emphasized, counted, signOf, iconOf, appendInBatches */
/* global MARKS */
"use strict";

// Builds the page's elements. Strings become text nodes, and nothing is ever parsed as markup.

function byId(id) {
  return document.getElementById(id);
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Every second piece goes into an element of the given tag.
function emphasized(pieces, tag) {
  const fragment = document.createDocumentFragment();
  pieces.forEach((piece, index) => fragment.append(index % 2 ? element(tag, "", piece) : piece));
  return fragment;
}

function counted(count, noun, plural = noun + "s") {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

function signOf(mark) {
  return element("span", "sign", MARKS[mark].sign);
}

// Appends an element for each item, a batch at a time, behind a button that `wrap` may dress.
function appendInBatches(parent, items, batchSize, elementOf, wrap = (button) => button) {
  for (const item of items.slice(0, batchSize)) parent.append(elementOf(item));
  const rest = items.slice(batchSize);
  if (rest.length === 0) return;
  const button = element("button", "more", `Show more (${rest.length.toLocaleString("en")} left)`);
  const holder = wrap(button);
  button.onclick = () => {
    const batch = document.createDocumentFragment();
    appendInBatches(batch, rest, batchSize, elementOf, wrap);
    holder.replaceWith(batch);
  };
  parent.append(holder);
}

// The first row whose pattern matches the class gives the colour and the outline.
const ICONS = [
  [/Script$/, "#5b8def", "M3 1.5h7l3 3v10H3zM5.5 8h5M5.5 11h5"],
  [/^(Folder|Configuration)$/, "#d9a521", "M1.5 3h5l1.5 2h6.5v8.5h-13z"],
  [/^(Model|Actor|Tool|Accessory)$/, "#c061cb", "M1.5 8.5h6v6h-6zM8.5 8.5h6v6h-6zM5 1.5h6v6H5z"],
  [
    /(Part|Seat|Operation|Mesh|^SpawnLocation|^Terrain)$/,
    "#8791a0",
    "M8 1.5l6 3v7l-6 3l-6-3v-7zM2 4.5l6 3l6-3M8 7.5v7",
  ],
  [/^UI|(Gui|Frame|Label|Button|TextBox)$/, "#2aa7b8", "M1.5 2.5h13v11h-13zM1.5 5.5h13"],
  [/(Weld|Constraint|Motor6D|Snap|Attachment)$/, "#4c9f70", "M1.5 4.5h8v5h-8zM6.5 7h8v5h-8z"],
  [/Value$/, "#b9855a", "M6 2L5 14M11 2l-1 12M2.5 6h12M1.5 10h12"],
  [
    /^(Workspace|Lighting|Players|Teams)$|(Service|Storage)$|^(Starter|Replicated)/,
    "#4c9f70",
    "M8 1.5a6.5 6.5 0 100 13a6.5 6.5 0 000-13M1.5 8h13M8 1.5c-4 4-4 9 0 13c4-4 4-9 0-13",
  ],
  [/(?:)/, "#8791a0", "M8 4a4 4 0 100 8a4 4 0 000-8"],
];

function iconOf(className) {
  const SVG = "http://www.w3.org/2000/svg";
  const [, color, outline] = ICONS.find(([pattern]) => pattern.test(className));
  const icon = document.createElementNS(SVG, "svg");
  icon.setAttribute("class", "icon");
  icon.setAttribute("viewBox", "0 0 16 16");
  icon.setAttribute("stroke", color);
  icon.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  return icon;
}
