// The page's hints and checks, against the command's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TINY, emptyBoard, idOf, open, positionText, records, sumgrid } from "./support.js";

/** A seeded generator of whole numbers below a limit: Park and Miller's. */
const randomFrom = (seed) => (limit) => (seed = (seed * 48271) % 2147483647) % limit;

/** The texts that pressing H gives, until they repeat. */
const hintStages = (page) =>
  page.evaluate(async () => {
    const stages = [];
    for (;;) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "h", code: "KeyH", bubbles: true }));
      while (document.body.matches(".busy")) await new Promise((resolve) => setTimeout(resolve));
      const text = document.getElementById("message").textContent;
      if (text === stages.at(-1)) return stages;
      stages.push(text);
    }
  });

test("in random orders of play, with mistakes, every hint is the command's", async (t) => {
  const puzzles = records(["generate", "-n", "10", "--seed", "1"]).slice(5);
  const played = await open(t, { boards: puzzles.map(({ id }) => id).join("\n") });
  const [random, positions, shown] = [randomFrom(17), [], []];
  for (const [index, { puzzle, solution }] of puzzles.entries()) {
    await played.page.selectOption("#chooser", { index });
    const [right, strokes] = [solution.flat(), Array(100).fill(0)];
    const write = async (cell, value) => {
      await played.write(cell, (strokes[cell] = value));
      positions.push(positionText(puzzle, strokes));
      shown.push(await hintStages(played.page));
    };
    const blanks = puzzle.flat().flatMap((clue, cell) => (clue < 0 ? [cell] : []));
    while (blanks.length) {
      const [cell] = blanks.splice(random(blanks.length), 1);
      if (random(8) === 0) await write(cell, (right[cell] % 3) + 1);
      await write(cell, right[cell]);
    }
    assert.equal(await played.page.locator("#chooser option").nth(index).textContent().then((name) => name.at(-1)), "✓");
  }
  const stages = ["where", "how", "value"].map((stage) => records(["hint", "--reveal", stage], positions.join("\n\n")));
  assert.deepEqual(shown, positions.map((_, at) => [...new Set(stages.map((hints) => hints[at].text))]));
  assert.deepEqual(new Set(stages[0].map(({ status }) => status)), new Set(["hint", "mistake", "solved"]));
});

test("hints alone finish a puzzle of every grade", async (t) => {
  const played = await open(t, { boards: sumgrid(["generate", "-n", "5", "--size", "7", "--seed", "1"]) });
  for (let index = 0; index < 5; index++) {
    await played.page.selectOption("#chooser", { index });
    for (let turn = 0; turn < 49 && !(await played.text("message")).startsWith("Solved"); turn++) {
      await played.press("h");
      assert.deepEqual(await played.names(".target"), []);
      await played.press("h h");
      // The value is read from the words, as a player reads it.
      const [name] = await played.names("[aria-selected=true]");
      const clauses = (await played.text("message")).split(/, so |\. So /).at(-1).split(", and ");
      const clause = clauses.find((words) => words.includes(name)) ?? clauses[0];
      await played.press(`${["one", "two", "three"].indexOf(clause.match(/(one|two|three) stroke/)[1]) + 1}`);
    }
    assert.match(await played.text("message"), /^Solved/);
  }
});

test("a mistake is found only on request", async (t) => {
  const played = await open(t, { boards: TINY });
  await played.cell(0).tap();
  assert.equal(await played.text("message"), "");
  await played.click("check");
  assert.match(await played.text("message"), /^Not quite: 1 cell must change/);
  await played.click("hint", "hint");
  assert.deepEqual(await played.names(".target"), ["r1c1"]);
  await played.cell(0).tap();
  await played.click("check");
  assert.match(await played.text("message"), /everything so far is right/);
});

test("with many solutions, the check counts the fewest cells that must change", async (t) => {
  // Each row holds 7, so a row of five 3s keeps at most one of them.
  const played = await open(t, { boards: idOf(emptyBoard(5), "--total", "7") });
  for (const cell of [0, 1, 2, 3, 4]) await played.write(cell, 3);
  await played.click("check");
  assert.match(await played.text("message"), /^Not quite: 4 cells must change/);
});

test("a puzzle's own strokes are never a mistake", async (t) => {
  const played = await open(t, { boards: idOf(". . ||\n. . .\n. . .", "--total", "4") });
  await played.write(0, 2);
  await played.press("h h");
  assert.match(await played.text("message"), /Erase r1c1\.$/);
});

test("with several solutions, hints go on from the player's choice", async (t) => {
  const played = await open(t, { boards: idOf(emptyBoard(3), "--total", "4") });
  await played.press("h");
  assert.match(await played.text("message"), /several solutions\.$/);
  await played.press("h");
  assert.match(await played.text("message"), /^No empty cell is forced.* r1c1 has 1 and 2 strokes/);
  await played.press("2 h h h");
  assert.match(await played.text("message"), /so each holds one stroke/);
});

test("a hint outlives a tap on its clue and a pencil mark, but not a stroke", async (t) => {
  const played = await open(t, { boards: TINY });
  await played.press("h");
  await played.cell(2).tap();
  assert.deepEqual([await played.text("message"), await played.names(".rule")], ["Look at the clue at r1c3.", ["r1c3"]]);
  assert.match(await played.text("situation"), /^The 3 at r1c3 has 0 strokes and needs 3 more in 3 empty cells/);
  await played.press("ArrowLeft p 1 p");
  assert.equal(await played.text("hint"), "Show how");
  await played.press("2 ArrowRight");
  assert.deepEqual([await played.text("message"), await played.text("hint")], ["", "Hint"]);
  assert.match(await played.text("situation"), /has 2 strokes, and its 2 empty cells will make at least 4: too many/);
});
