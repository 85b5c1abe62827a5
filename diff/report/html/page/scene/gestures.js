const CLICK_SLACK = 5; // Pixels that the pointer may travel in a click.

/**
 * A drag turns the camera, and a right or shift drag pans. The wheel zooms. Two fingers pan and
 * pinch.
 * @param {HTMLElement} canvas
 * @param {Camera} camera
 * @param {() => void} onMove
 * @param {(event: PointerEvent) => void} onClick
 */
function listenForGestures(canvas, camera, onMove, onClick) {
  /** @type {Map<number, PointerEvent>} The last event of each pointer that is down. */
  const pointers = new Map();
  let travel = 0;
  /** @type {(a: PointerEvent, b: PointerEvent) => number} */
  const between = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    travel = pointers.size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    travel += between(event, last);
    const x = (event.clientX - last.clientX) / canvas.clientHeight;
    const y = (event.clientY - last.clientY) / canvas.clientHeight;
    const other = [...pointers.values()].find((each) => each !== event);
    if (other) {
      camera.pan(x / 2, y / 2);
      camera.zoom((between(last, other) + 1) / (between(event, other) + 1));
    } else if (event.shiftKey || event.buttons > 1) {
      camera.pan(x, y);
    } else {
      camera.turn(x, y);
    }
    onMove();
  };
  canvas.onpointerup = (event) => {
    const wasDown = pointers.delete(event.pointerId);
    if (wasDown && travel < CLICK_SLACK && event.button === 0) onClick(event);
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onwheel = (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps of the wheel, with Ctrl.
    camera.zoom(Math.exp(event.deltaY / (event.ctrlKey ? 120 : 600)));
    onMove();
  };
}
