// What the page needs of a browser.

/** @type {[string, () => boolean][]} */
const FEATURES = [
  ["WebAssembly", () => "WebAssembly" in window],
  ["DecompressionStream", () => "DecompressionStream" in window],
  ["the array methods of 2023", () => "toReversed" in Array.prototype],
  ["dialogs", () => "HTMLDialogElement" in window],
  ["container queries", () => CSS.supports("width", "1cqw")],
];

/** @param {string} features */
export const lackOf = (features) => new Error(`this browser lacks ${features}. The page works from Safari 16.4, Chrome 110 and Firefox 115`);

/** @throws If any is missing. */
export function requireFeatures() {
  const missing = FEATURES.filter(([, isThere]) => !isThere()).map(([name]) => name);
  if (missing.length) throw lackOf(missing.join(" and "));
}
