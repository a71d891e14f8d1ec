// The chapters of a book: in the list of puzzles, beside each puzzle, and as its contents.

import { byId, make, makeButton, onClicks } from "./dom.js";
import { closeDialogs, openDialog } from "./views.js";

/** @typedef {{ chapter: string, text: string[], count: number, language: string }} Chapter */

/** @param {Chapter} chapter */
const paragraphs = ({ text }) => text.map((paragraph) => make("p", {}, paragraph));

export class Chapters {
  /** The chapter of each puzzle. @type {Chapter[]} */
  #owners = [];

  /** @param {Chapter[]} chapters @param {HTMLSelectElement} chooser It lists the puzzles. @param {(index: number) => void} choose */
  constructor(chapters, chooser, choose) {
    const options = [...chooser.options];
    for (const chapter of chapters) {
      const [first, lang] = [this.#owners.length, chapter.language];
      // Prose has no puzzle to go to, so it stands only in the contents.
      if (!chapter.count) {
        const heading = chapter.chapter ? [make("h3", {}, chapter.chapter)] : [];
        byId("chapters").append(make("li", { lang }, ...heading, ...paragraphs(chapter)));
        continue;
      }
      const group = chooser.appendChild(make("optgroup", { label: chapter.chapter, lang }));
      for (const option of options.slice(first, first + chapter.count)) {
        group.append(option);
        this.#owners.push(chapter);
      }
      const go = () => {
        closeDialogs();
        choose(first);
      };
      byId("chapters").append(make("li", { lang }, makeButton({}, go, chapter.chapter), ...paragraphs(chapter)));
    }
    byId("show-contents").hidden = !chapters.length;
    onClicks({ "show-contents": () => openDialog("contents") });
  }

  /** @param {number} index Of a puzzle. */
  introduce(index) {
    const [chapter, box] = [this.#owners[index], byId("chapter")];
    box.replaceChildren(...(chapter ? [make("h2", {}, chapter.chapter), ...paragraphs(chapter)] : []));
    box.lang = chapter?.language ?? "";
  }
}
