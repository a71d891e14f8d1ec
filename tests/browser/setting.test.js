// The page in its surroundings: screens, screen readers, and browsers or sites that withhold something.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { PHONE, TINY, assertInSight, emptyBoard, example, folder, idOf, open, pageFile, sumgrid } from "./support.js";

const LANDSCAPE = { width: 740, height: 360 };
const large = sumgrid(["generate", "--size", "20", "--grade", "hard", "--seed", "1"]);
const usual = sumgrid(["generate", "--seed", "1"]);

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
  await assertInSight(played.page, ".cell, .sum, #one, #hint, #show-rules, #first-rules li");
  await played.page.tap('.cell[aria-label*="clue"]');
  await assertInSight(played.page, "#situation");
  await played.press("h h h");
  await played.page.tap('.cell[aria-label*="clue"]');
  await assertInSight(played.page, "#situation, #message");
  await played.press("Escape");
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

  await played.press("Escape p 1 2 3");
  const marks = await played.page.$$eval(".cell span", (spans) => spans.map((span) => span.getBoundingClientRect().toJSON()));
  assert.ok(marks[0].right <= marks[1].left && marks[1].right <= marks[2].left && marks[0].height >= 10, JSON.stringify(marks));
  await played.page.click("#play .zoom");
  await assertInSight(played.page, ".cell, .sum");
  await assertInSight((await open(t, { boards: large, viewport: LANDSCAPE })).page, ".cell, .sum, #hint");
});

test("a large board shows that it goes on, and Undo and wide hints bring their cells into view", async (t) => {
  const played = await open(t, { boards: `${idOf(large)}\n${idOf(emptyBoard(20))}` });
  const edges = () => played.page.$eval("#play .window", ({ classList }) => [...classList].filter((name) => name.startsWith("more-")).sort());
  assert.deepEqual(await edges(), ["more-bottom", "more-right"]);
  await played.press(`2 ArrowDown End ${"ArrowDown ".repeat(18).trim()}`);
  assert.deepEqual(await edges(), ["more-left", "more-top"]);
  await played.click("undo");
  await assertInSight(played.page, "#play [aria-selected=true]");
  assert.match(await played.page.getAttribute("#play [aria-selected=true]", "aria-label"), /^r1c., empty/);

  await played.click("next", "hint");
  // Observers of a size run with the next frame.
  await played.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await assertInSight(played.page, ".cell.hinted");
  await played.press("h h a");
  assert.deepEqual(await edges(), ["more-bottom", "more-right"]);
});

test("Rules opens at the rules, and Space after it goes to the board", async (t) => {
  const played = await open(t, { boards: TINY, viewport: { width: 360, height: 400 } });
  for (const open of [() => played.click("show-rules"), () => played.page.focus("#show-rules").then(() => played.press("Enter"))]) {
    await open();
    await assertInSight(played.page, "#rules li, #rules .close");
    await played.page.$eval("#rules", (dialog) => dialog.scrollTo(0, 9999));
    await played.press("Escape Space");
    assert.ok(await played.page.isHidden("#rules"));
  }
  assert.equal(await played.label(0), "r1c1, 2 strokes");
});

test("a book's page has its chapters, and their text stays text", async (t) => {
  const [file, text] = [join(folder, "book.html"), "</script><b>Take</b> care."];
  sumgrid(["book", "-", "-o", file], `[[chapter]]\ntitle = "First"\ncount = 2\n[[chapter]]\ntext = "${text}"\ncount = 1\n`);
  const played = await open(t, { address: pathToFileURL(file).href });
  const groups = await played.page.$$eval("#chooser optgroup", (groups) => groups.map(({ label, children }) => [label, children.length]));
  assert.deepEqual([groups, await played.text("chapter")], [[["First", 2], ["Chapter 2", 1]], "First"]);
  await played.click("show-contents");
  assert.equal(await played.text("chapters"), `FirstChapter 2${text}`);
  await played.page.click("#chapters >> text=Chapter 2");
  assert.deepEqual([await played.page.$eval("#chooser", (list) => list.selectedIndex), await played.text("chapter")], [2, `Chapter 2${text}`]);
  await assertInSight(played.page, "#chapter p");
});

test("a chapter of prose stands in the contents with its lines, and has no puzzle", async (t) => {
  const file = join(folder, "preface.html");
  sumgrid(["book", "-", "-o", file], '[[chapter]]\ntitle = "Preface"\ntext = "Bring:\\n- <b>tea"\n[[chapter]]\ncount = 1\n');
  const played = await open(t, { address: pathToFileURL(file).href });
  assert.deepEqual(await played.page.$$eval("#chooser optgroup", (groups) => groups.map(({ label }) => label)), ["Chapter 1"]);
  await played.click("show-contents");
  assert.equal(await played.page.innerText("#chapters p"), "Bring:\n• <b>tea");
  assert.deepEqual(await played.page.locator("#chapters button").allTextContents(), ["Chapter 1"]);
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
    await studio.page.click("#games .open");
    await studio.click("edit");
    await studio.write(2, 9);
    assert.ok(await studio.page.isVisible("#edits button"));
    await audit(studio);
    await studio.click("clear", "show-history");
    await audit(studio);

    const file = join(folder, `${colorScheme}.html`);
    sumgrid(["book", "-", "-o", file], example("book.toml"));
    const book = await open(t, { address: pathToFileURL(file).href, colorScheme });
    await audit(book);
    await book.click("show-contents");
    await audit(book);
  });
}

test("where storage is blocked, the page says so at once, and works", async (t) => {
  const block = () => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("blocked"); } });
  const studio = await open(t, { prepare: [block], hash: `#${idOf(usual)}` });
  await assertInSight(studio.page, "#unsaved");
  await studio.press("2 h");
  await studio.click("to-design", "finish", "to-home");
  assert.match(await studio.text("verdict"), /^One solution/);
  assert.equal(await studio.page.locator("#games .open").count(), 1);
});

test("an old browser is told what it lacks", async (t) => {
  const lacks = {
    WebAssembly: () => delete window.WebAssembly,
    DecompressionStream: () => delete window.DecompressionStream,
    "the array methods of 2023": () => delete Array.prototype.toReversed,
    "WebAssembly's SIMD": () => (WebAssembly.validate = () => false),
  };
  for (const [name, remove] of Object.entries(lacks)) {
    const played = await open(t, { boards: TINY, prepare: [remove] });
    assert.match(await played.text("notice"), new RegExp(`lacks ${name}\\. .* Safari 16\\.4`));
    await assertInSight(played.page, "#notice");
  }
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
  assert.match(await (await without("'wasm-unsafe-eval'")).text("notice"), /must allow `'wasm-unsafe-eval'`/);
});
