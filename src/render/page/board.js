// The board on the screen: the library's picture, with a grid of cells over it for pointers, keys and screen readers.

import { cellName, cellsOf, colRule, counted, isSolved, rowRule, standing } from "./puzzle.js";

/** @param {string} className @param {string} [role] @param {string} [text] */
function box(className, role, text = "") {
  const element = Object.assign(document.createElement("div"), { className, textContent: text });
  if (role) element.setAttribute("role", role);
  return element;
}

/** The drawing of 1, 2 or 3 strokes. @param {number} count */
export function strokesPicture(count) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("strokes"));
  return template.content.children[count - 1].cloneNode(true);
}

export class BoardView {
  /** @param {HTMLElement} root @param {import("./puzzle.js").Puzzle} puzzle */
  constructor(root, puzzle) {
    const { side } = puzzle;
    this.root = root;
    this.puzzle = puzzle;
    this.cells = puzzle.clues.map(() => box("cell", "gridcell"));
    const lines = Array.from({ length: 2 * side }, (_, line) => line);
    // Rows first, then columns, as rules are numbered.
    this.numbers = lines.map((line) => box("number", line < side ? "rowheader" : "columnheader", `${(line % side) + 1}`));
    this.sums = lines.map(() => box("sum", "gridcell"));

    const grid = box("", "grid");
    grid.setAttribute("aria-label", puzzle.name);
    /** @param {HTMLElement[]} children */
    const addRow = (...children) => grid.appendChild(box("row", "row")).append(...children);
    addRow(box("", "gridcell"), ...this.numbers.slice(side), box("", "gridcell"));
    for (let row = 0; row < side; row++) {
      addRow(this.numbers[row], ...this.cells.slice(row * side, (row + 1) * side), this.sums[row]);
    }
    addRow(box("", "gridcell"), ...this.sums.slice(side), box("", "gridcell"));
    const picture = box("picture");
    picture.setAttribute("aria-hidden", "true");
    picture.innerHTML = puzzle.picture;
    root.style.setProperty("--side", `${side}`);
    root.replaceChildren(picture, grid);
  }

  /**
   * @param {import("./game.js").Game} game @param {number} selected
   * @param {import("./advice.js").Advice | null} advice
   */
  show(game, selected, advice) {
    const { puzzle } = this;
    const { strokes, marks } = game.position;
    const { rules = [], targets = [] } = advice ?? {};
    const hinted = new Set(rules.flatMap((rule) => cellsOf(puzzle, rule)));
    const related = puzzle.clues[selected] < 0 || rules.length ? [] : cellsOf(puzzle, selected);
    this.root.classList.toggle("solved", isSolved(puzzle, strokes));
    this.cells.forEach((element, cell) => {
      element.classList.toggle("related", related.includes(cell));
      element.classList.toggle("hinted", hinted.has(cell));
      element.classList.toggle("rule", rules.includes(cell));
      element.classList.toggle("target", targets.includes(cell));
      element.tabIndex = cell === selected ? 0 : -1;
      element.setAttribute("aria-selected", `${cell === selected}`);
      const pencilled = [1, 2, 3].filter((value) => marks[cell] & (1 << (value - 1)));
      const label = `${cellName(puzzle, cell)}, ${this.#contents(game, cell, pencilled)}`;
      if (element.getAttribute("aria-label") === label) return;
      element.setAttribute("aria-label", label);
      const written = game.isWritable(cell) && strokes[cell] > 0;
      element.replaceChildren(written ? strokesPicture(strokes[cell]) : box("marks", undefined, pencilled.join("")));
    });
    this.sums.forEach((element, line) => {
      const isRow = line < puzzle.side;
      const rule = isRow ? rowRule(puzzle, line) : colRule(puzzle, line - puzzle.side);
      const { has, lacks, empty } = standing(puzzle, strokes, rule);
      element.textContent = `${has}`;
      element.setAttribute("aria-label", `${isRow ? "row" : "column"} ${(line % puzzle.side) + 1} has ${has} of ${puzzle.total}`);
      element.classList.toggle("met", lacks === 0 && empty === 0);
      element.classList.toggle("over", lacks < 0);
      this.numbers[line].classList.toggle("hinted", rules.includes(rule));
    });
  }

  /** A cell in words. @param {import("./game.js").Game} game @param {number} cell @param {number[]} pencilled */
  #contents(game, cell, pencilled) {
    const [clue, strokes] = [this.puzzle.clues[cell], game.position.strokes[cell]];
    if (clue >= 0) return `clue ${clue}`;
    if (strokes) return counted(strokes, "stroke") + (game.isWritable(cell) ? "" : ", given");
    return pencilled.length ? `pencilled ${pencilled.join(" or ")}` : "empty";
  }
}
