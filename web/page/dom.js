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

/** An element of the engine's own SVG. @param {string} svg */
export const pictureOf = (svg) => /** @type {Element} */ (Object.assign(make("div", {}), { innerHTML: svg }).firstElementChild);

/** Setting the same text again would make a screen reader repeat it. @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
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

/** @param {string} id */
export const dialogOf = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** Asks before something is thrown away. @param {string} question @param {string} no @param {string} yes @returns {Promise<boolean>} */
export function confirmed(question, no, yes) {
  const dialog = dialogOf("confirming");
  [byId("question").textContent, byId("no").textContent, byId("yes").textContent, dialog.returnValue] = [question, no, yes, ""];
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

/** @param {string} fragment @param {"pushState" | "replaceState"} how */
export function setAddress(fragment, how) {
  try {
    history[how](null, "", `#${fragment}`);
  } catch {
    // A sandboxed frame has no address to keep it in.
  }
}

/** The engine's messages start in lower case, as the command's do. @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : `${error}`;
  return text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}

/** @param {string} text */
export const notify = (text) => setText(byId("notice"), text);
