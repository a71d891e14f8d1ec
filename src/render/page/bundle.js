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
function makeButton(attributes, action, ...children) {
  const button = make("button", { type: "button", ...attributes }, ...children);
  button.addEventListener("click", action);
  return button;
}
var pictureOf = (svg) => (
  /** @type {Element} */
  Object.assign(make("div", {}), { innerHTML: svg }).firstElementChild
);
function setText(element, text) {
  if (element.textContent === text) return;
  element.textContent = text;
  element.closest(".told")?.scrollTo(0, 0);
}
function say(element, advice) {
  setText(element, advice?.text ?? "");
  element.dataset.tone = advice?.tone ?? "plain";
}
var offer = (id, available) => byId(id).setAttribute("aria-disabled", `${!available}`);
function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action());
}
function sentence(error) {
  const text = error instanceof Error ? error.message : `${error}`;
  return text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}
var notify = (text) => setText(byId("notice"), text);

// web/page/taps.js
var PAUSE_MILLISECONDS = 500;
var NEAR_PIXELS = 32;
var CONTROLS = "button, a, select, input, textarea, label, summary, .cell";
var changed = -Infinity;
var noteNewView = () => changed = performance.now();
var isSoon = () => performance.now() - changed < PAUSE_MILLISECONDS;
var controlAt = (x, y) => document.elementFromPoint(x, y)?.closest(CONTROLS);
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
function ignoreStrayTaps() {
  let tap = null;
  let pressed = null;
  let isStray = false;
  const first = { capture: true };
  addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    const isRepeat = tap !== null && isSoon() && Math.hypot(x - tap.x, y - tap.y) < NEAR_PIXELS;
    isStray = isRepeat && controlAt(tap?.x ?? x, tap?.y ?? y) !== tap?.control;
    if (!isStray) tap = { x, y, control: controlAt(x, y) };
    pressed = null;
  }, first);
  addEventListener("mousedown", (event) => isStray && swallow(event), first);
  addEventListener("click", (event) => {
    if (isStray && event.detail > 0) swallow(event);
    else changed = performance.now();
  }, first);
  addEventListener("keydown", (event) => {
    const isPress = event.key === " " || event.key === "Enter";
    if (isPress && pressed && pressed !== event.target && (event.repeat || isSoon())) return swallow(event);
    [tap, pressed, changed] = [null, isPress ? event.target : null, performance.now()];
  }, first);
}

// web/page/views.js
function showView(view) {
  document.body.dataset.view = view;
  for (const id of ["home", "play", "design"]) byId(id).hidden = id !== view;
  for (const id of ["home", "design"]) byId(`to-${id}`).setAttribute("aria-current", `${id === view}`);
  byId(view).querySelector(".told")?.prepend(byId("busy"), byId("notice"), byId("unsaved"));
  noteNewView();
}
function openDialog(id) {
  const dialog = (
    /** @type {HTMLDialogElement} */
    byId(id)
  );
  const cell = document.querySelector(".view:not([hidden]) .cell[aria-selected=true]");
  cell?.focus({ preventScroll: true });
  dialog.returnValue = "";
  dialog.showModal();
  dialog.scrollTop = 0;
  return dialog;
}
var closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
function confirmed(question, no, yes) {
  [byId("question").textContent, byId("no").textContent, byId("yes").textContent] = [question, no, yes];
  const dialog = openDialog("confirming");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}
var addressed = () => location.hash.slice(1).replace(/[.,;:!?)\]]+$/, "");
function setAddress(fragment, how) {
  try {
    history[how](null, "", `#${fragment}`);
  } catch {
  }
}

// web/page/chapters.js
var paragraphs = ({ text }) => text.map((paragraph) => make("p", {}, paragraph));
var Chapters = class {
  /** The chapter of each puzzle. @type {Chapter[]} */
  #owners = [];
  /** @param {Chapter[]} chapters @param {HTMLSelectElement} chooser It lists the puzzles. @param {(index: number) => void} choose */
  constructor(chapters, chooser, choose) {
    const options = [...chooser.options];
    for (const chapter of chapters) {
      const [first, lang] = [this.#owners.length, chapter.language];
      if (!chapter.count) {
        const heading = chapter.chapter ? [make("h3", {}, chapter.chapter)] : [];
        byId("chapters").append(make("li", { lang }, ...heading, ...paragraphs(chapter)));
        continue;
      }
      const group = chooser.appendChild(make("optgroup", { label: chapter.chapter, lang }));
      for (const option of options.slice(first, first + chapter.count)) {
        group.append(option);
        this.#owners.push(chapter);
      }
      const go = () => {
        closeDialogs();
        choose(first);
      };
      byId("chapters").append(make("li", { lang }, makeButton({}, go, chapter.chapter), ...paragraphs(chapter)));
    }
    byId("show-contents").hidden = !chapters.length;
    onClicks({ "show-contents": () => openDialog("contents") });
  }
  /** @param {number} index Of a puzzle. */
  introduce(index) {
    const [chapter, box] = [this.#owners[index], byId("chapter")];
    box.replaceChildren(...chapter ? [make("h2", {}, chapter.chapter), ...paragraphs(chapter)] : []);
    box.lang = chapter?.language ?? "";
  }
};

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
function lastThatFit(values, write, room) {
  const kept = [];
  for (const value of values.toReversed()) {
    const record = write(value);
    room -= JSON.stringify(record).length;
    if (room < 0 && kept.length) break;
    kept.push(record);
  }
  return kept.reverse();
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
var removeRecord = (key) => warnUnlessSaved(() => localStorage.removeItem(key));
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
var [SOLVED, BEGUN] = [" ✓", " · begun"];
var Collection = class {
  #chooser = (
    /** @type {HTMLSelectElement} */
    byId("chooser")
  );
  /** What follows a puzzle's name in the list, by its ID. @type {Map<string, string>} */
  #ticks = /* @__PURE__ */ new Map();
  /**
   * @param {(Entry | import("./chapters.js").Chapter)[]} records @param {import("./game.js").Games} games
   * @param {import("./play.js").Player} player
   */
  constructor(records, games, player) {
    this.entries = records.filter((record) => "id" in record);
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
      "unsolved-now": unsolved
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
    const open = this.entries.flatMap(({ id }, index) => this.#ticks.get(id) === SOLVED || id === this.entries[here].id ? [] : [index]);
    return open.find((index) => index > here) ?? open[0] ?? -1;
  }
  #tickAll() {
    const listed = new Set(this.entries.map(({ id }) => id));
    for (const id of /* @__PURE__ */ new Set([...this.games.stored().filter((id2) => listed.has(id2)), ...this.#ticks.keys()])) {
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
};

// web/page/features.js
var FEATURES = [
  ["WebAssembly", () => "WebAssembly" in window],
  ["DecompressionStream", () => "DecompressionStream" in window],
  ["the array methods of 2023", () => "toReversed" in Array.prototype],
  ["dialogs", () => "HTMLDialogElement" in window],
  ["container queries", () => CSS.supports("width", "1cqw")]
];
var lackOf = (features) => new Error(`this browser lacks ${features}. The page works from Safari 16.4, Chrome 110 and Firefox 115`);
function requireFeatures() {
  const missing = FEATURES.filter(([, isThere]) => !isThere()).map(([name]) => name);
  if (missing.length) throw lackOf(missing.join(" and "));
}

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
  /** @throws With what the browser lacks, or the site forbids. */
  static async load() {
    requireFeatures();
    const packed = Uint8Array.from(atob(byId("engine").textContent ?? ""), (byte) => byte.charCodeAt(0));
    const bytes = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    if (!WebAssembly.validate(bytes)) throw lackOf("WebAssembly's SIMD");
    const explain = (error) => {
      throw error instanceof WebAssembly.CompileError || error instanceof EvalError ? new Error("this site's content policy must allow `'wasm-unsafe-eval'`") : error;
    };
    return new _Engine(await WebAssembly.instantiate(bytes).catch(explain));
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
var readAll = (records, codec) => Array.isArray(records) ? records.map(codec.read).filter((value) => value !== null) : [];
var Timeline = class {
  /** The stored text as it was last read or written here. @type {string | null} */
  #seen;
  /**
   * @param {string} key @param {T} start @param {Codec<T>} codec
   * @param {number | null} [room] The characters that Undo may take in storage, and Redo too. Each has at least its next
   * step there, unless this is null.
   */
  constructor(key, start2, codec, room = 0) {
    this.key = key;
    this.start = start2;
    this.codec = codec;
    this.room = room;
    this.#seen = storedText(key);
    const record = loadRecord(key);
    const stored = codec.read(record);
    this.isKept = stored !== null;
    this.now = stored ?? start2;
    this.past = [...readAll(record?.earlier, codec), ...readAll([record?.before], codec)];
    this.future = readAll(record?.after, codec);
  }
  /** Takes up what another tab has saved, as a change that can be undone. Returns whether there was any. */
  sync() {
    if (storedText(this.key) === this.#seen) return false;
    this.#seen = storedText(this.key);
    const stored = this.codec.read(loadRecord(this.key));
    this.isKept = stored !== null;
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
  /** Gives it a record even before its first change. */
  keep() {
    this.sync();
    if (!this.isKept) this.#save();
  }
  forget() {
    removeRecord(this.key);
    [this.now, this.past, this.future, this.isKept, this.#seen] = [this.start, [], [], false, storedText(this.key)];
  }
  /** @param {T[]} from @param {T[]} to */
  #travel(from, to) {
    const value = from.pop();
    if (!value) return;
    to.push(this.now);
    this.now = value;
    this.#save();
  }
  #save() {
    const { codec: { write }, room } = this;
    const [earlier, after] = [this.past, this.future].map((values) => room === null ? [] : lastThatFit(values, write, room));
    const before = earlier.pop();
    saveRecord(this.key, { ...write(this.now), saved: Date.now(), before, earlier, after });
    [this.isKept, this.#seen] = [true, storedText(this.key)];
  }
};

// web/page/game.js
var GAME_PREFIX = "sumgrid:pinemi:";
var markedValues = (marks) => [1, 2, 3].filter((value) => marks & 1 << value - 1);
var narrowedMarks = (marks, bits) => marks & bits || bits;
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
  /**
   * Leaves cells these values, as strokes if there is one, and else as pencil marks. No value erases.
   * @param {import("./protocol.js").Values} values
   */
  narrow(values) {
    this.change(({ strokes, marks }) => {
      [strokes, marks] = [[...strokes], [...marks]];
      for (const [cell, bits] of values) {
        const left = markedValues(bits);
        if (left.length < 2) [strokes[cell], marks[cell]] = [left[0] ?? 0, 0];
        else if (!strokes[cell]) marks[cell] = narrowedMarks(marks[cell], bits);
      }
      return { strokes, marks };
    });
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
    return { verb, id: this.puzzle.id, ...this.codec.write(this.now) };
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
  /** @param {string} id It may be dressed as in a link. @throws If it is no puzzle ID. */
  get(id) {
    const puzzle = this.#opened.get(id)?.puzzle ?? this.engine.ask({ verb: "open", id });
    const game = this.#opened.get(puzzle.id) ?? new Game(this.engine, puzzle);
    this.#opened.set(puzzle.id, game);
    return game;
  }
  /** The IDs that have a record. */
  stored() {
    return storedNames(GAME_PREFIX);
  }
  /** The games that are kept, here or in storage, from the one played last. */
  kept() {
    const games = [.../* @__PURE__ */ new Set([...this.stored(), ...this.#opened.keys()])].flatMap((id) => {
      try {
        const game = this.get(id);
        game.sync();
        return game.isKept ? [game] : [];
      } catch {
        return [];
      }
    });
    return games.sort((one, other) => other.saved - one.saved);
  }
};

// web/page/viewport.js
var MIN_CELL_PIXELS = 22;
var ZOOMED_CELL_PIXELS = 30;
var LEGIBLE_CELL_PIXELS = 12;
var LOW_SCREEN = "(max-height: 30rem)";
var Viewport = class {
  #side = 0;
  /** How many cells show across it when it is zoomed. */
  #span = 0;
  #cellPixels = 0;
  /** The user's choice, if there is one. @type {boolean | null} */
  #wantsZoom = null;
  /** @param {HTMLElement} view It has a `.scroller` in a `.window`, and a `.zoom` button. @param {() => number} selected */
  constructor(view, selected) {
    const part = (name) => (
      /** @type {HTMLElement} */
      view.querySelector(name)
    );
    this.view = view;
    this.scroller = part(".scroller");
    this.box = part(".window");
    this.button = part(".zoom");
    this.label = part(".zoom b");
    this.button.addEventListener("click", () => {
      this.#wantsZoom = !this.#isZoomed;
      this.reveal([selected()]);
    });
    this.scroller.addEventListener("scroll", () => this.#showPlace());
    let width = 0;
    new ResizeObserver(() => {
      if (width !== this.box.offsetWidth) this.#lay(this.#prefersZoom);
      width = this.box.offsetWidth;
    }).observe(this.box);
  }
  /** @param {number} side */
  fit(side) {
    const isNew = side !== this.#side;
    this.#side = side;
    this.#lay(isNew ? this.#prefersZoom : this.#isZoomed);
  }
  /** Shows these cells, by zooming out if need be, or else at least the first. It never scrolls the page. @param {number[]} cells */
  reveal(cells) {
    const side = this.#side;
    const [rows, cols] = [cells.map((cell) => Math.floor(cell / side)), cells.map((cell) => cell % side)];
    this.#lay(this.#prefersZoom);
    const isSpread = [rows, cols].some((lines) => Math.max(...lines) - Math.min(...lines) + 1 > this.#span);
    if (isSpread && this.#fittedPixels >= LEGIBLE_CELL_PIXELS) this.#lay(false);
    this.scroller.scrollTo(this.#offset(cols, this.scroller.scrollLeft), this.#offset(rows, this.scroller.scrollTop));
    this.#showPlace();
  }
  get #isZoomed() {
    return this.box.classList.contains("zoomed");
  }
  get #prefersZoom() {
    return this.#wantsZoom ?? !matchMedia(LOW_SCREEN).matches;
  }
  get #fittedPixels() {
    return this.box.offsetWidth / (this.#side + 1.5);
  }
  /** The nearest offset at which these lines show, with their neighbours if there is room. @param {number[]} lines @param {number} offset */
  #offset(lines, offset) {
    let first = offset / this.#cellPixels;
    for (const margin of [1, 0]) {
      for (const line of lines.toReversed()) first = Math.max(Math.min(first, line - margin), line + 1 + margin - this.#span);
    }
    return first * this.#cellPixels;
  }
  /** @param {boolean} zooms */
  #lay(zooms) {
    if (this.view.hidden || !this.#side) return;
    const isCramped = this.#fittedPixels < MIN_CELL_PIXELS;
    this.box.classList.toggle("zoomed", isCramped && zooms);
    this.button.hidden = !isCramped;
    this.label.textContent = this.#isZoomed ? "Fit" : "Zoom";
    const edges = [...this.scroller.querySelectorAll(".row:first-child > :is(:first-child, :last-child)")];
    const inner = edges.reduce((width, edge) => width - edge.getBoundingClientRect().width, this.scroller.clientWidth);
    this.#span = Math.round(inner / ZOOMED_CELL_PIXELS) - 0.5;
    this.#cellPixels = inner / this.#span;
    this.box.style.setProperty("--zoomed", `${this.#cellPixels}px`);
    this.#showPlace();
  }
  /** Marks the edges beyond which the board goes on, and draws the part that shows in the button's map. */
  #showPlace() {
    const { scrollLeft: left, scrollTop: top, scrollWidth, scrollHeight, clientWidth, clientHeight } = this.scroller;
    const beyond = { left, top, right: scrollWidth - clientWidth - left, bottom: scrollHeight - clientHeight - top };
    for (const [edge, pixels] of Object.entries(beyond)) {
      const hidden = this.#isZoomed && pixels > 2 ? pixels : 0;
      this.box.classList.toggle(`more-${edge}`, hidden > 0);
      this.button.style.setProperty(`--${edge}`, `${100 * hidden / (this.#side * this.#cellPixels)}%`);
    }
  }
};

// web/page/board.js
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
  /**
   * @param {HTMLElement} view @param {string[]} strokes Pictures of 1, 2 and 3.
   * @param {{ select: () => void, tap: () => void }} listener
   */
  constructor(view, strokes, listener) {
    this.viewport = new Viewport(view, () => this.selected);
    this.strokes = strokes.map(pictureOf);
    this.listener = listener;
    this.viewport.scroller.append(this.root);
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
  }
  /** @param {number} side @param {string} picture SVG. @param {string} name */
  lay(side, picture, name) {
    this.picture.replaceChildren(pictureOf(picture));
    this.grid.setAttribute("aria-label", name);
    if (side !== this.side) this.#build(side);
    this.viewport.fit(side);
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
  /** Selects a cell and brings it into view. @param {number} cell Or -1 for none. */
  goTo(cell) {
    if (cell < 0) return;
    this.select(cell);
    this.viewport.reveal([cell]);
  }
  hasFocus() {
    return this.grid.contains(document.activeElement);
  }
  focus() {
    this.cells[this.selected].focus({ preventScroll: true });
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
      this.goTo(row * side + col);
      this.focus();
    };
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

// web/page/hint.js
var allowed = ({ strokes, marks }, cell) => strokes[cell] ? 1 << strokes[cell] - 1 : marks[cell] || 7;
var Hint = class {
  #step = 0;
  #stage = 0;
  /** @param {import("./protocol.js").Step[]} steps @param {Position} origin The position that they start from. */
  constructor(steps, origin) {
    this.steps = steps;
    this.origin = origin;
    this.cells = [...new Set(steps.flatMap(({ stages }) => stages.flatMap(({ cells = [], targets = [] }) => [...cells, ...targets])))];
  }
  get stage() {
    return this.steps[this.#step].stages[this.#stage];
  }
  /** Whether the step shows its result. */
  get isTold() {
    return this.#stage + 1 === this.steps[this.#step].stages.length;
  }
  get isAtStart() {
    return this.#step + this.#stage === 0;
  }
  get isAtEnd() {
    return this.isTold && this.#step + 1 === this.steps.length;
  }
  get progress() {
    return this.steps.length > 1 ? `Step ${this.#step + 1} of ${this.steps.length}.` : "";
  }
  /** What the step has found, once it is told. */
  get result() {
    return this.isTold ? this.steps[this.#step].result : [];
  }
  /** All that is found so far, and is not yet on the board. Later values of a cell replace earlier ones. @param {Position} now */
  pending(now) {
    const found = [...this.steps.slice(0, this.#step).flatMap(({ result }) => result), ...this.result];
    return found.filter(([cell, bits]) => !this.#isDone(cell, bits, now));
  }
  /** Passes over the steps that the player has done meanwhile. @param {Position} now */
  forward(now) {
    if (!this.isTold) return void this.#stage++;
    const isOpen = ({ result }) => result.some(([cell, bits]) => !this.#isDone(cell, bits, now));
    const next = this.steps.findIndex((step, index) => index > this.#step && isOpen(step));
    if (next >= 0) [this.#step, this.#stage] = [next, 0];
  }
  back() {
    if (this.#stage > 0) this.#stage--;
    else this.#stage = this.steps[--this.#step].stages.length - 1;
  }
  /**
   * It is over once its last cells are done, or something that it rests on is taken back. It is left behind while one
   * of its cells holds what it has not found. It then still shows, as taps pass a wrong value on their way to the
   * right one, but it cannot go on.
   * @param {Position} now @returns {"followed" | "left" | "over"}
   */
  state(now) {
    const { origin, steps } = this;
    const last = steps[steps.length - 1].result;
    if (!last.length) return now === origin ? "followed" : "over";
    const changed2 = this.cells.filter((cell) => now.strokes[cell] !== origin.strokes[cell] || now.marks[cell] !== origin.marks[cell]);
    const isTakenBack = (cell) => allowed(now, cell) & ~allowed(origin, cell) && !last.some(([own]) => own === cell);
    if (changed2.some(isTakenBack) || last.every(([cell, bits]) => this.#isDone(cell, bits, now))) return "over";
    const found = steps.flatMap(({ result }) => result);
    const isAsFound = (cell) => found.some(([own, bits]) => own === cell && this.#isDone(cell, bits, now));
    return changed2.every(isAsFound) ? "followed" : "left";
  }
  /** @param {number} cell @param {number} bits @param {Position} now */
  #isDone(cell, bits, { strokes, marks }) {
    const [{ origin }, values] = [this, markedValues(bits)];
    if (!values.length) return strokes[cell] !== origin.strokes[cell] || marks[cell] !== origin.marks[cell];
    return values.length === 1 ? strokes[cell] === values[0] : marks[cell] === narrowedMarks(origin.marks[cell], bits);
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

// web/page/play.js
var LONG_TEXT = 240;
function playedFace({ puzzle, now }, cell, found, supposed) {
  const [strokes, marks] = [now.strokes[cell], now.marks[cell]];
  if (puzzle.given[cell]) return { label: `${strokesInWords(puzzle.given[cell])}, given` };
  if (puzzle.cells[cell] !== ".") return { label: `clue ${puzzle.cells[cell]}` };
  if (strokes) return { label: strokesInWords(strokes), strokes };
  const label = marks ? `pencilled ${markedValues(marks).join(" or ")}` : "empty";
  const bits = supposed ?? found;
  if (!bits) return { label, marks };
  const [values, kind] = [markedValues(bits), supposed ? "supposed" : "found"];
  return { label: `${label}, ${values.join(" or ")} ${kind}`, kind, marks: bits, strokes: values.length === 1 ? values[0] : 0 };
}
function takingName(result) {
  const counts = result.map(([, bits]) => markedValues(bits).length);
  return counts.length ? ["Erase it", "Draw it", "Mark it", "Mark it"][Math.min(...counts)] : "Apply";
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
  #isSolved = false;
  /** @type {Hint | null} */
  #hint = null;
  /** The answer to Check, or a failure. It covers the hint until the next move. @type {Advice | null} */
  #answer = null;
  /** The position that showed last. @type {import("./game.js").Position | null} */
  #shown = null;
  /** @param {import("./engine.js").Engine} engine @param {import("./tasks.js").Tasks} tasks @param {import("./share.js").Sharer} sharer */
  constructor(engine, tasks, sharer) {
    this.tasks = tasks;
    this.sharer = sharer;
    const [view, strokes] = [byId("play"), engine.ask({ verb: "strokes" })];
    this.board = new BoardView(view, strokes, { select: () => this.refresh(), tap: () => this.#tap() });
    const [hint, back, apply] = [() => this.#goOn(), () => this.#goBack(), () => this.#apply()];
    const [pencil, check] = [() => this.#switchPencil(), () => this.#ask("check", "Checking…", (answer) => this.#tell(answer))];
    const [undo, redo] = [() => this.#travel(() => this.game.undo()), () => this.#travel(() => this.game.redo())];
    const [erase, one, two, three] = [0, 1, 2, 3].map((value) => () => this.#write(value));
    onClicks({ one, two, three, erase, pencil, hint, back, apply, check, undo, redo, restart: () => this.#restart(), share: () => sharer.share(this.game.puzzle) });
    ["one", "two", "three"].forEach((id, index) => byId(id).append(pictureOf(strokes[index])));
    const writing = { 0: erase, 1: one, 2: two, 3: three, backspace: erase, delete: erase };
    const keys = { ...writing, p: pencil, h: hint, b: back, a: apply, c: check, "ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo };
    bindKeys(view, this.board, { ...keys, escape: () => this.#follow(null) }, { " ": () => this.#tap(), enter: () => this.#tap() });
    onStorage(() => !view.hidden && this.game.sync() && this.refresh());
  }
  /** @param {Game} game @param {string} name */
  open(game, name) {
    const { side, picture, cells, total, id } = game.puzzle;
    game.sync();
    [this.game, this.#hint, this.#shown] = [game, null, null];
    document.querySelector("#rules .total")?.replaceChildren(`${total}`);
    byId("first-rules").replaceChildren(
      /** @type {Element} */
      document.querySelector("#rules ol").cloneNode(true)
    );
    byId("id").textContent = id;
    this.board.lay(side, picture, name);
    this.board.goTo(Math.max(cells.indexOf("."), 0));
    this.tasks.searcher.prepare();
  }
  refresh() {
    const { game, board } = this;
    if (game.now !== this.#shown) {
      this.tasks.cancel();
      [this.#answer, this.#shown] = [null, game.now];
      if (this.#hint?.state(game.now) === "over") this.#hint = null;
    }
    const [look, hint] = [game.look(board.selected), this.#answer ? null : this.#hint];
    const advice = this.#answer ?? hint?.stage ?? look.verdict;
    this.#isSolved = look.state === "solved";
    const [found, supposed] = [new Map(hint?.pending(game.now)), new Map(hint?.stage.supposed)];
    const faces = game.puzzle.cells.map((_, cell) => playedFace(game, cell, found.get(cell), supposed.get(cell)));
    board.show(faces, advice, { related: look.related, broken: look.broken });
    board.showSums(look.lines, game.puzzle.total);
    byId("play").dataset.state = look.state;
    say(byId("message"), advice);
    byId("message").dataset.progress = hint?.progress ?? "";
    byId("message").classList.toggle("long", (advice?.text.length ?? 0) > LONG_TEXT);
    const isClue = /^\d/.test(game.puzzle.cells[board.selected]);
    setText(byId("situation"), this.#isSolved || (advice || game.isAt(game.start)) && !isClue ? "" : look.situation);
    byId("opening").hidden = Boolean(advice);
    byId("first-rules").hidden = !game.isAt(game.start);
    this.#offerButtons(hint);
    this.onChange();
  }
  /** @param {Hint | null} hint The one that shows. */
  #offerButtons(hint) {
    const { game } = this;
    const next = hint?.state(game.now) === "left" ? "New hint" : hint?.stage.next ?? (hint?.isAtEnd === false ? "Next step" : null);
    setText(byId("hint"), next ?? "Hint");
    offer("hint", next || !hint);
    setText(byId("back"), hint?.isAtStart ? "Close" : "Back");
    setText(byId("apply"), takingName(hint?.result ?? []));
    byId("pencil").setAttribute("aria-pressed", `${this.#isPencil}`);
    offer("back", hint);
    offer("apply", hint?.result.length);
    for (const id of ["one", "two", "three", "erase"]) offer(id, !this.#isSolved);
    offer("undo", game.past.length && !this.#isSolved);
    offer("redo", game.future.length && !this.#isSolved);
    offer("restart", !game.isAt(game.start));
  }
  /** Only Restart, which asks first, changes a solved puzzle. @param {() => void} change */
  #play(change) {
    if (!this.#isSolved) change();
    this.refresh();
  }
  /** Undoes or redoes, and shows where. @param {() => void} travel */
  #travel(travel) {
    const before = this.game.now;
    this.#play(travel);
    const { strokes, marks } = this.game.now;
    this.board.goTo(strokes.findIndex((value, cell) => value !== before.strokes[cell] || marks[cell] !== before.marks[cell]));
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
    else if (game.isWritable(board.selected) && !this.#isSolved) setText(byId("situation"), "This cell has strokes. Erase them first, or switch the pencil off.");
  }
  #switchPencil() {
    this.#isPencil = !this.#isPencil;
    this.refresh();
  }
  async #restart() {
    const { game } = this;
    if (game.isAt(game.start) || !await confirmed("Erase all your strokes and marks?", "Keep them", "Erase them")) return;
    game.change(() => game.start);
    this.#follow(null);
  }
  /** @param {string} verb @param {string} label @param {(reply: any) => void} show */
  #ask(verb, label, show) {
    this.tasks.run(async (ask) => show(await ask(this.game.about(verb), label)), (failure) => this.#tell(failure));
  }
  /** @param {Advice} answer */
  #tell(answer) {
    this.#answer = answer;
    this.refresh();
  }
  /** Shows the hint's stage, with its cells in view. @param {Hint | null} hint */
  #follow(hint) {
    [this.#hint, this.#answer] = [hint, null];
    const { targets = [], clues = [], cells = [], supposed = [] } = hint?.stage ?? {};
    this.board.select(hint?.result[0]?.[0] ?? this.board.selected);
    const lit = [...targets, ...clues, ...cells, ...supposed.map(([cell]) => cell)];
    this.board.viewport.reveal(lit.length ? lit : [this.board.selected]);
  }
  #goOn() {
    const [hint, { now }] = [this.#hint, this.game];
    const start2 = ({ steps }) => this.#follow(new Hint(steps, now));
    if (!hint || hint.state(now) !== "followed") return this.#ask("hint", "Looking for a hint…", start2);
    if (this.#answer) return this.#follow(hint);
    if (hint.isAtEnd && hint.stage.next) return this.#ask("reveal", "Searching…", start2);
    hint.forward(now);
    this.#follow(hint);
  }
  #goBack() {
    const hint = this.#hint;
    if (!hint || this.#answer) return;
    if (hint.isAtStart) return this.#follow(null);
    hint.back();
    this.#follow(hint);
  }
  #apply() {
    const hint = this.#hint;
    if (!hint?.result.length || this.#answer) return;
    this.game.narrow(hint.pending(this.game.now));
    if (hint.state(this.game.now) === "over") this.#follow(null);
    else this.#goOn();
  }
};

// web/page/share.js
function offerFile(id, name, type, content) {
  const link = (
    /** @type {HTMLAnchorElement} */
    byId(id)
  );
  URL.revokeObjectURL(link.href);
  Object.assign(link, { hidden: !content, download: name, href: URL.createObjectURL(new Blob([content ?? ""], { type })) });
}
async function copy(source) {
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
    byId("share-status").textContent = "Copied.";
  } catch {
    byId("share-status").textContent = "It is selected, ready for you to copy.";
  }
}
var Sharer = class {
  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.searcher = new Searcher(engine);
    for (const name of ["link", "id", "text"]) byId(`copy-${name}`).addEventListener("click", () => copy(field(`share-${name}`)));
    byId("sharing").addEventListener("close", () => !byId("sharing").hasAttribute("open") && this.searcher.cancel());
  }
  /** @param {import("./protocol.js").Sheet} sheet */
  share({ total, cells }) {
    const { id, text, svg, note } = this.engine.ask({ verb: "export", total, cells });
    field("share-link").value = `${location.href.split("#")[0]}#${id}`;
    field("share-id").value = id ?? "";
    field("share-text").value = text;
    byId("share-named").hidden = !id;
    byId("share-local").hidden = location.protocol !== "file:";
    byId("share-total").hidden = !note;
    byId("share-status").textContent = "";
    offerFile("save-text", "pinemi.txt", "text/plain", text);
    offerFile("save-svg", "pinemi.svg", "image/svg+xml", svg);
    const verdict = byId("share-verdict");
    say(verdict, { tone: "plain", text: "Checking that it has one solution…" });
    const fail = (error) => say(verdict, { tone: "bad", text: `It could not be checked. ${sentence(error)}` });
    this.searcher.ask({ verb: "vet", total, cells }).then((advice) => say(verdict, advice), fail);
    openDialog("sharing");
  }
};

// web/page/cards.js
function card({ picture, name, saved }, noun, { open, remove }) {
  const when = saved ? new Date(saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }) : "";
  const thumbnail = make("span", { class: "thumbnail", "aria-hidden": "true" }, pictureOf(picture));
  const ask = async () => await confirmed(`Remove this ${noun} for good?`, "Keep it", "Remove it") && remove();
  return make(
    "li",
    {},
    makeButton({ class: "open" }, open, thumbnail, name),
    make("span", { class: "small" }, when),
    makeButton({ class: "remove", "aria-label": `Remove ${name}` }, ask, "×")
  );
}

// web/page/shelf.js
var ROOM = 5e5;
var Shelf = class extends Timeline {
  /** @param {import("./timeline.js").Codec<Sheet>} sheets */
  constructor(sheets) {
    const one = {
      write: ({ sheet, saved }) => ({ ...sheets.write(sheet), saved }),
      read(record) {
        const sheet = sheets.read(record);
        return sheet && { sheet, saved: Number(record.saved) || 0 };
      }
    };
    super("sumgrid:designs", [], {
      write: (designs) => ({ designs: lastThatFit(designs, one.write, ROOM) }),
      read: (record) => Array.isArray(record?.designs) ? readAll(record.designs, one) : null
    }, null);
  }
  /** @param {Sheet} sheet */
  add(sheet) {
    this.change((designs) => [...without(designs, sheet), { sheet, saved: Date.now() }]);
  }
  /** @param {Sheet} sheet */
  remove(sheet) {
    this.change((designs) => without(designs, sheet));
  }
};
var without = (designs, { total, cells }) => designs.filter(({ sheet }) => sheet.total !== total || `${sheet.cells}` !== `${cells}`);

// web/page/draft.js
var FIRST_SIDE = 8;
var UNDO_ROOM = 1e5;
var sideOf = ({ cells }) => Math.sqrt(cells.length);
var emptySheet = (side) => ({ total: side, cells: Array(side * side).fill(".") });
function cellOf(sheet, at, side) {
  const [row, col, own] = [Math.floor(at / side), at % side, sideOf(sheet)];
  return row < own && col < own ? sheet.cells[row * own + col] : ".";
}
var losesWork = (old, sheet) => old.cells.filter((cell, at) => cell !== "." && cell !== cellOf(sheet, at, sideOf(old))).length > 1;
function readCells(text) {
  const cells = `${text}`.split(" ");
  const side = Math.sqrt(cells.length);
  return Number.isInteger(side) && side >= 3 && side <= 100 && cells.every((cell) => /^([.X*]|\d{1,9}|\|{1,3})$/.test(cell)) ? cells : void 0;
}
var SHEET_CODEC = {
  write: ({ total, cells, template }) => ({ total, cells: cells.join(" "), template: template?.join(" ") }),
  read(record) {
    const [total, cells] = [record?.total, readCells(record?.cells)];
    return cells && total === total >>> 0 ? { total, cells, template: readCells(record.template) } : null;
  }
};
var Draft = class extends Timeline {
  shelf = new Shelf(SHEET_CODEC);
  constructor() {
    super("sumgrid:draft", emptySheet(FIRST_SIDE), SHEET_CODEC, UNDO_ROOM);
  }
  /** Shelves what the change takes away: the design itself, or the one that Redo led to. @param {(now: Sheet) => Sheet} change */
  change(change) {
    super.change((now) => {
      const sheet = change(now);
      if (sheet.total === now.total && `${sheet.cells}` === `${now.cells}`) return now;
      for (const old of [...this.future.slice(0, 1), now]) if (losesWork(old, sheet)) this.shelf.add(old);
      return sheet;
    });
  }
  /** @param {number} cell @param {string} text */
  write(cell, text) {
    this.change(({ total, cells }) => ({ total, cells: cells.with(cell, text) }));
  }
  /** @param {Sheet} sheet */
  replace({ total, cells, template }) {
    this.change(() => ({ total, cells, template }));
  }
  /** Keeps the cells from the top left. @param {number} side */
  resize(side) {
    this.change((old) => ({ total: side, cells: Array.from({ length: side * side }, (_, at) => cellOf(old, at, side)) }));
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

// web/page/examination.js
var Examination = class {
  /** @type {import("./protocol.js").Assessment | null} */
  assessment = null;
  /** The cells in doubt or the rules in conflict. @type {Advice | null} */
  analysis = null;
  /** @type {import("./protocol.js").Edit[] | null} */
  edits = null;
  /** Why it ended early. @type {Advice | null} */
  failure = null;
  /** Why Finish or Play did nothing. It stands in place of the rest. @type {Advice | null} */
  refusal = null;
  isOver = false;
  /** @param {import("./protocol.js").Sheet} sheet @param {boolean} symmetric */
  constructor(sheet, symmetric) {
    this.sheet = sheet;
    this.symmetric = symmetric;
  }
  /** From the quickest answer to the slowest. It goes on where it was cut short. @param {import("./tasks.js").Ask} ask @param {() => void} show */
  async run(ask, show) {
    const { sheet, symmetric } = this;
    const verdict = (this.assessment ??= await ask({ verb: "assess", ...sheet, symmetric }, "Solving…")).verdict;
    show();
    if (verdict !== "template") this.analysis ??= await ask({ verb: "analyze", ...sheet }, "Analyzing…");
    show();
    if (verdict === "none" || verdict === "several") this.edits ??= await ask({ verb: "mend", ...sheet }, "Looking for edits…");
    this.isOver = true;
    show();
  }
  /** What the board is to mark. */
  get pointer() {
    return this.refusal?.clues?.length || this.refusal?.lines?.length ? this.refusal : this.analysis ?? this.assessment;
  }
  tell() {
    const { assessment, analysis, edits, refusal, sheet } = this;
    const count = assessment?.verdict === "several" ? analysis : null;
    say(byId("verdict"), refusal ?? count ?? assessment ?? this.failure ?? { tone: "plain", text: "…" });
    say(byId("detail"), refusal || !assessment ? null : this.failure ?? this.#detail);
    byId("legend").hidden = assessment?.verdict === "none";
    const none = `No edit of one cell leaves exactly one solution.${sheet.total ** 2 === sheet.cells.length ? " Finish may add clues until there is one." : ""}`;
    setText(byId("mending-intro"), edits?.length ? "Each of these edits leaves exactly one solution:" : edits ? none : "");
    Object.assign(byId("to-edits"), { hidden: refusal || !edits?.length, textContent: edits?.length === 1 ? "1 edit" : `${edits?.length} edits` });
  }
  /** @returns {Advice | null} */
  get #detail() {
    if (this.assessment?.verdict === "none") return this.analysis;
    const source = this.sheet.template ? "from the same template" : this.assessment?.isFinished && "of the same shape";
    return source ? { tone: "plain", text: `Finish gives another puzzle ${source}.` } : null;
  }
};

// web/page/design.js
var HIGHEST_CLUE = 24;
var JOIN_MILLISECONDS = 2e3;
var newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
var listOf = (id) => (
  /** @type {HTMLSelectElement} */
  byId(id)
);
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
  #examination = new Examination(this.draft.now, false);
  /** The last digit, while another can join it, and how many changes came before. @type {{ time: number, changes: number } | null} */
  #typed = null;
  /**
   * @param {import("./engine.js").Engine} engine @param {import("./tasks.js").Tasks} tasks
   * @param {import("./share.js").Sharer} sharer @param {(id: string) => void} play
   */
  constructor(engine, tasks, sharer, play) {
    this.engine = engine;
    this.tasks = tasks;
    const [view, { draft }] = [byId("design"), this];
    const endTyping = () => this.#typed = null;
    this.board = new BoardView(view, engine.ask({ verb: "strokes" }), { select: endTyping, tap: endTyping });
    const editing = (change) => () => this.#edit(change);
    const writing = (text) => editing(() => draft.write(this.board.selected, text));
    const [undo, redo, erase] = [() => this.#travel(() => draft.undo()), () => this.#travel(() => draft.redo()), writing(".")];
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
      "design-share": () => sharer.share(draft.now),
      "show-history": () => {
        this.#listShelf();
        openDialog("history");
      },
      try: () => {
        const { id } = engine.ask({ verb: "export", ...draft.now });
        if (id) play(id);
        else this.#refuse({ tone: "bad", text: "A template cannot be played. Finish it first." });
      }
    });
    const [size, total] = [field("design-size"), field("design-total")];
    size.addEventListener("change", editing(() => draft.resize(Number(size.value))));
    total.addEventListener("change", () => {
      if (total.validity.valid) return this.#edit(() => draft.setTotal(total.valueAsNumber));
      total.value = `${draft.now.total}`;
      notify(`A line holds a whole number of strokes from ${total.min} to ${total.max}, so it stays at ${total.value}.`);
    });
    for (const id of ["symmetric", "finish-grade"]) byId(id).addEventListener("change", () => this.open());
    byId("solution").addEventListener("change", () => this.#show());
    onStorage(() => !view.hidden && draft.sync() && this.open());
  }
  /** Shows the draft, and has it examined. */
  open() {
    const { draft } = this;
    draft.sync();
    const [side, size, grade] = [sideOf(draft.now), listOf("design-size"), listOf("finish-grade")];
    if (![...size.options].some(({ value }) => value === `${side}`)) size.add(new Option(`${side}×${side}`, `${side}`));
    size.value = `${side}`;
    const grades = ["", ...this.engine.ask({ verb: "grades", side })];
    for (const option of grade.options) option.disabled = !grades.includes(option.value);
    if (!grades.includes(grade.value)) grade.value = "";
    field("design-total").value = `${draft.now.total}`;
    offer("design-undo", draft.past.length);
    offer("design-redo", draft.future.length);
    this.board.lay(side, this.engine.ask({ verb: "draw", ...draft.now }), "Your design");
    this.#examination = new Examination(draft.now, field("symmetric").checked);
    this.#show();
    this.#examine();
  }
  #examine() {
    const examination = this.#examination;
    this.tasks.run((ask) => examination.run(ask, () => this.#show()), (failure) => {
      Object.assign(examination, { failure, isOver: true });
      this.#show();
    });
  }
  #show() {
    const { sheet, analysis, pointer, edits } = this.#examination;
    this.board.show(sheet.cells.map((cell, at) => draftFace(cell, analysis?.values?.[at] ?? 0, field("solution").checked)), pointer);
    this.#examination.tell();
    const mend = ({ cell, to }) => {
      this.#edit(() => this.draft.write(cell, to));
      this.board.goTo(cell);
      this.board.focus();
      scrollTo(0, 0);
    };
    byId("edits").replaceChildren(...(edits ?? []).map((edit) => makeButton({}, () => mend(edit), edit.text)));
  }
  #listShelf() {
    const { shelf } = this.draft;
    shelf.sync();
    const cards = shelf.now.toReversed().map(({ sheet, saved }) => {
      const [side, isTemplate] = [sideOf(sheet), sheet.cells.some((cell) => cell === "X" || cell === "*")];
      const picture = this.engine.ask({ verb: "draw", ...sheet });
      const open = () => {
        closeDialogs();
        this.#edit(() => this.draft.replace(sheet));
        scrollTo(0, 0);
      };
      const remove = () => {
        shelf.remove(sheet);
        this.#listShelf();
      };
      return card({ picture, name: `${side}×${side}${isTemplate ? " template" : ""}`, saved }, "design", { open, remove });
    });
    byId("designs").replaceChildren(...cards);
  }
  /** @param {() => void} change */
  #edit(change) {
    this.#typed = null;
    notify("");
    change();
    this.open();
  }
  /** Undoes or redoes, and shows where. @param {() => void} travel */
  #travel(travel) {
    const before = this.draft.now.cells;
    this.#edit(travel);
    const { cells } = this.draft.now;
    if (cells.length === before.length) this.board.goTo(cells.findIndex((text, cell) => text !== before[cell]));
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
    const { total, cells, template = cells } = draft.now;
    const order = { seed: newSeed(), side: sideOf(draft.now), grade: field("finish-grade").value || null, symmetric: field("symmetric").checked };
    const refuse = (why) => {
      this.#refuse(why);
      if (!this.#examination.isOver) this.#examine();
    };
    const work = async (ask) => {
      const reply = await ask({ verb: "finish", total, cells: template, ...order }, "Finishing…");
      if (reply.obstacle) refuse(reply.obstacle);
      else this.#edit(() => draft.replace({ ...reply.sheet, template: reply.template }));
    };
    this.tasks.run(work, refuse);
  }
  /** @param {Advice} why */
  #refuse(why) {
    this.#examination.refusal = why;
    this.#show();
  }
};

// web/page/studio.js
var SIDES = Array.from({ length: 18 }, (_, index) => index + 3);
var USUAL_SIDE = 10;
var Studio = class {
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
    this.designer = new Designer(engine, tasks, player.sharer, (id) => this.#go(id, false));
    this.grader = new Searcher(engine);
    for (const id of ["size", "design-size"]) byId(id).append(...SIDES.map((side) => new Option(`${side}×${side}`, `${side}`)));
    field("size").value = `${USUAL_SIDE}`;
    for (const grade of engine.ask({ verb: "grades", side: USUAL_SIDE })) {
      byId("finish-grade").append(new Option(grade));
      byId("grades").append(makeButton({ class: "primary" }, () => this.#generate(Number(field("size").value), grade), grade));
    }
    byId("size").addEventListener("change", () => this.#offerGrades());
    byId("solved").addEventListener("toggle", () => this.#listGames());
    const another = () => this.#grade && SIDES.includes(player.game.puzzle.side) ? this.#generate(player.game.puzzle.side, this.#grade) : this.#go("");
    onClicks({
      "to-home": () => this.#go(""),
      "to-design": () => this.#go("design"),
      another,
      "another-now": another,
      edit: () => this.#edit(player.game.puzzle),
      "open-play": () => this.#read(false),
      "open-edit": () => this.#read(true)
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
    [byId("name").textContent, this.#grade] = [name, void 0];
    const show = ({ remark, grade }) => {
      [byId("name").textContent, this.#grade] = [`${name} · ${remark}`, grade];
    };
    this.grader.ask({ verb: "grade", id }).then(show, () => {
    });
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
    const open = (sheet) => {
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
    const [open, solved] = [false, true].map((isSolved) => kept.filter(({ look }) => look.state === "solved" === isSolved));
    const item = ({ game, look }) => {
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
    byId("solved-games").replaceChildren(...byId("solved").hasAttribute("open") ? solved.map(item) : []);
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
    this.#timer = setTimeout(() => Object.assign(byId("busy"), { hidden: false }).parentElement?.scrollTo(0, 0), QUIET_MILLISECONDS);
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
  const records = (byId("puzzles").textContent ?? "").split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const [tasks, games, sharer] = [new Tasks(engine), new Games(engine), new Sharer(engine)];
  const player = new Player(engine, tasks, sharer);
  document.body.dataset.kind = records.length ? "set" : "studio";
  tryStorage();
  ignoreStrayTaps();
  addEventListener("hashchange", closeDialogs);
  onClicks({ "show-rules": () => openDialog("rules") });
  return records.length ? new Collection(records, games, player) : new Studio(engine, tasks, games, player);
}
byId("no-script").remove();
Engine.load().then(start).catch((error) => notify(`This page cannot start. ${sentence(error)}`));
