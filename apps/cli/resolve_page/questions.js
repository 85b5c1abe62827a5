// The questions of a file, and the table of base, ours and theirs that asks one.

import { breakable, button, counted, element } from "./elements.js";

/**
 * @typedef {import("./server.js").Choice} Choice
 * @typedef {import("./server.js").Conflict} Conflict
 * @typedef {import("./server.js").FileState} FileState
 * @typedef {import("./server.js").State} State
 *
 * @typedef {object} Question The conflicts of one cause, which one answer can settle.
 * @property {string} id
 * @property {Conflict[]} conflicts
 * @property {Choice | "mixed"} answer Empty while any of them has none.
 *
 * @typedef {object} RowState
 * @property {string} shown The key of the conflict that the views show.
 * @property {Set<string>} unfolded The questions whose rows are all listed.
 *
 * @typedef {object} Actions
 * @property {(conflicts: Conflict[], choice: Choice) => unknown} decide
 * @property {(conflict: Conflict) => unknown} look
 * @property {() => unknown} edit
 * @property {() => unknown} followRename
 */

export const WHOLE_FILE = "whole-file";
const ROWS_AT_FIRST = 50;
const VERSIONS = /** @type {const} */ (["base", "ours", "theirs"]);
const ANSWERS = {
  "": "to decide",
  ours: "ours",
  theirs: "theirs",
  both: "both",
  source: "edited",
  mixed: "some of each",
};
const FILE_CONFLICTS = {
  "both-added": ["both sides added this file, and they differ", "absent", "added it", "added it"],
  "ours-removed": ["ours removed this file", "present", "removed it", "has it, with changes"],
  "theirs-removed": ["theirs removed this file", "present", "has it, with changes", "removed it"],
};

/**
 * @param {FileState} file
 * @returns {Question[]}
 */
export function questionsOf(file) {
  const groups = [...file.questions];
  if (file.fileConflict) {
    const [cause, base, ours, theirs] = FILE_CONFLICTS[file.fileConflict];
    const about = { key: WHOLE_FILE, kind: "file", class: "", path: "", cause, base, ours, theirs };
    const offersBoth = file.fileConflict === "both-added";
    groups.unshift([{ ...about, offers_both: offersBoth, answer: file.fileAnswer }]);
  }
  return groups.map((conflicts) => {
    const answers = new Set(conflicts.map((conflict) => conflict.answer));
    const answer = answers.has("") ? "" : answers.size > 1 ? "mixed" : conflicts[0].answer;
    return { id: conflicts[0].key, conflicts, answer };
  });
}

/** @param {Conflict} conflict */
function instanceOf({ path, which }) {
  return (path || "The file") + (which ? ` (${which})` : "");
}

/** @param {Conflict} conflict */
function subjectOf(conflict) {
  const detail = conflict.line ? `line ${conflict.line}` : conflict.property || "";
  return [element("b", "", ...breakable(instanceOf(conflict))), " ", detail];
}

/** @param {Question} question */
function titleOf({ conflicts }) {
  const [first] = conflicts;
  const cause = element("span", "cause", ...breakable(first.cause));
  if (conflicts.length === 1) return [...subjectOf(first), cause];
  return [element("b", "", counted(conflicts.length, "conflict")), cause];
}

/**
 * @param {Question} question
 * @param {boolean} selected
 * @param {() => unknown} select
 */
export function questionButton(question, selected, select) {
  const badge = element("span", `badge ${question.answer || "open"}`, ANSWERS[question.answer]);
  return button([badge, ...titleOf(question)], select, { pressed: selected });
}

/**
 * A second click takes the answer back.
 * @param {string} label
 * @param {Conflict[]} conflicts
 * @param {Choice} choice
 * @param {Actions} actions
 */
function choiceButton(label, conflicts, choice, actions) {
  const pressed = conflicts.every((conflict) => conflict.answer === choice);
  const decide = () => actions.decide(conflicts, pressed ? "" : choice);
  return button(label, decide, { kind: `choice ${choice}`, pressed });
}

/**
 * @param {Conflict} conflict
 * @param {boolean} standsAlone Otherwise the row names its conflict, and has its own buttons.
 * @param {boolean} isShown
 * @param {Actions} actions
 */
function conflictRow(conflict, standsAlone, isShown, actions) {
  const cells = VERSIONS.map((version) => {
    const text = conflict[version].replace(/\r?\n$/, "");
    const wins = conflict.answer === version || (conflict.answer === "both" && version !== "base");
    const empty = conflict.kind === "script" ? "(no lines)" : "(nothing)";
    const value = conflict[version] ? text : element("i", "faint", empty);
    return element("pre", `${version} ${wins ? "chosen" : ""}`, value);
  });
  const values = element("div", "columns", ...cells);
  if (standsAlone) return element("div", "row", values);
  const choices = [
    choiceButton("Ours", [conflict], "ours", actions),
    choiceButton("Theirs", [conflict], "theirs", actions),
    conflict.offers_both && choiceButton("Both", [conflict], "both", actions),
  ];
  const name = element("span", "subject", ...subjectOf(conflict));
  const look = () => actions.look(conflict);
  const show = button(isShown ? "Shown below" : "Show", look, { pressed: isShown });
  return element("div", "row", element("div", "row-name", name, show, ...choices), values);
}

/**
 * @param {Question} question
 * @param {Actions} actions
 * @param {RowState} rowState
 */
function conflictRows({ id, conflicts }, actions, { shown: shownKey, unfolded }) {
  const rowOf = (/** @type {Conflict} */ conflict) =>
    conflictRow(conflict, conflicts.length === 1, conflict.key === shownKey, actions);
  const shown = unfolded.has(id) ? conflicts : conflicts.slice(0, ROWS_AT_FIRST);
  const rows = element("div", "rows");
  for (const conflict of shown) rows.append(rowOf(conflict));
  const more = button(`Show all ${counted(conflicts.length, "conflict")}`, () => {
    unfolded.add(id);
    more.remove();
    for (const conflict of conflicts.slice(shown.length)) rows.append(rowOf(conflict));
  });
  if (shown.length < conflicts.length) rows.append(more);
  return rows;
}

/**
 * @param {Question} question
 * @param {State} state
 * @param {Actions} actions
 * @param {RowState} rowState
 */
export function questionTable(question, state, actions, rowState) {
  const { conflicts } = question;
  const isScript = conflicts[0].kind === "script";
  const all = conflicts.length > 1 ? ` for all ${conflicts.length.toLocaleString("en")}` : "";
  const newName = question.id === WHOLE_FILE && state.file ? state.file.newName : "";
  const bothLabel = isScript ? "Keep both: ours, then theirs" : "Keep both";
  const isEdited = question.answer === "source";
  const headings = VERSIONS.map((version) => {
    if (version === "base") {
      const origin = element("span", "faint", "before either side changed it");
      return element("div", "heading base", element("b", "", "Base"), origin);
    }
    const { label, description } = state[version];
    const name = element("b", "", `${version === "ours" ? "Ours" : "Theirs"}: ${label}`);
    const take = choiceButton(`Take ${version}${all}`, conflicts, version, actions);
    return element("div", `heading ${version}`, name, element("span", "faint", description), take);
  });
  return [
    element(
      "div",
      "title",
      element("h2", "", ...titleOf(question)),
      conflicts.every((conflict) => conflict.offers_both) &&
        choiceButton(bothLabel, conflicts, "both", actions),
      isScript &&
        button(isEdited ? "Change your edit" : "Edit the script", actions.edit, {
          kind: "choice",
          pressed: isEdited,
        }),
      newName && button(`It was renamed: merge the changes into ${newName}`, actions.followRename),
    ),
    element("div", "columns", ...headings),
    // An edited script is one answer, so its conflicts have none of their own.
    isEdited
      ? element("p", "faint", "Your edit is used. Taking a side, or both, drops it.")
      : conflictRows(question, actions, rowState),
  ];
}
