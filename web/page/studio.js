// The page without a set of puzzles: its first view, and the way between the views.

import { Designer, newSeed } from "./design.js";
import { byId, confirmed, field, make, notify, onClicks, pictureOf, say, sentence, setAddress } from "./dom.js";
import { Searcher } from "./engine.js";
import { onStorage } from "./storage.js";

const SIDES = Array.from({ length: 18 }, (_, index) => index + 3);
const GRADES = ["easy", "medium", "hard", "expert", "extreme"];
const USUAL_SIDE = 10;

export class Studio {
  /** The grade of the puzzle in play, once it is known. @type {string | undefined} */
  #grade;

  /**
   * @param {import("./engine.js").Engine} engine @param {import("./tasks.js").Tasks} tasks
   * @param {import("./game.js").Games} games @param {import("./play.js").Player} player
   */
  constructor(engine, tasks, games, player) {
    this.tasks = tasks;
    this.games = games;
    this.player = player;
    this.designer = new Designer(engine, tasks, (id) => this.#go(id));
    /** Grades the puzzle in play, without holding up its hints. */
    this.grader = new Searcher(engine);
    for (const id of ["size", "design-size"]) byId(id).append(...SIDES.map((side) => new Option(`${side}×${side}`, `${side}`)));
    field("size").value = `${USUAL_SIDE}`;
    for (const grade of GRADES) {
      byId("finish-grade").append(new Option(grade));
      const button = byId("grades").appendChild(make("button", { type: "button", class: "primary" }, grade));
      button.addEventListener("click", () => this.#generate(Number(field("size").value), grade));
    }
    onClicks({
      "to-home": () => this.#go(""),
      "to-design": () => this.#go("design"),
      another: () => (this.#grade && SIDES.includes(player.game.puzzle.side) ? this.#generate(player.game.puzzle.side, this.#grade) : this.#go("")),
      edit: () => this.#edit(player.game.puzzle),
      "open-play": () => this.#read(false),
      "open-edit": () => this.#read(true),
    });
    addEventListener("hashchange", () => this.#show(location.hash.slice(1)));
    onStorage(() => !byId("home").hidden && this.#listGames());
    this.#show(location.hash.slice(1));
  }

  /** @param {string} place A puzzle's ID, "design", or nothing. */
  #go(place) {
    if (place !== location.hash.slice(1)) setAddress(place, "pushState");
    this.#show(place);
    scrollTo(0, 0);
    if (place) (place === "design" ? this.designer : this.player).board.focus();
  }

  /** @param {string} place */
  #show(place) {
    this.tasks.cancel();
    this.grader.cancel();
    notify("");
    if (place === "design") {
      this.#switchTo("design");
      return this.designer.open();
    }
    try {
      if (place) return this.#play(this.games.get(place));
    } catch (error) {
      notify(`The link names no puzzle. ${sentence(error)}`);
    }
    this.#switchTo("home");
    this.#listGames();
  }

  /** @param {string} view */
  #switchTo(view) {
    document.body.dataset.view = view;
    for (const id of ["home", "play", "design"]) byId(id).hidden = id !== view;
    for (const id of ["home", "design"]) byId(`to-${id}`).setAttribute("aria-current", `${id === view}`);
  }

  /** @param {import("./game.js").Game} game */
  #play(game) {
    const { id, side, total } = game.puzzle;
    const name = `${side}×${side}${total === side ? "" : `, ${total} a line`}`;
    this.#switchTo("play");
    this.player.open(game, name);
    [byId("name").textContent, this.#grade] = [name, undefined];
    const show = (/** @type {{ remark: string, grade?: string }} */ { remark, grade }) => {
      [byId("name").textContent, this.#grade] = [`${name} · ${remark}`, grade];
    };
    // A board that is too hard to grade can still be played.
    this.grader.ask({ verb: "grade", id }).then(show, () => {});
  }

  /** @param {import("./protocol.js").Sheet} sheet */
  async #edit(sheet) {
    const { draft } = this.designer;
    draft.sync();
    const isSpare = draft.isAt(sheet) || draft.now.cells.every((cell) => cell === ".");
    if (!isSpare && !(await confirmed("Replace the design that is in the editor?", "Keep it", "Replace it"))) return;
    draft.replace(sheet);
    this.#go("design");
  }

  /** @param {number} side @param {string} grade */
  #generate(side, grade) {
    const request = { verb: "generate", seed: newSeed(), side, grade };
    this.tasks.run(async (ask) => this.#go((await ask(request, "Making a puzzle…")).id), ({ text }) => notify(text));
  }

  /** @param {boolean} toEdit A template is always for editing. */
  #read(toEdit) {
    const open = async (/** @type {import("./protocol.js").Sheet & { id: string | null, notes: string[] }} */ sheet) => {
      say(byId("unread"), null);
      if (toEdit || !sheet.id) await this.#edit(sheet);
      else this.#go(sheet.id);
      notify(sheet.notes.map(sentence).join("\n"));
    };
    const request = { verb: "read", text: field("pasted").value };
    // The work ends with the reading, and does not wait for an answer to a question.
    this.tasks.run(async (ask) => void open(await ask(request, "Reading…")), (failure) => say(byId("unread"), failure));
  }

  #listGames() {
    const begun = this.games.begun().map((game) => ({ game, look: game.look() }));
    const items = begun.filter(({ look }) => look.state !== "solved").map(({ game, look }) => {
      const { puzzle, saved } = game;
      const when = saved ? new Date(saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }) : "";
      const left = look.empty ? `${look.empty} cell${look.empty === 1 ? "" : "s"} left` : "full, not solved";
      const picture = make("span", { class: "thumbnail", "aria-hidden": "true" }, pictureOf(game.picture()));
      const button = make("button", { type: "button" }, picture, `${puzzle.side}×${puzzle.side} · ${left}`, make("span", { class: "small" }, when));
      button.addEventListener("click", () => this.#go(puzzle.id));
      return make("li", {}, button);
    });
    byId("games").replaceChildren(...items);
    const solved = begun.length - items.length;
    byId("record").textContent = `${items.length ? "" : "None at present. "}${solved ? `You have solved ${solved}.` : ""}`;
  }
}
