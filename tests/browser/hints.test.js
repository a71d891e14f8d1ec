// The page's hints and checks, against the command's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TINY, assertInSight, emptyBoard, example, idOf, open, positionText, randomFrom, records, sumgrid } from "./support.js";

/** The texts and lit rules that pressing H gives, from a new hint until they repeat. */
const hintStages = (page) =>
  page.evaluate(async () => {
    const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, code: "", bubbles: true }));
    const stages = [];
    for (press("Escape"); ; ) {
      press("h");
      while (document.body.matches(".busy")) await new Promise((resolve) => setTimeout(resolve));
      const { textContent: text, dataset } = document.getElementById("message");
      if (text === stages.at(-1)?.text) return stages;
      const clues = [...document.querySelectorAll(".cell.rule")].map((cell) => cell.ariaLabel.split(",")[0]);
      stages.push({ text, clues, step: Number(dataset.progress.split(" ")[1] ?? 1) });
    }
  });

test("in random orders of play, with mistakes, every hint is the command's, a step at a time", async (t) => {
  const puzzles = records(["generate", "-n", "10", "--seed", "1"]).slice(5);
  const played = await open(t, { boards: puzzles.map(({ id }) => id).join("\n") });
  const [random, positions, shown] = [randomFrom(17), [], []];
  for (const [index, { id, puzzle, solution }] of puzzles.entries()) {
    await played.page.selectOption("#chooser", { index });
    const [right, strokes] = [solution.flat(), Array(100).fill(0)];
    const write = async (cell, value) => {
      await played.write(cell, (strokes[cell] = value));
      positions.push(positionText(puzzle, strokes));
      shown.push(await hintStages(played.page));
    };
    // Mostly in the explanation's order, as cells that are filled at random leave little to deduce.
    const settled = records(["explain"], id)[0].steps.flatMap(({ narrows }) => Object.keys(narrows).filter((name) => narrows[name][0] === narrows[name][1]));
    const blanks = settled.map((name) => name.match(/\d+/g).reduce((cell, line) => 10 * cell + (line - 1), 0));
    while (blanks.length) {
      const [cell] = blanks.splice(random(6) ? 0 : random(blanks.length), 1);
      if (random(8) === 0) await write(cell, (right[cell] % 3) + 1);
      await write(cell, right[cell]);
    }
    assert.equal(await played.page.locator("#chooser option").nth(index).textContent().then((name) => name.at(-1)), "✓");
  }
  const hints = records(["hint"], positions.join("\n\n"));
  for (const [at, { status, text, steps }] of hints.entries()) {
    if (status !== "hint") assert.equal(shown[at].at(-1).text, text);
    assert.equal(shown[at].at(-1).step, steps.length || 1);
    for (const [index, { technique, because, text }] of steps.entries()) {
      const stages = shown[at].filter(({ step }) => step === index + 1);
      assert.deepEqual(new Set(stages[0].clues), new Set(because.filter((rule) => /^r\d+c/.test(rule))));
      if (technique !== "supposition") assert.equal(stages.at(-1).text, text);
    }
  }
  assert.deepEqual(new Set(hints.map(({ status }) => status)), new Set(["hint", "mistake", "solved"]));
  assert.ok(hints.some(({ steps }) => steps.length > 1));
});

test("hints alone finish a puzzle of every grade, and their words and cells stay in sight", async (t) => {
  const played = await open(t, { boards: sumgrid(["generate", "-n", "5", "--size", "7", "--seed", "1"]) });
  for (let index = 0; index < 5; index++) {
    await played.page.selectOption("#chooser", { index });
    for (let turn = 0; turn < 99 && !(await played.text("message")).startsWith("Solved"); turn++) {
      await played.hint();
      await assertInSight(played.page, "#message, .target, .rule, #hint");
      await played.press("a");
    }
    assert.match(await played.text("message"), /^Solved/);
  }
});

test("a narrowing becomes pencil marks, and a supposition is walked on the board", async (t) => {
  const played = await open(t, { boards: example("techniques/supposition.txt") });
  const state = async () => [await played.text("message"), await played.names(".rule"), await played.names(".supposed")];
  await played.hint();
  assert.deepEqual([await played.label(25), await played.text("apply")], ["r5c2, empty, 1 or 2 found", "Mark it"]);
  await played.click("apply");
  await played.reload();
  assert.equal(await played.label(25), "r5c2, pencilled 1 or 2");

  const stages = [];
  for (let stage = 0; stage < 7; stage++) stages.push(await played.press("h").then(state));
  assert.deepEqual(stages.slice(2), [
    ["Suppose that r5c2 holds two strokes.", [], ["r5c2"]],
    ["Then the 4 at r6c2 needs 2 more strokes in r5c3 and r6c1, so r6c1 holds one stroke.", ["r6c2"], ["r5c2", "r6c1"]],
    ["Then the 4 at r6c3 needs 2 more strokes in r5c3 and r6c4, so r6c4 holds one stroke.", ["r6c3"], ["r5c2", "r6c1", "r6c4"]],
    ["But then row 6 gets at most 5 strokes instead of 6.", [], ["r5c2", "r6c1", "r6c4"]],
    ["So r5c2 cannot hold two strokes, and it holds one stroke.", [], []],
  ]);
  await played.click("back", "back");
  assert.deepEqual(await state(), stages[4]);
  await played.press("a");
  assert.equal(await played.label(25), "r5c2, pencilled 1 or 2, 2 supposed");
  await played.press("h h a");
  assert.deepEqual([await played.label(25), await played.text("message")], ["r5c2, 1 stroke", ""]);
});

test("a mistake is found only on request, in the marks too", async (t) => {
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

  await played.press("ArrowRight p 2 3 c");
  assert.match(await played.text("message"), /^Not quite: the pencil marks of 1 cell rule out/);
  await played.press("h h");
  assert.match(await played.text("message"), /Erase r1c2\.$/);
  await played.press("a 1 h");
  assert.equal(await played.text("message"), "Your marks leave r1c2 one value, so it holds 1 stroke.");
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

  const other = await open(t, { boards: idOf(emptyBoard(3), "--total", "6") });
  await other.press("p 1 3");
  for (let turn = 0; turn < 20 && !(await other.text("message")).startsWith("Solved"); turn++) {
    await other.hint();
    await other.press("a");
  }
  assert.match(await other.text("message"), /^Solved/);
  assert.match(await other.label(0), /[13] stroke/);
});

test("a hint stays until its cells are done, or what it rests on is taken back", async (t) => {
  const played = await open(t, { boards: TINY });
  await played.press("h");
  await played.cell(2).tap();
  assert.deepEqual([await played.text("message"), await played.names(".rule")], ["Look at the clue at r1c3.", ["r1c3"]]);
  assert.match(await played.text("situation"), /^The 3 at r1c3 has 0 strokes and needs 3 more in 3 empty cells/);
  await played.press("h h");
  const told = await played.text("message");
  for (const cell of [1, 4, 4, 4, 4, 5]) {
    await played.cell(cell).tap();
    assert.equal(await played.text("message"), told);
  }
  await played.press("c");
  await played.cell(0).tap();
  assert.equal(await played.text("message"), told);
  await played.cell(4).tap();
  assert.deepEqual([await played.text("message"), await played.text("hint")], ["", "Hint"]);

  await played.write(0, 2);
  await played.press("h");
  await played.write(4, 0);
  assert.equal(await played.text("message"), "");
});

test("a hint that the player has left is not carried on, and erases nothing that is mended", async (t) => {
  const played = await open(t, { boards: example("techniques/supposition.txt") });
  await played.press("h h a h h h");
  await played.write(30, 3);
  assert.equal(await played.text("hint"), "New hint");
  await played.write(26, 3);
  await played.press("h h");
  assert.match(await played.text("message"), /Erase r5c3 and r6c1\.$/);
  await played.write(30, 2);
  await played.press("a");
  assert.deepEqual([await played.label(26), await played.label(30)], ["r5c3, empty", "r6c1, 2 strokes"]);

  // This hint rests on the marks of r5c2.
  await played.write(30, 0);
  await played.press("h");
  await played.write(25, 0);
  assert.equal(await played.text("hint"), "New hint");
});
