// What the user must know before a file is written, and the buttons that write it.

import { button, counted, element } from "./elements.js";

/**
 * @typedef {import("./server.js").FileState} FileState
 * @typedef {(way: import("./server.js").WayToSave) => unknown} Save
 */

/**
 * A file that was changed since the merge has its buttons in the notice of that.
 * @param {FileState} file
 * @param {Save} save
 */
export function saveButton(file, save) {
  const looks = { kind: "primary", enabled: file.settled };
  return file.working === "untouched" && button("Save and stage", () => save("write"), looks);
}

/**
 * @param {FileState} file
 * @param {Save} save
 */
function editsNotice({ working, settled, canKeepEdits, edits }, save) {
  let advice = "Nothing replaces that work unless you say so.";
  if (settled && !canKeepEdits && working === "edited") {
    advice =
      "Those changes cannot be combined with your answers. To keep them, settle the conflicts in " +
      "Studio, delete the folder GoldendiffConflicts, and save.";
  }
  const changes = element("details", "", element("summary", "", "The changes"));
  changes.append(element("pre", "", edits));
  changes.open = settled;
  return element(
    "div",
    "notice",
    element("p", "", element("b", "", "This file has been changed since the merge. "), advice),
    changes,
    canKeepEdits &&
      button("Keep those changes, and save", () => save("keep-edits"), { kind: "primary" }),
    working === "finished" &&
      button("Stage the file as it is: I settled it in Studio", () => save("stage")),
    settled && button("Drop those changes, and save. A copy is kept.", () => save("write")),
  );
}

/**
 * @param {FileState} file
 * @param {Save} save
 */
export function noticesOf(file, save) {
  const earlier = `What you chose with --ours or --theirs for ${counted(file.pathAnswers, "path")}`;
  return [
    file.working !== "untouched" && editsNotice(file, save),
    file.pathAnswers > 0 && element("p", "notice", `${earlier} counts until you start over.`),
    ...file.warnings.map((warning) => element("p", "notice", `Warning: ${warning}`)),
  ];
}
