// Generated from web/page/ by web/build. Do not edit.

// web/page/dom.js
var byId = (id) => (
  /** @type {HTMLElement} */
  document.getElementById(id)
);
var field = (id) => (
  /** @type {HTMLInputElement} */
  byId(id)
);
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
var pictureOf = (svg) => (
  /** @type {Element} */
  Object.assign(make("div", {}), { innerHTML: svg }).firstElementChild
);
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
function say(element, advice) {
  setText(element, advice?.text ?? "");
  element.dataset.tone = advice?.tone ?? "plain";
}
var offer = (id, available) => byId(id).setAttribute("aria-disabled", `${!available}`);
function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action());
}
var dialogOf = (id) => (
  /** @type {HTMLDialogElement} */
  byId(id)
);
function confirmed(question, no, yes) {
  const dialog = dialogOf("confirming");
  [byId("question").textContent, byId("no").textContent, byId("yes").textContent, dialog.returnValue] = [question, no, yes, ""];
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}
function setAddress(fragment, how) {
  try {
    history[how](null, "", `#${fragment}`);
  } catch {
  }
}
function sentence(error) {
  const text = error instanceof Error ? error.message : `${error}`;
  return text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}
var notify = (text) => setText(byId("notice"), text);

// web/page/storage.js
var VERSION = 1;
function storedText(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
function parseRecord(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}
function loadRecord(key) {
  const record = parseRecord(storedText(key));
  return record?.version === VERSION ? record : null;
}
function warnUnlessSaved(write) {
  try {
    write();
    byId("unsaved").hidden = true;
  } catch {
    byId("unsaved").hidden = false;
  }
}
function saveRecord(key, members) {
  warnUnlessSaved(() => {
    if (parseRecord(storedText(key))?.version > VERSION) throw new Error("a later release wrote it");
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...members }));
  });
}
function tryStorage() {
  warnUnlessSaved(() => {
    localStorage.setItem("sumgrid:trial", "1");
    localStorage.removeItem("sumgrid:trial");
  });
}
function storedNames(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}
function onStorage(listener) {
  addEventListener("storage", listener);
  addEventListener("pageshow", listener);
}

// web/page/collection.js
var Collection = class {
  #chooser = (
    /** @type {HTMLSelectElement} */
    byId("chooser")
  );
  /** The IDs of the solved puzzles. @type {Set<string>} */
  #solved = /* @__PURE__ */ new Set();
  /** @param {Entry[]} entries @param {import("./game.js").Games} games @param {import("./play.js").Player} player */
  constructor(entries, games, player) {
    this.entries = entries;
    this.count = entries.length;
    this.games = games;
    this.player = player;
    this.#chooser.append(...entries.map(({ name }) => new Option(name)));
    player.onChange = () => this.#tick(player.game);
    this.#chooser.addEventListener("change", () => this.#choose(this.#chooser.selectedIndex));
    onClicks({
      previous: () => this.#choose(this.#chooser.selectedIndex - 1),
      next: () => this.#choose(this.#chooser.selectedIndex + 1),
      unsolved: () => this.#choose(this.#nextUnsolved())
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
    const open = this.entries.flatMap(({ id }, index) => this.#solved.has(id) || id === this.entries[here].id ? [] : [index]);
    return open.find((index) => index > here) ?? open[0] ?? -1;
  }
  #tickAll() {
    const listed = new Set(this.entries.map(({ id }) => id));
    for (const id of /* @__PURE__ */ new Set([...this.games.stored().filter((id2) => listed.has(id2)), ...this.#solved])) {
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
};

// web/page/engine.js
function callEngine(instance, request) {
  const engine = (
    /** @type {any} */
    instance.exports
  );
  const bytesAt = (address, length2) => new Uint8Array(engine.memory.buffer, address >>> 0, length2);
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  bytesAt(engine.request(bytes.length), bytes.length).set(bytes);
  const length = engine.answer();
  return JSON.parse(new TextDecoder().decode(bytesAt(engine.reply(), length)));
}
function serve(call) {
  onmessage = ({ data: module }) => {
    const instance = new WebAssembly.Instance(module);
    onmessage = ({ data: request }) => postMessage(call(instance, request));
  };
}
function unwrap(reply) {
  if (reply.error) throw new Error(reply.error);
  return reply;
}
var Engine = class _Engine {
  /** @throws If the browser has no WebAssembly, or may not use it. */
  static async load() {
    const packed = Uint8Array.from(atob(byId("engine").textContent ?? ""), (byte) => byte.charCodeAt(0));
    const bytes = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    return new _Engine(await WebAssembly.instantiate(bytes));
  }
  /** @param {WebAssembly.WebAssemblyInstantiatedSource} source */
  constructor({ module, instance }) {
    this.module = module;
    this.instance = instance;
    this.workerAddress = URL.createObjectURL(new Blob([`(${serve})(${callEngine})`], { type: "text/javascript" }));
  }
  /** For the verbs that do not search. @param {Request} request */
  ask(request) {
    return unwrap(callEngine(this.instance, request));
  }
};
var Searcher = class {
  /** @type {Worker | null} */
  #worker = null;
  #isBusy = false;
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }
  /**
   * It cancels the request before it. The promise of a cancelled request is never settled.
   * @param {Request} request @returns {Promise<any>}
   */
  async ask(request) {
    this.cancel();
    const worker = this.prepare();
    this.#isBusy = true;
    const reply = await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.cancel();
        reject(new Error(event.message ? `the engine failed: ${event.message}` : "this site's content policy must allow `worker-src blob:`"));
      };
      worker.postMessage(request);
    });
    this.#isBusy = false;
    return unwrap(reply);
  }
  /** A busy worker reads no message, so it is ended. */
  cancel() {
    if (!this.#isBusy || !this.#worker) return;
    Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    [this.#worker, this.#isBusy] = [null, false];
  }
  /** Starts the worker, so that the next request need not. */
  prepare() {
    if (this.#worker) return this.#worker;
    this.#worker = new Worker(this.engine.workerAddress);
    this.#worker.onerror = () => this.#worker = null;
    this.#worker.postMessage(this.engine.module);
    return this.#worker;
  }
};

// web/page/timeline.js
var Timeline = class {
  /** The stored text as it was last read or written here. @type {string | null} */
  #seen;
  /** @param {string} key @param {T} start @param {Codec<T>} codec */
  constructor(key, start2, codec) {
    this.key = key;
    this.codec = codec;
    this.#seen = storedText(key);
    const record = loadRecord(key);
    this.now = codec.read(record) ?? start2;
    const before = codec.read(record?.before);
    this.past = before ? [before] : [];
    this.future = [];
  }
  /** Takes up what another tab has saved, as a change that can be undone. Returns whether there was any. */
  sync() {
    if (storedText(this.key) === this.#seen) return false;
    this.#seen = storedText(this.key);
    const stored = this.codec.read(loadRecord(this.key));
    if (!stored || this.isAt(stored)) return false;
    this.past.push(this.now);
    [this.now, this.future] = [stored, []];
    return true;
  }
  /** When it was last saved, or 0 if that is not known. */
  get saved() {
    return Number(loadRecord(this.key)?.saved) || 0;
  }
  /** @param {T} value */
  isAt(value) {
    return JSON.stringify(this.codec.write(value)) === JSON.stringify(this.codec.write(this.now));
  }
  /** @param {(now: T) => T} change */
  change(change) {
    this.sync();
    const value = change(this.now);
    if (this.isAt(value)) return;
    this.future = [];
    this.#travel([value], this.past);
  }
  undo() {
    if (!this.sync()) this.#travel(this.past, this.future);
  }
  redo() {
    if (!this.sync()) this.#travel(this.future, this.past);
  }
  /** @param {T[]} from @param {T[]} to */
  #travel(from, to) {
    const value = from.pop();
    if (!value) return;
    to.push(this.now);
    this.now = value;
    const before = this.past.at(-1);
    saveRecord(this.key, { ...this.codec.write(value), saved: Date.now(), before: before && this.codec.write(before) });
    this.#seen = storedText(this.key);
  }
};

// web/page/game.js
var GAME_PREFIX = "sumgrid:pinemi:";
function positionCodec(cells) {
  const fits = (text, pattern) => typeof text === "string" && text.length === cells && pattern.test(text);
  return {
    write: ({ strokes, marks }) => ({ strokes: strokes.join(""), marks: marks.join("") }),
    read: (record) => fits(record?.strokes, /^[0-3]*$/) && fits(record.marks, /^[0-7]*$/) ? { strokes: Array.from(record.strokes, Number), marks: Array.from(record.marks, Number) } : null
  };
}
var Game = class extends Timeline {
  /** @param {import("./engine.js").Engine} engine @param {import("./protocol.js").Puzzle} puzzle */
  constructor(engine, puzzle) {
    const start2 = { strokes: puzzle.given, marks: puzzle.given.map(() => 0) };
    super(GAME_PREFIX + puzzle.id, start2, positionCodec(puzzle.cells.length));
    this.engine = engine;
    this.puzzle = puzzle;
    this.start = start2;
  }
  /** @param {number} cell */
  isWritable(cell) {
    return this.puzzle.cells[cell] === ".";
  }
  /** 0 erases. @param {number} cell @param {number} value */
  write(cell, value) {
    if (!this.isWritable(cell)) return;
    this.change(({ strokes, marks }) => ({ strokes: strokes.with(cell, value), marks: marks.with(cell, 0) }));
  }
  /** Switches a pencil mark. @param {number} cell @param {number} value */
  mark(cell, value) {
    if (!this.isWritable(cell)) return;
    this.change(({ strokes, marks }) => ({ strokes, marks: marks.with(cell, marks[cell] ^ 1 << value - 1) }));
  }
  /** The board with the strokes drawn so far, as SVG. @returns {string} */
  picture() {
    const cells = this.puzzle.cells.map((text, cell) => this.isWritable(cell) && "|".repeat(this.now.strokes[cell]) || text);
    return this.engine.ask({ verb: "draw", total: this.puzzle.total, cells });
  }
  /** A request about the position. @param {string} verb */
  about(verb) {
    return { verb, id: this.puzzle.id, strokes: this.now.strokes.join("") };
  }
  /** @returns {import("./protocol.js").Look} */
  look(selected = 0) {
    return this.engine.ask({ ...this.about("look"), selected });
  }
};
var Games = class {
  /** @type {Map<string, Game>} */
  #opened = /* @__PURE__ */ new Map();
  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }
  /** @param {string} id @throws If it is no puzzle ID. */
  get(id) {
    const game = this.#opened.get(id.toLowerCase()) ?? new Game(this.engine, this.engine.ask({ verb: "open", id }));
    this.#opened.set(game.puzzle.id, game);
    return game;
  }
  /** The IDs that have a record. */
  stored() {
    return storedNames(GAME_PREFIX);
  }
  /** The games with any progress, here or in storage, from the one played last. */
  begun() {
    const games = [.../* @__PURE__ */ new Set([...this.stored(), ...this.#opened.keys()])].flatMap((id) => {
      try {
        const game = this.get(id);
        game.sync();
        return game.isAt(game.start) ? [] : [game];
      } catch {
        return [];
      }
    });
    return games.sort((one, other) => other.saved - one.saved);
  }
};

// web/page/board.js
var MIN_CELL_PIXELS = 22;
var LOW_SCREEN = "(max-height: 30rem)";
var markedValues = (marks) => [1, 2, 3].filter((value) => marks & 1 << value - 1);
var strokesInWords = (count) => `${count} stroke${count === 1 ? "" : "s"}`;
var BoardView = class {
  side = 0;
  selected = 0;
  /** @type {HTMLElement[]} */
  cells = [];
  /** For the rows, and then the columns. @type {HTMLElement[]} */
  numbers = [];
  /** @type {HTMLElement[]} */
  sums = [];
  picture = make("div", { class: "picture", "aria-hidden": "true" });
  grid = make("div", { role: "grid" });
  root = make("div", { class: "board" }, this.picture, this.grid);
  arrows = { arrowup: this.#move(-1, 0), arrowdown: this.#move(1, 0), arrowleft: this.#move(0, -1), arrowright: this.#move(0, 1) };
  ends = { home: this.#move(0, -Infinity), end: this.#move(0, Infinity) };
  /** The user's choice, if there is one. @type {boolean | null} */
  #wantsZoom = null;
  /**
   * @param {HTMLElement} view It has a `.scroller` and a `.zoom` button. @param {string[]} strokes Pictures of 1, 2 and 3.
   * @param {{ select: () => void, tap: () => void }} listener
   */
  constructor(view, strokes, listener) {
    this.scroller = /** @type {HTMLElement} */
    view.querySelector(".scroller");
    this.zoom = /** @type {HTMLElement} */
    view.querySelector(".zoom");
    this.strokes = strokes.map(pictureOf);
    this.listener = listener;
    this.scroller.append(this.root);
    const follow = ({ target }) => {
      const cell = this.cells.indexOf(
        /** @type {HTMLElement} */
        target
      );
      if (cell >= 0 && cell !== this.selected) this.select(cell);
      return cell >= 0;
    };
    this.grid.addEventListener("focusin", follow);
    this.grid.addEventListener("click", (event) => follow(event) && listener.tap());
    this.zoom.addEventListener("click", () => {
      this.#wantsZoom = !this.scroller.classList.contains("zoomed");
      this.#fit();
      this.reveal([this.selected]);
    });
    addEventListener("resize", () => this.#fit());
  }
  /** @param {number} side @param {string} picture SVG. @param {string} name */
  lay(side, picture, name) {
    this.picture.replaceChildren(pictureOf(picture));
    this.grid.setAttribute("aria-label", name);
    if (side !== this.side) this.#build(side);
    this.#fit();
  }
  /**
   * @param {Face[]} faces @param {Partial<import("./protocol.js").Advice> | null} advice
   * @param {Record<string, number[]>} [classes] The cells that have each further class.
   */
  show(faces, advice, classes = {}) {
    const { clues = [], cells = [], targets = [], lines = [] } = advice ?? {};
    const marked = Object.entries({ ...classes, rule: clues, hinted: cells, target: targets });
    const names = faces.map(({ kind }) => `cell ${kind ?? ""}`);
    for (const [name, list] of marked) new Set(list).forEach((cell) => names[cell] += ` ${name}`);
    this.root.dataset.tone = advice?.tone ?? "plain";
    this.cells.forEach((element, cell) => {
      if (element.className !== names[cell]) element.className = names[cell];
      const { label, strokes, marks = 0 } = faces[cell];
      const name = `r${Math.floor(cell / this.side) + 1}c${cell % this.side + 1}, ${label}`;
      if (element.getAttribute("aria-label") === name) return;
      element.setAttribute("aria-label", name);
      const pencilled = markedValues(marks).map((value) => make("span", { "data-mark": `${value}` }));
      element.replaceChildren(strokes ? this.strokes[strokes - 1].cloneNode(true) : make("div", {}, ...pencilled));
    });
    this.numbers.forEach((element, line) => element.classList.toggle("hinted", lines.includes(line)));
  }
  /** @param {import("./protocol.js").Line[]} lines @param {number} total */
  showSums(lines, total) {
    lines.forEach(({ has, state }, line) => {
      const name = `${line < this.side ? "row" : "column"} ${line % this.side + 1}`;
      Object.assign(this.sums[line], { textContent: `${has}`, className: `sum ${state}` });
      this.sums[line].setAttribute("aria-label", `${name} has ${has} of ${total}`);
    });
  }
  /** @param {number} cell */
  select(cell) {
    const hadFocus = this.hasFocus();
    this.#mark(false);
    this.selected = cell;
    this.#mark(true);
    if (hadFocus) this.focus();
    this.listener.select();
  }
  hasFocus() {
    return this.grid.contains(document.activeElement);
  }
  focus() {
    this.cells[this.selected].focus({ preventScroll: true });
  }
  /** Scrolls the board, but not the page, until the cells and their neighbours show, or at least the first. @param {number[]} cells */
  reveal(cells) {
    const { scroller } = this;
    for (const cell of cells.toReversed()) {
      const box = this.cells[cell].getBoundingClientRect();
      const [row, col] = [Math.floor(cell / this.side), this.side + cell % this.side];
      const [left, right, top, bottom] = [this.numbers[row], this.sums[row], this.numbers[col], this.sums[col]].map((edge) => edge.getBoundingClientRect());
      scroller.scrollLeft += Math.min(box.left - box.width - left.right, 0) + Math.max(box.right + box.width - right.left, 0);
      scroller.scrollTop += Math.min(box.top - box.height - top.bottom, 0) + Math.max(box.bottom + box.height - bottom.top, 0);
    }
  }
  /** @param {Partial<import("./protocol.js").Advice>} advice */
  revealAdvice({ targets = [], clues = [], cells = [] }) {
    this.reveal([...targets, ...clues, ...cells]);
  }
  /** @param {boolean} isSelected */
  #mark(isSelected) {
    this.cells[this.selected].tabIndex = isSelected ? 0 : -1;
    this.cells[this.selected].setAttribute("aria-selected", `${isSelected}`);
  }
  /** @param {number} down @param {number} right */
  #move(down, right) {
    return () => {
      const { side, selected } = this;
      const [row, col] = [Math.floor(selected / side) + down, selected % side + right].map((line) => Math.min(Math.max(line, 0), side - 1));
      this.select(row * side + col);
      this.focus();
      this.reveal([this.selected]);
    };
  }
  #fit() {
    const isCramped = this.scroller.offsetWidth / (this.side + 1.5) < MIN_CELL_PIXELS;
    const isZoomed = isCramped && (this.#wantsZoom ?? !matchMedia(LOW_SCREEN).matches);
    this.scroller.classList.toggle("zoomed", isZoomed);
    Object.assign(this.zoom, { hidden: !isCramped, textContent: isZoomed ? "Fit" : "Zoom" });
  }
  /** @param {number} side */
  #build(side) {
    const hadFocus = this.hasFocus();
    const lines = Array.from({ length: 2 * side }, (_, line) => line);
    [this.side, this.selected] = [side, 0];
    this.cells = Array.from({ length: side * side }, () => make("div", { role: "gridcell", tabindex: "-1" }));
    this.numbers = lines.map((line) => make("div", { class: "number", role: line < side ? "rowheader" : "columnheader" }, `${line % side + 1}`));
    this.sums = lines.map(() => make("div", { class: "sum", role: "gridcell" }));
    const row = (...children) => make("div", { class: "row", role: "row" }, ...children);
    const corner = () => make("div", { role: "gridcell" });
    this.grid.replaceChildren(
      row(corner(), ...this.numbers.slice(side), corner()),
      ...lines.slice(0, side).map((line) => row(this.numbers[line], ...this.cells.slice(line * side, (line + 1) * side), this.sums[line])),
      row(corner(), ...this.sums.slice(side), corner())
    );
    this.root.style.setProperty("--side", `${side}`);
    this.#mark(true);
    if (hadFocus) this.focus();
  }
};

// web/page/keys.js
var LIST_KEYS = /^(arrow|page|home|end)/;
function keyName({ key, code, ctrlKey, metaKey, shiftKey }) {
  const isForeign = /^[^\p{ASCII}]$/u.test(key) && code.startsWith("Key");
  const isDigit = code.startsWith("Digit") && !shiftKey && !/^[\d*]$/.test(key);
  const name = (isForeign || isDigit ? code.slice(-1) : key).toLowerCase();
  return ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}${name}` : name;
}
function bindKeys(view, board, keys, onCell) {
  let isSteppingThroughList = false;
  document.addEventListener("keydown", (event) => {
    if (view.hidden || event.altKey || !event.key) return;
    const [name, target] = [
      keyName(event),
      /** @type {HTMLElement} */
      event.target
    ];
    if (target.closest("dialog[open], input[type=number]")) return;
    if (target instanceof HTMLSelectElement && LIST_KEYS.test(name)) {
      isSteppingThroughList = true;
      setTimeout(() => isSteppingThroughList = false);
      return;
    }
    const action = { ...board.arrows, ...keys, ...board.hasFocus() ? { ...board.ends, ...onCell } : {} }[name];
    if (!action) return;
    event.preventDefault();
    action();
  });
  view.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && !isSteppingThroughList && board.focus());
  view.addEventListener("click", ({ target, detail }) => detail > 0 && /** @type {Element} */
  target.closest("button") && board.focus(), true);
}

// web/page/share.js
function offerFile(id, name, type, content) {
  const link = (
    /** @type {HTMLAnchorElement} */
    byId(id)
  );
  URL.revokeObjectURL(link.href);
  Object.assign(link, { hidden: !content, download: name, href: URL.createObjectURL(new Blob([content ?? ""], { type })) });
}
function share(engine, { total, cells }, warning = "") {
  const { id, text, svg, note } = engine.ask({ verb: "export", total, cells });
  field("share-link").value = `${location.href.split("#")[0]}#${id}`;
  field("share-id").value = id ?? "";
  field("share-text").value = text;
  byId("share-named").hidden = !id;
  byId("share-local").hidden = location.protocol !== "file:";
  byId("share-total").hidden = !note;
  byId("share-status").textContent = warning;
  offerFile("save-text", "pinemi.txt", "text/plain", text);
  offerFile("save-svg", "pinemi.svg", "image/svg+xml", svg);
  dialogOf("sharing").showModal();
}
function wireCopyButtons() {
  for (const name of ["link", "id", "text"]) {
    byId(`copy-${name}`).addEventListener("click", async () => {
      const source = field(`share-${name}`);
      source.select();
      try {
        await navigator.clipboard.writeText(source.value);
        byId("share-status").textContent = "Copied.";
      } catch {
        byId("share-status").textContent = "It is selected, ready for you to copy.";
      }
    });
  }
}

// web/page/play.js
function playedFace({ puzzle, now }, cell) {
  const [strokes, marks] = [now.strokes[cell], now.marks[cell]];
  if (puzzle.given[cell]) return { label: `${strokesInWords(puzzle.given[cell])}, given` };
  if (puzzle.cells[cell] !== ".") return { label: `clue ${puzzle.cells[cell]}` };
  if (strokes) return { label: strokesInWords(strokes), strokes };
  return { label: marks ? `pencilled ${markedValues(marks).join(" or ")}` : "empty", marks };
}
var Player = class {
  /** It is set before the view shows. */
  game = (
    /** @type {Game} */
    /** @type {unknown} */
    null
  );
  /** Called after each change. */
  onChange = () => {
  };
  #isPencil = false;
  /** What the player has asked to be told. It holds until the strokes change. @type {Advice | null} */
  #advice = null;
  /** The stages of the hint that are still to come. @type {import("./protocol.js").Hint | null} */
  #hint = null;
  /** The position that the advice is about. */
  #advised = "";
  /** @param {import("./engine.js").Engine} engine @param {import("./tasks.js").Tasks} tasks */
  constructor(engine, tasks) {
    this.engine = engine;
    this.tasks = tasks;
    const [view, strokes] = [byId("play"), engine.ask({ verb: "strokes" })];
    this.board = new BoardView(view, strokes, { select: () => this.refresh(), tap: () => this.#tap() });
    const [pencil, hint, check] = [() => this.#switchPencil(), () => this.#giveHint(), () => this.#ask("check", "Checking…")];
    const [undo, redo] = [() => this.#play(() => this.game.undo()), () => this.#play(() => this.game.redo())];
    const [erase, one, two, three] = [0, 1, 2, 3].map((value) => () => this.#write(value));
    onClicks({ one, two, three, erase, pencil, hint, check, undo, redo, restart: () => this.#restart(), share: () => share(engine, this.game.puzzle) });
    ["one", "two", "three"].forEach((id, index) => byId(id).append(pictureOf(strokes[index])));
    const writing = { 0: erase, 1: one, 2: two, 3: three, backspace: erase, delete: erase };
    const keys = { ...writing, p: pencil, h: hint, c: check, "ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo };
    bindKeys(view, this.board, keys, { " ": () => this.#tap(), enter: () => this.#tap() });
    onStorage(() => !view.hidden && this.game.sync() && this.refresh());
  }
  /** @param {Game} game @param {string} name */
  open(game, name) {
    const { side, picture, cells, total, id } = game.puzzle;
    game.sync();
    [this.game, this.#advised] = [game, ""];
    document.querySelector("#rules .total")?.replaceChildren(`${total}`);
    byId("first-rules").replaceChildren(
      /** @type {Element} */
      document.querySelector("#rules ol").cloneNode(true)
    );
    byId("id").textContent = id;
    this.board.lay(side, picture, name);
    this.board.select(Math.max(cells.indexOf("."), 0));
    this.board.reveal([this.board.selected]);
    this.tasks.searcher.prepare();
  }
  refresh() {
    const { game, board } = this;
    const position = JSON.stringify(game.about("hint"));
    if (position !== this.#advised) {
      this.tasks.cancel();
      [this.#advice, this.#hint, this.#advised] = [null, null, position];
    }
    const look = game.look(board.selected);
    const advice = this.#advice ?? look.verdict;
    board.show(game.puzzle.cells.map((_, cell) => playedFace(game, cell)), advice, { related: look.related, broken: look.broken });
    board.showSums(look.lines, game.puzzle.total);
    byId("play").dataset.state = look.state;
    say(byId("message"), advice);
    setText(byId("situation"), look.state === "solved" ? "" : look.situation);
    byId("first-rules").hidden = Boolean(advice) || !game.isAt(game.start);
    byId("hint").textContent = this.#advice?.next ?? "Hint";
    byId("pencil").setAttribute("aria-pressed", `${this.#isPencil}`);
    offer("undo", game.past.length);
    offer("redo", game.future.length);
    offer("restart", !game.isAt(game.start));
    this.onChange();
  }
  /** @param {() => void} change */
  #play(change) {
    change();
    this.refresh();
  }
  /** A tap adds a stroke. With the pencil it only selects. */
  #tap() {
    if (!this.#isPencil) this.#write((this.game.now.strokes[this.board.selected] + 1) % 4);
  }
  /** @param {number} value */
  #write(value) {
    const { game, board } = this;
    if (!this.#isPencil || value === 0) this.#play(() => game.write(board.selected, value));
    else if (!game.now.strokes[board.selected]) this.#play(() => game.mark(board.selected, value));
    else if (game.isWritable(board.selected)) setText(byId("situation"), "This cell has strokes. Erase them first, or switch the pencil off.");
  }
  #switchPencil() {
    this.#isPencil = !this.#isPencil;
    this.refresh();
  }
  async #restart() {
    const { game } = this;
    if (game.isAt(game.start)) return;
    if (await confirmed("Erase all your strokes and marks?", "Keep them", "Erase them")) this.#play(() => game.change(() => game.start));
    this.board.focus();
  }
  /** @param {Advice} advice */
  #tell(advice) {
    this.#advice = advice;
    const [target] = advice.targets ?? [];
    if (target === void 0) this.refresh();
    else this.board.select(target);
    this.board.revealAdvice(advice);
    const [board, words] = [this.board.scroller, byId("message")].map((element) => element.getBoundingClientRect());
    const [hidden, room] = [words.bottom - innerHeight, this.#hint?.stages.length ? board.top : words.top];
    scrollBy(0, Math.max(Math.min(hidden, room), 0));
  }
  /** @param {string} verb @param {string} label */
  #ask(verb, label) {
    this.#hint = null;
    this.tasks.run(async (ask) => this.#tell(await ask(this.game.about(verb), label)), (failure) => this.#tell(failure));
  }
  /** Each press gives the next stage. */
  #giveHint() {
    const hint = this.#hint;
    const stage = hint?.stages.shift();
    if (stage) return this.#tell(stage);
    if (hint?.maySearch) return this.#ask("reveal", "Searching…");
    if (hint) return this.#advice && this.#tell(this.#advice);
    const work = async (ask) => {
      this.#hint = await ask(this.game.about("hint"), "Looking for a hint…");
      this.#giveHint();
    };
    this.tasks.run(work, (failure) => this.#tell(failure));
  }
};

// web/page/draft.js
var FIRST_SIDE = 8;
var sideOf = ({ cells }) => Math.sqrt(cells.length);
var emptySheet = (side) => ({ total: side, cells: Array(side * side).fill(".") });
var SHEET_CODEC = {
  write: ({ total, cells }) => ({ total, cells: cells.join(" ") }),
  read(record) {
    const sheet = { total: record?.total, cells: `${record?.cells}`.split(" ") };
    const [side, total] = [sideOf(sheet), sheet.total];
    const isSquare = Number.isInteger(side) && side >= 3 && side <= 100;
    return isSquare && total === total >>> 0 && sheet.cells.every((cell) => /^([.X*]|\d{1,9}|\|{1,3})$/.test(cell)) ? sheet : null;
  }
};
var Draft = class extends Timeline {
  constructor() {
    super("sumgrid:draft", emptySheet(FIRST_SIDE), SHEET_CODEC);
  }
  /** @param {number} cell @param {string} text */
  write(cell, text) {
    this.change(({ total, cells }) => ({ total, cells: cells.map((old, at) => at === cell ? text : old) }));
  }
  /** @param {Sheet} sheet */
  replace({ total, cells }) {
    this.change(() => ({ total, cells }));
  }
  /** Keeps the cells from the top left. @param {number} side */
  resize(side) {
    this.change((old) => {
      const oldSide = sideOf(old);
      const kept = (row, col) => row < oldSide && col < oldSide ? old.cells[row * oldSide + col] : ".";
      return { total: side, cells: Array.from({ length: side * side }, (_, at) => kept(Math.floor(at / side), at % side)) };
    });
  }
  /** @param {number} total */
  setTotal(total) {
    this.change(({ cells }) => ({ total, cells }));
  }
  /** Leaves every blank to the generator. */
  free() {
    this.change(({ total, cells }) => ({ total, cells: cells.map((cell) => cell === "." ? "*" : cell) }));
  }
  clear() {
    this.change((old) => emptySheet(sideOf(old)));
  }
};

// web/page/design.js
var HIGHEST_CLUE = 24;
var JOIN_MILLISECONDS = 2e3;
var newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
function draftFace(cell, values, showsSolution) {
  const possible = markedValues(values);
  if (cell === "X") return { label: "any clue", kind: "any-clue" };
  if (cell === "*") return { label: "left to the generator", kind: "free" };
  if (cell.startsWith("|")) return { label: `${strokesInWords(cell.length)}, given` };
  if (cell !== ".") return { label: `clue ${cell}` };
  if (possible.length > 1) return { label: `blank, in doubt: ${possible.join(" or ")}`, marks: values };
  return possible.length && showsSolution ? { label: `blank, ${strokesInWords(possible[0])}`, strokes: possible[0] } : { label: "blank" };
}
var Designer = class {
  draft = new Draft();
  /** @type {import("./protocol.js").Assessment | null} */
  #assessment = null;
  /** The cells in doubt or the rules in conflict. @type {Advice | null} */
  #analysis = null;
  /** Why the draft was not finished. Its rules are marked in place of those. @type {Advice | null} */
  #refusal = null;
  #isExamining = false;
  /** The last digit, while another can join it, and how many changes came before. @type {{ time: number, changes: number } | null} */
  #typed = null;
  /**
   * @param {import("./engine.js").Engine} engine @param {import("./tasks.js").Tasks} tasks
   * @param {(id: string) => void} play
   */
  constructor(engine, tasks, play) {
    this.engine = engine;
    this.tasks = tasks;
    const [view, { draft }] = [byId("design"), this];
    const endTyping = () => this.#typed = null;
    this.board = new BoardView(view, engine.ask({ verb: "strokes" }), { select: endTyping, tap: endTyping });
    const editing = (change) => () => this.#edit(change);
    const writing = (text) => editing(() => draft.write(this.board.selected, text));
    const [undo, redo, erase] = [editing(() => draft.undo()), editing(() => draft.redo()), writing(".")];
    const digits = Array.from("0123456789", (digit) => [digit, () => this.#type(digit)]);
    const keys = { ...Object.fromEntries(digits), x: writing("X"), "*": writing("*"), ".": erase, backspace: erase, delete: erase };
    bindKeys(view, this.board, { ...keys, "ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo }, { " ": erase });
    for (const button of byId("keypad").querySelectorAll("button")) button.addEventListener("click", keys[button.value]);
    onClicks({
      "design-undo": undo,
      "design-redo": redo,
      clear: editing(() => draft.clear()),
      free: editing(() => draft.free()),
      finish: () => this.#finish(),
      "to-edits": () => byId("edits").querySelector("button")?.focus(),
      "design-share": () => share(engine, draft.now, this.#assessment?.verdict === "unique" ? "" : this.#assessment?.text),
      try: () => {
        const { id } = engine.ask({ verb: "export", ...draft.now });
        if (id) play(id);
        else this.#refuse({ tone: "bad", text: "Finish the template first." });
      }
    });
    const [size, total] = [field("design-size"), field("design-total")];
    size.addEventListener("change", editing(() => draft.resize(Number(size.value))));
    total.addEventListener("change", () => {
      if (total.validity.valid) return this.#edit(() => draft.setTotal(total.valueAsNumber));
      total.value = `${draft.now.total}`;
      notify(`A line holds a whole number of strokes from ${total.min} to ${total.max}, so it stays at ${total.value}.`);
    });
    byId("solution").addEventListener("change", () => this.#paint());
    onStorage(() => !view.hidden && draft.sync() && this.open());
  }
  /** Shows the draft, and has it examined. */
  open() {
    const { draft } = this;
    draft.sync();
    const [side, size] = [
      sideOf(draft.now),
      /** @type {HTMLSelectElement} */
      byId("design-size")
    ];
    if (![...size.options].some(({ value }) => value === `${side}`)) size.add(new Option(`${side}×${side}`, `${side}`));
    size.value = `${side}`;
    field("design-total").value = `${draft.now.total}`;
    offer("design-undo", draft.past.length);
    offer("design-redo", draft.future.length);
    this.board.lay(side, this.engine.ask({ verb: "draw", ...draft.now }), "Your design");
    [this.#assessment, this.#refusal] = [null, null];
    say(byId("verdict"), { tone: "plain", text: "…" });
    for (const id of ["refusal", "conflict"]) say(byId(id), null);
    this.#mark(null);
    this.#offerEdits(null);
    this.#startExamining();
  }
  #startExamining() {
    const work = async (ask) => {
      await this.#examine(ask);
      this.#isExamining = false;
    };
    this.tasks.run(work, (failure) => {
      this.#isExamining = false;
      say(byId(this.#assessment ? "refusal" : "verdict"), failure);
    });
    this.#isExamining = true;
  }
  /** From the quickest answer to the slowest. @param {import("./tasks.js").Ask} ask */
  async #examine(ask) {
    const sheet = this.draft.now;
    const assessment = this.#assessment = await ask({ verb: "assess", ...sheet }, "Solving…");
    say(byId("verdict"), assessment);
    if (assessment.verdict === "template") return assessment.obstacle && this.#refuse(assessment.obstacle);
    const analysis = await ask({ verb: "analyze", ...sheet }, "Analyzing…");
    this.#mark(analysis);
    if (assessment.verdict === "unique") return;
    say(byId(assessment.verdict === "none" ? "conflict" : "verdict"), analysis);
    this.#offerEdits(await ask({ verb: "mend", ...sheet }, "Looking for edits…"));
  }
  /** @param {Advice | null} analysis */
  #mark(analysis) {
    this.#analysis = analysis;
    this.#paint();
  }
  #paint() {
    const faces = this.draft.now.cells.map((cell, at) => draftFace(cell, this.#analysis?.values?.[at] ?? 0, field("solution").checked));
    this.board.show(faces, this.#refusal?.clues?.length || this.#refusal?.lines?.length ? this.#refusal : this.#analysis);
  }
  /** @param {import("./protocol.js").Edit[] | null} edits */
  #offerEdits(edits) {
    byId("mending").hidden = !edits;
    const { total, cells } = this.draft.now;
    const none = `No edit of one cell leaves exactly one solution.${total ** 2 === cells.length ? " Finish may add clues until there is one." : ""}`;
    setText(byId("mending-intro"), edits?.length ? "Each of these edits leaves exactly one solution:" : none);
    Object.assign(byId("to-edits"), { hidden: !edits?.length, textContent: edits?.length === 1 ? "1 edit" : `${edits?.length} edits` });
    const button = ({ cell, to, text }) => {
      const element = make("button", { type: "button" }, text);
      element.addEventListener("click", () => {
        this.board.select(cell);
        this.board.focus();
        this.board.reveal([cell]);
        this.#edit(() => this.draft.write(cell, to));
      });
      return element;
    };
    byId("edits").replaceChildren(...(edits ?? []).map(button));
  }
  /** @param {() => void} change */
  #edit(change) {
    this.#typed = null;
    notify("");
    change();
    this.open();
  }
  /** @param {string} digit */
  #type(digit) {
    const { draft, board } = this;
    const joined = draft.now.cells[board.selected] + digit;
    const [typed, time, changes] = [this.#typed, performance.now(), draft.past.length];
    const joins = typed && time - typed.time < JOIN_MILLISECONDS && /^[1-9]\d$/.test(joined) && Number(joined) <= HIGHEST_CLUE;
    this.#edit(() => {
      if (joins && typed.changes < changes) draft.undo();
      draft.write(board.selected, joins ? joined : digit);
    });
    if (!joins) this.#typed = { time, changes };
  }
  #finish() {
    const { draft } = this;
    const order = { seed: newSeed(), side: sideOf(draft.now), grade: field("finish-grade").value || null, symmetric: field("symmetric").checked };
    const refuse = (why) => {
      this.#refuse(why);
      byId("refusal").scrollIntoView({ block: "nearest" });
      if (this.#isExamining) this.#startExamining();
    };
    const work = async (ask) => {
      const { sheet, obstacle } = await ask({ verb: "finish", ...draft.now, ...order }, "Finishing…");
      if (sheet) this.#edit(() => draft.replace(sheet));
      else refuse(obstacle);
    };
    this.tasks.run(work, refuse);
  }
  /** @param {Advice} why */
  #refuse(why) {
    say(byId("refusal"), why);
    this.#refusal = why;
    this.#paint();
  }
};

// web/page/studio.js
var SIDES = Array.from({ length: 18 }, (_, index) => index + 3);
var GRADES = ["easy", "medium", "hard", "expert", "extreme"];
var USUAL_SIDE = 10;
var Studio = class {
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
      another: () => this.#grade && SIDES.includes(player.game.puzzle.side) ? this.#generate(player.game.puzzle.side, this.#grade) : this.#go(""),
      edit: () => this.#edit(player.game.puzzle),
      "open-play": () => this.#read(false),
      "open-edit": () => this.#read(true)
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
    [byId("name").textContent, this.#grade] = [name, void 0];
    const show = ({ remark, grade }) => {
      [byId("name").textContent, this.#grade] = [`${name} · ${remark}`, grade];
    };
    this.grader.ask({ verb: "grade", id }).then(show, () => {
    });
  }
  /** @param {import("./protocol.js").Sheet} sheet */
  async #edit(sheet) {
    const { draft } = this.designer;
    draft.sync();
    const isSpare = draft.isAt(sheet) || draft.now.cells.every((cell) => cell === ".");
    if (!isSpare && !await confirmed("Replace the design that is in the editor?", "Keep it", "Replace it")) return;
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
    const open = async (sheet) => {
      say(byId("unread"), null);
      if (toEdit || !sheet.id) await this.#edit(sheet);
      else this.#go(sheet.id);
      notify(sheet.notes.map(sentence).join("\n"));
    };
    const request = { verb: "read", text: field("pasted").value };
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
};

// web/page/tasks.js
var QUIET_MILLISECONDS = 250;
var Tasks = class {
  #timer = 0;
  #runs = 0;
  /** @type {(advice: import("./protocol.js").Advice) => void} */
  #fail = () => {
  };
  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.searcher = new Searcher(engine);
    byId("stop").addEventListener("click", () => this.#stop());
    document.addEventListener("keydown", ({ key }) => key === "Escape" && !byId("busy").hidden && this.#stop());
  }
  /**
   * Runs `work` in place of any other. Once it is cancelled, no answer reaches it.
   * @param {(ask: Ask) => Promise<void>} work
   * @param {(advice: import("./protocol.js").Advice) => void} fail Shows an error, or that the user stopped it.
   */
  async run(work, fail) {
    this.cancel();
    this.#fail = fail;
    const run = ++this.#runs;
    document.body.classList.add("busy");
    document.querySelector("section:not([hidden]) .for-busy")?.append(byId("busy"));
    this.#timer = setTimeout(() => byId("busy").hidden = false, QUIET_MILLISECONDS);
    try {
      await work((request, label) => {
        byId("doing").textContent = label;
        return this.searcher.ask(request);
      });
    } catch (error) {
      fail({ tone: "bad", text: sentence(error) });
    }
    if (run === this.#runs) this.cancel();
  }
  cancel() {
    this.searcher.cancel();
    clearTimeout(this.#timer);
    byId("busy").hidden = true;
    document.body.classList.remove("busy");
  }
  #stop() {
    this.cancel();
    this.#fail({ tone: "plain", text: "Stopped." });
  }
};

// web/page/main.js
function start(engine) {
  const entries = (byId("puzzles").textContent ?? "").split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const [tasks, games] = [new Tasks(engine), new Games(engine)];
  const player = new Player(engine, tasks);
  Object.assign(document.body.dataset, { kind: entries.length ? "set" : "studio", view: "play" });
  tryStorage();
  wireCopyButtons();
  addEventListener("hashchange", () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close()));
  onClicks({ "show-rules": () => dialogOf("rules").showModal() });
  return entries.length ? new Collection(entries, games, player) : new Studio(engine, tasks, games, player);
}
var NO_ENGINE = "This page needs WebAssembly, which this browser lacks or this site forbids. A current browser has it.";
Engine.load().then(start, () => notify(NO_ENGINE)).catch((error) => notify(`This page could not start. ${sentence(error)}`));
