// Saving the player's own data as a file. The server sends it in pages.

import { openSheet } from "../core/dialogs.js";
import { make } from "../core/dom.js";
import { ask } from "../core/input.js";
import { word } from "../core/words.js";

export const DOWNLOAD = "account download";

/** @returns {Promise<void>} */
export async function download() {
  /** @type {string[]} */
  const pieces = [];
  for (let pages = 1; pieces.length < pages;) {
    const reply = await ask({ command: `${DOWNLOAD} ${pieces.length + 1}` });
    if (reply?.data === undefined) return openSheet(make("p", { className: "bad" }, reply?.text ?? word("not_sent")));
    pieces.push(reply.data);
    pages = reply.pages ?? 1;
  }
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/json" }));
  const link = make("a", { href, download: "undead-harvest.json" }, "undead-harvest.json");
  openSheet(make("p", {}, word("downloaded"), " ", link));
  link.click();
}
