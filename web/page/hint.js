// A hint while it is followed: the step and the stage that show, and how the player's moves bear on it.

import { markedValues, narrowedMarks } from "./game.js";

/** @typedef {import("./game.js").Position} Position */

/** The values that the player allows in a cell, as a bit for each. @param {Position} position @param {number} cell */
const allowed = ({ strokes, marks }, cell) => (strokes[cell] ? 1 << (strokes[cell] - 1) : marks[cell] || 7);

export class Hint {
  #step = 0;
  #stage = 0;

  /** @param {import("./protocol.js").Step[]} steps @param {Position} origin The position that they start from. */
  constructor(steps, origin) {
    this.steps = steps;
    this.origin = origin;
    /** The cells that its words are about. */
    this.cells = [...new Set(steps.flatMap(({ stages }) => stages.flatMap(({ cells = [], targets = [] }) => [...cells, ...targets])))];
  }

  get stage() {
    return this.steps[this.#step].stages[this.#stage];
  }

  /** Whether the step shows its result. */
  get isTold() {
    return this.#stage + 1 === this.steps[this.#step].stages.length;
  }

  get isAtStart() {
    return this.#step + this.#stage === 0;
  }

  get isAtEnd() {
    return this.isTold && this.#step + 1 === this.steps.length;
  }

  get progress() {
    return this.steps.length > 1 ? `Step ${this.#step + 1} of ${this.steps.length}.` : "";
  }

  /** What the step has found, once it is told. */
  get result() {
    return this.isTold ? this.steps[this.#step].result : [];
  }

  /** All that is found so far, and is not yet on the board. Later values of a cell replace earlier ones. @param {Position} now */
  pending(now) {
    const found = [...this.steps.slice(0, this.#step).flatMap(({ result }) => result), ...this.result];
    return found.filter(([cell, bits]) => !this.#isDone(cell, bits, now));
  }

  /** Passes over the steps that the player has done meanwhile. @param {Position} now */
  forward(now) {
    if (!this.isTold) return void this.#stage++;
    const isOpen = (/** @type {import("./protocol.js").Step} */ { result }) => result.some(([cell, bits]) => !this.#isDone(cell, bits, now));
    const next = this.steps.findIndex((step, index) => index > this.#step && isOpen(step));
    if (next >= 0) [this.#step, this.#stage] = [next, 0];
  }

  back() {
    if (this.#stage > 0) this.#stage--;
    else this.#stage = this.steps[--this.#step].stages.length - 1;
  }

  /**
   * It is over once its last cells are done, or something that it rests on is taken back. It is left behind while one
   * of its cells holds what it has not found. It then still shows, as taps pass a wrong value on their way to the
   * right one, but it cannot go on.
   * @param {Position} now @returns {"followed" | "left" | "over"}
   */
  state(now) {
    const { origin, steps } = this;
    const last = steps[steps.length - 1].result;
    if (!last.length) return now === origin ? "followed" : "over";
    const changed = this.cells.filter((cell) => now.strokes[cell] !== origin.strokes[cell] || now.marks[cell] !== origin.marks[cell]);
    const isTakenBack = (/** @type {number} */ cell) => allowed(now, cell) & ~allowed(origin, cell) && !last.some(([own]) => own === cell);
    if (changed.some(isTakenBack) || last.every(([cell, bits]) => this.#isDone(cell, bits, now))) return "over";
    const found = steps.flatMap(({ result }) => result);
    const isAsFound = (/** @type {number} */ cell) => found.some(([own, bits]) => own === cell && this.#isDone(cell, bits, now));
    return changed.every(isAsFound) ? "followed" : "left";
  }

  /** @param {number} cell @param {number} bits @param {Position} now */
  #isDone(cell, bits, { strokes, marks }) {
    const [{ origin }, values] = [this, markedValues(bits)];
    if (!values.length) return strokes[cell] !== origin.strokes[cell] || marks[cell] !== origin.marks[cell];
    return values.length === 1 ? strokes[cell] === values[0] : marks[cell] === narrowedMarks(origin.marks[cell], bits);
  }
}
