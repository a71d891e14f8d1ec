// Wires the controls to the game.

import { SOLVED, checkPosition, clueStanding, hintStages } from "./advice.js";
import { BoardView, strokesPicture } from "./board.js";
import { Game } from "./game.js";
import { colRule, isSolved, rowRule, standing } from "./puzzle.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const chooser = /** @type {HTMLSelectElement} */ (byId("chooser"));
const games = (byId("puzzles").textContent ?? "").trim().split("\n").map((line) => new Game(JSON.parse(line)));

let game = games[0];
let view = new BoardView(byId("board"), game.puzzle);
let selected = 0;
let pencil = false;
/** What the player has asked to be told, until the position changes. @type {import("./advice.js").Advice | null} */
let advice = null;
/** How many stages of the hint are revealed. */
let revealed = 0;

/** @param {Game} shown */
const optionText = ({ puzzle, position }) => puzzle.name + (isSolved(puzzle, position.strokes) ? " ✓" : "");

/** What the message says when nothing was asked. @returns {import("./advice.js").Advice} */
function situation() {
  const [{ puzzle }, { strokes }] = [game, game.position];
  if (isSolved(puzzle, strokes)) return SOLVED;
  if (puzzle.clues[selected] >= 0) return { text: clueStanding(puzzle, strokes, selected), tone: "plain" };
  const [row, col] = [Math.floor(selected / puzzle.side), selected % puzzle.side];
  const [across, down] = [rowRule(puzzle, row), colRule(puzzle, col)].map((rule) => standing(puzzle, strokes, rule).has);
  return { text: `Row ${row + 1} has ${across} of ${puzzle.total} strokes, and column ${col + 1} has ${down}.`, tone: "plain" };
}

function refresh() {
  view.show(game, selected, advice);
  const { text, tone } = advice ?? situation();
  // Setting the same text again would make a screen reader repeat it.
  if (byId("message").textContent !== text) byId("message").textContent = text;
  byId("message").dataset.tone = tone;
  const stages = revealed ? hintStages(game.puzzle, game.position.strokes).length : 0;
  byId("hint").textContent = revealed >= stages ? "Hint" : stages === 2 ? "Which cell?" : ["Show how", "Show value"][revealed - 1];
  byId("pencil").setAttribute("aria-pressed", `${pencil}`);
  const index = chooser.selectedIndex;
  const available = { undo: game.past.length, redo: game.future.length, previous: index, next: games.length - 1 - index };
  for (const [id, count] of Object.entries(available)) byId(id).setAttribute("aria-disabled", `${count === 0}`);
  byId("unsaved").hidden = game.saved;
  chooser.options[index].text = optionText(game);
}

/** Changes the position, which outdates any advice. @param {() => void} change */
function play(change) {
  change();
  [advice, revealed] = [null, 0];
}

/** The index of the puzzle that the page's address names. */
const addressed = () => Number(location.hash.slice(1)) - 1;

/** @param {number} index */
function open(index) {
  if (!games[index]) return;
  chooser.selectedIndex = index;
  play(() => (game = games[index]));
  view = new BoardView(byId("board"), game.puzzle);
  selected = Math.max(game.puzzle.clues.indexOf(-1), 0);
  // Rules in a book's own words do not name the total.
  document.getElementById("total")?.replaceChildren(`${game.puzzle.total}`);
  byId("id").textContent = game.puzzle.id;
  try {
    history.replaceState(null, "", `#${index + 1}`);
  } catch {
    // A sandboxed frame has no address to keep the choice in.
  }
}

/** @param {number} cell */
function select(cell) {
  selected = cell;
  view.cells[cell].focus();
}

/** @param {number} value */
const write = (value) => play(() => game.write(selected, value, pencil));

/** A tap adds a stroke, or on a clue shows what it needs. With the pencil it only selects. */
function tap() {
  if (!game.isWritable(selected)) [advice, revealed] = [null, 0];
  else if (!pencil) write((game.position.strokes[selected] + 1) % 4);
}

/** @type {Record<string, () => void>} */
const actions = {
  previous: () => open(chooser.selectedIndex - 1),
  next: () => open(chooser.selectedIndex + 1),
  pencil: () => (pencil = !pencil),
  undo: () => play(() => game.undo()),
  redo: () => play(() => game.redo()),
  restart: () => play(() => game.restart()),
  check: () => ([advice, revealed] = [checkPosition(game.puzzle, game.position.strokes), 0]),
  hint: () => {
    const stages = hintStages(game.puzzle, game.position.strokes);
    revealed = Math.min(revealed + 1, stages.length);
    advice = stages[revealed - 1];
    selected = advice.targets?.[0] ?? selected;
  },
};

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function keyAction({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if (target === chooser || altKey) return undefined;
  if (ctrlKey || metaKey) return { z: shiftKey ? actions.redo : actions.undo, y: actions.redo }[key.toLowerCase()];
  const { side } = game.puzzle;
  const [row, col] = [Math.floor(selected / side), selected % side];
  /** @param {number} line */
  const clamped = (line) => Math.min(Math.max(line, 0), side - 1);
  /** @param {number} down @param {number} right */
  const move = (down, right) => () => select(clamped(row + down) * side + clamped(col + right));
  /** @type {Record<string, () => void>} */
  const anywhere = { p: actions.pencil, h: actions.hint, c: actions.check, backspace: () => write(0), delete: () => write(0) };
  for (const value of [0, 1, 2, 3]) anywhere[value] = () => write(value);
  Object.assign(anywhere, { arrowup: move(-1, 0), arrowdown: move(1, 0), arrowleft: move(0, -1), arrowright: move(0, 1) });
  /** @type {Record<string, () => void>} */
  const onBoard = { home: move(0, -side), end: move(0, side), " ": tap, enter: tap };
  return anywhere[key.toLowerCase()] ?? (view.cells.some((cell) => cell === target) ? onBoard[key.toLowerCase()] : undefined);
}

/** @param {EventTarget} element @param {string} type @param {(event: any) => void} handle */
function on(element, type, handle) {
  element.addEventListener(type, (event) => {
    const onBoard = byId("board").contains(document.activeElement);
    handle(event);
    refresh();
    if (onBoard && type === "keydown" && event.defaultPrevented) view.cells[selected].focus();
  });
}

for (const [id, action] of Object.entries(actions)) on(byId(id), "click", action);
for (const button of document.querySelectorAll("button")) {
  const value = Number(button.dataset.strokes);
  if (value > 0) button.append(strokesPicture(value));
  if (value >= 0) on(button, "click", () => write(value));
}
on(chooser, "change", () => open(chooser.selectedIndex));
on(byId("board"), "click", ({ target }) => {
  if (!view.cells.includes(target)) return;
  select(view.cells.indexOf(target));
  tap();
});
on(document, "keydown", (event) => {
  const action = keyAction(event);
  if (action) event.preventDefault();
  action?.();
});

// Another tab has saved. Without its moves, the next one here would erase them.
on(window, "storage", () => {
  for (const shown of games) {
    if (shown.reload() && shown === game) [advice, revealed] = [null, 0];
  }
});
on(window, "hashchange", () => open(addressed()));

for (const shown of games) chooser.add(new Option(optionText(shown)));
open(games[addressed()] ? addressed() : 0);
refresh();
