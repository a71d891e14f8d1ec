// The design in the editor.

import { Shelf } from "./shelf.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("./protocol.js").Sheet} Sheet */

const FIRST_SIDE = 8;
/** In characters: some 400 changes of a board of 10×10. */
const UNDO_ROOM = 100_000;

/** @param {Sheet} sheet */
export const sideOf = ({ cells }) => Math.sqrt(cells.length);

/** @param {number} side @returns {Sheet} */
const emptySheet = (side) => ({ total: side, cells: Array(side * side).fill(".") });

/** What a cell holds, also one beyond the edge. @param {Sheet} sheet @param {number} at Its place on a board of this side. @param {number} side */
function cellOf(sheet, at, side) {
  const [row, col, own] = [Math.floor(at / side), at % side, sideOf(sheet)];
  return row < own && col < own ? sheet.cells[row * own + col] : ".";
}

/** Whether more is lost from one sheet to the other than the one cell that a key can change. @param {Sheet} old @param {Sheet} sheet */
const losesWork = (old, sheet) => old.cells.filter((cell, at) => cell !== "." && cell !== cellOf(sheet, at, sideOf(old))).length > 1;

/** @param {unknown} text */
function readCells(text) {
  const cells = `${text}`.split(" ");
  const side = Math.sqrt(cells.length);
  return Number.isInteger(side) && side >= 3 && side <= 100 && cells.every((cell) => /^([.X*]|\d{1,9}|\|{1,3})$/.test(cell)) ? cells : undefined;
}

/** @type {import("./timeline.js").Codec<Sheet>} */
const SHEET_CODEC = {
  write: ({ total, cells, template }) => ({ total, cells: cells.join(" "), template: template?.join(" ") }),
  read(record) {
    const [total, cells] = [record?.total, readCells(record?.cells)];
    return cells && total === total >>> 0 ? { total, cells, template: readCells(record.template) } : null;
  },
};

/** @extends {Timeline<Sheet>} */
export class Draft extends Timeline {
  shelf = new Shelf(SHEET_CODEC);

  constructor() {
    super("sumgrid:draft", emptySheet(FIRST_SIDE), SHEET_CODEC, UNDO_ROOM);
  }

  /** Shelves what the change takes away: the design itself, or the one that Redo led to. @param {(now: Sheet) => Sheet} change */
  change(change) {
    super.change((now) => {
      const sheet = change(now);
      // It keeps its template.
      if (sheet.total === now.total && `${sheet.cells}` === `${now.cells}`) return now;
      for (const old of [...this.future.slice(0, 1), now]) if (losesWork(old, sheet)) this.shelf.add(old);
      return sheet;
    });
  }

  /** @param {number} cell @param {string} text */
  write(cell, text) {
    this.change(({ total, cells }) => ({ total, cells: cells.with(cell, text) }));
  }

  /** @param {Sheet} sheet */
  replace({ total, cells, template }) {
    this.change(() => ({ total, cells, template }));
  }

  /** Keeps the cells from the top left. @param {number} side */
  resize(side) {
    this.change((old) => ({ total: side, cells: Array.from({ length: side * side }, (_, at) => cellOf(old, at, side)) }));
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
