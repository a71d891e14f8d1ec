// What is known of the design in the editor, and the words for it.

import { byId, say, setText } from "./dom.js";

/** @typedef {import("./protocol.js").Advice} Advice */

export class Examination {
  /** @type {import("./protocol.js").Assessment | null} */
  assessment = null;
  /** The cells in doubt or the rules in conflict. @type {Advice | null} */
  analysis = null;
  /** @type {import("./protocol.js").Edit[] | null} */
  edits = null;
  /** Why it ended early. @type {Advice | null} */
  failure = null;
  /** Why Finish or Play did nothing. It stands in place of the rest. @type {Advice | null} */
  refusal = null;
  isOver = false;

  /** @param {import("./protocol.js").Sheet} sheet @param {boolean} symmetric */
  constructor(sheet, symmetric) {
    this.sheet = sheet;
    this.symmetric = symmetric;
  }

  /** From the quickest answer to the slowest. It goes on where it was cut short. @param {import("./tasks.js").Ask} ask @param {() => void} show */
  async run(ask, show) {
    const { sheet, symmetric } = this;
    const verdict = (this.assessment ??= await ask({ verb: "assess", ...sheet, symmetric }, "Solving…")).verdict;
    show();
    if (verdict !== "template") this.analysis ??= await ask({ verb: "analyze", ...sheet }, "Analyzing…");
    show();
    if (verdict === "none" || verdict === "several") this.edits ??= await ask({ verb: "mend", ...sheet }, "Looking for edits…");
    this.isOver = true;
    show();
  }

  /** What the board is to mark. */
  get pointer() {
    return this.refusal?.clues?.length || this.refusal?.lines?.length ? this.refusal : (this.analysis ?? this.assessment);
  }

  tell() {
    const { assessment, analysis, edits, refusal, sheet } = this;
    const count = assessment?.verdict === "several" ? analysis : null;
    say(byId("verdict"), refusal ?? count ?? assessment ?? this.failure ?? { tone: "plain", text: "…" });
    say(byId("detail"), refusal || !assessment ? null : (this.failure ?? this.#detail));
    // A conflict needs the room.
    byId("legend").hidden = assessment?.verdict === "none";
    const none = `No edit of one cell leaves exactly one solution.${sheet.total ** 2 === sheet.cells.length ? " Finish may add clues until there is one." : ""}`;
    setText(byId("mending-intro"), edits?.length ? "Each of these edits leaves exactly one solution:" : edits ? none : "");
    Object.assign(byId("to-edits"), { hidden: refusal || !edits?.length, textContent: edits?.length === 1 ? "1 edit" : `${edits?.length} edits` });
  }

  /** @returns {Advice | null} */
  get #detail() {
    if (this.assessment?.verdict === "none") return this.analysis;
    const source = this.sheet.template ? "from the same template" : this.assessment?.isFinished && "of the same shape";
    return source ? { tone: "plain", text: `Finish gives another puzzle ${source}.` } : null;
  }
}
