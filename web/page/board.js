// A board on the screen: the library's picture, with a grid of cells over it for pointers, keys and screen readers.

import { make, pictureOf } from "./dom.js";
import { markedValues } from "./game.js";
import { Viewport } from "./viewport.js";

/**
 * @typedef {object} Face What a cell shows over the picture.
 * @property {string} label In words.
 * @property {number} [strokes]
 * @property {number} [marks] A bit for each value.
 * @property {string} [kind] A class.
 */

/** @param {number} count */
export const strokesInWords = (count) => `${count} stroke${count === 1 ? "" : "s"}`;

export class BoardView {
  side = 0;
  selected = 0;
  /** @type {HTMLElement[]} */
  cells = [];
  /** For the rows, and then the columns. @type {HTMLElement[]} */
  numbers = [];
  /** @type {HTMLElement[]} */
  sums = [];
  picture = make("div", { class: "picture", "aria-hidden": "true" });
  grid = make("div", { role: "grid" });
  root = make("div", { class: "board" }, this.picture, this.grid);
  arrows = { arrowup: this.#move(-1, 0), arrowdown: this.#move(1, 0), arrowleft: this.#move(0, -1), arrowright: this.#move(0, 1) };
  ends = { home: this.#move(0, -Infinity), end: this.#move(0, Infinity) };

  /**
   * @param {HTMLElement} view @param {string[]} strokes Pictures of 1, 2 and 3.
   * @param {{ select: () => void, tap: () => void }} listener
   */
  constructor(view, strokes, listener) {
    this.viewport = new Viewport(view, () => this.selected);
    this.strokes = strokes.map(pictureOf);
    this.listener = listener;
    this.viewport.scroller.append(this.root);
    // The selection follows the focus, however a cell gets it.
    /** @param {Event} event */
    const follow = ({ target }) => {
      const cell = this.cells.indexOf(/** @type {HTMLElement} */ (target));
      if (cell >= 0 && cell !== this.selected) this.select(cell);
      return cell >= 0;
    };
    this.grid.addEventListener("focusin", follow);
    this.grid.addEventListener("click", (event) => follow(event) && listener.tap());
  }

  /** @param {number} side @param {string} picture SVG. @param {string} name */
  lay(side, picture, name) {
    this.picture.replaceChildren(pictureOf(picture));
    this.grid.setAttribute("aria-label", name);
    if (side !== this.side) this.#build(side);
    this.viewport.fit(side);
  }

  /**
   * @param {Face[]} faces @param {Partial<import("./protocol.js").Advice> | null} advice
   * @param {Record<string, number[]>} [classes] The cells that have each further class.
   */
  show(faces, advice, classes = {}) {
    const { clues = [], cells = [], targets = [], lines = [] } = advice ?? {};
    const marked = Object.entries({ ...classes, rule: clues, hinted: cells, target: targets });
    const names = faces.map(({ kind }) => `cell ${kind ?? ""}`);
    for (const [name, list] of marked) new Set(list).forEach((cell) => (names[cell] += ` ${name}`));
    this.root.dataset.tone = advice?.tone ?? "plain";
    this.cells.forEach((element, cell) => {
      if (element.className !== names[cell]) element.className = names[cell];
      const { label, strokes, marks = 0 } = faces[cell];
      const name = `r${Math.floor(cell / this.side) + 1}c${(cell % this.side) + 1}, ${label}`;
      if (element.getAttribute("aria-label") === name) return;
      element.setAttribute("aria-label", name);
      const pencilled = markedValues(marks).map((value) => make("span", { "data-mark": `${value}` }));
      element.replaceChildren(strokes ? this.strokes[strokes - 1].cloneNode(true) : make("div", {}, ...pencilled));
    });
    this.numbers.forEach((element, line) => element.classList.toggle("hinted", lines.includes(line)));
  }

  /** @param {import("./protocol.js").Line[]} lines @param {number} total */
  showSums(lines, total) {
    lines.forEach(({ has, state }, line) => {
      const name = `${line < this.side ? "row" : "column"} ${(line % this.side) + 1}`;
      Object.assign(this.sums[line], { textContent: `${has}`, className: `sum ${state}` });
      this.sums[line].setAttribute("aria-label", `${name} has ${has} of ${total}`);
    });
  }

  /** @param {number} cell */
  select(cell) {
    const hadFocus = this.hasFocus();
    this.#mark(false);
    this.selected = cell;
    this.#mark(true);
    if (hadFocus) this.focus();
    this.listener.select();
  }

  /** Selects a cell and brings it into view. @param {number} cell Or -1 for none. */
  goTo(cell) {
    if (cell < 0) return;
    this.select(cell);
    this.viewport.reveal([cell]);
  }

  hasFocus() {
    return this.grid.contains(document.activeElement);
  }

  focus() {
    this.cells[this.selected].focus({ preventScroll: true });
  }

  /** @param {boolean} isSelected */
  #mark(isSelected) {
    this.cells[this.selected].tabIndex = isSelected ? 0 : -1;
    this.cells[this.selected].setAttribute("aria-selected", `${isSelected}`);
  }

  /** @param {number} down @param {number} right */
  #move(down, right) {
    return () => {
      const { side, selected } = this;
      const [row, col] = [Math.floor(selected / side) + down, (selected % side) + right].map((line) => Math.min(Math.max(line, 0), side - 1));
      this.goTo(row * side + col);
      this.focus();
    };
  }

  /** @param {number} side */
  #build(side) {
    const hadFocus = this.hasFocus();
    const lines = Array.from({ length: 2 * side }, (_, line) => line);
    [this.side, this.selected] = [side, 0];
    this.cells = Array.from({ length: side * side }, () => make("div", { role: "gridcell", tabindex: "-1" }));
    this.numbers = lines.map((line) => make("div", { class: "number", role: line < side ? "rowheader" : "columnheader" }, `${(line % side) + 1}`));
    this.sums = lines.map(() => make("div", { class: "sum", role: "gridcell" }));
    /** @param {HTMLElement[]} children */
    const row = (...children) => make("div", { class: "row", role: "row" }, ...children);
    const corner = () => make("div", { role: "gridcell" });
    this.grid.replaceChildren(
      row(corner(), ...this.numbers.slice(side), corner()),
      ...lines.slice(0, side).map((line) => row(this.numbers[line], ...this.cells.slice(line * side, (line + 1) * side), this.sums[line])),
      row(corner(), ...this.sums.slice(side), corner()),
    );
    this.root.style.setProperty("--side", `${side}`);
    this.#mark(true);
    if (hadFocus) this.focus();
  }
}
