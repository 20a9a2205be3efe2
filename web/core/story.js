// The log of what has happened to the hero. What doesn't fit it is shown whole on the sheet.

import { hasADialog, openSheet } from "./dialogs.js";
import { find, make } from "./dom.js";
import { isRapid, page } from "./input.js";

const ENTRIES_KEPT = 100;
const story = find("story", HTMLElement);

/**
 * The log grows to fit its latest entry, as far as it may. A longer one is read from its top.
 * @returns {void}
 */
function showTheLatest() {
  const entry = story.lastElementChild;
  if (!(entry instanceof HTMLElement)) return;
  story.style.setProperty("--needed", `${entry.offsetHeight + 16}px`);
  story.scrollTop = entry.offsetTop - 4;
}

/**
 * @param {string} text
 * @param {string} tone
 * @param {HTMLElement[]} buttons
 * @returns {boolean} whether all of it is in sight
 */
export function note(text, tone = "", buttons = []) {
  if (!text) return true;
  const entry = make(
    "p",
    { className: tone },
    text,
    buttons.length > 0 && make("span", { className: "actions" }, ...buttons),
  );
  story.append(entry);
  while (story.childElementCount > ENTRIES_KEPT) story.firstElementChild?.remove();
  showTheLatest();
  return entry.offsetHeight <= story.clientHeight - 4 || !story.checkVisibility();
}

/**
 * Tells of what the player has done. In the middle of a fight, the sheet would only be in the way.
 * @param {string} text
 * @param {string} tone
 * @returns {void}
 */
export function narrate(text, tone = "") {
  const isCovered = hasADialog();
  const isWhole = note(text, tone);
  if (text && (isCovered || (!isWhole && !isRapid(page.current?.screen ?? ""))))
    openSheet(make("p", { className: tone }, text));
}

/**
 * Gives the room of an old entry back to the choices.
 * @returns {void}
 */
export function foldStory() {
  story.style.removeProperty("--needed");
}

/** @returns {void} */
export function clearStory() {
  story.replaceChildren();
}

// The phone may be turned, and the tab may come back into sight.
new ResizeObserver(showTheLatest).observe(find("stage", HTMLElement));
