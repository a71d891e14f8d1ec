// A value with undo and redo, which is kept in storage and shared with other tabs.

import { loadRecord, saveRecord, storedText } from "./storage.js";

/**
 * @template T
 * @typedef {object} Codec
 * @property {(value: T) => object} write
 * @property {(record: any) => T | null} read Nothing if the record is damaged.
 */

/** @template T */
export class Timeline {
  /** The stored text as it was last read or written here. @type {string | null} */
  #seen;

  /** @param {string} key @param {T} start @param {Codec<T>} codec */
  constructor(key, start, codec) {
    this.key = key;
    this.codec = codec;
    this.#seen = storedText(key);
    const record = loadRecord(key);
    this.now = codec.read(record) ?? start;
    // The last change can be undone even after a reload.
    const before = codec.read(record?.before);
    /** @type {T[]} */
    this.past = before ? [before] : [];
    /** @type {T[]} */
    this.future = [];
  }

  /** Takes up what another tab has saved, as a change that can be undone. Returns whether there was any. */
  sync() {
    if (storedText(this.key) === this.#seen) return false;
    this.#seen = storedText(this.key);
    const stored = this.codec.read(loadRecord(this.key));
    if (!stored || this.isAt(stored)) return false;
    // Saving it again could overwrite a newer change from the tab that made it.
    this.past.push(this.now);
    [this.now, this.future] = [stored, []];
    return true;
  }

  /** When it was last saved, or 0 if that is not known. */
  get saved() {
    return Number(loadRecord(this.key)?.saved) || 0;
  }

  /** @param {T} value */
  isAt(value) {
    return JSON.stringify(this.codec.write(value)) === JSON.stringify(this.codec.write(this.now));
  }

  /** @param {(now: T) => T} change */
  change(change) {
    this.sync();
    const value = change(this.now);
    if (this.isAt(value)) return;
    this.future = [];
    this.#travel([value], this.past);
  }

  undo() {
    if (!this.sync()) this.#travel(this.past, this.future);
  }

  redo() {
    if (!this.sync()) this.#travel(this.future, this.past);
  }

  /** @param {T[]} from @param {T[]} to */
  #travel(from, to) {
    const value = from.pop();
    if (!value) return;
    to.push(this.now);
    this.now = value;
    const before = this.past.at(-1);
    saveRecord(this.key, { ...this.codec.write(value), saved: Date.now(), before: before && this.codec.write(before) });
    this.#seen = storedText(this.key);
  }
}
