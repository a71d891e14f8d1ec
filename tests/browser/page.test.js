// Plays the rendered page in headless Chromium. `cargo test` runs this with SUMGRID and CHROMIUM set.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "sumgrid-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const sumgrid = (args, input) => execFileSync(process.env.SUMGRID, ["pinemi", ...args], { input, stdio: "pipe" }).toString();
const records = sumgrid(["generate", "-n", "5", "--size", "7", "--seed", "1", "--json"]);
const puzzles = records.trim().split("\n").map((line) => JSON.parse(line));
const firstBlank = puzzles[0].puzzle.flat().indexOf(-1);
const rightValue = puzzles[0].solution.flat()[firstBlank];

async function open(t, { boards = records, title = "Test", prepare } = {}) {
  const file = join(folder, "page.html");
  sumgrid(["render", "-o", file, "--title", title], boards);
  const context = await browser.newContext({ viewport: { width: 360, height: 740 }, hasTouch: true });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (prepare) await page.addInitScript(...prepare);
  await page.goto(pathToFileURL(file).href);
  const cell = (index) => page.locator(".cell").nth(index);
  return { page, cell, label: (index) => cell(index).getAttribute("aria-label"), message: () => page.textContent("#message") };
}

test("hints alone finish a puzzle of every grade", async (t) => {
  const { page, message } = await open(t);
  for (const index of puzzles.keys()) {
    await page.selectOption("#chooser", { index });
    for (let turn = 0; turn < 49 && !(await message()).startsWith("Solved"); turn++) {
      await page.locator("#hint").press("h");
      assert.match(await message(), /^Look at /);
      assert.equal(await page.locator(".target").count(), 0);
      await page.keyboard.press("h");
      const how = await message();
      await page.keyboard.press("h");
      // The value is read from the words, as a player reads it.
      const name = (await page.locator(".cell[aria-selected=true]").getAttribute("aria-label")).split(",")[0];
      const clauses = (await message()).slice(how.length - 1).split(", and ");
      const clause = clauses.find((words) => words.includes(name)) ?? clauses[0];
      await page.keyboard.press(`${["one", "two", "three"].indexOf(clause.match(/(one|two|three) stroke/)[1]) + 1}`);
    }
    assert.match(await message(), /^Solved/);
  }
});

test("a mistake is found only on request, and undone", async (t) => {
  const { page, cell, label, message } = await open(t);
  const wrong = (rightValue % 3) + 1;
  for (let tap = 0; tap < wrong; tap++) await cell(firstBlank).tap();
  assert.match(await label(firstBlank), new RegExp(`${wrong} stroke`));
  assert.doesNotMatch(await message(), /Not quite/);
  await page.click("#check");
  assert.match(await message(), /1 cell must change/);
  await page.click("#hint");
  await page.click("#hint");
  assert.equal(await page.locator(".target").getAttribute("aria-label"), await label(firstBlank));
  for (let tap = 0; tap < wrong; tap++) await page.click("#undo");
  await page.click("#check");
  assert.match(await message(), /everything so far is right/);
  await page.click("#redo");
  assert.match(await label(firstBlank), /1 stroke/);
  await page.click("#restart");
  assert.match(await label(firstBlank), /empty/);
});

test("the keyboard alone writes, pencils and moves, and a reload keeps it all", async (t) => {
  const { page, label, message } = await open(t, { boards: `${records}. . 3\n. . .\n3 . .` });
  await page.selectOption("#chooser", { index: 5 });
  await page.focus("#next");
  for (const key of ["Tab", "2", "ArrowDown", "p", "1", "3", "p", "ArrowRight", "3", "Control+z", "ArrowUp", "End"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await message(), "The 3 at r1c3 has 0 strokes and needs 3 more in 3 empty cells.");
  assert.equal(await page.locator(".related").count(), 3);
  await page.reload();
  assert.deepEqual([await label(0), await label(3), await label(4)], ["r1c1, 2 strokes", "r2c1, pencilled 1 or 3", "r2c2, empty"]);
  assert.equal(await page.locator(".sum").first().getAttribute("aria-label"), "row 1 has 2 of 3");
});

test("progress stored in format 1 opens", async (t) => {
  const stored = ["sumgrid:pinemi:p10rk2c7f2aqj", '{"version":1,"strokes":"210000000","marks":"000600000"}'];
  const prepare = [(entry) => localStorage.setItem(...entry), stored];
  const { label } = await open(t, { boards: ". . 3\n. . .\n3 . .", prepare });
  assert.deepEqual([await label(1), await label(3)], ["r1c2, 1 stroke", "r2c1, pencilled 2 or 3"]);
});

test("two tabs share their progress", async (t) => {
  const { page, cell, label } = await open(t, { boards: ". . 3\n. . .\n3 . ." });
  const other = await page.context().newPage();
  await other.goto(page.url());
  await cell(0).click();
  await other.waitForSelector('.cell[aria-label="r1c1, 1 stroke"]');
  for (const key of ["ArrowRight", "2"]) await other.keyboard.press(key);
  await page.waitForSelector('.cell[aria-label="r1c2, 2 strokes"]');
  await page.reload();
  assert.deepEqual([await label(0), await label(1)], ["r1c1, 1 stroke", "r1c2, 2 strokes"]);
});

test("the cells lie on the picture at any size of board and window", async (t) => {
  const sides = [3, 10, 20];
  const { page } = await open(t, { boards: sides.map((side) => `${". ".repeat(side)}\n`.repeat(side)).join("") });
  for (const [index, side] of sides.entries()) {
    await page.goto(page.url().replace(/#.*/, `#${index + 1}`));
    await page.waitForFunction((cells) => document.querySelectorAll(".cell").length === cells, side * side);
    for (const [width, height] of [[360, 740], [844, 390], [768, 1024], [1920, 1080]]) {
      await page.setViewportSize({ width, height });
      const corner = async (selector) => {
        const box = await page.locator(selector).last().boundingBox();
        return [box.x + box.width, box.y + box.height];
      };
      const [cell, picture] = [await corner(".cell"), await corner(".picture svg")];
      assert.ok(Math.hypot(cell[0] - picture[0], cell[1] - picture[1]) < 2, `${side} in ${width}: ${cell} and ${picture}`);
    }
  }
});

test("the page works where storage is blocked", async (t) => {
  const block = () => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("blocked"); } });
  const { page, cell, label } = await open(t, { prepare: [block] });
  await cell(firstBlank).click();
  assert.match(await label(firstBlank), /1 stroke/);
  assert.ok(await page.isVisible("#unsaved"));
});

test("a title stays text, and a 10×10 board fits a phone", async (t) => {
  const title = "</title><b>R&D</b> @SCRIPT@ </script>";
  const { page } = await open(t, { title, boards: sumgrid(["generate", "--seed", "1"]) });
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
  assert.ok(await page.evaluate(() => [document.documentElement, document.getElementById("scroller")].every((box) => box.scrollWidth <= box.clientWidth)));
});
