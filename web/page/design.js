// The view in which a puzzle is designed.

import { BoardView, strokesInWords } from "./board.js";
import { card } from "./cards.js";
import { byId, field, makeButton, notify, offer, onClicks } from "./dom.js";
import { Draft, sideOf } from "./draft.js";
import { Examination } from "./examination.js";
import { markedValues } from "./game.js";
import { bindKeys } from "./keys.js";
import { onStorage } from "./storage.js";
import { closeDialogs, openDialog } from "./views.js";

/** @typedef {import("./protocol.js").Advice} Advice */

/** Eight cells of three strokes. A second digit that would pass it starts a new clue. */
const HIGHEST_CLUE = 24;
/** So does one that comes later than this. */
const JOIN_MILLISECONDS = 2000;

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {string} id */
const listOf = (id) => /** @type {HTMLSelectElement} */ (byId(id));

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
  #examination = new Examination(this.draft.now, false);
  /** The last digit, while another can join it, and how many changes came before. @type {{ time: number, changes: number } | null} */
  #typed = null;

  /**
   * @param {import("./engine.js").Engine} engine @param {import("./tasks.js").Tasks} tasks
   * @param {import("./share.js").Sharer} sharer @param {(id: string) => void} play
   */
  constructor(engine, tasks, sharer, play) {
    this.engine = engine;
    this.tasks = tasks;
    const [view, { draft }] = [byId("design"), this];
    const endTyping = () => (this.#typed = null);
    this.board = new BoardView(view, engine.ask({ verb: "strokes" }), { select: endTyping, tap: endTyping });
    /** @param {() => void} change */
    const editing = (change) => () => this.#edit(change);
    /** @param {string} text */
    const writing = (text) => editing(() => draft.write(this.board.selected, text));
    const [undo, redo, erase] = [() => this.#travel(() => draft.undo()), () => this.#travel(() => draft.redo()), writing(".")];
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
      "design-share": () => sharer.share(draft.now),
      "show-history": () => {
        this.#listShelf();
        openDialog("history");
      },
      try: () => {
        const { id } = engine.ask({ verb: "export", ...draft.now });
        if (id) play(id);
        else this.#refuse({ tone: "bad", text: "A template cannot be played. Finish it first." });
      },
    });
    const [size, total] = [field("design-size"), field("design-total")];
    size.addEventListener("change", editing(() => draft.resize(Number(size.value))));
    total.addEventListener("change", () => {
      if (total.validity.valid) return this.#edit(() => draft.setTotal(total.valueAsNumber));
      total.value = `${draft.now.total}`;
      notify(`A line holds a whole number of strokes from ${total.min} to ${total.max}, so it stays at ${total.value}.`);
    });
    // A refusal may have been about either.
    for (const id of ["symmetric", "finish-grade"]) byId(id).addEventListener("change", () => this.open());
    byId("solution").addEventListener("change", () => this.#show());
    onStorage(() => !view.hidden && draft.sync() && this.open());
  }

  /** Shows the draft, and has it examined. */
  open() {
    const { draft } = this;
    draft.sync();
    const [side, size, grade] = [sideOf(draft.now), listOf("design-size"), listOf("finish-grade")];
    if (![...size.options].some(({ value }) => value === `${side}`)) size.add(new Option(`${side}×${side}`, `${side}`));
    size.value = `${side}`;
    const grades = ["", ...this.engine.ask({ verb: "grades", side })];
    for (const option of grade.options) option.disabled = !grades.includes(option.value);
    if (!grades.includes(grade.value)) grade.value = "";
    field("design-total").value = `${draft.now.total}`;
    offer("design-undo", draft.past.length);
    offer("design-redo", draft.future.length);
    this.board.lay(side, this.engine.ask({ verb: "draw", ...draft.now }), "Your design");
    this.#examination = new Examination(draft.now, field("symmetric").checked);
    this.#show();
    this.#examine();
  }

  #examine() {
    const examination = this.#examination;
    this.tasks.run((ask) => examination.run(ask, () => this.#show()), (failure) => {
      Object.assign(examination, { failure, isOver: true });
      this.#show();
    });
  }

  #show() {
    const { sheet, analysis, pointer, edits } = this.#examination;
    this.board.show(sheet.cells.map((cell, at) => draftFace(cell, analysis?.values?.[at] ?? 0, field("solution").checked)), pointer);
    this.#examination.tell();
    const mend = (/** @type {import("./protocol.js").Edit} */ { cell, to }) => {
      this.#edit(() => this.draft.write(cell, to));
      this.board.goTo(cell);
      this.board.focus();
      // The list lies below the first screen.
      scrollTo(0, 0);
    };
    byId("edits").replaceChildren(...(edits ?? []).map((edit) => makeButton({}, () => mend(edit), edit.text)));
  }

  #listShelf() {
    const { shelf } = this.draft;
    shelf.sync();
    const cards = shelf.now.toReversed().map(({ sheet, saved }) => {
      const [side, isTemplate] = [sideOf(sheet), sheet.cells.some((cell) => cell === "X" || cell === "*")];
      const picture = this.engine.ask({ verb: "draw", ...sheet });
      const open = () => {
        closeDialogs();
        this.#edit(() => this.draft.replace(sheet));
        scrollTo(0, 0);
      };
      const remove = () => {
        shelf.remove(sheet);
        this.#listShelf();
      };
      return card({ picture, name: `${side}×${side}${isTemplate ? " template" : ""}`, saved }, "design", { open, remove });
    });
    byId("designs").replaceChildren(...cards);
  }

  /** @param {() => void} change */
  #edit(change) {
    this.#typed = null;
    notify("");
    change();
    this.open();
  }

  /** Undoes or redoes, and shows where. @param {() => void} travel */
  #travel(travel) {
    const before = this.draft.now.cells;
    this.#edit(travel);
    const { cells } = this.draft.now;
    if (cells.length === before.length) this.board.goTo(cells.findIndex((text, cell) => text !== before[cell]));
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
    const { total, cells, template = cells } = draft.now;
    const order = { seed: newSeed(), side: sideOf(draft.now), grade: field("finish-grade").value || null, symmetric: field("symmetric").checked };
    const refuse = (/** @type {Advice} */ why) => {
      this.#refuse(why);
      // Finishing has cut it short.
      if (!this.#examination.isOver) this.#examine();
    };
    const work = async (/** @type {import("./tasks.js").Ask} */ ask) => {
      const reply = await ask({ verb: "finish", total, cells: template, ...order }, "Finishing…");
      if (reply.obstacle) refuse(reply.obstacle);
      else this.#edit(() => draft.replace({ ...reply.sheet, template: reply.template }));
    };
    this.tasks.run(work, refuse);
  }

  /** @param {Advice} why */
  #refuse(why) {
    this.#examination.refusal = why;
    this.#show();
  }
}
