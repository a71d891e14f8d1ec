// Records in the browser's storage. `docs/formats.md` defines them, and every later release must read them.

import { byId } from "./dom.js";

const VERSION = 1;

/** @param {string} key @returns {string | null} Nothing if storage is blocked. */
export function storedText(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string | null} text */
function parseRecord(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * The last of these values, in order, as far as they fit in so many characters of JSON. The very last always does.
 * @template T @param {T[]} values @param {(value: T) => object} write @param {number} room
 */
export function lastThatFit(values, write, room) {
  const kept = [];
  for (const value of values.toReversed()) {
    const record = write(value);
    room -= JSON.stringify(record).length;
    if (room < 0 && kept.length) break;
    kept.push(record);
  }
  return kept.reverse();
}

/** @param {string} key @returns {any} Nothing if it is missing, damaged or of another version. */
export function loadRecord(key) {
  const record = parseRecord(storedText(key));
  return record?.version === VERSION ? record : null;
}

/** @param {() => void} write */
function warnUnlessSaved(write) {
  try {
    write();
    byId("unsaved").hidden = true;
  } catch {
    byId("unsaved").hidden = false;
  }
}

/** @param {string} key @param {object} members */
export function saveRecord(key, members) {
  warnUnlessSaved(() => {
    if (parseRecord(storedText(key))?.version > VERSION) throw new Error("a later release wrote it");
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...members }));
  });
}

/** @param {string} key */
export const removeRecord = (key) => warnUnlessSaved(() => localStorage.removeItem(key));

/** Warns before the first move. */
export function tryStorage() {
  warnUnlessSaved(() => {
    localStorage.setItem("sumgrid:trial", "1");
    localStorage.removeItem("sumgrid:trial");
  });
}

/** What follows the prefix in each key that has it. @param {string} prefix */
export function storedNames(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

/** A page that the Back button restores has missed what other tabs saved meanwhile. @param {() => unknown} listener */
export function onStorage(listener) {
  addEventListener("storage", listener);
  addEventListener("pageshow", listener);
}
