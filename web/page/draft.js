// The design in the editor.

import { Timeline } from "./timeline.js";

/** @typedef {import("./protocol.js").Sheet} Sheet */

const FIRST_SIDE = 8;

/** @param {Sheet} sheet */
export const sideOf = ({ cells }) => Math.sqrt(cells.length);

/** @param {number} side @returns {Sheet} */
const emptySheet = (side) => ({ total: side, cells: Array(side * side).fill(".") });

/** @type {import("./timeline.js").Codec<Sheet>} */
const SHEET_CODEC = {
  write: ({ total, cells }) => ({ total, cells: cells.join(" ") }),
  read(record) {
    const sheet = { total: record?.total, cells: `${record?.cells}`.split(" ") };
    const [side, total] = [sideOf(sheet), sheet.total];
    const isSquare = Number.isInteger(side) && side >= 3 && side <= 100;
    return isSquare && total === total >>> 0 && sheet.cells.every((cell) => /^([.X*]|\d{1,9}|\|{1,3})$/.test(cell)) ? sheet : null;
  },
};

/** @extends {Timeline<Sheet>} */
export class Draft extends Timeline {
  constructor() {
    super("sumgrid:draft", emptySheet(FIRST_SIDE), SHEET_CODEC);
  }

  /** @param {number} cell @param {string} text */
  write(cell, text) {
    this.change(({ total, cells }) => ({ total, cells: cells.map((old, at) => (at === cell ? text : old)) }));
  }

  /** @param {Sheet} sheet */
  replace({ total, cells }) {
    this.change(() => ({ total, cells }));
  }

  /** Keeps the cells from the top left. @param {number} side */
  resize(side) {
    this.change((old) => {
      const oldSide = sideOf(old);
      /** @param {number} row @param {number} col */
      const kept = (row, col) => (row < oldSide && col < oldSide ? old.cells[row * oldSide + col] : ".");
      return { total: side, cells: Array.from({ length: side * side }, (_, at) => kept(Math.floor(at / side), at % side)) };
    });
  }

  /** @param {number} total */
  setTotal(total) {
    this.change(({ cells }) => ({ total, cells }));
  }

  /** Leaves every blank to the generator. */
  free() {
    this.change(({ total, cells }) => ({ total, cells: cells.map((cell) => (cell === "." ? "*" : cell)) }));
  }

  clear() {
    this.change((old) => emptySheet(sideOf(old)));
  }
}
