// The studio: new puzzles, pasted ones, and the editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TINY, emptyBoard, idOf, open, records, sumgrid } from "./support.js";

const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");

async function paste(studio, text, button) {
  await studio.click("to-home");
  await studio.page.fill("#pasted", text);
  await studio.click(button);
}

async function shared(studio, name) {
  await studio.click("design-share");
  const value = await studio.page.inputValue(`#share-${name}`);
  await studio.press("Escape");
  return value;
}

test("a tap makes the puzzle that the command would, and the game can be taken up again", async (t) => {
  const studio = await open(t, { prepare: [() => (crypto.getRandomValues = () => [7])] });
  for (const [side, grade] of [["6", "easy"], ["20", "hard"], ["10", "extreme"]]) {
    await studio.click("to-home");
    await studio.page.selectOption("#size", side);
    await studio.page.click(`#grades >> text=${grade}`);
    await studio.page.waitForSelector(`#name >> text=${side}×${side} · ${grade}`);
    assert.equal(await studio.text("id"), records(["generate", "--seed", "7", "--size", side, "--grade", grade])[0].id);
    await studio.press("2");
  }
  await studio.page.goBack();
  await studio.reload();
  const games = await studio.page.locator("#games button").evaluateAll((buttons) => buttons.map((button) => button.childNodes[1].data.split(" ")[0]));
  assert.deepEqual(games, ["10×10", "20×20", "6×6"]);
  await studio.page.click("#games >> text=6×6");
  assert.equal((await studio.names('[aria-label$="2 strokes"]')).length, 1);

  await studio.click("to-home");
  await studio.page.selectOption("#size", "3");
  await studio.page.click("#grades >> text=extreme").then(studio.idle);
  assert.match(await studio.text("notice"), /every grade exists from 6×6/);
});

test("an ID, a link or a grid in any form opens, and bad text is refused with its place", async (t) => {
  const [studio, id] = [await open(t), idOf(TINY)];
  for (const text of [` ${id}\n`, `Try this:\nhttps://example.org/page.html#${id}.`, `Puzzle ID: ${id}`, "\t\t3\r\n.\t.\t.\r\n3\t\t\r\n", `# Extra *hard*\n${TINY}`]) {
    await paste(studio, text, "open-play");
    assert.deepEqual([await studio.page.isVisible("#play"), await studio.text("id")], [true, id], text);
  }
  await paste(studio, `<b>Sunday</b>\n${TINY}`, "open-play");
  assert.match(await studio.text("notice"), /^Line 1: .*<b>Sunday<\/b>/);
  const refusals = [[". . 3\n. B .\n3 . .", /^Line 2: /], ["* * *\nX * *\n* B *", /^Line 3: /], ["", /expected a board/], ["https://example.org/#3", /no whole puzzle ID/], [`${TINY}\n\n${TINY}`, /^Line 5: .*second/]];
  for (const [text, message] of refusals) {
    await paste(studio, text, "open-play");
    assert.match(await studio.text("unread"), message);
  }
  await studio.page.goto(`${studio.page.url().split("#")[0]}#3`);
  await studio.page.waitForSelector("#notice >> text=The link names no puzzle");
});

test("a puzzle is designed from an empty board to a link that opens", async (t) => {
  const studio = await open(t);
  await studio.click("to-design");
  await studio.page.selectOption("#design-size", "6");
  const clues = example("small.txt").split(/\s+/).slice(0, 36);
  const typed = Array(36).fill(".");
  const verdicts = new Set();
  for (const [cell, clue] of clues.entries()) {
    if (clue === ".") continue;
    await studio.write(cell, (typed[cell] = clue));
    const board = typed.map((text, at) => text + (at % 6 === 5 ? "\n" : " ")).join("");
    const [[analysis], [mending], [explanation]] = ["analyze", "mend", "explain"].map((verb) => records([verb], board));
    const words = { none: "No solution.", unique: `One solution: ${explanation.grade}, effort ${explanation.effort}.`, several: `${analysis.count} solutions` };
    assert.ok((await studio.text("verdict")).startsWith(words[analysis.verdict]), board);
    assert.deepEqual(await studio.names(".rule"), (analysis.conflict ?? []).filter((rule) => /r.*c/.test(rule)));
    assert.equal(await studio.page.locator("#edits button").count(), mending.edits.length);
    verdicts.add(analysis.verdict);
  }
  assert.deepEqual(verdicts, new Set(["none", "unique"]));
  await studio.reload();
  const id = idOf(example("small.txt"));
  assert.deepEqual([await shared(studio, "id"), idOf(await shared(studio, "text"))], [id, id]);

  await studio.click("design-share");
  const [download] = await Promise.all([studio.page.waitForEvent("download"), studio.click("save-svg")]);
  const link = await studio.page.inputValue("#share-link");
  assert.match(readFileSync(await download.path(), "utf8"), /^<svg xmlns.*>13<\/text>/s);
  const friend = await open(t, { address: link });
  assert.deepEqual([await friend.text("id"), await friend.label(1)], [id, "r1c2, clue 8"]);
  await studio.press("Escape");
  await studio.click("try", "hint", "hint", "hint");
  assert.equal(await studio.text("message"), sumgrid(["hint"], id).trim());
});

test("the cells in doubt are marked, and a tap mends the board", async (t) => {
  const studio = await open(t);
  await paste(studio, example("sample.in"), "open-edit");
  const [{ count, values }] = records(["analyze"], example("sample.in"));
  const inDoubt = Object.keys(values).filter((cell) => values[cell].length > 1);
  assert.equal(await studio.text("verdict"), `${count} solutions, with ${inDoubt.length} cells in doubt.`);
  assert.deepEqual(await studio.names(".target"), inDoubt);
  const edits = sumgrid(["mend"], example("sample.in")).match(/r\d+c\d+: .*/g);
  assert.deepEqual(await studio.page.locator("#edits button").allTextContents(), edits);
  for (const edit of edits) {
    await studio.page.click(`text=${edit}`).then(studio.idle);
    assert.ok((await studio.text("verdict")).startsWith(`One solution: ${edit.match(/\((.*)\)/)[1]}`));
    await studio.press("Control+z");
  }
});

test("a template is finished, or its conflict marked", async (t) => {
  const studio = await open(t, { prepare: [() => (crypto.getRandomValues = () => [7])] });
  await paste(studio, example("heart.txt"), "open-play");
  await studio.page.selectOption("#finish-grade", "hard");
  await studio.click("finish");
  const [made] = records(["generate", "--from", "-", "--grade", "hard", "--seed", "7"], example("heart.txt"));
  assert.deepEqual([await shared(studio, "id"), await studio.text("verdict")], [made.id, `One solution: hard, effort ${made.effort}.`]);
  await studio.reload();
  await studio.click("design-undo");
  assert.equal(await shared(studio, "text"), example("heart.txt").replace(/^./gm, " $&"));

  await paste(studio, example("crowded.txt"), "open-edit");
  await studio.click("no", "to-design");
  assert.equal(await studio.label(44), "r5c5, clue 14");
  await paste(studio, example("crowded.txt"), "open-edit");
  await studio.click("yes");
  await studio.page.waitForSelector("#verdict >> text=cannot be finished");
  assert.match(await studio.text("refusal"), /r1c3: the clue needs 14 strokes/);
  assert.deepEqual(await studio.names(".rule"), ["r1c3"]);

  await studio.click("clear");
  await studio.cell(14).tap();
  await studio.page.tap('#keypad [value="x"]');
  await studio.page.waitForSelector("#refusal >> text=Blanks to ∗");
  await studio.write(14, 12);
  await studio.press("Control+z");
  assert.equal(await studio.label(14), "r3c3, any clue");
  await studio.press("Control+y");
  await studio.click("finish");
  assert.equal(await studio.label(14), "r3c3, clue 12");
  assert.match(await studio.text("verdict"), /^One solution/);
});

test("a draft of version 1 opens, and keeps its total if a bad one is typed", async (t) => {
  const draft = '{"version":1,"total":4,"cells":". 12 X * || . . . ."}';
  const studio = await open(t, { hash: "#design", prepare: [(draft) => localStorage.setItem("sumgrid:draft", draft), draft] });
  await studio.page.fill("#design-total", "2.5");
  await studio.press("Tab");
  assert.deepEqual([await studio.page.inputValue("#design-total"), (await studio.text("notice")).slice(-11)], ["4", "stays at 4."]);
  assert.equal((await shared(studio, "text")).trim().split(/\s+/).join(" "), ". 12 X * || . . . .");
});

test("long work leaves the page alive, and can be stopped", async (t) => {
  const studio = await open(t);
  await studio.page.fill("#pasted", idOf(emptyBoard(40), "--total", "80"));
  await studio.page.click("#open-edit");
  await studio.page.waitForSelector("#verdict >> text=solutions");
  await studio.page.click("#finish");
  await studio.page.waitForSelector("#refusal >> text=up to 20×20");
  // The analysis that this has cut short goes on.
  await studio.click("stop");
  assert.equal(await studio.text("refusal"), "Stopped.");
  await studio.page.selectOption("#design-size", "3").then(studio.idle);
  assert.match(await studio.text("verdict"), /^One solution/);
});
