// Times the page in Chromium, from a key to the change that it makes. It prints the milliseconds as JSON.
// Arguments: a page of generated puzzles, their records as `generate --json` prints them, and a studio.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** Generated puzzles go round the grades, so these have five of each. */
const PLAYED = 25;
const EDITED = 10;

/** Runs in the page. @param {string} key @param {string} id Of the element that is to get new words. @returns {Promise<number>} */
async function timeKey(key, id) {
  const [element, start] = [/** @type {HTMLElement} */ (document.getElementById(id)), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, code: "", bubbles: true }));
  await new Promise((resolve) => new MutationObserver(resolve).observe(element, { childList: true }));
  // Reading a size has the page laid out.
  element.getBoundingClientRect();
  return performance.now() - start;
}

const [book, records, studio] = process.argv.slice(2);
const puzzles = readFileSync(records, "utf8").trim().split("\n").map((line) => JSON.parse(line));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage();
await page.addInitScript(`window.timeKey = ${timeKey}`);
/** @type {Record<string, number[]>} */
const times = { open: [], hint: [], verdict: [] };

/** @param {string} file @param {string} id */
async function open(file, id) {
  await page.goto("about:blank");
  await page.goto(`${pathToFileURL(file)}#${id}`);
  return (await page.waitForFunction(() => document.querySelector(".cell") && performance.now())).jsonValue();
}

// Each puzzle opens in a fresh page, so the first hints are among those timed. It is then played by its hints.
for (const { id } of puzzles.slice(0, PLAYED)) {
  times.open.push(Number(await open(book, id)));
  await page.waitForTimeout(300);
  while (!(await page.textContent("#message"))?.startsWith("Solved")) {
    times.hint.push(await page.evaluate('timeKey("h", "message")'));
    while ((await page.getAttribute("#apply", "aria-disabled")) === "true") await page.keyboard.press("h");
    await page.keyboard.press("a");
    await page.keyboard.press("Escape");
  }
}
for (const { id } of puzzles.slice(-EDITED)) {
  await open(studio, id);
  await page.click("#edit");
  for (const key of "4567") {
    await page.waitForTimeout(300);
    times.verdict.push(await page.evaluate(`timeKey("${key}", "verdict")`));
    await page.keyboard.press("ArrowRight");
  }
  await page.click("#clear");
}
await browser.close();
console.log(JSON.stringify(times));
