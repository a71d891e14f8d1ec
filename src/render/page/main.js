// Starts the engine, and then the set of puzzles or the studio.

import { Collection } from "./collection.js";
import { byId, notify, onClicks, openDialog } from "./dom.js";
import { Engine } from "./engine.js";
import { Games } from "./game.js";
import { Player } from "./play.js";
import { wireCopyButtons } from "./share.js";
import { tryStorage } from "./storage.js";
import { Studio } from "./studio.js";
import { Tasks } from "./tasks.js";

/** @param {Engine} engine */
function start(engine) {
  const entries = (byId("puzzles").textContent ?? "").split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const [tasks, games] = [new Tasks(engine), new Games(engine)];
  const player = new Player(engine, tasks);
  Object.assign(document.body.dataset, { kind: entries.length ? "set" : "studio", view: "play" });
  tryStorage();
  wireCopyButtons();
  onClicks({ "show-rules": () => openDialog("rules") });
  return entries.length ? new Collection(entries, games, player) : new Studio(engine, tasks, games, player);
}

Engine.load().then(start, () =>
  notify("This page needs WebAssembly, which this browser lacks or this site forbids. It works in current Chrome, Edge, Firefox and Safari."),
);
