// The dialog in which a board is taken away.

import { byId, field, say, sentence } from "./dom.js";
import { Searcher } from "./engine.js";
import { openDialog } from "./views.js";

/** @param {string} id @param {string} name @param {string} type @param {string | null} content */
function offerFile(id, name, type, content) {
  const link = /** @type {HTMLAnchorElement} */ (byId(id));
  URL.revokeObjectURL(link.href);
  Object.assign(link, { hidden: !content, download: name, href: URL.createObjectURL(new Blob([content ?? ""], { type })) });
}

/** @param {HTMLInputElement} source */
async function copy(source) {
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
    byId("share-status").textContent = "Copied.";
  } catch {
    // Only a secure page may write to the clipboard.
    byId("share-status").textContent = "It is selected, ready for you to copy.";
  }
}

export class Sharer {
  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** Its own, so that sharing stops no other work. */
    this.searcher = new Searcher(engine);
    for (const name of ["link", "id", "text"]) byId(`copy-${name}`).addEventListener("click", () => copy(field(`share-${name}`)));
    byId("sharing").addEventListener("close", () => !byId("sharing").hasAttribute("open") && this.searcher.cancel());
  }

  /** @param {import("./protocol.js").Sheet} sheet */
  share({ total, cells }) {
    /** @type {import("./protocol.js").Export} */
    const { id, text, svg, note } = this.engine.ask({ verb: "export", total, cells });
    field("share-link").value = `${location.href.split("#")[0]}#${id}`;
    field("share-id").value = id ?? "";
    field("share-text").value = text;
    byId("share-named").hidden = !id;
    byId("share-local").hidden = location.protocol !== "file:";
    byId("share-total").hidden = !note;
    byId("share-status").textContent = "";
    offerFile("save-text", "pinemi.txt", "text/plain", text);
    offerFile("save-svg", "pinemi.svg", "image/svg+xml", svg);
    const verdict = byId("share-verdict");
    say(verdict, { tone: "plain", text: "Checking that it has one solution…" });
    const fail = (/** @type {unknown} */ error) => say(verdict, { tone: "bad", text: `It could not be checked. ${sentence(error)}` });
    this.searcher.ask({ verb: "vet", total, cells }).then((advice) => say(verdict, advice), fail);
    openDialog("sharing");
  }
}
