// Nothing is lost: games, the puzzle that was open, and designs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TINY, emptyBoard, example, idOf, open, openAgain } from "./support.js";

const cards = ({ page }, id) => page.locator(`#${id} .open`).evaluateAll((buttons) => buttons.map((button) => button.lastChild.data));
const shape = (text) => text.trim().split(/\s+/).map((cell) => (cell === "." ? "." : "X"));

test("a new puzzle is listed before its first move, and a game can be removed", async (t) => {
  const studio = await open(t);
  await studio.page.click("#grades >> text=easy").then(studio.idle);
  await studio.paste(TINY, "open-play");
  await studio.paste(emptyBoard(4), "open-edit");
  await studio.click("try", "to-home");
  await studio.reload();
  assert.deepEqual((await cards(studio, "games")).map((name) => name.split(" ")[0]), ["3×3", "10×10"]);

  const other = await openAgain(t, studio);
  for (const answer of ["no", "yes"]) {
    await studio.page.click("#games .remove >> nth=1");
    await studio.click(answer);
  }
  for (const tab of [studio, other]) await tab.page.waitForSelector("#games >> text=10×10", { state: "detached" });
  await studio.reload();
  assert.deepEqual(await cards(studio, "games"), ["3×3 · 7 cells left"]);

  await studio.page.click("#games .open");
  for (let step = 0; step < 9; step++) await studio.press("Escape h h h a");
  await studio.click("to-home", "record");
  await studio.page.click("#solved-games .remove");
  await studio.click("yes");
  await studio.page.waitForSelector("#solved", { state: "hidden" });
  assert.deepEqual(await studio.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("pinemi"))), []);
});

test("a set opens where it was left, and marks the puzzles that are begun", async (t) => {
  const played = await open(t, { boards: [TINY, emptyBoard(4), emptyBoard(5)].join("\n\n") });
  await played.click("next");
  await played.press("p 1");
  await played.click("next");
  const list = async (hash) => (await openAgain(t, played, hash)).page.$eval("#chooser", (list) => [list.selectedIndex, ...[...list.options].map(({ text }) => text.endsWith("begun"))]);
  assert.deepEqual(await list(""), [2, false, true, false]);
  assert.equal((await list("#1"))[0], 0);
});

test("Undo and Redo of a design outlive a reload", async (t) => {
  const [studio, id] = [await open(t), idOf(example("small.txt"))];
  await studio.paste(example("small.txt"), "open-edit");
  for (const destroy of [() => studio.click("clear"), () => studio.page.selectOption("#design-size", "3")]) {
    await destroy();
    await studio.write(0, 3);
    await studio.write(4, 8);
    const last = await studio.shared("id");
    for (const [keys, expected] of [["Control+z Control+z Control+z", id], ["Control+y Control+y Control+y", last], ["Control+z Control+z Control+z", id]]) {
      await studio.reload();
      await studio.press(keys);
      assert.equal(await studio.shared("id"), expected);
    }
  }
});

test("the history has each design that was cleared, replaced, or undone and left", async (t) => {
  const studio = await open(t);
  await studio.paste(example("small.txt"), "open-edit");
  await studio.paste(TINY, "open-edit");
  await studio.click("clear");
  for (const cell of [0, 2, 4]) await studio.write(cell, 5);
  await studio.press("Control+z Control+z Control+z 4");
  await studio.reload();
  await studio.click("show-history");
  assert.deepEqual(await cards(studio, "designs"), ["3×3", "3×3", "6×6"]);
  for (const [nth, board] of [[0, "5 . 5\n. 5 .\n. . ."], [2, example("small.txt")]]) {
    await studio.page.click(`#designs .open >> nth=${nth}`).then(studio.idle);
    assert.equal(await studio.shared("id"), idOf(board));
    await studio.click("show-history");
  }
  await studio.page.click("#designs li:has-text('6×6') .remove");
  await studio.click("yes");
  await studio.page.waitForSelector("#designs >> text=6×6", { state: "detached" });
  assert.doesNotMatch(await studio.page.evaluate(() => localStorage["sumgrid:designs"]), /"total":6/);
});

test("Finish on a finished design gives another from its template, or of its shape", async (t) => {
  const studio = await open(t);
  const [template, seen] = [example("heart.txt").trim().split(/\s+/), new Set()];
  await studio.paste(example("heart.txt"), "open-edit");
  for (let round = 0; round < 3; round++) {
    await studio.page.evaluate((seed) => (crypto.getRandomValues = () => [seed]), round);
    await studio.click("finish");
    const made = await studio.shared("text");
    assert.ok(shape(made).every((cell, at) => template[at] === "*" || (template[at] === ".") === (cell === ".")), made);
    assert.equal(await studio.label(44), "r5c5, clue 14");
    seen.add(made);
    await studio.reload();
  }
  assert.equal(seen.size, 3);

  await studio.paste(example("small.txt"), "open-edit");
  await studio.page.evaluate(() => (crypto.getRandomValues = () => [7]));
  await studio.click("finish");
  assert.deepEqual(shape(await studio.shared("text")), shape(example("small.txt")));
  assert.notEqual(await studio.shared("id"), idOf(example("small.txt")));
});

test("a draft of version 1 opens with its last change, and keeps its total if a bad one is typed", async (t) => {
  const draft = '{"version":1,"total":4,"cells":". 12 X * || . . . .","saved":1,"before":{"total":3,"cells":"7 . . . . . . . ."}}';
  const studio = await open(t, { hash: "#design", prepare: [(draft) => localStorage.setItem("sumgrid:draft", draft), draft] });
  await studio.page.fill("#design-total", "2.5");
  await studio.press("Tab");
  assert.deepEqual([await studio.page.inputValue("#design-total"), (await studio.text("notice")).slice(-11)], ["4", "stays at 4."]);
  assert.equal((await studio.shared("text")).trim().split(/\s+/).join(" "), ". 12 X * || . . . .");
  await studio.click("design-undo");
  assert.equal(await studio.shared("id"), idOf("7 . .\n. . .\n. . ."));
});
