// One puzzle being played: the position, and its history.

import { load, save } from "./storage.js";

/** @typedef {import("./storage.js").Position} Position */

export class Game {
  /** @param {import("./puzzle.js").Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    /** @type {Position} */
    this.start = { strokes: Array.from(puzzle.given, Number), marks: puzzle.clues.map(() => 0) };
    this.position = load(puzzle.id, puzzle.clues.length) ?? this.start;
    /** @type {Position[]} */
    this.past = [];
    /** @type {Position[]} */
    this.future = [];
    this.saved = true;
  }

  /** @param {number} cell */
  isWritable(cell) {
    return this.puzzle.clues[cell] < 0 && this.start.strokes[cell] === 0;
  }

  /**
   * Writes strokes, or with the pencil switches that mark. 0 erases.
   * @param {number} cell @param {number} value @param {boolean} pencil
   */
  write(cell, value, pencil) {
    if (!this.isWritable(cell)) return;
    const [strokes, marks] = [[...this.position.strokes], [...this.position.marks]];
    const marking = pencil && value > 0;
    strokes[cell] = marking ? 0 : value;
    marks[cell] = marking ? marks[cell] ^ (1 << (value - 1)) : 0;
    this.#play({ strokes, marks });
  }

  /** Takes up the stored position, as a move that can be undone. Returns whether it differs. */
  reload() {
    const stored = load(this.puzzle.id, this.puzzle.clues.length);
    if (!stored || this.#isAt(stored)) return false;
    // Saving it again could overwrite a newer move from the tab that made it.
    this.past.push(this.position);
    [this.position, this.future] = [stored, []];
    return true;
  }

  restart() {
    this.#play(this.start);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {Position} position */
  #isAt(position) {
    return JSON.stringify(position) === JSON.stringify(this.position);
  }

  /** @param {Position} position */
  #play(position) {
    if (this.#isAt(position)) return;
    this.future = [];
    this.#travel([position], this.past);
  }

  /** @param {Position[]} from @param {Position[]} to */
  #travel(from, to) {
    const position = from.pop();
    if (!position) return;
    to.push(this.position);
    this.position = position;
    this.saved = save(this.puzzle.id, position);
  }
}
