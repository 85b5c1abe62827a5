// Draws the boxes of a GUI as elements of the page, at the size that they have in Roblox.

/** @type {(color: number[], transparency: number) => string} */
const cssColor = (color, transparency) =>
  `rgba(${color.map((channel) => Math.round(255 * channel))},${1 - transparency})`;

/**
 * A sequence's value at a time.
 * @param {number[][]} keypoints
 * @param {number} time
 */
function sequenceAt(keypoints, time) {
  const next = Math.max(
    1,
    keypoints.findIndex(([each]) => each >= time),
  );
  const [[start, ...from], [end, ...to]] = [keypoints[next - 1], keypoints[next]];
  const share = end > start ? (time - start) / (end - start) : 0;
  return from.map((number, index) => number + (to[index] - number) * share);
}

/** @param {GuiBox} box */
function backgroundOf({ properties, modifiers: { UIGradient } }) {
  const { BackgroundColor3: color, BackgroundTransparency: transparency } = properties;
  const { Color, Transparency, Rotation } =
    /** @type {{Color: number[][], Transparency: number[][], Rotation: number}} */ (
      UIGradient || { Color: [], Transparency: [] }
    );
  if (Color.length < 2 || Transparency.length < 2) return cssColor(color, transparency);
  const times = [...Color, ...Transparency].map(([time]) => time).sort((a, b) => a - b);
  const stops = times.map((time) => {
    const tinted = sequenceAt(Color, time).map((channel, index) => channel * color[index]);
    const opacity = (1 - transparency) * (1 - sequenceAt(Transparency, time)[0]);
    return `${cssColor(tinted, 1 - opacity)} ${100 * time}%`;
  });
  return `linear-gradient(${90 + Rotation}deg, ${stops})`;
}

/** @param {GuiBox} box */
function cornersOf({ modifiers: { UICorner }, size }) {
  if (!UICorner) return "";
  const shorter = Math.min(...size);
  const own = ["TopLeft", "TopRight", "BottomRight", "BottomLeft"].map(
    (corner) => UICorner[`${corner}Radius`] || UICorner.CornerRadius,
  );
  return own.map((udim) => `${Math.min(resolveUDim(udim, shorter), shorter / 2)}px`).join(" ");
}

/**
 * A UIStroke goes around the text of an element that can have any, unless it asks for the border.
 * @param {GuiBox} box
 * @param {boolean} ofText
 */
function strokeOf({ properties, modifiers: { UIStroke }, size }, ofText) {
  if (!UIStroke) return undefined;
  if (("Text" in properties && UIStroke.ApplyStrokeMode !== "Border") !== ofText) return undefined;
  const unit = ofText ? properties.TextSize : Math.min(...size);
  return {
    width: UIStroke.Thickness * (UIStroke.StrokeSizingMode === "ScaledSize" ? unit : 1),
    color: cssColor(UIStroke.Color, UIStroke.Transparency),
  };
}

/** @param {GuiBox} box */
function bordersOf(box) {
  const {
    BorderSizePixel: width,
    BorderMode,
    BorderColor3,
    BackgroundTransparency,
  } = box.properties;
  const shadows = [];
  if (width > 0 && !box.modifiers.UICorner) {
    const inside = BorderMode === "Inset" ? width : BorderMode === "Middle" ? width / 2 : 0;
    const color = cssColor(BorderColor3, BackgroundTransparency);
    shadows.push(`0 0 0 ${width - inside}px ${color}`, `inset 0 0 0 ${inside}px ${color}`);
  }
  const stroke = strokeOf(box, false);
  if (stroke) shadows.push(`0 0 0 ${stroke.width}px ${stroke.color}`);
  return shadows.join();
}

/**
 * @param {HTMLElement} target
 * @param {Pair} position
 * @param {Pair} size
 */
function setRectangle({ style }, position, size) {
  [style.left, style.top, style.width, style.height] = [...position, ...size].map((n) => `${n}px`);
}

/** @param {GuiBox} box */
function textElementOf(box) {
  const text = guiTextOf(box);
  if (!text) return "";
  const { properties, contentSize, modifiers } = box;
  const size = properties.TextScaled
    ? text.largestSizeIn(contentSize, modifiers.UITextSizeConstraint)
    : text.size;
  const made = element("div", "gui-text", text.text);
  setRectangle(made, box.contentStart, contentSize);
  const places = ["start", "center", "end"];
  const across = places[2 * ALIGNMENTS[properties.TextXAlignment]];
  const color = properties.Text ? properties.TextColor3 : properties.PlaceholderColor3;
  const stroke = strokeOf(box, true) || {
    width: Number(properties.TextStrokeTransparency < 1),
    color: cssColor(properties.TextStrokeColor3, properties.TextStrokeTransparency),
  };
  Object.assign(made.style, {
    font: text.font.replace("SIZE", `${size * text.fontScale}px/${size * text.lineHeight}px`),
    color: cssColor(color, properties.TextTransparency),
    webkitTextStroke: `${2 * stroke.width}px ${stroke.color}`,
    whiteSpace: text.wraps ? "pre-wrap" : "pre",
    overflow: text.wraps ? "hidden" : "visible",
    textAlign: across,
    justifyContent: across,
    alignItems: places[2 * ALIGNMENTS[properties.TextYAlignment]],
  });
  return made;
}

/**
 * Pictures lie on Roblox's servers, so a label takes the place of each.
 * @param {GuiBox} box
 */
function placeholderOf({ properties }) {
  const { ClassName, Image, ImageContent, ImageColor3, ImageTransparency } = properties;
  if (ClassName === "ViewportFrame" || ClassName === "VideoFrame") {
    return element("div", "gui-image", ClassName);
  }
  const address = Image || ImageContent;
  if (!address || ImageTransparency >= 1) return "";
  const made = element("div", "gui-image", `image ${printable(address).split(/[/=]/).pop()}`);
  made.style.backgroundColor = cssColor(ImageColor3, 1 - 0.35 * (1 - ImageTransparency));
  return made;
}

/**
 * @param {GuiBox} box
 * @param {boolean} isLayeredGlobally Whether ZIndex counts across the whole GUI.
 * @param {(box: GuiBox, drawn: HTMLElement) => void} onDrawn
 * @returns {HTMLElement}
 */
function drawGuiBox(box, isLayeredGlobally, onDrawn) {
  const { properties, size } = box;
  const drawn = element("div", "gui-box");
  const scale = box.scale();
  setRectangle(
    drawn,
    box.position.map((start, axis) => start + (size[axis] * (scale - 1)) / 2),
    size,
  );
  if (properties.Rotation || scale !== 1) {
    drawn.style.transform = `rotate(${properties.Rotation || 0}deg) scale(${scale})`;
  }
  if (box.isElement) {
    const face = element("div", "gui-face", placeholderOf(box), textElementOf(box));
    face.style.background = backgroundOf(box);
    face.style.boxShadow = bordersOf(box);
    drawn.style.borderRadius = cornersOf(box);
    drawn.style.opacity = String(1 - (properties.GroupTransparency || 0));
    (isLayeredGlobally ? face : drawn).style.zIndex = properties.ZIndex;
    face.classList.toggle("painted", isPainted(box) || properties.ClassName === "ViewportFrame");
    drawn.append(face);
  }
  const inside = drawn.appendChild(element("div", "gui-inside"));
  if (properties.ClassName === "ScrollingFrame") inside.classList.add("scrolls", "clips");
  if (properties.ClassName === "CanvasGroup" || (box.isElement && properties.ClipsDescendants)) {
    inside.classList.add("clips");
  }
  for (const child of box.children) {
    if (child.isVisible) inside.append(drawGuiBox(child, isLayeredGlobally, onDrawn));
  }
  onDrawn(box, drawn);
  return drawn;
}
