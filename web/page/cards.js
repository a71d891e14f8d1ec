// A board in a list, with a button that opens it and one that removes it.

import { make, makeButton, pictureOf } from "./dom.js";
import { confirmed } from "./views.js";

/**
 * @param {{ picture: string, name: string, saved: number }} board `saved` is 0 if it is not known.
 * @param {string} noun What to call it in a question. @param {{ open: () => void, remove: () => void }} actions
 */
export function card({ picture, name, saved }, noun, { open, remove }) {
  const when = saved ? new Date(saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }) : "";
  const thumbnail = make("span", { class: "thumbnail", "aria-hidden": "true" }, pictureOf(picture));
  const ask = async () => (await confirmed(`Remove this ${noun} for good?`, "Keep it", "Remove it")) && remove();
  return make(
    "li",
    {},
    makeButton({ class: "open" }, open, thumbnail, name),
    make("span", { class: "small" }, when),
    makeButton({ class: "remove", "aria-label": `Remove ${name}` }, ask, "×"),
  );
}
