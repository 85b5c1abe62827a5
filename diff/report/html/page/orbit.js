/* exported Orbit */
/* global THREE */

const FIELD_OF_VIEW = 35;
const CLICK_SLACK = 4; // Pixels that the pointer may travel in a click.

// A camera that circles a target: a drag turns it, a right or shift drag pans, the wheel zooms.
class Orbit {
  constructor(canvas, onMove, onClick) {
    this.canvas = canvas;
    this.camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
    this.target = new THREE.Vector3();
    // From the front right, and above: Roblox's models face -Z.
    this.offset = new THREE.Spherical(10, 1.1, 2.15);
    let last = null;
    let travel = 0;
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      last = event;
      travel = 0;
    };
    canvas.onpointermove = (event) => {
      if (!last) return;
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      last = event;
      travel += Math.hypot(dx, dy);
      if (event.shiftKey || event.buttons > 1) this.pan(dx, dy);
      else this.turn(dx, dy);
      onMove();
    };
    canvas.onpointerup = (event) => {
      if (last && travel < CLICK_SLACK && event.button === 0) onClick(this.rayAt(event));
      last = null;
    };
    canvas.onpointercancel = () => (last = null);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.offset.radius = Math.max(0.2, this.offset.radius * Math.exp(event.deltaY / 600));
      onMove();
    };
  }

  turn(dx, dy) {
    this.offset.theta -= dx / 150;
    this.offset.phi -= dy / 150;
    this.offset.makeSafe();
  }

  pan(dx, dy) {
    const studsPerPixel = (2 * this.offset.radius * this.halfHeight()) / this.canvas.clientHeight;
    this.target.add(
      new THREE.Vector3(-dx, dy, 0)
        .multiplyScalar(studsPerPixel)
        .applyQuaternion(this.camera.quaternion),
    );
  }

  // Of the view, one stud away.
  halfHeight() {
    return Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
  }

  // Keeps the direction, and comes as near as makes the points fill that share of the view.
  frame(points, leastDistance, fill) {
    new THREE.Box3().setFromPoints(points).getCenter(this.target);
    this.update();
    const toView = this.camera.quaternion.clone().inverse();
    const reach = fill * this.halfHeight();
    const point = new THREE.Vector3();
    this.offset.radius = points.reduce((distance, each) => {
      const { x, y, z } = point.subVectors(each, this.target).applyQuaternion(toView);
      return Math.max(
        distance,
        z + Math.max(Math.abs(x) / this.camera.aspect, Math.abs(y)) / reach,
      );
    }, leastDistance);
  }

  update() {
    const { camera, canvas, offset } = this;
    camera.aspect = canvas.clientWidth / canvas.clientHeight || 1;
    camera.near = offset.radius / 50;
    camera.far = offset.radius * 200;
    camera.position.setFromSpherical(offset).add(this.target);
    camera.lookAt(this.target);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  rayAt({ offsetX, offsetY }) {
    const { clientWidth, clientHeight } = this.canvas;
    const caster = new THREE.Raycaster();
    caster.setFromCamera(
      { x: (2 * offsetX) / clientWidth - 1, y: 1 - (2 * offsetY) / clientHeight },
      this.camera,
    );
    return caster;
  }
}
