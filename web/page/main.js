// Starts the engine, and then the set of puzzles or the studio.

import { Collection } from "./collection.js";
import { byId, notify, onClicks, sentence } from "./dom.js";
import { Engine } from "./engine.js";
import { Games } from "./game.js";
import { Player } from "./play.js";
import { Sharer } from "./share.js";
import { tryStorage } from "./storage.js";
import { Studio } from "./studio.js";
import { ignoreStrayTaps } from "./taps.js";
import { Tasks } from "./tasks.js";
import { closeDialogs, openDialog } from "./views.js";

/** @param {Engine} engine */
function start(engine) {
  const records = (byId("puzzles").textContent ?? "").split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const [tasks, games, sharer] = [new Tasks(engine), new Games(engine), new Sharer(engine)];
  const player = new Player(engine, tasks, sharer);
  document.body.dataset.kind = records.length ? "set" : "studio";
  tryStorage();
  ignoreStrayTaps();
  // A dialog is about the view that the address has left.
  addEventListener("hashchange", closeDialogs);
  onClicks({ "show-rules": () => openDialog("rules") });
  return records.length ? new Collection(records, games, player) : new Studio(engine, tasks, games, player);
}

byId("no-script").remove();
Engine.load()
  .then(start)
  .catch((error) => notify(`This page cannot start. ${sentence(error)}`));
