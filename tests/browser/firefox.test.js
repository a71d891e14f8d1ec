// One short run in Firefox, through Puppeteer, as Playwright needs a build of its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { driver, pageFile, sumgrid } from "./support.js";

test("Firefox designs a puzzle, hints as the command does, and keeps the game", async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  t.after(() => browser.close());
  const studio = driver(await browser.newPage());
  await studio.page.goto(pathToFileURL(pageFile()).href);
  await studio.ready();
  await studio.click("to-design");
  await studio.press("ArrowDown ArrowRight");
  await studio.page.keyboard.type("12");
  await studio.click("finish");
  assert.match(await studio.text("verdict"), /^One solution/);
  await studio.click("try", "hint");
  const [{ because }] = JSON.parse(sumgrid(["hint", "--json"], await studio.text("id"))).steps;
  assert.deepEqual(new Set(await studio.names(".rule")), new Set(because.filter((rule) => /^r\d+c/.test(rule))));
  await studio.press("2");
  await studio.reload();
  assert.deepEqual(await studio.names('[aria-label="r2c2, clue 12"]'), ["r2c2"]);
  assert.equal((await studio.names('[aria-label$="2 strokes"]')).length, 1);
});
