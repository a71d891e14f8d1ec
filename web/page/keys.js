// The keyboard and the focus. Keys belong to the board, wherever in its view the focus lies.

/** These keys move through a closed list. */
const LIST_KEYS = /^(arrow|page|home|end)/;

/**
 * The key in lower case, such as "ctrl+z". On a layout without Latin letters, or whose digits need Shift, it goes by
 * the key's place.
 * @param {KeyboardEvent} event
 */
function keyName({ key, code, ctrlKey, metaKey, shiftKey }) {
  const isForeign = /^[^\p{ASCII}]$/u.test(key) && code.startsWith("Key");
  const isDigit = code.startsWith("Digit") && !shiftKey && !/^[\d*]$/.test(key);
  const name = (isForeign || isDigit ? code.slice(-1) : key).toLowerCase();
  return ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}${name}` : name;
}

/**
 * @param {HTMLElement} view @param {import("./board.js").BoardView} board
 * @param {Record<string, () => void>} keys For the whole view.
 * @param {Record<string, () => void>} onCell Keys that mean something else on a button.
 */
export function bindKeys(view, board, keys, onCell) {
  let isSteppingThroughList = false;
  document.addEventListener("keydown", (event) => {
    // Autofill sends an event without a key.
    if (view.hidden || event.altKey || !event.key) return;
    const [name, target] = [keyName(event), /** @type {HTMLElement} */ (event.target)];
    if (target.closest("dialog[open], input[type=number]")) return;
    if (target instanceof HTMLSelectElement && LIST_KEYS.test(name)) {
      isSteppingThroughList = true;
      setTimeout(() => (isSteppingThroughList = false));
      return;
    }
    const action = { ...board.arrows, ...keys, ...(board.hasFocus() ? { ...board.ends, ...onCell } : {}) }[name];
    if (!action) return;
    event.preventDefault();
    action();
  });
  // After a choice or a click, Space and the arrows must not work that control again.
  view.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && !isSteppingThroughList && board.focus());
  view.addEventListener("click", ({ target, detail }) => detail > 0 && /** @type {Element} */ (target).closest("button") && board.focus(), true);
}
