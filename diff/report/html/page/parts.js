/* exported Side, PartList, unitShapes */
/* global THREE */

const Side = { BOTH: 0, OLD: 1, NEW: 2 };
const RECORD_SIZE = 52;

// Reads the records of part_records.cc. A part is its index among them.
class PartList {
  constructor(base64) {
    const text = atob(base64);
    this.bytes = new Uint8Array(text.length);
    for (let offset = 0; offset < text.length; ++offset)
      this.bytes[offset] = text.charCodeAt(offset);
    this.view = new DataView(this.bytes.buffer);
    this.count = text.length / RECORD_SIZE;
    this.changedCount = 0; // They come first.
    while (this.changedCount < this.count && this.side(this.changedCount) !== Side.BOTH) {
      ++this.changedCount;
    }
  }

  node(part) {
    return this.view.getUint32(part * RECORD_SIZE, true);
  }

  vectorAt(offset, target) {
    const float = (index) => this.view.getFloat32(offset + 4 * index, true);
    return target.set(float(0), float(1), float(2));
  }

  position(part, target = new THREE.Vector3()) {
    return this.vectorAt(part * RECORD_SIZE + 4, target);
  }

  size(part, target = new THREE.Vector3()) {
    return this.vectorAt(part * RECORD_SIZE + 16, target);
  }

  shape(part) {
    return this.bytes[part * RECORD_SIZE + 46];
  }

  side(part) {
    return this.bytes[part * RECORD_SIZE + 47];
  }

  color(part) {
    return new THREE.Color(this.view.getUint32(part * RECORD_SIZE + 48) >>> 8);
  }

  opacity(part) {
    return this.bytes[part * RECORD_SIZE + 51] / 255;
  }

  // The record of the same instance in the other file, or -1.
  partner(part) {
    const other = this.side(part) === Side.OLD ? part + 1 : part - 1;
    const paired = other >= 0 && other < this.changedCount && this.node(other) === this.node(part);
    return paired ? other : -1;
  }

  // Whether two records have one position, size, rotation and shape.
  coincide(a, b) {
    for (let offset = 4; offset < 47; ++offset) {
      if (this.bytes[a * RECORD_SIZE + offset] !== this.bytes[b * RECORD_SIZE + offset])
        return false;
    }
    return true;
  }

  // Takes the unit shape to the part.
  matrix(part, target = new THREE.Matrix4()) {
    const [BALL, CYLINDER] = [0, 2];
    const size = this.size(part).max(new THREE.Vector3(0.01, 0.01, 0.01));
    // Roblox keeps these two round, within their size.
    if (this.shape(part) === BALL) size.setScalar(Math.min(size.x, size.y, size.z));
    if (this.shape(part) === CYLINDER) size.y = size.z = Math.min(size.y, size.z);
    const r = (index) => this.view.getInt16(part * RECORD_SIZE + 28 + 2 * index, true) / 32767;
    const { x, y, z } = this.position(part);
    return target
      .set(r(0), r(1), r(2), x, r(3), r(4), r(5), y, r(6), r(7), r(8), z, 0, 0, 0, 1)
      .scale(size);
  }
}

// A solid from triangles of a unit cube's corners. In a corner's digit, 4 is +X, 2 is +Y, 1 is +Z.
function solidOfCorners(triangles) {
  const coordinates = [...triangles.replace(/ /g, "")].flatMap((corner) =>
    [4, 2, 1].map((bit) => (corner & bit ? 0.5 : -0.5)),
  );
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.Float32BufferAttribute(coordinates, 3));
  geometry.computeVertexNormals();
  return geometry;
}

// By Enum.PartType. A wedge rises towards +Z, and a corner wedge towards +X and -Z.
function unitShapes() {
  return [
    new THREE.SphereBufferGeometry(0.5, 14, 10),
    new THREE.BoxBufferGeometry(1, 1, 1),
    new THREE.CylinderBufferGeometry(0.5, 0.5, 1, 20).rotateZ(Math.PI / 2),
    solidOfCorners("045 051 157 173 037 074 013 475"),
    solidOfCorners("045 051 064 465 016 156"),
  ];
}
