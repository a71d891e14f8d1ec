// A puzzle as the library embeds it, and the cells of its rules. Cells are numbered in reading order.

/**
 * @typedef {object} Hint
 * @property {string} where
 * @property {string[]} earlier The steps before the last.
 * @property {string} how The last step without its result.
 * @property {string} result What replaces the full stop of `how` to finish it.
 * @property {number[]} rules A clue is its cell's number; the rows and then the columns follow the cells.
 * @property {[number, number][]} settles Cells and their strokes.
 */

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} name
 * @property {number} side
 * @property {number} total
 * @property {number[]} clues -1 where there is none.
 * @property {string} given The strokes that come with the puzzle, a digit a cell.
 * @property {string} picture SVG.
 * @property {string[] | null} solutions All of them, a digit a cell; null if there are too many.
 * @property {Hint[]} hints In order. Each relies only on the cells that those before it settle.
 */

/** @param {Puzzle} puzzle @param {number} row */
export const rowRule = (puzzle, row) => puzzle.clues.length + row;

/** @param {Puzzle} puzzle @param {number} col */
export const colRule = (puzzle, col) => puzzle.clues.length + puzzle.side + col;

/** @param {Puzzle} puzzle @param {number} cell */
export const cellName = ({ side }, cell) => `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * The cells whose strokes a rule counts.
 * @param {Puzzle} puzzle @param {number} rule
 */
export function cellsOf({ side, clues }, rule) {
  const line = rule - clues.length;
  const [row, col] = [Math.floor(rule / side), rule % side];
  const [top, bottom, left, right] =
    line < 0 ? [row - 1, row + 1, col - 1, col + 1] : line < side ? [line, line, 0, side] : [0, side, col, col];
  const cells = [];
  for (let r = Math.max(top, 0); r <= Math.min(bottom, side - 1); r++) {
    for (let c = Math.max(left, 0); c <= Math.min(right, side - 1); c++) cells.push(r * side + c);
  }
  return cells.filter((cell) => clues[cell] < 0);
}

/**
 * How a rule stands: the strokes that it has and still lacks, and its empty cells.
 * @param {Puzzle} puzzle @param {number[]} strokes @param {number} rule
 */
export function standing(puzzle, strokes, rule) {
  const cells = cellsOf(puzzle, rule);
  const has = cells.reduce((sum, cell) => sum + strokes[cell], 0);
  const lacks = (puzzle.clues[rule] ?? puzzle.total) - has;
  return { has, lacks, empty: cells.filter((cell) => strokes[cell] === 0).length };
}

/** @param {Puzzle} puzzle @param {number[]} strokes */
export function standings(puzzle, strokes) {
  const rules = Array.from({ length: colRule(puzzle, puzzle.side) }, (_, rule) => rule);
  return rules.filter((rule) => puzzle.clues[rule] !== -1).map((rule) => standing(puzzle, strokes, rule));
}

/** @param {Puzzle} puzzle @param {number[]} strokes */
export function isSolved(puzzle, strokes) {
  const filled = puzzle.clues.every((clue, cell) => clue >= 0 || strokes[cell] > 0);
  return filled && standings(puzzle, strokes).every(({ lacks }) => lacks === 0);
}
