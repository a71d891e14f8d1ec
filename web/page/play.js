// The view in which a puzzle is played.

import { BoardView, strokesInWords } from "./board.js";
import { byId, offer, onClicks, pictureOf, say, setText } from "./dom.js";
import { markedValues } from "./game.js";
import { Hint } from "./hint.js";
import { bindKeys } from "./keys.js";
import { onStorage } from "./storage.js";
import { confirmed } from "./views.js";

/** @typedef {import("./protocol.js").Advice} Advice */
/** @typedef {import("./game.js").Game} Game */

/** More characters fit a phone's box only in smaller type, and the result comes last. */
const LONG_TEXT = 240;

/**
 * @param {Game} game @param {number} cell @param {number} [found] The values that a hint leaves it.
 * @param {number} [supposed] Those that a supposition does. @returns {import("./board.js").Face}
 */
function playedFace({ puzzle, now }, cell, found, supposed) {
  const [strokes, marks] = [now.strokes[cell], now.marks[cell]];
  if (puzzle.given[cell]) return { label: `${strokesInWords(puzzle.given[cell])}, given` };
  if (puzzle.cells[cell] !== ".") return { label: `clue ${puzzle.cells[cell]}` };
  if (strokes) return { label: strokesInWords(strokes), strokes };
  const label = marks ? `pencilled ${markedValues(marks).join(" or ")}` : "empty";
  const bits = supposed ?? found;
  if (!bits) return { label, marks };
  const [values, kind] = [markedValues(bits), supposed ? "supposed" : "found"];
  return { label: `${label}, ${values.join(" or ")} ${kind}`, kind, marks: bits, strokes: values.length === 1 ? values[0] : 0 };
}

/** The name of the button that takes a step's result. @param {import("./protocol.js").Values} result */
function takingName(result) {
  const counts = result.map(([, bits]) => markedValues(bits).length);
  return counts.length ? ["Erase it", "Draw it", "Mark it", "Mark it"][Math.min(...counts)] : "Apply";
}

export class Player {
  /** It is set before the view shows. */
  game = /** @type {Game} */ (/** @type {unknown} */ (null));
  /** Called after each change. */
  onChange = () => {};
  #isPencil = false;
  #isSolved = false;
  /** @type {Hint | null} */
  #hint = null;
  /** The answer to Check, or a failure. It covers the hint until the next move. @type {Advice | null} */
  #answer = null;
  /** The position that showed last. @type {import("./game.js").Position | null} */
  #shown = null;

  /** @param {import("./engine.js").Engine} engine @param {import("./tasks.js").Tasks} tasks @param {import("./share.js").Sharer} sharer */
  constructor(engine, tasks, sharer) {
    this.tasks = tasks;
    this.sharer = sharer;
    const [view, strokes] = [byId("play"), engine.ask({ verb: "strokes" })];
    this.board = new BoardView(view, strokes, { select: () => this.refresh(), tap: () => this.#tap() });
    const [hint, back, apply] = [() => this.#goOn(), () => this.#goBack(), () => this.#apply()];
    const [pencil, check] = [() => this.#switchPencil(), () => this.#ask("check", "Checking…", (answer) => this.#tell(answer))];
    const [undo, redo] = [() => this.#travel(() => this.game.undo()), () => this.#travel(() => this.game.redo())];
    const [erase, one, two, three] = [0, 1, 2, 3].map((value) => () => this.#write(value));
    onClicks({ one, two, three, erase, pencil, hint, back, apply, check, undo, redo, restart: () => this.#restart(), share: () => sharer.share(this.game.puzzle) });
    ["one", "two", "three"].forEach((id, index) => byId(id).append(pictureOf(strokes[index])));
    const writing = { 0: erase, 1: one, 2: two, 3: three, backspace: erase, delete: erase };
    const keys = { ...writing, p: pencil, h: hint, b: back, a: apply, c: check, "ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo };
    bindKeys(view, this.board, { ...keys, escape: () => this.#follow(null) }, { " ": () => this.#tap(), enter: () => this.#tap() });
    onStorage(() => !view.hidden && this.game.sync() && this.refresh());
  }

  /** @param {Game} game @param {string} name */
  open(game, name) {
    const { side, picture, cells, total, id } = game.puzzle;
    game.sync();
    [this.game, this.#hint, this.#shown] = [game, null, null];
    // Rules in a book's own words do not name the total.
    document.querySelector("#rules .total")?.replaceChildren(`${total}`);
    byId("first-rules").replaceChildren(/** @type {Element} */ (document.querySelector("#rules ol")).cloneNode(true));
    byId("id").textContent = id;
    this.board.lay(side, picture, name);
    this.board.goTo(Math.max(cells.indexOf("."), 0));
    this.tasks.searcher.prepare();
  }

  refresh() {
    const { game, board } = this;
    if (game.now !== this.#shown) {
      this.tasks.cancel();
      [this.#answer, this.#shown] = [null, game.now];
      if (this.#hint?.state(game.now) === "over") this.#hint = null;
    }
    const [look, hint] = [game.look(board.selected), this.#answer ? null : this.#hint];
    const advice = this.#answer ?? hint?.stage ?? look.verdict;
    this.#isSolved = look.state === "solved";
    const [found, supposed] = [new Map(hint?.pending(game.now)), new Map(hint?.stage.supposed)];
    const faces = game.puzzle.cells.map((_, cell) => playedFace(game, cell, found.get(cell), supposed.get(cell)));
    board.show(faces, advice, { related: look.related, broken: look.broken });
    board.showSums(look.lines, game.puzzle.total);
    byId("play").dataset.state = look.state;
    say(byId("message"), advice);
    byId("message").dataset.progress = hint?.progress ?? "";
    byId("message").classList.toggle("long", (advice?.text.length ?? 0) > LONG_TEXT);
    // The totals of an empty cell's lines stand beside the board too, and other words need the room.
    const isClue = /^\d/.test(game.puzzle.cells[board.selected]);
    setText(byId("situation"), this.#isSolved || ((advice || game.isAt(game.start)) && !isClue) ? "" : look.situation);
    byId("opening").hidden = Boolean(advice);
    byId("first-rules").hidden = !game.isAt(game.start);
    this.#offerButtons(hint);
    this.onChange();
  }

  /** @param {Hint | null} hint The one that shows. */
  #offerButtons(hint) {
    const { game } = this;
    const next = hint?.state(game.now) === "left" ? "New hint" : (hint?.stage.next ?? (hint?.isAtEnd === false ? "Next step" : null));
    setText(byId("hint"), next ?? "Hint");
    offer("hint", next || !hint);
    setText(byId("back"), hint?.isAtStart ? "Close" : "Back");
    setText(byId("apply"), takingName(hint?.result ?? []));
    byId("pencil").setAttribute("aria-pressed", `${this.#isPencil}`);
    offer("back", hint);
    offer("apply", hint?.result.length);
    for (const id of ["one", "two", "three", "erase"]) offer(id, !this.#isSolved);
    offer("undo", game.past.length && !this.#isSolved);
    offer("redo", game.future.length && !this.#isSolved);
    offer("restart", !game.isAt(game.start));
  }

  /** Only Restart, which asks first, changes a solved puzzle. @param {() => void} change */
  #play(change) {
    if (!this.#isSolved) change();
    this.refresh();
  }

  /** Undoes or redoes, and shows where. @param {() => void} travel */
  #travel(travel) {
    const before = this.game.now;
    this.#play(travel);
    const { strokes, marks } = this.game.now;
    this.board.goTo(strokes.findIndex((value, cell) => value !== before.strokes[cell] || marks[cell] !== before.marks[cell]));
  }

  /** A tap adds a stroke. With the pencil it only selects. */
  #tap() {
    if (!this.#isPencil) this.#write((this.game.now.strokes[this.board.selected] + 1) % 4);
  }

  /** @param {number} value */
  #write(value) {
    const { game, board } = this;
    if (!this.#isPencil || value === 0) this.#play(() => game.write(board.selected, value));
    else if (!game.now.strokes[board.selected]) this.#play(() => game.mark(board.selected, value));
    else if (game.isWritable(board.selected) && !this.#isSolved) setText(byId("situation"), "This cell has strokes. Erase them first, or switch the pencil off.");
  }

  #switchPencil() {
    this.#isPencil = !this.#isPencil;
    this.refresh();
  }

  async #restart() {
    const { game } = this;
    if (game.isAt(game.start) || !(await confirmed("Erase all your strokes and marks?", "Keep them", "Erase them"))) return;
    game.change(() => game.start);
    this.#follow(null);
  }

  /** @param {string} verb @param {string} label @param {(reply: any) => void} show */
  #ask(verb, label, show) {
    this.tasks.run(async (ask) => show(await ask(this.game.about(verb), label)), (failure) => this.#tell(failure));
  }

  /** @param {Advice} answer */
  #tell(answer) {
    this.#answer = answer;
    this.refresh();
  }

  /** Shows the hint's stage, with its cells in view. @param {Hint | null} hint */
  #follow(hint) {
    [this.#hint, this.#answer] = [hint, null];
    const { targets = [], clues = [], cells = [], supposed = [] } = hint?.stage ?? {};
    this.board.select(hint?.result[0]?.[0] ?? this.board.selected);
    const lit = [...targets, ...clues, ...cells, ...supposed.map(([cell]) => cell)];
    this.board.viewport.reveal(lit.length ? lit : [this.board.selected]);
  }

  #goOn() {
    const [hint, { now }] = [this.#hint, this.game];
    const start = (/** @type {{ steps: import("./protocol.js").Step[] }} */ { steps }) => this.#follow(new Hint(steps, now));
    if (!hint || hint.state(now) !== "followed") return this.#ask("hint", "Looking for a hint…", start);
    if (this.#answer) return this.#follow(hint);
    if (hint.isAtEnd && hint.stage.next) return this.#ask("reveal", "Searching…", start);
    hint.forward(now);
    this.#follow(hint);
  }

  #goBack() {
    const hint = this.#hint;
    if (!hint || this.#answer) return;
    if (hint.isAtStart) return this.#follow(null);
    hint.back();
    this.#follow(hint);
  }

  #apply() {
    const hint = this.#hint;
    if (!hint?.result.length || this.#answer) return;
    this.game.narrow(hint.pending(this.game.now));
    if (hint.state(this.game.now) === "over") this.#follow(null);
    else this.#goOn();
  }
}
