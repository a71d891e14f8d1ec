// A page with a set of puzzles: their list, their ticks and their links.

import { byId, notify, offer, onClicks, sentence, setAddress } from "./dom.js";
import { onStorage } from "./storage.js";

/** @typedef {{ id: string, name: string }} Entry */

export class Collection {
  #chooser = /** @type {HTMLSelectElement} */ (byId("chooser"));
  /** The IDs of the solved puzzles. @type {Set<string>} */
  #solved = new Set();

  /** @param {Entry[]} entries @param {import("./game.js").Games} games @param {import("./play.js").Player} player */
  constructor(entries, games, player) {
    this.entries = entries;
    /** Puzzles that links bring follow these. */
    this.count = entries.length;
    this.games = games;
    this.player = player;
    this.#chooser.append(...entries.map(({ name }) => new Option(name)));
    player.onChange = () => this.#tick(player.game);
    this.#chooser.addEventListener("change", () => this.#choose(this.#chooser.selectedIndex));
    onClicks({
      previous: () => this.#choose(this.#chooser.selectedIndex - 1),
      next: () => this.#choose(this.#chooser.selectedIndex + 1),
      unsolved: () => this.#choose(this.#nextUnsolved()),
    });
    onStorage(() => this.#tickAll());
    addEventListener("hashchange", () => this.#follow());
    byId("play").hidden = false;
    this.#open(0);
    this.#follow();
    this.#tickAll();
  }

  /** Opens what the address names: a puzzle's ID, or its place in the list. */
  #follow() {
    const name = location.hash.slice(1);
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
  }

  /** @param {number} index */
  #open(index) {
    this.#chooser.selectedIndex = index;
    offer("previous", index > 0);
    offer("next", index + 1 < this.entries.length);
    this.player.open(this.games.get(this.entries[index].id), this.entries[index].name);
  }

  /** Its index, going round the end of the list, or -1. */
  #nextUnsolved() {
    const here = this.#chooser.selectedIndex;
    const open = this.entries.flatMap(({ id }, index) => (this.#solved.has(id) || id === this.entries[here].id ? [] : [index]));
    return open.find((index) => index > here) ?? open[0] ?? -1;
  }

  #tickAll() {
    const listed = new Set(this.entries.map(({ id }) => id));
    for (const id of new Set([...this.games.stored().filter((id) => listed.has(id)), ...this.#solved])) {
      this.games.get(id).sync();
      this.#tick(this.games.get(id));
    }
  }

  /** @param {import("./game.js").Game} game */
  #tick(game) {
    const [{ id }, isSolved] = [game.puzzle, game.look().state === "solved"];
    if (isSolved !== this.#solved.has(id)) {
      this.#solved[isSolved ? "add" : "delete"](id);
      this.entries.forEach((entry, index) => {
        if (entry.id === id) this.#chooser.options[index].text = entry.name + (isSolved ? " ✓" : "");
      });
    }
    offer("unsolved", this.#nextUnsolved() >= 0);
  }
}
