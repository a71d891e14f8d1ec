// The shapes that the engine answers with; `src/pinemi/page/` makes them. This file holds only types.
// Cells are numbered in reading order, and lines with the rows first.

/**
 * @typedef {object} Sheet A board or a template.
 * @property {number} total The strokes in each line.
 * @property {string[]} cells A clue, `.`, strokes as `|`, or for the generator `X` and `*`.
 * @property {string[]} [template] The cells that Finish made it from, until it is changed by hand.
 */

/** @typedef {[number, number][]} Values Cells, each with a bit for each of its values. */

/**
 * @typedef {Sheet & { id: string, side: number, given: number[], picture: string }} Puzzle
 * `given` has the strokes that come with it, and `picture` is SVG.
 */

/**
 * @typedef {object} Advice Words, and what they point at.
 * @property {string} text
 * @property {"plain" | "hint" | "good" | "bad"} tone
 * @property {number[]} [clues] The clues that they name.
 * @property {number[]} [lines] The lines that they name.
 * @property {number[]} [cells] The cells that those count.
 * @property {number[]} [targets] The cells that are meant.
 * @property {string} [next] In a hint, what the next stage gives.
 * @property {Values} [supposed] In a hint, what a supposition has led to so far.
 * @property {number[]} [values] In an analysis, a bit for each value that each cell can take.
 */

/**
 * @typedef {object} Step Of a hint.
 * @property {Advice[]} stages The last one tells the result. If that has a `next`, a search can go on from there.
 * @property {Values} result No value means that the cell is to be erased.
 */

/** @typedef {{ has: number, state: "open" | "met" | "broken" }} Line */

/**
 * @typedef {object} Look How a position stands.
 * @property {"open" | "solved" | "wrong"} state
 * @property {number} empty How many cells are left.
 * @property {Advice | null} verdict For a full board.
 * @property {Line[]} lines
 * @property {number[]} broken The clues that a full board fails.
 * @property {string} situation Words about the selected cell.
 * @property {number[]} related The cells that it counts, if it is a clue.
 */

/**
 * @typedef {object} Findings
 * @property {"none" | "unique" | "several" | "template"} verdict
 * @property {boolean} [isFinished] Whether it is a whole puzzle, whose shape Finish keeps.
 * @typedef {Advice & Findings} Assessment
 */

/** @typedef {{ cell: number, to: string, text: string }} Edit */

/** @typedef {{ id: string | null, text: string, svg: string | null, note: string | null }} Export */

/** @typedef {{ verb: string } & Record<string, unknown>} Request */

export {};
