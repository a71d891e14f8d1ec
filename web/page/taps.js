// A second tap means what the first one did. If something else has come under the finger since, it means nothing.

/** The longest pause within a double tap, by the default of most systems. */
const PAUSE_MILLISECONDS = 500;
/** About a fingertip. */
const NEAR_PIXELS = 32;
const CONTROLS = "button, a, select, input, textarea, label, summary, .cell";

/** When the last tap or press came, or the last view. */
let changed = -Infinity;

/** A view that took long to come must not get the tap of someone who is tired of waiting. */
export const noteNewView = () => (changed = performance.now());

const isSoon = () => performance.now() - changed < PAUSE_MILLISECONDS;

/** @param {number} x @param {number} y */
const controlAt = (x, y) => document.elementFromPoint(x, y)?.closest(CONTROLS);

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function ignoreStrayTaps() {
  /** @type {{ x: number, y: number, control: Element | null | undefined } | null} */
  let tap = null;
  /** What Space or Enter was last pressed on, unless something else has happened since. @type {EventTarget | null} */
  let pressed = null;
  let isStray = false;
  const first = { capture: true };

  addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    const isRepeat = tap !== null && isSoon() && Math.hypot(x - tap.x, y - tap.y) < NEAR_PIXELS;
    isStray = isRepeat && controlAt(tap?.x ?? x, tap?.y ?? y) !== tap?.control;
    if (!isStray) tap = { x, y, control: controlAt(x, y) };
    pressed = null;
  }, first);
  // A finger's mousedown comes after it is lifted, and moves the focus.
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
