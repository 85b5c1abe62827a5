// The small pictures of classes.

// The first row whose pattern matches the class gives the colour and the outline.
/** @type {[RegExp, string, string][]} */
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
];
const PLAIN_ICON = { color: "#8791a0", outline: "M8 4a4 4 0 100 8a4 4 0 000-8" };

/** @param {string} className */
function iconOf(className) {
  const SVG = "http://www.w3.org/2000/svg";
  const [, color = PLAIN_ICON.color, outline = PLAIN_ICON.outline] =
    ICONS.find(([pattern]) => pattern.test(className)) || [];
  const icon = document.createElementNS(SVG, "svg");
  icon.setAttribute("class", "icon");
  icon.setAttribute("viewBox", "0 0 16 16");
  icon.setAttribute("stroke", color);
  icon.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  return icon;
}
