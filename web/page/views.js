// Which view or dialog shows, and the address that names it.

import { byId } from "./dom.js";
import { noteNewView } from "./taps.js";

/** @param {"home" | "play" | "design"} view */
export function showView(view) {
  document.body.dataset.view = view;
  for (const id of ["home", "play", "design"]) byId(id).hidden = id !== view;
  for (const id of ["home", "design"]) byId(`to-${id}`).setAttribute("aria-current", `${id === view}`);
  // Each view has a box of a fixed size for words, so that they move nothing as they come and go.
  byId(view).querySelector(".told")?.prepend(byId("busy"), byId("notice"), byId("unsaved"));
  noteNewView();
}

/** @param {string} id */
export function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  // The focus comes back to where it was, and on the button that opened the dialog Space would open it again.
  /** @type {HTMLElement | null} */
  const cell = document.querySelector(".view:not([hidden]) .cell[aria-selected=true]");
  cell?.focus({ preventScroll: true });
  dialog.returnValue = "";
  dialog.showModal();
  dialog.scrollTop = 0;
  return dialog;
}

export const closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

/** Asks before something is thrown away. @param {string} question @param {string} no @param {string} yes @returns {Promise<boolean>} */
export function confirmed(question, no, yes) {
  [byId("question").textContent, byId("no").textContent, byId("yes").textContent] = [question, no, yes];
  const dialog = openDialog("confirming");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

/** What follows the `#`, without the end of a sentence that the link stood in. */
export const addressed = () => location.hash.slice(1).replace(/[.,;:!?)\]]+$/, "");

/** @param {string} fragment @param {"pushState" | "replaceState"} how */
export function setAddress(fragment, how) {
  try {
    history[how](null, "", `#${fragment}`);
  } catch {
    // A sandboxed frame has no address to keep it in.
  }
}
