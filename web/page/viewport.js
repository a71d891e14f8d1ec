// The window onto a board: all of it, or where its cells would be too small to tap, a part that scrolls.

/** Smaller cells are hard to tap. */
const MIN_CELL_PIXELS = 22;
const ZOOMED_CELL_PIXELS = 30;
/** Smaller clues cannot be read, so the whole board then shows nothing. */
const LEGIBLE_CELL_PIXELS = 12;
/** A phone on its side, where the whole board matters more. */
const LOW_SCREEN = "(max-height: 30rem)";

export class Viewport {
  #side = 0;
  /** How many cells show across it when it is zoomed. */
  #span = 0;
  #cellPixels = 0;
  /** The user's choice, if there is one. @type {boolean | null} */
  #wantsZoom = null;

  /** @param {HTMLElement} view It has a `.scroller` in a `.window`, and a `.zoom` button. @param {() => number} selected */
  constructor(view, selected) {
    const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (view.querySelector(name));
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
    // Zooming can change the height by a fraction, which must not undo it.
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
    // A cell that is cut in half shows that the board goes on.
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
      this.button.style.setProperty(`--${edge}`, `${(100 * hidden) / (this.#side * this.#cellPixels)}%`);
    }
  }
}
