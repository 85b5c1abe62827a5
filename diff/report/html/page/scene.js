/* exported PartScene */
/* global MARKS, Mark, Orbit, ROOT, Side, THREE, byId, counted, unitShapes */

const NEIGHBOUR_COUNT = 4000; // Few enough to turn smoothly without a graphics card.
const MAX_OUTLINE_COUNT = 2000;
const MAX_FRAMED_COUNT = 5000;
const DOT_SIZE = 4; // In pixels.
const MARK_COLORS = [null, 0xf0b030, 0x3b82f6, 0x2fbf5f, 0xef4444]; // By Mark.

// How a part is drawn. Lower layers are drawn first, and picked first.
const LAYERS = {
  solid: { opacity: 1 },
  glass: { opacity: 0.45 },
  ghost: { opacity: 0.25 },
  faint: { opacity: 0.16 },
};

// The 3D view. It draws only when something has changed.
class PartScene {
  // Null without WebGL.
  static create(onSelect) {
    const canvas = byId("canvas");
    const context = canvas.getContext("webgl", { alpha: true, antialias: true });
    return (
      context && new PartScene(new THREE.WebGLRenderer({ canvas, context, alpha: true }), onSelect)
    );
  }

  constructor(renderer, onSelect) {
    this.renderer = renderer;
    this.canvas = renderer.domElement;
    this.mode = "changes";
    this.shapes = unitShapes();
    this.edges = this.shapes.map((shape) => new THREE.EdgesGeometry(shape, 20).attributes.position);
    this.orbit = new Orbit(
      this.canvas,
      () => this.requestDraw(),
      (caster) => {
        const node = this.nodeUnder(caster);
        if (node !== undefined) onSelect(node);
      },
    );
    this.materials = {};
    for (const [layer, { opacity }] of Object.entries(LAYERS)) {
      this.materials[layer] = new THREE.MeshLambertMaterial({
        vertexColors: THREE.VertexColors,
        opacity,
        transparent: opacity < 1,
        depthWrite: opacity === 1,
        // Behind its own outline, and behind a changed part that shares a face with it.
        polygonOffset: true,
        polygonOffsetFactor: 1,
        polygonOffsetUnits: opacity < 1 ? 4 : 1,
      });
    }
    this.lineMaterials = {
      edge: new THREE.LineBasicMaterial({ transparent: true, opacity: 0.3 }),
      path: new THREE.LineBasicMaterial({ color: MARK_COLORS[Mark.MOVED] }),
      selection: new THREE.LineBasicMaterial({ depthTest: false, transparent: true }),
    };
    this.dotMaterial = new THREE.PointsMaterial({
      vertexColors: THREE.VertexColors,
      size: DOT_SIZE,
      sizeAttenuation: false,
    });
    this.content = new THREE.Group();
    const sun = new THREE.DirectionalLight(0xffffff, 0.55);
    sun.position.set(0.35, 1, -0.65);
    this.scene = new THREE.Scene().add(this.content, sun, new THREE.AmbientLight(0xffffff, 0.55));
    new ResizeObserver(() => this.requestDraw()).observe(this.canvas);
  }

  open(report, parts, node) {
    Object.assign(this, { report, parts });
    this.changed = this.partsWhere((part) => part < parts.changedCount);
    const marks = new Set(this.changed.map((part) => MARKS[report.marks[parts.node(part)]].name));
    for (const key of byId("legend").children) key.hidden = !marks.has(key.className);
    this.select(node === ROOT || this.partsOf(node).length === 0 ? ROOT : node, true);
  }

  // An instance that has nothing to do with parts leaves the view where it is.
  select(node, movesCamera) {
    this.node = node;
    this.selection = node === ROOT ? [] : this.partsOf(node);
    if (node === ROOT || this.selection.length > 0) {
      this.neighbours = this.nearest(this.selection);
      if (movesCamera) this.frame();
    }
    this.build();
  }

  partsWhere(test) {
    const found = [];
    for (let part = 0; part < this.parts.count; ++part) if (test(part)) found.push(part);
    return found;
  }

  // The parts in a node, or else the part that holds it, as for a decal.
  partsOf(node) {
    const { report, parts } = this;
    const inside = this.partsWhere((part) => report.contains(node, parts.node(part)));
    if (inside.length > 0) return inside;
    return this.partsWhere((part) => parts.node(part) === report.parents[node]);
  }

  cornersOf(list) {
    const stride = Math.ceil(list.length / MAX_FRAMED_COUNT);
    return list
      .filter((_, index) => index % stride === 0)
      .flatMap((part) => {
        const matrix = this.parts.matrix(part);
        return [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
          new THREE.Vector3(corner >> 2, (corner >> 1) & 1, corner & 1)
            .subScalar(0.5)
            .applyMatrix4(matrix),
        );
      });
  }

  // With no selection it shows the changes, or the whole model if that is not much larger.
  frame() {
    if (this.node !== ROOT) return this.orbit.frame(this.cornersOf(this.selection), 30, 0.5);
    const spanOf = (points) =>
      new THREE.Box3().setFromPoints(points).getSize(new THREE.Vector3()).length();
    const changes = this.cornersOf(this.changed);
    const all = changes.concat(this.cornersOf(this.neighbours));
    this.orbit.frame(
      changes.length > 0 && spanOf(all) > 2 * spanOf(changes) ? changes : all,
      12,
      0.85,
    );
  }

  // The unchanged parts to draw. The records are sorted by nearness to the changes already.
  nearest(focus) {
    const { parts } = this;
    const others = this.partsWhere((part) => part >= parts.changedCount);
    if (focus.length > 0 && others.length > NEIGHBOUR_COUNT) {
      const centre = new THREE.Box3()
        .setFromPoints(focus.map((part) => parts.position(part)))
        .getCenter(new THREE.Vector3());
      const vector = new THREE.Vector3();
      const distances = new Float32Array(parts.count);
      for (const part of others) {
        distances[part] = parts.position(part, vector).distanceTo(centre);
        distances[part] -= parts.size(part, vector).length() / 2;
      }
      others.sort((a, b) => distances[a] - distances[b]);
    }
    return others.slice(0, NEIGHBOUR_COUNT);
  }

  // [layer, colour], or null for a record that this mode does not draw.
  lookOf(part, neighbourColor) {
    const { parts, mode } = this;
    const side = parts.side(part);
    if (mode !== "changes") {
      if (side === (mode === "old" ? Side.NEW : Side.OLD) || parts.opacity(part) === 0) return null;
      return [parts.opacity(part) < 0.9 ? "glass" : "solid", parts.color(part)];
    }
    if (side === Side.BOTH) return ["faint", neighbourColor];
    const color = new THREE.Color(MARK_COLORS[this.report.marks[parts.node(part)]]);
    const partner = parts.partner(part);
    if (side === Side.OLD && partner >= 0)
      return parts.coincide(part, partner) ? null : ["ghost", color];
    // An invisible part is often a large zone, which would hide all that it holds.
    return [parts.opacity(part) < 0.2 ? "ghost" : "solid", color];
  }

  build() {
    const { parts, content } = this;
    for (const object of [...content.children]) {
      content.remove(object);
      object.geometry.dispose();
    }
    const style = getComputedStyle(this.canvas);
    const themeColor = (name) => new THREE.Color(style.getPropertyValue(name).trim());
    const neighbourColor = themeColor("--neighbour");
    const drawn = this.changed
      .concat(this.neighbours)
      .map((part) => ({ part, look: this.lookOf(part, neighbourColor) }))
      .filter(({ look }) => look);
    for (const layer of Object.keys(LAYERS)) {
      this.shapes.forEach((_, shape) =>
        this.addMesh(
          layer,
          shape,
          drawn.filter(({ part, look }) => look[0] === layer && parts.shape(part) === shape),
        ),
      );
    }
    this.lineMaterials.edge.color = themeColor("--faint");
    this.lineMaterials.selection.color = themeColor("--ink");
    const listed = drawn.map(({ part }) => part);
    if (listed.length <= MAX_OUTLINE_COUNT) this.addOutlines(listed, "edge");
    const selected = this.selection.filter((part) => this.lookOf(part, neighbourColor));
    if (selected.length <= MAX_OUTLINE_COUNT) this.addOutlines(selected, "selection");
    if (this.mode === "changes")
      this.addMarkers(drawn.filter(({ part }) => part < parts.changedCount));
    this.describe();
    this.requestDraw();
  }

  addMesh(layer, shape, items) {
    if (items.length === 0) return;
    const geometry = new THREE.BufferGeometry().copy(this.shapes[shape]);
    const colors = new Float32Array(3 * items.length);
    geometry.setAttribute("color", new THREE.InstancedBufferAttribute(colors, 3));
    const mesh = new THREE.InstancedMesh(geometry, this.materials[layer], items.length);
    const matrix = new THREE.Matrix4();
    items.forEach(({ part, look }, index) => {
      mesh.setMatrixAt(index, this.parts.matrix(part, matrix));
      look[1].toArray(colors, 3 * index);
    });
    mesh.frustumCulled = false;
    mesh.renderOrder = Object.keys(LAYERS).indexOf(layer);
    mesh.userData = { layer, shape, items };
    this.content.add(mesh);
  }

  addLines(points, kind) {
    if (points.length === 0) return;
    const geometry = new THREE.BufferGeometry().setFromPoints(points);
    const lines = new THREE.LineSegments(geometry, this.lineMaterials[kind]);
    lines.renderOrder = kind === "selection" ? 11 : 10;
    this.content.add(lines);
  }

  addOutlines(list, kind) {
    this.addLines(
      list.flatMap((part) => {
        const shape = this.parts.shape(part);
        // A ball has no edges, so a selected one gets a box.
        const edges = this.edges[kind === "selection" && shape === 0 ? 1 : shape];
        const matrix = this.parts.matrix(part);
        return Array.from(
          { length: shape === 0 && kind === "edge" ? 0 : edges.count },
          (_, index) => new THREE.Vector3().fromBufferAttribute(edges, index).applyMatrix4(matrix),
        );
      }),
      kind,
    );
  }

  // A line for each move, and a dot inside each changed part, which shows once the part is too far
  // away to cover it.
  addMarkers(items) {
    const { parts } = this;
    const ghosts = items.filter(
      ({ part }) => parts.side(part) === Side.OLD && parts.partner(part) >= 0,
    );
    const ends = ({ part }) => [parts.position(part), parts.position(part + 1)];
    const traced =
      ghosts.length <= 50 ? ghosts : ghosts.filter(({ part }) => this.node === parts.node(part));
    this.addLines(traced.flatMap(ends), "path");
    const solids = items.filter(({ look }) => look[0] === "solid");
    if (solids.length === 0) return;
    const geometry = new THREE.BufferGeometry().setFromPoints(
      solids.map(({ part }) => parts.position(part)),
    );
    const colors = solids.flatMap(({ look }) => look[1].toArray());
    geometry.setAttribute("color", new THREE.Float32BufferAttribute(colors, 3));
    this.content.add(new THREE.Points(geometry, this.dotMaterial));
  }

  describe() {
    const { parts } = this;
    const otherCount = parts.count - parts.changedCount;
    const notes = ["Drag to turn, right-drag to pan, scroll to zoom, click to select."];
    if (this.neighbours.length < otherCount) {
      notes.push(
        `Only the nearest ${counted(this.neighbours.length, "unchanged part")} are drawn.`,
      );
    }
    byId("scene-note").textContent = notes.join(" ");
    byId("legend").hidden = this.mode !== "changes";
  }

  // Changed parts win over the faint ones in front of them.
  nodeUnder(caster) {
    const probe = new THREE.Mesh();
    const hits = [];
    for (const { userData } of this.content.children.filter((object) => object.isInstancedMesh)) {
      probe.geometry = this.shapes[userData.shape];
      for (const { part } of userData.items) {
        this.parts.matrix(part, probe.matrixWorld);
        if (probe.matrixWorld.determinant() === 0) continue;
        const [hit] = caster.intersectObject(probe);
        if (hit) hits.push({ part, distance: hit.distance, layer: userData.layer });
      }
    }
    const rank = ({ layer }) => Object.keys(LAYERS).indexOf(layer === "glass" ? "solid" : layer);
    hits.sort((a, b) => rank(a) - rank(b) || a.distance - b.distance);
    const part = hits[0] && rank(hits[0]) === 0 ? hits[0].part : this.dotUnder(caster.ray);
    if (part === undefined && hits.length === 0) return undefined;
    return this.parts.node(part === undefined ? hits[0].part : part);
  }

  dotUnder({ origin, direction }) {
    let least = (DOT_SIZE * 2 * this.orbit.halfHeight()) / this.canvas.clientHeight;
    let nearest;
    for (const part of this.mode === "changes" ? this.changed : []) {
      const angle = this.parts.position(part).sub(origin).angleTo(direction);
      if (angle < least) [least, nearest] = [angle, part];
    }
    return nearest;
  }

  requestDraw() {
    if (this.drawIsDue) return;
    this.drawIsDue = true;
    requestAnimationFrame(() => {
      this.drawIsDue = false;
      const { clientWidth, clientHeight } = this.canvas;
      if (clientWidth === 0 || clientHeight === 0) return;
      this.renderer.setDrawingBufferSize(clientWidth, clientHeight, devicePixelRatio);
      this.orbit.update();
      this.renderer.render(this.scene, this.orbit.camera);
      performance.mark("scene drawn");
    });
  }
}
