// Puzzles being played.

import { storedNames } from "./storage.js";
import { Timeline } from "./timeline.js";

const GAME_PREFIX = "sumgrid:pinemi:";

/**
 * @typedef {object} Position
 * @property {number[]} strokes For each cell, 0 to 3.
 * @property {number[]} marks For each cell, a bit for each pencilled value.
 */

/** @param {number} marks */
export const markedValues = (marks) => [1, 2, 3].filter((value) => marks & (1 << (value - 1)));

/** A value that the player has ruled out stays out. @param {number} marks @param {number} bits */
export const narrowedMarks = (marks, bits) => marks & bits || bits;

/** @param {number} cells @returns {import("./timeline.js").Codec<Position>} */
function positionCodec(cells) {
  /** @param {unknown} text @param {RegExp} pattern */
  const fits = (text, pattern) => typeof text === "string" && text.length === cells && pattern.test(text);
  return {
    write: ({ strokes, marks }) => ({ strokes: strokes.join(""), marks: marks.join("") }),
    read: (record) =>
      fits(record?.strokes, /^[0-3]*$/) && fits(record.marks, /^[0-7]*$/)
        ? { strokes: Array.from(record.strokes, Number), marks: Array.from(record.marks, Number) }
        : null,
  };
}

/** @extends {Timeline<Position>} */
export class Game extends Timeline {
  /** @param {import("./engine.js").Engine} engine @param {import("./protocol.js").Puzzle} puzzle */
  constructor(engine, puzzle) {
    const start = { strokes: puzzle.given, marks: puzzle.given.map(() => 0) };
    super(GAME_PREFIX + puzzle.id, start, positionCodec(puzzle.cells.length));
    this.engine = engine;
    this.puzzle = puzzle;
  }

  /** @param {number} cell */
  isWritable(cell) {
    return this.puzzle.cells[cell] === ".";
  }

  /** 0 erases. @param {number} cell @param {number} value */
  write(cell, value) {
    if (!this.isWritable(cell)) return;
    this.change(({ strokes, marks }) => ({ strokes: strokes.with(cell, value), marks: marks.with(cell, 0) }));
  }

  /**
   * Leaves cells these values, as strokes if there is one, and else as pencil marks. No value erases.
   * @param {import("./protocol.js").Values} values
   */
  narrow(values) {
    this.change(({ strokes, marks }) => {
      [strokes, marks] = [[...strokes], [...marks]];
      for (const [cell, bits] of values) {
        const left = markedValues(bits);
        if (left.length < 2) [strokes[cell], marks[cell]] = [left[0] ?? 0, 0];
        else if (!strokes[cell]) marks[cell] = narrowedMarks(marks[cell], bits);
      }
      return { strokes, marks };
    });
  }

  /** Switches a pencil mark. @param {number} cell @param {number} value */
  mark(cell, value) {
    if (!this.isWritable(cell)) return;
    this.change(({ strokes, marks }) => ({ strokes, marks: marks.with(cell, marks[cell] ^ (1 << (value - 1))) }));
  }

  /** The board with the strokes drawn so far, as SVG. @returns {string} */
  picture() {
    const cells = this.puzzle.cells.map((text, cell) => (this.isWritable(cell) && "|".repeat(this.now.strokes[cell])) || text);
    return this.engine.ask({ verb: "draw", total: this.puzzle.total, cells });
  }

  /** A request about the position. @param {string} verb */
  about(verb) {
    return { verb, id: this.puzzle.id, ...this.codec.write(this.now) };
  }

  /** @returns {import("./protocol.js").Look} */
  look(selected = 0) {
    return this.engine.ask({ ...this.about("look"), selected });
  }
}

/** One game for each board, however often the page shows it. */
export class Games {
  /** @type {Map<string, Game>} */
  #opened = new Map();

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /** @param {string} id It may be dressed as in a link. @throws If it is no puzzle ID. */
  get(id) {
    /** @type {import("./protocol.js").Puzzle} */
    const puzzle = this.#opened.get(id)?.puzzle ?? this.engine.ask({ verb: "open", id });
    const game = this.#opened.get(puzzle.id) ?? new Game(this.engine, puzzle);
    this.#opened.set(puzzle.id, game);
    return game;
  }

  /** The IDs that have a record. */
  stored() {
    return storedNames(GAME_PREFIX);
  }

  /** The games that are kept, here or in storage, from the one played last. */
  kept() {
    const games = [...new Set([...this.stored(), ...this.#opened.keys()])].flatMap((id) => {
      try {
        const game = this.get(id);
        game.sync();
        return game.isKept ? [game] : [];
      } catch {
        // A later release may have other IDs.
        return [];
      }
    });
    return games.sort((one, other) => other.saved - one.saved);
  }
}
