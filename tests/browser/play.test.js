// Playing: keys, pointers, links and saved progress.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TINY, emptyBoard, idOf, open, openAgain, records } from "./support.js";

const OTHER = "3 . .\n. . .\n. . 3";
const TINY_SOLUTION = Object.entries({ 0: 2, 1: 1, 3: 1, 4: 1, 5: 1, 7: 1, 8: 2 });
const chosen = ({ page }) => page.$eval("#chooser", (list) => list.selectedIndex);
const ticks = ({ page }) => page.$$eval("#chooser option", (options) => options.map(({ text }) => text.endsWith("✓")));

test("the keyboard alone writes, pencils and moves, and a reload keeps it all", async (t) => {
  const played = await open(t, { boards: TINY });
  await played.page.focus("#next");
  await played.press("Tab 2 ArrowDown p 1 3 p ArrowRight 3 Control+z ArrowUp End");
  assert.equal((await played.names(".related")).length, 3);
  await played.reload();
  assert.deepEqual(await Promise.all([0, 3, 4].map(played.label)), ["r1c1, 2 strokes", "r2c1, pencilled 1 or 3", "r2c2, empty"]);
  assert.equal(await played.page.locator(".sum").first().getAttribute("aria-label"), "row 1 has 2 of 3");
});

test("keys write where the focus is, on any layout, and leave the list alone", async (t) => {
  const played = await open(t, { boards: `${TINY}\n\n${OTHER}\n\n${TINY}` });
  await played.cell(4).click({ button: "right" });
  await played.press("2");
  assert.equal(await played.label(4), "r2c2, 2 strokes");
  await played.cell(4).dispatchEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true });
  assert.equal(await played.label(4), "r2c2, empty");
  await played.cell(4).dispatchEvent("keydown", { key: '"', code: "Digit3" });
  assert.equal(await played.label(4), "r2c2, 3 strokes");

  await played.page.focus("#chooser");
  await played.page.selectOption("#chooser", { index: 1 });
  await played.press("ArrowDown 1 p");
  assert.deepEqual([await chosen(played), await played.label(4)], [1, "r2c2, 1 stroke"]);
  await played.page.focus("#chooser");
  await played.press("ArrowUp ArrowDown ArrowDown");
  assert.equal(await chosen(played), 2);
});

test("a pencil mark leaves strokes alone", async (t) => {
  const played = await open(t, { boards: TINY });
  await played.press("2 p 1");
  assert.equal(await played.label(0), "r1c1, 2 strokes");
  assert.match(await played.text("situation"), /Erase them first/);
});

test("Restart asks first, and can be undone after a reload", async (t) => {
  const played = await open(t, { boards: TINY });
  await played.press("2 ArrowRight 1");
  await played.click("restart");
  await played.press("Enter");
  assert.equal(await played.label(0), "r1c1, 2 strokes");
  await played.click("restart");
  await played.page.click("text=Erase them");
  await played.page.waitForSelector('[aria-label="r1c1, empty"]');
  await played.reload();
  await played.click("undo");
  assert.deepEqual(await Promise.all([0, 1].map(played.label)), ["r1c1, 2 strokes", "r1c2, 1 stroke"]);

  await played.click("restart");
  await played.page.click("text=Erase them");
  await played.page.waitForSelector('[aria-label="r1c1, empty"]');
  await played.press("Space Space");
  assert.equal(await played.label(0), "r1c1, 2 strokes");
});

test("a question does not outlive its puzzle", async (t) => {
  const played = await open(t, { boards: `${TINY}\n\n${OTHER}` });
  await played.press("2");
  await played.click("restart");
  await played.page.goto(`${played.page.url()}#2`);
  await played.page.waitForSelector("#confirming", { state: "hidden" });
  await played.click("previous");
  assert.equal(await played.label(0), "r1c1, 2 strokes");
});

test("a full board whose lines add up is not solved until its clues do", async (t) => {
  const board = "4 . . .\n. . . .\n. . . .\n. . . .";
  const played = await open(t, { boards: idOf(board, "--total", "5") });
  const strokes = [0, 2, 2, 1, 2, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 2];
  for (let cell = 1; cell < 16; cell++) await played.write(cell, strokes[cell]);
  assert.equal(await played.text("message"), "The board is full, but not solved: the 4 at r1c1 does not add up.");
  assert.deepEqual([await played.names(".broken"), await ticks(played)], [["r1c1"], [false]]);
  const colour = (selector) => played.page.locator(selector).first().evaluate((element) => getComputedStyle(element).color);
  assert.equal(await colour(".sum"), await colour(".number"));
});

test("tabs and copies of a board share its progress and its tick", async (t) => {
  const played = await open(t, { boards: `${TINY}\n\n${TINY}\n\n${OTHER}` });
  const other = await openAgain(t, played, "#3");
  await played.write(0, 2);
  await played.click("next");
  for (const [cell, value] of TINY_SOLUTION.slice(1)) await played.write(Number(cell), value);
  await other.page.waitForFunction(() => document.querySelector("#chooser option").text.endsWith("✓"));
  assert.deepEqual(await ticks(other), [true, true, false]);
  await played.click("previous", "unsolved");
  assert.equal(await chosen(played), 2);
  await other.write(1, 3);
  await played.page.waitForSelector('[aria-label="r1c2, 3 strokes"]');
  await played.write(2, 1);
  await other.reload();
  assert.deepEqual(await Promise.all([1, 2].map(other.label)), ["r1c2, 3 strokes", "r1c3, 1 stroke"]);
  assert.deepEqual(await ticks(other), [true, true, false]);
});

test("a link names a puzzle by its ID or its place, or says that it names none", async (t) => {
  const played = await open(t, { boards: `${TINY}\n\n${OTHER}`, hash: "#2" });
  assert.equal(await chosen(played), 1);
  await played.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await played.click("share", "copy-link");
  const link = await played.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, played.page.url().replace("#2", `#${idOf(OTHER)}`));
  assert.equal(await chosen(await open(t, { address: link })), 1);

  const follow = async (hash) => {
    const linked = await openAgain(t, played, hash);
    return [await chosen(linked), await linked.text("notice")];
  };
  assert.deepEqual(await follow(`#${idOf(emptyBoard(4)).toUpperCase()}`), [2, ""]);
  for (const hash of ["#2.", `#${idOf(OTHER)}.`, `#${idOf(OTHER)}%20`]) assert.deepEqual(await follow(hash), [1, ""]);
  await played.press("Escape");
  await played.click("previous");
  for (const hash of ["#3", "#0", "#1.5"]) {
    assert.deepEqual(await follow(hash), [0, "The link names no puzzle. This page has puzzles 1 to 2."]);
  }
  assert.match((await follow(`#${idOf(OTHER).slice(0, -1)}`))[1], /names no puzzle.*cut off/);
});

test("progress that the first release saved opens whole", async (t) => {
  const { storage, labels } = JSON.parse(readFileSync(new URL("progress-1.json", import.meta.url)));
  const prepare = [(entries) => Object.assign(localStorage, entries), storage];
  const ids = Object.keys(storage).map((key) => key.split(":")[2]);
  const played = await open(t, { boards: ids.join("\n"), prepare });
  for (const [index, id] of ids.entries()) {
    await played.page.selectOption("#chooser", { index });
    assert.deepEqual(await played.page.$$eval(".cell", (cells) => cells.map((cell) => cell.ariaLabel)), labels[id]);
  }
  assert.deepEqual(await ticks(played), [false, true]);
  assert.match(await (await open(t, { prepare })).text("home"), /6×6 · 14 cells left.*You have solved 1\./s);
});

test("a damaged record is ignored, and a later version's is kept", async (t) => {
  const key = `sumgrid:pinemi:${idOf(TINY)}`;
  for (const [record, isKept] of [["{", false], ['{"version":1,"strokes":"9"}', false], ['{"version":2}', true]]) {
    const played = await open(t, { boards: TINY, prepare: [(entry) => localStorage.setItem(...entry), [key, record]] });
    await played.press("Space 1");
    assert.equal(await played.label(0), "r1c1, 1 stroke");
    const stored = await played.page.evaluate((key) => localStorage.getItem(key), key);
    assert.deepEqual([stored === record, await played.page.isVisible("#unsaved")], [isKept, isKept]);
  }
});

test("a page holds the IDs, and no answer", async (t) => {
  const puzzles = records(["generate", "-n", "2", "--seed", "1"]);
  const played = await open(t, { boards: puzzles.map((puzzle) => JSON.stringify(puzzle)).join("\n") });
  const held = (await played.text("puzzles")).trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(held, puzzles.map(({ id, grade }, index) => ({ id, name: `Puzzle ${index + 1} · ${grade}` })));
});
