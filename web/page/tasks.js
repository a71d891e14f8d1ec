// The one piece of long work that the user is waiting for, and its Stop button.

import { byId, sentence } from "./dom.js";
import { Searcher } from "./engine.js";

/** Quicker work shows no bar, which would only flicker. */
const QUIET_MILLISECONDS = 250;

/** @typedef {(request: import("./protocol.js").Request, label: string) => Promise<any>} Ask */

export class Tasks {
  #timer = 0;
  #runs = 0;
  /** @type {(advice: import("./protocol.js").Advice) => void} */
  #fail = () => {};

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.searcher = new Searcher(engine);
    byId("stop").addEventListener("click", () => this.#stop());
    document.addEventListener("keydown", ({ key }) => key === "Escape" && !byId("busy").hidden && this.#stop());
  }

  /**
   * Runs `work` in place of any other. Once it is cancelled, no answer reaches it.
   * @param {(ask: Ask) => Promise<void>} work
   * @param {(advice: import("./protocol.js").Advice) => void} fail Shows an error, or that the user stopped it.
   */
  async run(work, fail) {
    this.cancel();
    this.#fail = fail;
    const run = ++this.#runs;
    document.body.classList.add("busy");
    this.#timer = setTimeout(() => Object.assign(byId("busy"), { hidden: false }).parentElement?.scrollTo(0, 0), QUIET_MILLISECONDS);
    try {
      await work((request, label) => {
        byId("doing").textContent = label;
        return this.searcher.ask(request);
      });
    } catch (error) {
      fail({ tone: "bad", text: sentence(error) });
    }
    // Its last act may have started other work.
    if (run === this.#runs) this.cancel();
  }

  cancel() {
    this.searcher.cancel();
    clearTimeout(this.#timer);
    byId("busy").hidden = true;
    document.body.classList.remove("busy");
  }

  #stop() {
    this.cancel();
    this.#fail({ tone: "plain", text: "Stopped." });
  }
}
