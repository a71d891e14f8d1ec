// A value with undo and redo, which is kept in storage and shared with other tabs.

import { lastThatFit, loadRecord, removeRecord, saveRecord, storedText } from "./storage.js";

/**
 * @template T
 * @typedef {object} Codec
 * @property {(value: T) => object} write
 * @property {(record: any) => T | null} read Nothing if the record is damaged.
 */

/** The values of a list that are whole. @template T @param {unknown} records @param {Codec<T>} codec @returns {T[]} */
export const readAll = (records, codec) => (Array.isArray(records) ? records.map(codec.read).filter((value) => value !== null) : []);

/** @template T */
export class Timeline {
  /** The stored text as it was last read or written here. @type {string | null} */
  #seen;

  /**
   * @param {string} key @param {T} start @param {Codec<T>} codec
   * @param {number | null} [room] The characters that Undo may take in storage, and Redo too. Each has at least its next
   * step there, unless this is null.
   */
  constructor(key, start, codec, room = 0) {
    this.key = key;
    this.start = start;
    this.codec = codec;
    this.room = room;
    this.#seen = storedText(key);
    const record = loadRecord(key);
    const stored = codec.read(record);
    /** Whether it has a record, or would have one if storage worked. */
    this.isKept = stored !== null;
    this.now = stored ?? start;
    this.past = [...readAll(record?.earlier, codec), ...readAll([record?.before], codec)];
    this.future = readAll(record?.after, codec);
  }

  /** Takes up what another tab has saved, as a change that can be undone. Returns whether there was any. */
  sync() {
    if (storedText(this.key) === this.#seen) return false;
    this.#seen = storedText(this.key);
    const stored = this.codec.read(loadRecord(this.key));
    this.isKept = stored !== null;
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

  /** Gives it a record even before its first change. */
  keep() {
    this.sync();
    if (!this.isKept) this.#save();
  }

  forget() {
    removeRecord(this.key);
    [this.now, this.past, this.future, this.isKept, this.#seen] = [this.start, [], [], false, storedText(this.key)];
  }

  /** @param {T[]} from @param {T[]} to */
  #travel(from, to) {
    const value = from.pop();
    if (!value) return;
    to.push(this.now);
    this.now = value;
    this.#save();
  }

  #save() {
    const { codec: { write }, room } = this;
    const [earlier, after] = [this.past, this.future].map((values) => (room === null ? [] : lastThatFit(values, write, room)));
    const before = earlier.pop();
    saveRecord(this.key, { ...write(this.now), saved: Date.now(), before, earlier, after });
    [this.isKept, this.#seen] = [true, storedText(this.key)];
  }
}
