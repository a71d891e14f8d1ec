// The view in which a puzzle is played.

import { BoardView, markedValues, strokesInWords } from "./board.js";
import { byId, confirmed, offer, onClicks, pictureOf, say, setText } from "./dom.js";
import { bindKeys } from "./keys.js";
import { share } from "./share.js";
import { onStorage } from "./storage.js";

/** @typedef {import("./protocol.js").Advice} Advice */
/** @typedef {import("./game.js").Game} Game */

/** @param {Game} game @param {number} cell @returns {import("./board.js").Face} */
function playedFace({ puzzle, now }, cell) {
  const [strokes, marks] = [now.strokes[cell], now.marks[cell]];
  if (puzzle.given[cell]) return { label: `${strokesInWords(puzzle.given[cell])}, given` };
  if (puzzle.cells[cell] !== ".") return { label: `clue ${puzzle.cells[cell]}` };
  if (strokes) return { label: strokesInWords(strokes), strokes };
  return { label: marks ? `pencilled ${markedValues(marks).join(" or ")}` : "empty", marks };
}

export class Player {
  /** It is set before the view shows. */
  game = /** @type {Game} */ (/** @type {unknown} */ (null));
  /** Called after each change. */
  onChange = () => {};
  #isPencil = false;
  /** What the player has asked to be told. It holds until the strokes change. @type {Advice | null} */
  #advice = null;
  /** The stages of the hint that are still to come. @type {import("./protocol.js").Hint | null} */
  #hint = null;
  /** The position that the advice is about. */
  #advised = "";

  /** @param {import("./engine.js").Engine} engine @param {import("./tasks.js").Tasks} tasks */
  constructor(engine, tasks) {
    this.engine = engine;
    this.tasks = tasks;
    const [view, strokes] = [byId("play"), engine.ask({ verb: "strokes" })];
    this.board = new BoardView(view, strokes, { select: () => this.refresh(), tap: () => this.#tap() });
    const [pencil, hint, check] = [() => this.#switchPencil(), () => this.#giveHint(), () => this.#ask("check", "Checking…")];
    const [undo, redo] = [() => this.#play(() => this.game.undo()), () => this.#play(() => this.game.redo())];
    const [erase, one, two, three] = [0, 1, 2, 3].map((value) => () => this.#write(value));
    onClicks({ one, two, three, erase, pencil, hint, check, undo, redo, restart: () => this.#restart(), share: () => share(engine, this.game.puzzle) });
    ["one", "two", "three"].forEach((id, index) => byId(id).append(pictureOf(strokes[index])));
    const writing = { 0: erase, 1: one, 2: two, 3: three, backspace: erase, delete: erase };
    const keys = { ...writing, p: pencil, h: hint, c: check, "ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo };
    bindKeys(view, this.board, keys, { " ": () => this.#tap(), enter: () => this.#tap() });
    onStorage(() => !view.hidden && this.game.sync() && this.refresh());
  }

  /** @param {Game} game @param {string} name */
  open(game, name) {
    const { side, picture, cells, total, id } = game.puzzle;
    game.sync();
    [this.game, this.#advised] = [game, ""];
    // Rules in a book's own words do not name the total.
    document.querySelector("#rules .total")?.replaceChildren(`${total}`);
    byId("first-rules").replaceChildren(/** @type {Element} */ (document.querySelector("#rules ol")).cloneNode(true));
    byId("id").textContent = id;
    this.board.lay(side, picture, name);
    this.board.select(Math.max(cells.indexOf("."), 0));
    this.board.reveal([this.board.selected]);
    this.tasks.searcher.prepare();
  }

  refresh() {
    const { game, board } = this;
    const position = JSON.stringify(game.about("hint"));
    if (position !== this.#advised) {
      this.tasks.cancel();
      [this.#advice, this.#hint, this.#advised] = [null, null, position];
    }
    const look = game.look(board.selected);
    const advice = this.#advice ?? look.verdict;
    board.show(game.puzzle.cells.map((_, cell) => playedFace(game, cell)), advice, { related: look.related, broken: look.broken });
    board.showSums(look.lines, game.puzzle.total);
    byId("play").dataset.state = look.state;
    say(byId("message"), advice);
    setText(byId("situation"), look.state === "solved" ? "" : look.situation);
    byId("first-rules").hidden = Boolean(advice) || !game.isAt(game.start);
    byId("hint").textContent = this.#advice?.next ?? "Hint";
    byId("pencil").setAttribute("aria-pressed", `${this.#isPencil}`);
    offer("undo", game.past.length);
    offer("redo", game.future.length);
    offer("restart", !game.isAt(game.start));
    this.onChange();
  }

  /** @param {() => void} change */
  #play(change) {
    change();
    this.refresh();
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
    else if (game.isWritable(board.selected)) setText(byId("situation"), "This cell has strokes. Erase them first, or switch the pencil off.");
  }

  #switchPencil() {
    this.#isPencil = !this.#isPencil;
    this.refresh();
  }

  async #restart() {
    const { game } = this;
    if (game.isAt(game.start)) return;
    if (await confirmed("Erase all your strokes and marks?", "Keep them", "Erase them")) this.#play(() => game.change(() => game.start));
    this.board.focus();
  }

  /** @param {Advice} advice */
  #tell(advice) {
    this.#advice = advice;
    const [target] = advice.targets ?? [];
    if (target === undefined) this.refresh();
    else this.board.select(target);
    this.board.revealAdvice(advice);
    // Long words may push the header off the screen. Only the end of a hint may push the board.
    const [board, words] = [this.board.scroller, byId("message")].map((element) => element.getBoundingClientRect());
    const [hidden, room] = [words.bottom - innerHeight, this.#hint?.stages.length ? board.top : words.top];
    scrollBy(0, Math.max(Math.min(hidden, room), 0));
  }

  /** @param {string} verb @param {string} label */
  #ask(verb, label) {
    this.#hint = null;
    this.tasks.run(async (ask) => this.#tell(await ask(this.game.about(verb), label)), (failure) => this.#tell(failure));
  }

  /** Each press gives the next stage. */
  #giveHint() {
    const hint = this.#hint;
    const stage = hint?.stages.shift();
    if (stage) return this.#tell(stage);
    if (hint?.maySearch) return this.#ask("reveal", "Searching…");
    // The last stage stays.
    if (hint) return this.#advice && this.#tell(this.#advice);
    const work = async (/** @type {import("./tasks.js").Ask} */ ask) => {
      this.#hint = await ask(this.game.about("hint"), "Looking for a hint…");
      this.#giveHint();
    };
    this.tasks.run(work, (failure) => this.#tell(failure));
  }
}
