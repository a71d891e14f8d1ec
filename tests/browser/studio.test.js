// The studio: new puzzles, pasted ones, and the editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TINY, assertInSight, emptyBoard, example, idOf, open, records, sumgrid } from "./support.js";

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
  const games = await studio.page.locator("#games .open").evaluateAll((buttons) => buttons.map((button) => button.childNodes[1].data.split(" ")[0]));
  assert.deepEqual(games, ["10×10", "20×20", "6×6"]);
  await studio.page.click("#games >> text=6×6");
  assert.equal((await studio.names('[aria-label$="2 strokes"]')).length, 1);

  await studio.click("to-home");
  await studio.page.selectOption("#size", "3");
  assert.deepEqual(await studio.page.locator("#grades button:enabled").allTextContents(), ["easy", "medium"]);
});

test("an ID, a link or a grid in any form opens, and bad text is refused with its place", async (t) => {
  const [studio, id] = [await open(t), idOf(TINY)];
  for (const text of [` ${id}\n`, `Try this:\nhttps://example.org/page.html#${id}.`, `Puzzle ID: ${id}`, "\t\t3\r\n.\t.\t.\r\n3\t\t\r\n", `# Extra *hard*\n${TINY}`]) {
    await studio.paste(text, "open-play");
    assert.deepEqual([await studio.page.isVisible("#play"), await studio.text("id")], [true, id], text);
  }
  await studio.paste(`<b>Sunday</b>\n${TINY}`, "open-play");
  assert.match(await studio.text("notice"), /^Line 1: .*<b>Sunday<\/b>/);
  const refusals = [[". . 3\n. B .\n3 . .", /^Line 2: /], ["* * *\nX * *\n* B *", /^Line 3: /], ["", /expected a board/], ["https://example.org/#3", /no puzzle ID/], [`${TINY}\n\n${TINY}`, /^Line 5: .*second/]];
  for (const [text, message] of refusals) {
    await studio.paste(text, "open-play");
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
  assert.deepEqual([await studio.shared("id"), idOf(await studio.shared("text"))], [id, id]);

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
  await studio.paste(example("sample.in"), "open-edit");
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
  await studio.paste(example("heart.txt"), "open-play");
  await studio.page.selectOption("#finish-grade", "hard");
  await studio.click("finish");
  const [made] = records(["generate", "--from", "-", "--grade", "hard", "--seed", "7"], example("heart.txt"));
  assert.deepEqual([await studio.shared("id"), await studio.text("verdict")], [made.id, `One solution: hard, effort ${made.effort}.`]);
  await studio.reload();
  await studio.click("design-undo");
  assert.equal(await studio.shared("text"), example("heart.txt").replace(/^./gm, " $&"));

  await studio.paste(example("crowded.txt"), "open-edit");
  assert.match(await studio.text("verdict"), /cannot be filled.*r1c3: the clue needs 14 strokes/s);
  assert.deepEqual(await studio.names(".rule"), ["r1c3"]);

  await studio.click("clear");
  await studio.cell(14).tap();
  await studio.page.tap('#keypad [value="x"]');
  await studio.page.waitForSelector("#verdict >> text=Blanks to ∗");
  await studio.write(14, 12);
  await studio.press("Control+z");
  assert.equal(await studio.label(14), "r3c3, any clue");
  await studio.press("Control+y");
  await studio.click("finish");
  assert.equal(await studio.label(14), "r3c3, clue 12");
  assert.match(await studio.text("verdict"), /^One solution/);
});

test("a refusal stands alone, in sight, and goes with its cause", async (t) => {
  const studio = await open(t);
  await studio.paste(example("heart.txt"), "open-edit");
  const said = () => studio.page.innerText("#design .told");
  await studio.click("try");
  assert.equal(await said(), "A template cannot be played. Finish it first.");
  await assertInSight(studio.page, "#verdict, #legend, #try, #design .cell");
  for (const id of ["symmetric", "finish"]) {
    await studio.click(id);
    assert.match(await said(), /^The template cannot be filled((?!can be filled).)*$/s);
  }
  await studio.click("symmetric");
  assert.match(await said(), /^This template can be filled[^\n]*$/);
});

test("Share says in both views whether the board has one solution", async (t) => {
  const studio = await open(t);
  for (const [name, words] of [["misprint.txt", "has no solution"], ["sample.in", "several solutions"], ["small.txt", "This puzzle has one"]]) {
    for (const [view, share] of [["open-play", "share"], ["open-edit", "design-share"]]) {
      await studio.paste(example(name), view);
      await studio.click(share, "copy-id");
      await studio.page.waitForSelector(`#share-verdict >> text=${words}`);
      await assertInSight(studio.page, "#share-verdict");
      await studio.press("Escape");
    }
  }
});

test("a range that is copied from Excel or Sheets is pasted as its board", async (t) => {
  const studio = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const board = ". . . .\n. 9 . 5\n4 . . .\n. . . .";
  const rows = board.split("\n").map((row) => row.split(" ").map((cell) => cell.replace(".", "")));
  const html = `<table>${rows.map((row) => `<tr><td>${row.join("</td><td>")}</td></tr>`).join("")}</table>`;
  // Both offer a table, and text with tabs between the cells. Excel ends every row, on a Mac with a bare return.
  const excel = rows.map((row) => `${row.join("\t")}\r\n`).join("");
  const sheets = rows.map((row) => row.join("\t")).join("\n");
  for (const text of [excel, excel.replaceAll("\n", ""), sheets, `Week 1\t\t\t\r\n${excel}`]) {
    await studio.click("to-home");
    await studio.page.evaluate(async (forms) => {
      const blobs = Object.entries(forms).map(([type, content]) => [type, new Blob([content], { type })]);
      await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    }, { "text/plain": text, "text/html": html });
    await studio.page.fill("#pasted", "");
    await studio.press("Control+v");
    await studio.click("open-play");
    assert.deepEqual([await studio.text("unread"), await studio.text("id")], ["", idOf(board)], JSON.stringify(text));
  }
});

test("long work leaves the page alive, and can be stopped", async (t) => {
  const studio = await open(t);
  await studio.page.fill("#pasted", idOf(emptyBoard(40), "--total", "80"));
  await studio.page.click("#open-edit");
  await studio.page.waitForSelector("#verdict >> text=solutions");
  await studio.page.click("#finish");
  await studio.page.waitForSelector("#verdict >> text=up to 20×20");
  // The analysis that this has cut short goes on.
  await studio.click("stop");
  assert.ok(await studio.page.isHidden("#stop"));
  await studio.page.selectOption("#design-size", "3").then(studio.idle);
  assert.equal(await studio.text("verdict"), "Choose a cell, and type its clue.");
});
