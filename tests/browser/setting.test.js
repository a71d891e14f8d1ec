// The page in its surroundings: screens, screen readers, and browsers or sites that withhold something.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import axe from "axe-core";
import { PHONE, TINY, emptyBoard, idOf, open, pageFile, sumgrid } from "./support.js";

const LANDSCAPE = { width: 740, height: 360 };
const large = sumgrid(["generate", "--size", "20", "--grade", "hard", "--seed", "1"]);
const usual = sumgrid(["generate", "--seed", "1"]);

/** Whether each of these elements is on the screen, with nothing over its middle. */
const inSight = (page, selector) =>
  page.$$eval(selector, (elements) =>
    elements.map((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return right <= innerWidth + 1 && bottom <= innerHeight + 1 && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    }),
  );

async function assertInSight(page, selector) {
  const seen = await inSight(page, selector);
  assert.ok(seen.length > 0 && seen.every(Boolean), `${selector}: ${seen}`);
}

test("the cells lie on the picture at any size of board and window", async (t) => {
  const sides = [3, 10, 20];
  const { page } = await open(t, { boards: sides.map(emptyBoard).join("") });
  for (const [index, side] of sides.entries()) {
    await page.selectOption("#chooser", { index });
    for (const viewport of [PHONE, LANDSCAPE, { width: 768, height: 1024 }, { width: 1920, height: 1080 }]) {
      await page.setViewportSize(viewport);
      const [gap, overflow] = await page.evaluate(() => {
        const [cell, picture] = [".cell", ".picture svg"].map((selector) => [...document.querySelectorAll(selector)].at(-1).getBoundingClientRect());
        return [Math.hypot(cell.right - picture.right, cell.bottom - picture.bottom), document.documentElement.scrollWidth - innerWidth];
      });
      assert.ok(gap < 2 && overflow <= 0, `${side} in ${viewport.width}: ${gap} and ${overflow}`);
    }
  }
});

test("a phone's first screen has the board, the buttons and the rules, and a title stays text", async (t) => {
  const title = "</title><b>&</b>@SCRIPT@";
  const played = await open(t, { title, boards: usual });
  assert.deepEqual([await played.page.title(), await played.page.textContent("h1")], [title, title]);
  await assertInSight(played.page, ".cell, .sum, #one, #hint, #show-rules, #first-rules li:first-child");
  await played.page.setViewportSize(LANDSCAPE);
  await assertInSight(played.page, ".cell, .sum, #one, #hint, #first-rules li");
});

test("a large board scrolls to a hint and keeps its numbers, and fits in landscape", async (t) => {
  const played = await open(t, { boards: large });
  await played.press("h h h");
  const [, row, col] = (await played.names(".target"))[0].match(/r(\d+)c(\d+)/).map(Number);
  assert.ok(col > 12, "the hint is not where the board starts");
  const edges = `.row:nth-child(${row + 1}) > :is(.number, .sum), .row:is(:first-child, :last-child) > :nth-child(${col + 1})`;
  await assertInSight(played.page, `.target, .rule, #message, ${edges}`);

  await played.press("p 1 2 3");
  const marks = await played.page.$$eval(".cell span", (spans) => spans.map((span) => span.getBoundingClientRect().toJSON()));
  assert.ok(marks[0].right <= marks[1].left && marks[1].right <= marks[2].left && marks[0].height >= 10, JSON.stringify(marks));
  await played.page.click("#play .zoom");
  await assertInSight(played.page, ".cell, .sum");
  await assertInSight((await open(t, { boards: large, viewport: LANDSCAPE })).page, ".cell, .sum, #hint");
});

test("on a phone, the end of a long hint comes into view", async (t) => {
  const played = await open(t, { boards: readFileSync(new URL("../../examples/techniques/supposition.txt", import.meta.url)) });
  await played.press("h h h");
  const { y, height } = await played.page.locator("#message").boundingBox();
  assert.ok(height > 100 && y >= 0 && y + height <= PHONE.height + 1, `${y} and ${height}`);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds nothing in any view, in the ${colorScheme} theme`, async (t) => {
    const audit = async ({ page }) => {
      await page.evaluate(axe.source);
      const { violations, passes } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]), []);
      assert.ok(passes.length > 10);
    };
    const played = await open(t, { boards: `${idOf(TINY)}\n${idOf(large)}`, colorScheme });
    await played.press("p 1 2 p h h");
    await audit(played);
    for (const dialog of ["show-rules", "share", "restart"]) {
      await played.click(dialog);
      await audit(played);
      await played.press("Escape");
    }
    await played.click("next");
    await audit(played);

    const studio = await open(t, { colorScheme, hash: `#${idOf(TINY)}`, viewport: { width: 1280, height: 720 } });
    await studio.press("1");
    await studio.click("to-home");
    await audit(studio);
    await studio.page.click("#games button");
    await studio.click("edit");
    await studio.write(2, 9);
    assert.ok(await studio.page.isVisible("#edits button"));
    await audit(studio);
  });
}

test("where storage is blocked, the page says so at once, and works", async (t) => {
  const block = () => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("blocked"); } });
  const studio = await open(t, { prepare: [block], hash: `#${idOf(usual)}` });
  await assertInSight(studio.page, "#unsaved");
  await studio.press("2 h");
  await studio.click("to-design", "finish", "to-home");
  assert.match(await studio.text("verdict"), /^One solution/);
  assert.equal(await studio.page.locator("#games button").count(), 1);
});

test("without WebAssembly, the page says so", async (t) => {
  const played = await open(t, { boards: TINY, prepare: [() => delete window.WebAssembly] });
  assert.match(await played.text("notice"), /^This page needs WebAssembly/);
});

test("the content policy in the docs is enough, and a stricter one is named", async (t) => {
  const docs = readFileSync(new URL("../../docs/page.md", import.meta.url), "utf8");
  const [policy, file] = [docs.match(/^Content-Security-Policy: (.*)$/m)[1], readFileSync(pageFile(TINY))];
  const server = createServer(({ url }, response) => {
    const without = decodeURIComponent(url.slice(1));
    response.writeHead(200, { "Content-Type": "text/html", "Content-Security-Policy": policy.replace(without, "") }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const without = (part) => open(t, { address: `http://127.0.0.1:${server.address().port}/${encodeURIComponent(part)}` });
  for (const [part, message] of [["", /^Look at/], ["worker-src blob:", /must allow `worker-src blob:`/]]) {
    const played = await without(part);
    await played.press("h");
    assert.match(await played.text("message"), message);
  }
  assert.match(await (await without("'wasm-unsafe-eval'")).text("notice"), /^This page needs WebAssembly/);
});
