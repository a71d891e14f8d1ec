// What the page says about a position. It only looks things up in what the library has worked out.

import { cellName, cellsOf, counted, isSolved, rowRule, standing, standings } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

/**
 * @typedef {object} Advice
 * @property {string} text
 * @property {"plain" | "hint" | "good" | "bad"} tone
 * @property {number[]} [rules] Rules to highlight, with their cells.
 * @property {number[]} [targets] Cells to point at.
 */

/** @type {Advice} */
export const SOLVED = { text: "Solved. Every row, column and clue adds up.", tone: "good" };
/** @type {Advice} */
const UNSOLVABLE = { text: "This puzzle has no solution.", tone: "bad" };

/**
 * The fewest filled cells that must change.
 * @param {Puzzle} puzzle @param {number[]} strokes
 */
function mistakes(puzzle, strokes) {
  if (!puzzle.solutions) {
    const forced = puzzle.hints.flatMap((hint) => hint.settles);
    return forced.filter(([cell, value]) => ![0, value].includes(strokes[cell])).map(([cell]) => cell);
  }
  /** @param {string} solution */
  const differing = (solution) => strokes.flatMap((value, cell) => (value && value !== Number(solution[cell]) ? [cell] : []));
  return puzzle.solutions.map(differing).reduce((fewest, cells) => (cells.length < fewest.length ? cells : fewest));
}

/** @param {Puzzle} puzzle @param {number[]} strokes @returns {Advice} */
export function checkPosition(puzzle, strokes) {
  if (puzzle.solutions?.length === 0) return UNSOLVABLE;
  if (isSolved(puzzle, strokes)) return SOLVED;
  const wrong = mistakes(puzzle, strokes).length;
  if (wrong) return { text: `Not quite: ${counted(wrong, "cell")} must change. A hint will show where.`, tone: "bad" };
  if (puzzle.solutions) return { text: "Yes, everything so far is right.", tone: "good" };
  if (standings(puzzle, strokes).some(({ lacks, empty }) => lacks < empty || lacks > 3 * empty)) {
    return { text: "Not quite: a row, column or clue can no longer add up.", tone: "bad" };
  }
  return { text: "No rule is broken. This puzzle has too many solutions to tell more.", tone: "plain" };
}

/**
 * The stages of a hint, from the most discreet to the value.
 * @param {Puzzle} puzzle @param {number[]} strokes @returns {Advice[]}
 */
export function hintStages(puzzle, strokes) {
  if (puzzle.solutions?.length === 0) return [UNSOLVABLE];
  if (isSolved(puzzle, strokes)) return [SOLVED];
  const [wrong] = mistakes(puzzle, strokes);
  if (wrong !== undefined) {
    const row = Math.floor(wrong / puzzle.side);
    return [
      { text: `Your strokes fit no solution. Look again at row ${row + 1}.`, tone: "bad", rules: [rowRule(puzzle, row)] },
      { text: `The strokes in ${cellName(puzzle, wrong)} are wrong. Erase them.`, tone: "bad", targets: [wrong] },
    ];
  }
  // The player has filled every cell that the hints before this one settle, so its reasoning holds.
  const hint = puzzle.hints.find(({ settles }) => settles.some(([cell]) => strokes[cell] === 0));
  if (!hint) {
    const why = puzzle.solutions?.length === 1 ? "is harder than the hints can explain" : "has several solutions";
    return [{ text: `No hint goes further: this puzzle ${why}.`, tone: "plain" }];
  }
  const { where, earlier, how, result, rules } = hint;
  const targets = hint.settles.map(([cell]) => cell).filter((cell) => strokes[cell] === 0);
  return [
    { text: where, tone: "hint", rules },
    { text: [...earlier, how].join("\n"), tone: "hint", rules, targets },
    { text: [...earlier, how.slice(0, -1) + result].join("\n"), tone: "hint", rules, targets },
  ];
}

/** @param {Puzzle} puzzle @param {number[]} strokes @param {number} cell */
export function clueStanding(puzzle, strokes, cell) {
  const { has, lacks, empty } = standing(puzzle, strokes, cell);
  const start = `The ${puzzle.clues[cell]} at ${cellName(puzzle, cell)}`;
  if (lacks < 0) return `${start} has ${counted(-lacks, "stroke")} too many.`;
  if (lacks === 0 && empty === 0) return `${start} has all its strokes.`;
  const cells = empty ? `in ${counted(empty, "empty cell")}` : `but all ${cellsOf(puzzle, cell).length} cells are filled`;
  return `${start} has ${counted(has, "stroke")} and needs ${lacks} more ${cells}.`;
}
