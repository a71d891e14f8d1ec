// The view in which a puzzle is designed.

import { BoardView, markedValues, strokesInWords } from "./board.js";
import { byId, field, make, notify, offer, onClicks, say, setText } from "./dom.js";
import { Draft, sideOf } from "./draft.js";
import { bindKeys } from "./keys.js";
import { share } from "./share.js";
import { onStorage } from "./storage.js";

/** @typedef {import("./protocol.js").Advice} Advice */

/** Eight cells of three strokes. A second digit that would pass it starts a new clue. */
const HIGHEST_CLUE = 24;
/** So does one that comes later than this. */
const JOIN_MILLISECONDS = 2000;

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {string} cell @param {number} values @param {boolean} showsSolution @returns {import("./board.js").Face} */
function draftFace(cell, values, showsSolution) {
  const possible = markedValues(values);
  if (cell === "X") return { label: "any clue", kind: "any-clue" };
  if (cell === "*") return { label: "left to the generator", kind: "free" };
  if (cell.startsWith("|")) return { label: `${strokesInWords(cell.length)}, given` };
  if (cell !== ".") return { label: `clue ${cell}` };
  if (possible.length > 1) return { label: `blank, in doubt: ${possible.join(" or ")}`, marks: values };
  return possible.length && showsSolution ? { label: `blank, ${strokesInWords(possible[0])}`, strokes: possible[0] } : { label: "blank" };
}

export class Designer {
  draft = new Draft();
  /** @type {import("./protocol.js").Assessment | null} */
  #assessment = null;
  /** The cells in doubt or the rules in conflict. @type {Advice | null} */
  #analysis = null;
  /** Why the draft was not finished. Its rules are marked in place of those. @type {Advice | null} */
  #refusal = null;
  #isExamining = false;
  /** The last digit, while another can join it, and how many changes came before. @type {{ time: number, changes: number } | null} */
  #typed = null;

  /**
   * @param {import("./engine.js").Engine} engine @param {import("./tasks.js").Tasks} tasks
   * @param {(id: string) => void} play
   */
  constructor(engine, tasks, play) {
    this.engine = engine;
    this.tasks = tasks;
    const [view, { draft }] = [byId("design"), this];
    const endTyping = () => (this.#typed = null);
    this.board = new BoardView(view, engine.ask({ verb: "strokes" }), { select: endTyping, tap: endTyping });
    /** @param {() => void} change */
    const editing = (change) => () => this.#edit(change);
    /** @param {string} text */
    const writing = (text) => editing(() => draft.write(this.board.selected, text));
    const [undo, redo, erase] = [editing(() => draft.undo()), editing(() => draft.redo()), writing(".")];
    const digits = Array.from("0123456789", (digit) => [digit, () => this.#type(digit)]);
    /** @type {Record<string, () => void>} */
    const keys = { ...Object.fromEntries(digits), x: writing("X"), "*": writing("*"), ".": erase, backspace: erase, delete: erase };
    bindKeys(view, this.board, { ...keys, "ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo }, { " ": erase });
    for (const button of byId("keypad").querySelectorAll("button")) button.addEventListener("click", keys[button.value]);
    onClicks({
      "design-undo": undo,
      "design-redo": redo,
      clear: editing(() => draft.clear()),
      free: editing(() => draft.free()),
      finish: () => this.#finish(),
      "to-edits": () => byId("edits").querySelector("button")?.focus(),
      "design-share": () => share(engine, draft.now, this.#assessment?.verdict === "unique" ? "" : this.#assessment?.text),
      try: () => {
        const { id } = engine.ask({ verb: "export", ...draft.now });
        if (id) play(id);
        else this.#refuse({ tone: "bad", text: "Finish the template first." });
      },
    });
    const [size, total] = [field("design-size"), field("design-total")];
    size.addEventListener("change", editing(() => draft.resize(Number(size.value))));
    total.addEventListener("change", () => {
      if (total.validity.valid) return this.#edit(() => draft.setTotal(total.valueAsNumber));
      total.value = `${draft.now.total}`;
      notify(`A line holds a whole number of strokes from ${total.min} to ${total.max}, so it stays at ${total.value}.`);
    });
    byId("solution").addEventListener("change", () => this.#paint());
    onStorage(() => !view.hidden && draft.sync() && this.open());
  }

  /** Shows the draft, and has it examined. */
  open() {
    const { draft } = this;
    draft.sync();
    const [side, size] = [sideOf(draft.now), /** @type {HTMLSelectElement} */ (byId("design-size"))];
    if (![...size.options].some(({ value }) => value === `${side}`)) size.add(new Option(`${side}×${side}`, `${side}`));
    size.value = `${side}`;
    field("design-total").value = `${draft.now.total}`;
    offer("design-undo", draft.past.length);
    offer("design-redo", draft.future.length);
    this.board.lay(side, this.engine.ask({ verb: "draw", ...draft.now }), "Your design");
    [this.#assessment, this.#refusal] = [null, null];
    say(byId("verdict"), { tone: "plain", text: "…" });
    for (const id of ["refusal", "conflict"]) say(byId(id), null);
    this.#mark(null);
    this.#offerEdits(null);
    this.#startExamining();
  }

  #startExamining() {
    const work = async (/** @type {import("./tasks.js").Ask} */ ask) => {
      await this.#examine(ask);
      this.#isExamining = false;
    };
    this.tasks.run(work, (failure) => {
      this.#isExamining = false;
      say(byId(this.#assessment ? "refusal" : "verdict"), failure);
    });
    this.#isExamining = true;
  }

  /** From the quickest answer to the slowest. @param {import("./tasks.js").Ask} ask */
  async #examine(ask) {
    const sheet = this.draft.now;
    /** @type {import("./protocol.js").Assessment} */
    const assessment = (this.#assessment = await ask({ verb: "assess", ...sheet }, "Solving…"));
    say(byId("verdict"), assessment);
    if (assessment.verdict === "template") return assessment.obstacle && this.#refuse(assessment.obstacle);
    const analysis = await ask({ verb: "analyze", ...sheet }, "Analyzing…");
    this.#mark(analysis);
    if (assessment.verdict === "unique") return;
    say(byId(assessment.verdict === "none" ? "conflict" : "verdict"), analysis);
    this.#offerEdits(await ask({ verb: "mend", ...sheet }, "Looking for edits…"));
  }

  /** @param {Advice | null} analysis */
  #mark(analysis) {
    this.#analysis = analysis;
    this.#paint();
  }

  #paint() {
    const faces = this.draft.now.cells.map((cell, at) => draftFace(cell, this.#analysis?.values?.[at] ?? 0, field("solution").checked));
    this.board.show(faces, this.#refusal?.clues?.length || this.#refusal?.lines?.length ? this.#refusal : this.#analysis);
  }

  /** @param {import("./protocol.js").Edit[] | null} edits */
  #offerEdits(edits) {
    byId("mending").hidden = !edits;
    const { total, cells } = this.draft.now;
    const none = `No edit of one cell leaves exactly one solution.${total ** 2 === cells.length ? " Finish may add clues until there is one." : ""}`;
    setText(byId("mending-intro"), edits?.length ? "Each of these edits leaves exactly one solution:" : none);
    Object.assign(byId("to-edits"), { hidden: !edits?.length, textContent: edits?.length === 1 ? "1 edit" : `${edits?.length} edits` });
    const button = (/** @type {import("./protocol.js").Edit} */ { cell, to, text }) => {
      const element = make("button", { type: "button" }, text);
      element.addEventListener("click", () => {
        this.board.select(cell);
        this.board.focus();
        this.board.reveal([cell]);
        this.#edit(() => this.draft.write(cell, to));
      });
      return element;
    };
    byId("edits").replaceChildren(...(edits ?? []).map(button));
  }

  /** @param {() => void} change */
  #edit(change) {
    this.#typed = null;
    notify("");
    change();
    this.open();
  }

  /** @param {string} digit */
  #type(digit) {
    const { draft, board } = this;
    const joined = draft.now.cells[board.selected] + digit;
    const [typed, time, changes] = [this.#typed, performance.now(), draft.past.length];
    const joins = typed && time - typed.time < JOIN_MILLISECONDS && /^[1-9]\d$/.test(joined) && Number(joined) <= HIGHEST_CLUE;
    this.#edit(() => {
      // Both digits are one change.
      if (joins && typed.changes < changes) draft.undo();
      draft.write(board.selected, joins ? joined : digit);
    });
    if (!joins) this.#typed = { time, changes };
  }

  #finish() {
    const { draft } = this;
    const order = { seed: newSeed(), side: sideOf(draft.now), grade: field("finish-grade").value || null, symmetric: field("symmetric").checked };
    const refuse = (/** @type {Advice} */ why) => {
      this.#refuse(why);
      byId("refusal").scrollIntoView({ block: "nearest" });
      // Finishing has cut it short.
      if (this.#isExamining) this.#startExamining();
    };
    const work = async (/** @type {import("./tasks.js").Ask} */ ask) => {
      const { sheet, obstacle } = await ask({ verb: "finish", ...draft.now, ...order }, "Finishing…");
      if (sheet) this.#edit(() => draft.replace(sheet));
      else refuse(obstacle);
    };
    this.tasks.run(work, refuse);
  }

  /** @param {Advice} why */
  #refuse(why) {
    say(byId("refusal"), why);
    this.#refusal = why;
    this.#paint();
  }
}
