// The dialog in which a board is taken away.

import { byId, dialogOf, field } from "./dom.js";

/** @param {string} id @param {string} name @param {string} type @param {string | null} content */
function offerFile(id, name, type, content) {
  const link = /** @type {HTMLAnchorElement} */ (byId(id));
  URL.revokeObjectURL(link.href);
  Object.assign(link, { hidden: !content, download: name, href: URL.createObjectURL(new Blob([content ?? ""], { type })) });
}

/** @param {import("./engine.js").Engine} engine @param {import("./protocol.js").Sheet} sheet @param {string} [warning] */
export function share(engine, { total, cells }, warning = "") {
  /** @type {import("./protocol.js").Export} */
  const { id, text, svg, note } = engine.ask({ verb: "export", total, cells });
  field("share-link").value = `${location.href.split("#")[0]}#${id}`;
  field("share-id").value = id ?? "";
  field("share-text").value = text;
  byId("share-named").hidden = !id;
  byId("share-local").hidden = location.protocol !== "file:";
  byId("share-total").hidden = !note;
  byId("share-status").textContent = warning;
  offerFile("save-text", "pinemi.txt", "text/plain", text);
  offerFile("save-svg", "pinemi.svg", "image/svg+xml", svg);
  dialogOf("sharing").showModal();
}

export function wireCopyButtons() {
  for (const name of ["link", "id", "text"]) {
    byId(`copy-${name}`).addEventListener("click", async () => {
      const source = field(`share-${name}`);
      source.select();
      try {
        await navigator.clipboard.writeText(source.value);
        byId("share-status").textContent = "Copied.";
      } catch {
        // Only a secure page may write to the clipboard.
        byId("share-status").textContent = "It is selected, ready for you to copy.";
      }
    });
  }
}
