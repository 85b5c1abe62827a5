// The text of a GUI element. Roblox's fonts are not in the page, so a font of the system takes each
// one's place, at the size that makes it as wide.

const WIDTH_SAMPLE = "The quick brown fox jumps over the lazy dog";
const LARGEST_TEXT_SIZE = 100;
const MAX_TEXT_LENGTH = 5000;
/**
 * The first row that fits the font's address gives a family, the width of an average character in
 * heights of a line, and the height of a line in units of TextSize.
 * @type {[RegExp, string, number, number][]}
 */
const FONT_KINDS = [
  [/LegacyArial/, "Arial, sans-serif", 0.4, 1.5],
  [/SourceSans/, '"Source Sans Pro", Arial, sans-serif', 0.35, 1],
  [/Mono|Inconsolata|Code/, "monospace", 0.5, 1],
  [/Gotham|Montserrat|Michroma/, "Montserrat, Verdana, sans-serif", 0.45, 1],
  [/Merriweather|Guru|Romanesque|AccanthisADF|Balthazar/, "Georgia, serif", 0.38, 1],
  [/(?:)/, "Arial, sans-serif", 0.4, 1],
];
/** @type {Record<string, string>} */
const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/** @type {CanvasRenderingContext2D | null} */
let textRuler = null;

/**
 * In units of the font's size.
 * @param {string} text
 * @param {string} font With "SIZE" in place of its size.
 */
function textWidth(text, font) {
  textRuler = textRuler || element("canvas").getContext("2d");
  if (!textRuler) return text.length / 2;
  textRuler.font = font.replace("SIZE", "100px");
  return textRuler.measureText(text).width / 100;
}

class GuiText {
  /**
   * @param {string} text
   * @param {GuiProperties} properties
   */
  constructor(text, { FontFace, TextSize, TextWrapped, TextScaled, LineHeight }) {
    const [address, weight, style] = FontFace || ["", 400, 0];
    const [, family, characterWidth, sizeFactor] =
      FONT_KINDS.find(([pattern]) => pattern.test(address)) || FONT_KINDS[0];
    this.font = `${style ? "italic" : "normal"} ${weight || 400} SIZE ${family}`;
    // The size of the system's font, in heights of a line.
    this.fontScale =
      (characterWidth * WIDTH_SAMPLE.length) / textWidth(WIDTH_SAMPLE, `SIZE ${family}`);
    this.size = TextSize * sizeFactor;
    this.wraps = TextWrapped || TextScaled;
    this.lineHeight = LineHeight || 1;
    this.text = text.split(/\r?\n/).map(printable).join("\n");
    // The widths of the words of each paragraph, each without and with the spaces after it.
    this.paragraphs = this.text
      .split("\n")
      .map((paragraph) =>
        (paragraph.match(/\S+\s*|\s+/g) || []).map((word) =>
          [word.trimEnd(), word].map((each) => textWidth(each, this.font) * this.fontScale),
        ),
      );
  }

  /**
   * @param {number} size
   * @param {number} width At which it wraps.
   * @returns {Pair}
   */
  measure(size, width) {
    let [widest, lineCount] = [0, 0];
    for (const words of this.paragraphs) {
      let used = 0;
      ++lineCount;
      for (const [bare, spaced] of words) {
        if (this.wraps && used > 0 && (used + bare) * size > width)
          [used, lineCount] = [0, lineCount + 1];
        widest = Math.max(widest, used + bare);
        used += spaced;
      }
    }
    return [Math.ceil(widest * size), lineCount * size * this.lineHeight];
  }

  /**
   * The size that TextScaled gives it.
   * @param {Pair} area
   * @param {GuiProperties} limits
   */
  largestSizeIn(area, { MinTextSize = 1, MaxTextSize = LARGEST_TEXT_SIZE } = {}) {
    let size = Math.floor(Math.min(MaxTextSize, LARGEST_TEXT_SIZE, area[1]));
    const overflows = () => this.measure(size, area[0]).some((length, axis) => length > area[axis]);
    while (size > Math.max(MinTextSize, 1) && overflows()) --size;
    return Math.max(size, MinTextSize);
  }
}

/**
 * Undefined if the element shows no text.
 * @param {GuiBox} box
 */
function guiTextOf({ properties }) {
  /** @type {string} */
  let text = (properties.Text || properties.PlaceholderText || "").slice(0, MAX_TEXT_LENGTH);
  if (properties.RichText) {
    text = text
      .replace(/<br\s*\/>/g, "\n")
      .replace(/<[^<>]*>/g, "")
      .replace(/&(lt|gt|amp|quot|apos);/g, (_, name) => ENTITIES[name]);
  }
  return text ? new GuiText(text, properties) : undefined;
}
