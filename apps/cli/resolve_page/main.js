// Ties the page together. The command holds the answers, and each change is drawn from its reply.

import { ScriptEditor } from "./editor.js";
import { button, byId, counted, element, fill, messageOf, withCode } from "./elements.js";
import { WHOLE_FILE, questionButton, questionTable, questionsOf } from "./questions.js";
import { noticesOf, saveButton } from "./saving.js";
import { ENDED, call } from "./server.js";
import { SideViews } from "./views.js";

/**
 * @typedef {import("./questions.js").Question} Question
 * @typedef {import("./server.js").Choice} Choice
 * @typedef {import("./server.js").Conflict} Conflict
 * @typedef {import("./server.js").State} State
 */

const MILLISECONDS_BETWEEN_CALLS = 2000;

class Resolver {
  /** @param {State} state */
  constructor(state) {
    this.state = state;
    /** @type {Question[]} */
    this.questions = [];
    this.selected = "";
    /** @type {import("./questions.js").RowState} */
    this.rows = { shown: "", unfolded: new Set() };
    this.isOver = false;
    /** @type {Promise<unknown>} */
    this.work = Promise.resolve();
    this.editor = new ScriptEditor();
    this.views = new SideViews("light");
    this.heartbeat = setInterval(() => this.stay(), MILLISECONDS_BETWEEN_CALLS);
    this.listen();
    this.run(() => this.enter(state));
  }

  listen() {
    // An editor that holds this page gives its theme in the address.
    const given = new URLSearchParams(location.hash.slice(1)).get("theme");
    const darkQuery = matchMedia("(prefers-color-scheme: dark)");
    const applyTheme = () => {
      const theme = given || (darkQuery.matches ? "dark" : "light");
      document.documentElement.dataset.theme = theme;
      this.views.setTheme(theme);
    };
    darkQuery.onchange = applyTheme;
    applyTheme();
    addEventListener("keydown", (event) => this.pressKey(event));
    addEventListener("beforeunload", (event) => this.editor.hasDraft && event.preventDefault());
    addEventListener("pagehide", () => this.isOver || navigator.sendBeacon("leave"));
  }

  /**
   * Tasks take turns, so that each starts from the state that the one before left.
   * @param {() => unknown} task
   */
  run(task) {
    this.work = this.work.then(async () => {
      if (this.isOver) return;
      document.body.setAttribute("aria-busy", "true");
      showProblem("");
      try {
        await task();
      } catch (error) {
        showProblem(messageOf(error));
        // The cause may be something new, such as a save in Studio.
        await call("state", { file: this.state.index }).then((state) => this.draw(state), String);
      }
      document.body.setAttribute("aria-busy", "false");
    });
  }

  stay() {
    call("stay", {}).catch(() => this.work.then(() => this.isOver || showProblem(ENDED)));
  }

  get question() {
    return this.questions.find((question) => question.id === this.selected);
  }

  /**
   * Shows a file from its first open question.
   * @param {State} state
   */
  enter(state) {
    this.selected = "";
    this.draw(state);
    return this.advance();
  }

  /** Goes to the next open question, if there is one. */
  advance() {
    const at = this.questions.findIndex((question) => question.id === this.selected);
    const ahead = [...this.questions.slice(at + 1), ...this.questions];
    const next = ahead.find((question) => !question.answer) || this.question || this.questions[0];
    if (!next) return this.views.hide();
    return next.id === this.selected ? undefined : this.select(next);
  }

  /** @param {Question} question */
  select(question) {
    this.selected = question.id;
    fill(byId("question"));
    this.draw(this.state);
    const at = this.questions.findIndex(({ id }) => id === question.id);
    byId("questions").children[at].scrollIntoView({ block: "nearest" });
    return this.look(question.conflicts[0]);
  }

  /** @param {Conflict} conflict */
  async look({ key, side, instance }) {
    const { index: file, files } = this.state;
    this.rows.shown = key;
    this.drawQuestion();
    const location =
      side && instance !== undefined
        ? await call("locate", { file, side, instance })
        : { ours: [], theirs: [] };
    this.views.show(file, files[file].path, location);
  }

  /**
   * @param {Conflict[]} conflicts
   * @param {Choice} choice
   */
  async decide(conflicts, choice) {
    const keys = conflicts[0].key === WHOLE_FILE ? undefined : conflicts.map(({ key }) => key);
    this.draw(await call("decide", { file: this.state.index, keys, choice }));
    if (!this.question || this.question.answer) await this.advance();
  }

  /** @param {Question} question */
  async edit({ conflicts }) {
    const file = this.state.index;
    // The source of an open conflict has the answers to the others in it.
    const { key } = conflicts.find((conflict) => !conflict.answer) || conflicts[0];
    const keys = conflicts.map((conflict) => conflict.key);
    const marked = await call("source", { file, key });
    const edited = this.editor.edit(marked, async (source, insists) => {
      this.state = await call("decide", { file, keys, choice: "source", source, insists });
    });
    this.draw(this.state);
    edited.then((used) =>
      this.run(() => {
        this.draw(this.state);
        return used && this.advance();
      }),
    );
  }

  /** @param {import("./server.js").WayToSave} way */
  async save(way) {
    const { index, file } = this.state;
    if (!file) return;
    const state = await call("save", { file: index, opening: file.opening, way });
    const next = state.file ? -1 : state.files.findIndex(({ outcome }) => !outcome);
    await this.enter(next < 0 ? state : await call("state", { file: next }));
  }

  /** @param {KeyboardEvent} event */
  pressKey({ key, ctrlKey, metaKey, altKey, repeat }) {
    if (this.editor.isOpen || ctrlKey || metaKey || altKey) return;
    const step = new Map([["j", 1], ["k", -1]]).get(key);
    const choice = /** @type {const} */ (["ours", "theirs", "both"]).find(([it]) => it === key);
    if (!step && (!choice || repeat)) return;
    this.run(() => {
      const { question, questions } = this;
      if (!question) return;
      const next = step && questions[questions.indexOf(question) + step];
      if (next) return this.select(next);
      const isOffered = choice !== "both" || question.conflicts.every((it) => it.offers_both);
      if (choice && isOffered) return this.decide(question.conflicts, choice);
    });
  }

  /** @param {State} state */
  draw(state) {
    this.state = state;
    if (state.farewell) return this.end(state.farewell);
    const { file, files, index } = state;
    this.questions = file ? questionsOf(file) : [];
    const left = this.questions.flatMap((it) => it.conflicts).filter((it) => !it.answer).length;
    const progress = left ? `${counted(left, "conflict")} left` : "Nothing is left to decide.";
    byId("title").textContent = files[index].path;
    byId("progress").textContent = file ? progress : "";
    byId("panes").hidden = false;
    this.drawLists();
    this.drawActions();
    this.drawQuestion();
    // Leaving the editor any other way than by its buttons would lose the draft.
    for (const id of ["actions", "files", "questions", "notices", "question"]) {
      byId(id).inert = this.editor.isOpen;
    }
  }

  drawLists() {
    const { files, index } = this.state;
    const fileButtons = files.map(({ path, outcome }, file) => {
      const label = [outcome && element("span", "badge", "done"), element("b", "", path)];
      const open = () => this.run(async () => this.enter(await call("state", { file })));
      return button(label, open, { pressed: file === index });
    });
    byId("files").hidden = files.length < 2;
    fill(byId("files"), ...fileButtons);
    fill(byId("questions"));
    for (const question of this.questions) {
      const select = () => this.run(() => this.select(question));
      byId("questions").append(questionButton(question, question.id === this.selected, select));
    }
  }

  drawActions() {
    const { file, files, index, error } = this.state;
    /** @type {import("./saving.js").Save} */
    const save = (way) => this.run(() => this.save(way));
    const restart = () => this.run(async () => this.enter(await call("restart", { file: index })));
    const quit = () => this.run(async () => this.end(await call("quit", {})));
    fill(
      byId("actions"),
      file !== null && file.hasAnswers && button("Start over", restart),
      button("Finish later", quit),
      file !== null && saveButton(file, save),
    );
    const message = element("p", "notice", ...withCode(error || files[index].outcome));
    fill(byId("notices"), ...(file ? noticesOf(file, save) : [message]));
  }

  drawQuestion() {
    const { question } = this;
    if (!question) return fill(byId("question"));
    /** @type {import("./questions.js").Actions} */
    const actions = {
      decide: (conflicts, choice) => this.run(() => this.decide(conflicts, choice)),
      look: (conflict) => this.run(() => this.look(conflict)),
      edit: () => this.run(() => this.edit(question)),
      followRename: () => this.run(() => this.save("rename")),
    };
    const rows = () => byId("question").querySelector(".rows") || { scrollTop: 0 };
    const { scrollTop } = rows();
    fill(byId("question"), ...questionTable(question, this.state, actions, this.rows));
    rows().scrollTop = scrollTop;
  }

  /** @param {string} farewell */
  end(farewell) {
    this.isOver = true;
    this.questions = [];
    clearInterval(this.heartbeat);
    const outcomes = this.state.files.map(({ outcome }) => outcome).filter(Boolean);
    const lines = [...outcomes, farewell, "You can close this page."];
    fill(byId("ending"), ...lines.map((line) => element("p", "", ...withCode(line))));
    byId("title").textContent = this.state.farewell ? "Done" : "Not finished yet";
    for (const id of ["panes", "actions", "progress"]) byId(id).hidden = true;
    byId("ending").hidden = false;
  }
}

/** @param {string} problem */
function showProblem(problem) {
  fill(byId("problem"), ...withCode(problem));
  byId("problem").hidden = !problem;
}

call("state", { file: 0 }).then(
  (state) => new Resolver(state),
  (error) => showProblem(messageOf(error)),
);
