// The page without a set of puzzles: its first view, and the way between the views.

import { card } from "./cards.js";
import { Designer, newSeed } from "./design.js";
import { byId, field, makeButton, notify, onClicks, say, sentence } from "./dom.js";
import { Searcher } from "./engine.js";
import { onStorage } from "./storage.js";
import { addressed, setAddress, showView } from "./views.js";

/** @typedef {import("./game.js").Game} Game */

const SIDES = Array.from({ length: 18 }, (_, index) => index + 3);
const USUAL_SIDE = 10;

export class Studio {
  /** The grade of the puzzle in play, once it is known. @type {string | undefined} */
  #grade;

  /**
   * @param {import("./engine.js").Engine} engine @param {import("./tasks.js").Tasks} tasks
   * @param {import("./game.js").Games} games @param {import("./play.js").Player} player
   */
  constructor(engine, tasks, games, player) {
    this.engine = engine;
    this.tasks = tasks;
    this.games = games;
    this.player = player;
    // A design that is only tried is not yet a game.
    this.designer = new Designer(engine, tasks, player.sharer, (id) => this.#go(id, false));
    /** Grades the puzzle in play, without holding up its hints. */
    this.grader = new Searcher(engine);
    for (const id of ["size", "design-size"]) byId(id).append(...SIDES.map((side) => new Option(`${side}×${side}`, `${side}`)));
    field("size").value = `${USUAL_SIDE}`;
    for (const grade of engine.ask({ verb: "grades", side: USUAL_SIDE })) {
      byId("finish-grade").append(new Option(grade));
      byId("grades").append(makeButton({ class: "primary" }, () => this.#generate(Number(field("size").value), grade), grade));
    }
    byId("size").addEventListener("change", () => this.#offerGrades());
    byId("solved").addEventListener("toggle", () => this.#listGames());
    const another = () => (this.#grade && SIDES.includes(player.game.puzzle.side) ? this.#generate(player.game.puzzle.side, this.#grade) : this.#go(""));
    onClicks({
      "to-home": () => this.#go(""),
      "to-design": () => this.#go("design"),
      another,
      "another-now": another,
      edit: () => this.#edit(player.game.puzzle),
      "open-play": () => this.#read(false),
      "open-edit": () => this.#read(true),
    });
    byId("pasted").addEventListener("input", () => say(byId("unread"), null));
    addEventListener("hashchange", () => this.#show(addressed()));
    onStorage(() => !byId("home").hidden && this.#listGames());
    this.#show(addressed());
  }

  /** @param {string} place A puzzle's ID, "design", or nothing. */
  #go(place, keeps = true) {
    if (place !== addressed()) setAddress(place, "pushState");
    this.#show(place, keeps);
    scrollTo(0, 0);
    if (place) (place === "design" ? this.designer : this.player).board.focus();
  }

  /** @param {string} place @param {boolean} keeps Whether a puzzle is listed even before its first move. */
  #show(place, keeps = true) {
    this.tasks.cancel();
    this.grader.cancel();
    notify("");
    if (place === "design") {
      showView("design");
      return this.designer.open();
    }
    try {
      if (place) return this.#play(this.games.get(place), keeps);
    } catch (error) {
      notify(`The link names no puzzle. ${sentence(error)}`);
    }
    showView("home");
    this.#offerGrades();
    this.#listGames();
  }

  /** @param {Game} game @param {boolean} keeps */
  #play(game, keeps) {
    const { id, side, total } = game.puzzle;
    const name = `${side}×${side}${total === side ? "" : `, ${total} a line`}`;
    showView("play");
    if (keeps) game.keep();
    this.player.open(game, name);
    [byId("name").textContent, this.#grade] = [name, undefined];
    const show = (/** @type {{ remark: string, grade?: string }} */ { remark, grade }) => {
      [byId("name").textContent, this.#grade] = [`${name} · ${remark}`, grade];
    };
    // A board that is too hard to grade can still be played.
    this.grader.ask({ verb: "grade", id }).then(show, () => {});
  }

  /** @param {import("./protocol.js").Sheet} sheet */
  #edit(sheet) {
    this.designer.draft.replace(sheet);
    this.#go("design");
  }

  #offerGrades() {
    const grades = this.engine.ask({ verb: "grades", side: Number(field("size").value) });
    for (const button of byId("grades").querySelectorAll("button")) button.disabled = !grades.includes(button.textContent);
  }

  /** @param {number} side @param {string} grade */
  #generate(side, grade) {
    const request = { verb: "generate", seed: newSeed(), side, grade };
    this.tasks.run(async (ask) => this.#go((await ask(request, "Making a puzzle…")).id), ({ text }) => notify(text));
  }

  /** @param {boolean} toEdit A template is always for editing. */
  #read(toEdit) {
    const open = (/** @type {import("./protocol.js").Sheet & { id: string | null, notes: string[] }} */ sheet) => {
      say(byId("unread"), null);
      if (toEdit || !sheet.id) this.#edit(sheet);
      else this.#go(sheet.id);
      notify(sheet.notes.map(sentence).join("\n"));
    };
    const request = { verb: "read", text: field("pasted").value };
    this.tasks.run(async (ask) => open(await ask(request, "Reading…")), (failure) => say(byId("unread"), failure));
  }

  #listGames() {
    const kept = this.games.kept().map((game) => ({ game, look: game.look() }));
    const [open, solved] = [false, true].map((isSolved) => kept.filter(({ look }) => (look.state === "solved") === isSolved));
    const item = (/** @type {{ game: Game, look: import("./protocol.js").Look }} */ { game, look }) => {
      const { id, side } = game.puzzle;
      const left = { open: `${look.empty} cell${look.empty === 1 ? "" : "s"} left`, wrong: "full, not solved", solved: "solved" }[look.state];
      const remove = () => {
        game.forget();
        this.#listGames();
      };
      return card({ picture: game.picture(), name: `${side}×${side} · ${left}`, saved: game.saved }, "game", { open: () => this.#go(id), remove });
    };
    byId("games").replaceChildren(...open.map(item));
    byId("no-games").hidden = open.length > 0;
    byId("solved").hidden = !solved.length;
    byId("record").textContent = `You have solved ${solved.length}.`;
    // There may be a whole book of them.
    byId("solved-games").replaceChildren(...(byId("solved").hasAttribute("open") ? solved.map(item) : []));
  }
}
