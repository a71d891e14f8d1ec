// Nothing moves under a finger, and a second tap changes nothing that was not meant.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, TINY, emptyBoard, example, idOf, open, openAgain } from "./support.js";

/** Where each control of the view lies, but for those that come and go inside a box of fixed size. */
const places = ({ page }) =>
  page.evaluate(() => {
    const controls = document.querySelectorAll("header nav button, section:not([hidden]) :is(button, select, input, textarea, .cell)");
    const fixed = [...controls].filter((control) => !control.closest(".told, #edits"));
    return [document.documentElement.scrollHeight, ...fixed.map((control) => `${control.id} ${Object.values(control.getBoundingClientRect().toJSON())}`)];
  });

/** Does each in turn, and finds everything where it was. A string is keys to press. */
async function assertStill(driver, acts) {
  const before = await places(driver);
  for (const act of acts) {
    await (typeof act === "string" ? driver.press(act) : act().then(driver.idle));
    assert.deepEqual(await places(driver), before, `${act}`);
  }
}

const drawn = (driver) => driver.names(":has(svg)");
const fillStorage = () => (Storage.prototype.setItem = () => { throw new Error("full"); });

for (const viewport of [PHONE, { width: 740, height: 360 }, { width: 1280, height: 720 }]) {
  test(`no word, hint, notice or verdict moves a control at ${viewport.width}×${viewport.height}`, async (t) => {
    const played = await open(t, { boards: example("techniques/supposition.txt"), viewport });
    const link = () => played.page.evaluate(() => (location.hash = "9")).then(() => played.page.waitForSelector("#notice >> text=link"));
    await assertStill(played, ["h", "h", "a", ..."hhhhhhh", "b", "Escape", "3", "c", "h", "h", "a", "ArrowRight End", link]);
    await played.page.evaluate(fillStorage);
    await assertStill(played, ["Home ArrowUp ArrowUp ArrowUp ArrowUp 1"]);
    assert.ok(await played.page.isVisible("#unsaved"));

    const studio = await open(t, { viewport, hash: `#${idOf(TINY)}` });
    await assertStill(studio, ["2", "ArrowRight 1", "ArrowDown 1 ArrowLeft 1 End 1 ArrowDown 1 ArrowLeft 1", "ArrowRight 2"]);
    assert.match(await studio.text("message"), /^Solved/);
    await studio.paste(`A title\n${example("sample.in").split("\n").slice(2).join("\n")}`, "open-edit");
    const press = (id) => () => studio.page.dispatchEvent(`#${id}`, "click");
    await assertStill(studio, ["9", "x", press("try"), "Control+z Control+z", press("finish"), press("finish"), press("clear"), press("free")]);
    await studio.click("to-home");
    await studio.page.fill("#pasted", "nonsense");
    await assertStill(studio, [press("open-play")]);
    assert.notEqual(await studio.text("unread"), "");
  });
}

test("a second tap on a cell changes that cell, whatever the first one has cleared", async (t) => {
  const played = await open(t, { boards: example("techniques/supposition.txt") });
  for (const keys of ["Escape", "c", "h", "h h h h h h h h h"]) {
    await played.press(keys);
    await played.doubleTap(".cell >> nth=14");
    assert.deepEqual([await drawn(played).then((cells) => cells.filter((name) => name !== "r5c2")), await played.label(14)], [["r3c3"], "r3c3, 2 strokes"]);
    await played.press("Control+z Control+z");
  }
  await played.press("Escape");
  await played.doubleTap("#hint");
  await played.doubleTap("#apply");
  assert.deepEqual([await played.names(":has(span)"), await played.text("hint")], [["r5c2"], "Show how"]);
});

test("no view takes the tap or the key that opened it", async (t) => {
  const studio = await open(t);
  const isUntouched = async () => assert.deepEqual([await studio.page.isVisible("#play"), await drawn(studio)], [true, []]);
  const home = () => studio.click("to-home");
  await studio.page.selectOption("#size", "4");
  for (const grade of ["easy", "medium", "hard", "expert", "extreme"]) await studio.doubleTap(`#grades >> text=${grade}`).then(isUntouched).then(home);
  await studio.page.fill("#pasted", idOf(emptyBoard(10)));
  await studio.doubleTap("#open-play").then(isUntouched).then(home);
  await studio.doubleTap("#games .open").then(isUntouched).then(home);
  await studio.page.focus("#games .open");
  await studio.twice(() => studio.page.keyboard.press("Enter")).then(isUntouched);

  await studio.doubleTap("#show-rules");
  assert.ok(await studio.page.isVisible("#rules"));
  await studio.doubleTap("#rules .close").then(isUntouched);
  await studio.doubleTap("#share");
  await studio.doubleTap("#sharing >> text=Close").then(isUntouched);
  await studio.press("1");
  await studio.doubleTap("#restart");
  await studio.doubleTap("#no");
  assert.deepEqual(await drawn(studio), ["r1c1"]);
  await studio.doubleTap("#edit");
  assert.equal(await studio.shared("id"), idOf(emptyBoard(10)));
  await studio.press("Control+z Control+y");
  await studio.doubleTap("#try");
  assert.deepEqual(await drawn(studio), ["r1c1"]);
});

test("a double tap on an edit makes that edit, and one on a design in the history opens it", async (t) => {
  const studio = await open(t);
  await studio.paste(example("sample.in"), "open-edit");
  const [before, edits] = [await studio.shared("id"), await studio.page.locator("#edits button").count()];
  for (let edit = 0; edit < edits; edit++) {
    await studio.doubleTap("#to-edits");
    await studio.doubleTap(`#edits button >> nth=${edit}`);
    assert.match(await studio.text("verdict"), /^One solution/);
    await studio.press("Control+z");
    assert.equal(await studio.shared("id"), before);
  }
  await studio.doubleTap("#clear");
  await studio.doubleTap("#show-history");
  await studio.doubleTap("#designs .open");
  assert.deepEqual([await studio.shared("id"), await studio.page.isVisible("#design")], [before, true]);
});

test("the next puzzle's size does not move the arrows", async (t) => {
  const played = await open(t, { boards: [3, 20, 4].map(emptyBoard).join("\n\n") });
  await played.doubleTap("#next");
  assert.equal(await played.page.$eval("#chooser", (list) => list.selectedIndex), 2);
});

test("only Restart changes a solved puzzle", async (t) => {
  const played = await open(t, { boards: TINY });
  for (const [cell, value] of Object.entries({ 0: 2, 3: 1, 4: 1, 5: 1, 7: 1, 8: 2 })) await played.write(Number(cell), value);
  await played.doubleTap(".cell >> nth=1");
  for (const id of ["three", "erase", "undo"]) await played.doubleTap(`#${id}`);
  await played.press("Space 3 Delete Control+z");
  assert.match(await (await openAgain(t, played)).text("message"), /^Solved/);
  await played.click("restart", "yes");
  await played.page.waitForSelector('[aria-label="r1c1, empty"]');
});
