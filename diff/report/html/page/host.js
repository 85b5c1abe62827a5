// Lets a page of the same origin show the report in a frame, and steer it with messages.
// docs/reference/html-report.md lists them.

/** @param {object} message */
function tellHost(message) {
  if (window.parent && window.parent !== window) window.parent.postMessage(message, "/");
}

/** @param {Page} page */
function listenToHost(page) {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== window.parent || origin !== window.origin) return;
    const { goldendiff, camera, ...settings } = data || {};
    if (goldendiff !== "show") return;
    const { pictures } = page;
    // Until the view has framed a new selection, its extents are those of the last.
    if (camera && pictures.scene && !pictures.movesCamera) pictures.scene.follow(camera);
    page.applyLook({ ...page.look, ...settings });
    if (!("at" in settings || "entry" in settings || "file" in settings)) return;
    page.applyPlace(settings);
    tellHost({ goldendiff: "shown", picture: pictures.suited !== "none" });
  });
  tellHost({ goldendiff: "ready" });
}
