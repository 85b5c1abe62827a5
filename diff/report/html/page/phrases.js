// Turns the report's words into elements, with a link for each asset id.

/** @typedef {string[]} Phrase Every second string is emphasized: a path, or a word that changed. */

const ASSET_IN_TEXT = /(rbxassetid:\/\/|roblox\.com\/asset\/?\?id=|\brequire\s*\(?\s*)([1-9]\d*)/gi;
const BARE_ASSET_ID = /^()([1-9]\d*)$/g;
const UNSAFE_CHARACTER =
  // eslint-disable-next-line no-control-regex
  /[\0-\x08\n-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;

/**
 * Shows control characters, and marks that reorder text, as the command's other reports do.
 * @param {string} text
 */
function printable(text) {
  return text.replace(UNSAFE_CHARACTER, (character) => {
    if (character === "\n" || character === "\r") return JSON.stringify(character).slice(1, -1);
    const digits = character.charCodeAt(0).toString(16).toUpperCase();
    return character < "\x80" ? `\\x${digits.padStart(2, "0")}` : `\\u{${digits}}`;
  });
}

/**
 * The class that makes a run of tabs, or of spaces, visible.
 * @param {string} run
 */
function blankKindOf(run) {
  return /^\t+$/.test(run) ? "tabs" : /^ +$/.test(run) ? "spaces" : "";
}

/** @param {string} id Digits. */
function assetLink(id) {
  const link = element("a", "asset");
  link.href = `https://create.roblox.com/store/asset/${id}`;
  link.target = "_blank";
  link.rel = "noreferrer";
  link.draggable = false; // A drag over it selects text.
  return link;
}

/**
 * @param {Phrase} phrase
 * @param {"b" | "mark"} tag For the emphasized strings.
 * @param {RegExp} assets Its first group leads up to an id, and its second is the id.
 */
function phraseElement(phrase, tag, assets = ASSET_IN_TEXT) {
  const text = phrase.join("");
  let [piece, pieceEnd, offset] = [0, phrase[0].length, 0];
  /** @type {(parent: ParentNode, end: number) => void} */
  const appendUpTo = (parent, end) => {
    while (offset < end) {
      while (offset === pieceEnd) pieceEnd += phrase[++piece].length;
      const run = text.slice(offset, Math.min(end, pieceEnd));
      parent.append(piece % 2 ? element(tag, blankKindOf(run), run) : run);
      offset += run.length;
    }
  };
  const fragment = document.createDocumentFragment();
  for (const { 0: whole, 1: lead, 2: id, index = 0 } of text.matchAll(assets)) {
    appendUpTo(fragment, index + lead.length);
    appendUpTo(fragment.appendChild(assetLink(id)), index + whole.length);
  }
  appendUpTo(fragment, text.length);
  return fragment;
}
