// A page with a set of puzzles: their list, how far each has come, and their links.

import { Chapters } from "./chapters.js";
import { byId, notify, offer, onClicks, sentence } from "./dom.js";
import { loadRecord, onStorage, saveRecord } from "./storage.js";
import { addressed, setAddress, showView } from "./views.js";

/** @typedef {{ id: string, name: string }} Entry */

const [SOLVED, BEGUN] = [" ✓", " · begun"];

export class Collection {
  #chooser = /** @type {HTMLSelectElement} */ (byId("chooser"));
  /** What follows a puzzle's name in the list, by its ID. @type {Map<string, string>} */
  #ticks = new Map();

  /**
   * @param {(Entry | import("./chapters.js").Chapter)[]} records @param {import("./game.js").Games} games
   * @param {import("./play.js").Player} player
   */
  constructor(records, games, player) {
    this.entries = records.filter((record) => "id" in record);
    /** Puzzles that links bring follow these. */
    this.count = this.entries.length;
    this.key = `sumgrid:set:${this.entries[0].id}:${this.count}`;
    this.games = games;
    this.player = player;
    for (const { name } of this.entries) this.#chooser.add(new Option(name));
    this.chapters = new Chapters(records.filter((record) => "chapter" in record), this.#chooser, (index) => this.#choose(index));
    player.onChange = () => this.#tick(player.game);
    this.#chooser.addEventListener("change", () => this.#choose(this.#chooser.selectedIndex));
    const unsolved = () => this.#choose(this.#nextUnsolved());
    onClicks({
      previous: () => this.#choose(this.#chooser.selectedIndex - 1),
      next: () => this.#choose(this.#chooser.selectedIndex + 1),
      unsolved,
      "unsolved-now": unsolved,
    });
    onStorage(() => this.#tickAll());
    addEventListener("hashchange", () => this.#follow());
    showView("play");
    const last = Number(loadRecord(this.key)?.open) - 1;
    this.#open(this.entries[last] ? last : 0);
    this.#follow();
    this.#tickAll();
  }

  /** Opens what the address names: a puzzle's ID, or its place in the list. */
  #follow() {
    const name = addressed();
    notify("");
    if (!name) return;
    const place = Number(name);
    try {
      if (Number.isNaN(place)) this.#open(this.#placeOf(this.games.get(name).puzzle));
      else if (place <= this.count && this.entries[place - 1]) this.#open(place - 1);
      else throw new Error(this.count === 1 ? "this page has one puzzle" : `this page has puzzles 1 to ${this.count}`);
    } catch (error) {
      notify(`The link names no puzzle. ${sentence(error)}`);
    }
  }

  /** A puzzle from elsewhere joins the list. @param {import("./protocol.js").Puzzle} puzzle */
  #placeOf({ id, side }) {
    if (!this.entries.some((entry) => entry.id === id)) {
      const name = `Linked puzzle · ${side}×${side}`;
      this.entries.push({ id, name });
      this.#chooser.add(new Option(name));
    }
    return this.entries.findIndex((entry) => entry.id === id);
  }

  /** @param {number} index */
  #choose(index) {
    if (!this.entries[index]) return;
    notify("");
    this.#open(index);
    setAddress(this.entries[index].id, "replaceState");
    // The button may lie below the first screen.
    scrollTo(0, 0);
  }

  /** @param {number} index */
  #open(index) {
    this.#chooser.selectedIndex = index;
    offer("previous", index > 0);
    offer("next", index + 1 < this.entries.length);
    if (index < this.count) saveRecord(this.key, { open: index + 1 });
    this.chapters.introduce(index);
    this.player.open(this.games.get(this.entries[index].id), this.entries[index].name);
  }

  /** Its index, going round the end of the list, or -1. */
  #nextUnsolved() {
    const here = this.#chooser.selectedIndex;
    const open = this.entries.flatMap(({ id }, index) => (this.#ticks.get(id) === SOLVED || id === this.entries[here].id ? [] : [index]));
    return open.find((index) => index > here) ?? open[0] ?? -1;
  }

  #tickAll() {
    const listed = new Set(this.entries.map(({ id }) => id));
    for (const id of new Set([...this.games.stored().filter((id) => listed.has(id)), ...this.#ticks.keys()])) {
      this.games.get(id).sync();
      this.#tick(this.games.get(id));
    }
  }

  /** @param {import("./game.js").Game} game */
  #tick(game) {
    const { id } = game.puzzle;
    const tick = game.look().state === "solved" ? SOLVED : game.isAt(game.start) ? "" : BEGUN;
    if (tick !== (this.#ticks.get(id) ?? "")) {
      this.#ticks.set(id, tick);
      this.entries.forEach((entry, index) => {
        if (entry.id === id) this.#chooser.options[index].text = entry.name + tick;
      });
    }
    const hasNext = this.#nextUnsolved() >= 0;
    for (const button of ["unsolved", "unsolved-now"]) offer(button, hasNext);
  }
}
