// Progress, kept by puzzle ID. Every later release must go on reading this version.

/**
 * @typedef {object} Position
 * @property {number[]} strokes For each cell, 0 to 3.
 * @property {number[]} marks For each cell, a bit for each pencilled value.
 */

const VERSION = 1;

/** @param {string} id */
const storageKey = (id) => `sumgrid:pinemi:${id}`;

/** @param {string} id */
function storedRecord(id) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(id)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} id @param {number} cells
 * @returns {Position | null} Nothing if storage is blocked, empty or damaged.
 */
export function load(id, cells) {
  const record = storedRecord(id);
  /** @param {unknown} text @param {RegExp} pattern */
  const fits = (text, pattern) => typeof text === "string" && text.length === cells && pattern.test(text);
  if (record?.version !== VERSION || !fits(record.strokes, /^[0-3]*$/) || !fits(record.marks, /^[0-7]*$/)) return null;
  return { strokes: Array.from(record.strokes, Number), marks: Array.from(record.marks, Number) };
}

/**
 * @param {string} id @param {Position} position
 * @returns {boolean} Whether it was saved. What a later release has stored is left alone.
 */
export function save(id, { strokes, marks }) {
  if (storedRecord(id)?.version > VERSION) return false;
  try {
    const record = { version: VERSION, strokes: strokes.join(""), marks: marks.join("") };
    localStorage.setItem(storageKey(id), JSON.stringify(record));
    return true;
  } catch {
    return false;
  }
}
