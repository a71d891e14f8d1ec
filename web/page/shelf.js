// The designs that the editor has held. Undo forgets a design once it is undone and another change is made; this does not.

import { lastThatFit } from "./storage.js";
import { Timeline, readAll } from "./timeline.js";

/** @typedef {import("./protocol.js").Sheet} Sheet */
/** @typedef {{ sheet: Sheet, saved: number }} Shelved */

/** In characters: some 2,000 designs of 10×10. That is a tenth of a site's storage. */
const ROOM = 500_000;

/** From the oldest. @extends {Timeline<Shelved[]>} */
export class Shelf extends Timeline {
  /** @param {import("./timeline.js").Codec<Sheet>} sheets */
  constructor(sheets) {
    /** @type {import("./timeline.js").Codec<Shelved>} */
    const one = {
      write: ({ sheet, saved }) => ({ ...sheets.write(sheet), saved }),
      read(record) {
        const sheet = sheets.read(record);
        return sheet && { sheet, saved: Number(record.saved) || 0 };
      },
    };
    super("sumgrid:designs", [], {
      write: (designs) => ({ designs: lastThatFit(designs, one.write, ROOM) }),
      read: (record) => (Array.isArray(record?.designs) ? readAll(record.designs, one) : null),
    }, null);
  }

  /** @param {Sheet} sheet */
  add(sheet) {
    this.change((designs) => [...without(designs, sheet), { sheet, saved: Date.now() }]);
  }

  /** @param {Sheet} sheet */
  remove(sheet) {
    this.change((designs) => without(designs, sheet));
  }
}

/** @param {Shelved[]} designs @param {Sheet} sheet */
const without = (designs, { total, cells }) => designs.filter(({ sheet }) => sheet.total !== total || `${sheet.cells}` !== `${cells}`);
