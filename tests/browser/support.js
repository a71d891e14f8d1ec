// Makes pages with the command, and opens them. `cargo test` sets SUMGRID, CHROMIUM, FIREFOX and WEBKIT.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PHONE = { width: 360, height: 640 };
export const TINY = ". . 3\n. . .\n3 . .";

export const folder = mkdtempSync(join(tmpdir(), "sumgrid-"));
let [browser, pages] = [null, 0];
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

export function sumgrid(args, input) {
  const { status, stdout, stderr } = spawnSync(process.env.SUMGRID, ["pinemi", ...args], { input, encoding: "utf8" });
  assert.ok(status < 2, stderr);
  return stdout;
}

export const records = (args, input) => sumgrid([...args, "--json"], input).trim().split("\n").map((line) => JSON.parse(line));
export const idOf = (board, ...options) => sumgrid(["convert", "--to", "id", ...options], board).trim();
export const emptyBoard = (side) => `${". ".repeat(side)}\n`.repeat(side);

export const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");

/** A seeded generator of whole numbers below a limit: Park and Miller's. */
export const randomFrom = (seed) => (limit) => (seed = (seed * 48271) % 2147483647) % limit;

/** The page of these boards, or without any the studio. */
export function pageFile(boards, title = "Test") {
  const file = join(folder, `page-${pages++}.html`);
  sumgrid([boards ? "render" : "studio", "-o", file, "--title", title], boards);
  return file;
}

/** What a test does with a page. Each action waits until the engine has answered. */
export function driver(page) {
  const idle = () => page.waitForFunction(() => !document.body.matches(".busy"));
  const cell = (index) => page.locator(".view:not([hidden]) .cell").nth(index);
  return {
    page,
    idle,
    cell,
    label: (index) => cell(index).getAttribute("aria-label"),
    text: (id) => page.$eval(`#${id}`, (element) => element.textContent),
    names: (selector) => page.$$eval(`.view:not([hidden]) .cell${selector}`, (cells) => cells.map((cell) => cell.ariaLabel.split(",")[0])),
    async ready() {
      await page.waitForFunction(() => document.body.dataset.kind || document.getElementById("notice").textContent);
      await idle();
    },
    async reload() {
      await page.reload();
      await this.ready();
    },
    async press(keys) {
      for (const key of keys.split(" ")) await page.keyboard.press(key).then(idle);
    },
    async click(...ids) {
      for (const id of ids) await page.click(`#${id}`).then(idle);
    },
    /** Presses Hint until the step's result shows. */
    async hint() {
      do await this.press("h");
      while (await page.$eval("#apply", (button) => button.ariaDisabled === "true"));
    },
    /** The second tap comes at the same point, whatever is there by then. */
    async doubleTap(selector) {
      const target = page.locator(selector).first();
      await target.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await target.boundingBox();
      await this.twice(() => page.touchscreen.tap(x + width / 2, y + height / 2));
    },
    async twice(act) {
      for (const isHasty of [false, true]) {
        await page.evaluate((isHasty) => (window.isHasty = isHasty), isHasty);
        await act().then(idle);
      }
      await page.evaluate(() => (window.isHasty = false));
    },
    async paste(text, button) {
      await this.click("to-home");
      await page.fill("#pasted", text);
      await this.click(button);
    },
    /** What Share gives for the design. */
    async shared(name) {
      await this.click("design-share");
      const value = await page.inputValue(`#share-${name}`);
      await this.press("Escape");
      return value;
    },
    async write(index, value) {
      await cell(index).focus();
      await page.keyboard.type(`${value}`).then(idle);
    },
  };
}

/** Runs in the page. Its clock moves only between taps, and not between those of a double tap, so no test depends on speed. */
function stopClock() {
  let now = 0;
  performance.now = () => now;
  const pause = () => (now += window.isHasty ? 0 : 600);
  addEventListener("pointerdown", pause, true);
  addEventListener("keydown", ({ key }) => [" ", "Enter"].includes(key) && pause(), true);
}

/** Fails the test if the page throws or makes a request. */
export async function open(t, { boards, title, hash = "", address, prepare, context, ...options } = {}) {
  browser ??= await chromium.launch({ executablePath: process.env.CHROMIUM });
  context ??= await browser.newContext({ viewport: PHONE, hasTouch: true, ...options });
  const [page, faults] = [await context.newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || request.url().startsWith("blob:") || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(stopClock);
  if (prepare) await page.addInitScript(...prepare);
  await page.goto((address ?? pathToFileURL(pageFile(boards, title)).href) + hash);
  const opened = driver(page);
  await opened.ready();
  return opened;
}

/** The same page in another tab. */
export const openAgain = (t, { page }, hash = "") => open(t, { context: page.context(), address: page.url().split("#")[0], hash });

/** Each of these elements is on the screen, with nothing over its middle. */
export async function assertInSight(page, selector) {
  const seen = await page.$$eval(selector, (elements) =>
    elements.map((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return right <= innerWidth + 1 && bottom <= innerHeight + 1 && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    }),
  );
  assert.ok(seen.length > 0 && seen.every(Boolean), `${selector}: ${seen}`);
}

/** A position as the command reads it. */
export function positionText(puzzle, strokes) {
  const square = (clue, cell) => (clue >= 0 ? clue : "|".repeat(strokes[cell]) || ".");
  return puzzle.map((row, top) => row.map((clue, col) => square(clue, top * row.length + col)).join(" ")).join("\n");
}
