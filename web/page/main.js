// Starts the engine, and then the set of puzzles or the studio.

import { Collection } from "./collection.js";
import { byId, dialogOf, notify, onClicks, sentence } from "./dom.js";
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
  // A dialog is about the view that the address has left.
  addEventListener("hashchange", () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close()));
  onClicks({ "show-rules": () => dialogOf("rules").showModal() });
  return entries.length ? new Collection(entries, games, player) : new Studio(engine, tasks, games, player);
}

const NO_ENGINE = "This page needs WebAssembly, which this browser lacks or this site forbids. A current browser has it.";
Engine.load()
  .then(start, () => notify(NO_ENGINE))
  .catch((error) => notify(`This page could not start. ${sentence(error)}`));
