// One short run in WebKit, the engine of Safari, through the WebDriver protocol.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { pageFile, sumgrid } from "./support.js";

/** Asks again until the answer is truthy, for a minute. */
async function until(ask) {
  for (let tries = 0; tries < 600; tries++) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(100);
  }
  assert.fail(`${ask} never held`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Returns a function that sends a command to a new session. */
async function startSession(t) {
  const port = await freePort();
  // It needs a display, and a process group of its own, so that the display ends with it.
  const driver = spawn("xvfb-run", ["--auto-servernum", process.env.WEBKIT, `--port=${port}`], { detached: true, stdio: "ignore" });
  t.after(() => process.kill(-driver.pid));
  const send = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  await until(() => send("status").catch(() => null));
  const { sessionId } = await send("session", { capabilities: {} });
  return (path, body) => send(`session/${sessionId}/${path}`, body);
}

test("WebKit designs a puzzle, hints as the command does, and keeps the game", async (t) => {
  const send = await startSession(t);
  const run = (script) => send("execute/sync", { script: `return ${script}`, args: [] });
  const text = (id) => run(`document.getElementById("${id}").textContent`);
  const idle = () => until(() => run("document.body.dataset.view && !document.body.matches('.busy')"));
  const click = async (...ids) => {
    for (const id of ids) {
      const [element] = Object.values(await send("element", { using: "css selector", value: `#${id}` }));
      await send(`element/${element}/click`, {}).then(idle);
    }
  };
  const drawn = () => run("document.querySelectorAll('#play .cell:not(.found) svg').length");
  await send("url", { url: pathToFileURL(pageFile()).href }).then(idle);
  await click("to-design", "keypad [value='4']", "finish");
  assert.match(await text("verdict"), /^One solution/);
  await click("try");
  const [first] = JSON.parse(sumgrid(["hint", "--json", "--reveal", "where"], await text("id"))).steps;
  await click("hint");
  const lit = await run("[...document.querySelectorAll('#play .cell.rule')].map((cell) => cell.getAttribute('aria-label').split(',')[0])");
  assert.deepEqual(new Set(lit), new Set(first.because.filter((rule) => /^r\d+c/.test(rule))));
  while ((await text("apply")) !== "Draw it") await click("hint");
  await click("apply");
  const strokes = await drawn();
  await send("refresh", {}).then(idle);
  assert.ok(strokes > 0 && strokes === (await drawn()));

  const box = (selector) => run(`[...document.querySelectorAll("#play ${selector}")].at(-1).getBoundingClientRect().toJSON()`);
  const [cell, picture] = [await box(".cell"), await box(".picture svg")];
  assert.ok(cell.width > 20 && Math.hypot(cell.right - picture.right, cell.bottom - picture.bottom) < 2, JSON.stringify([cell, picture]));
});
