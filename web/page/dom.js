// Small helpers for the document.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A control with a value. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag @param {Record<string, string>} attributes
 * @param {...(Node | string)} children Strings stay text.
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Record<string, string>} attributes @param {() => void} action @param {...(Node | string)} children */
export function makeButton(attributes, action, ...children) {
  const button = make("button", { type: "button", ...attributes }, ...children);
  button.addEventListener("click", action);
  return button;
}

/** An element of the engine's own SVG. @param {string} svg */
export const pictureOf = (svg) => /** @type {Element} */ (Object.assign(make("div", {}), { innerHTML: svg }).firstElementChild);

/** Setting the same text again would make a screen reader repeat it. @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent === text) return;
  element.textContent = text;
  element.closest(".told")?.scrollTo(0, 0);
}

/** @param {HTMLElement} element @param {import("./protocol.js").Advice | null} advice */
export function say(element, advice) {
  setText(element, advice?.text ?? "");
  element.dataset.tone = advice?.tone ?? "plain";
}

/** A button that is not available keeps the focus, unlike a disabled one. @param {string} id @param {unknown} available */
export const offer = (id, available) => byId(id).setAttribute("aria-disabled", `${!available}`);

/** @param {Record<string, () => void>} actions By the IDs of their buttons. */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action());
}

/** The engine's messages start in lower case, as the command's do. @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : `${error}`;
  return text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}

/** @param {string} text */
export const notify = (text) => setText(byId("notice"), text);
