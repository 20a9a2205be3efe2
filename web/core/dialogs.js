// The two dialogs: a sheet for whatever is long, and a question before whatever is dear or for good.

import { find, present } from "./dom.js";
import { asSeen, isReady, play, settle } from "./input.js";

const [sheet, question] = [find("sheet", HTMLDialogElement), find("question", HTMLDialogElement)];

/**
 * @param {(Node | string | null | undefined | false)[]} content
 * @returns {void}
 */
export function openSheet(...content) {
  const body = find("sheet-body", HTMLElement);
  body.replaceChildren(...present(content));
  if (!sheet.open) sheet.showModal();
  body.scrollTop = 0;
  body.focus();
  settle();
}

/** @returns {void} */
export function closeSheet() {
  sheet.close();
}

/** @returns {void} */
export function closeDialogs() {
  sheet.close();
  question.close();
}

/** @returns {boolean} */
export function hasADialog() {
  return sheet.open || question.open;
}

/**
 * Plays a command if the player says yes, and if the screen is still the one that they were asked on.
 * @param {string | Line} command
 * @param {string} title
 * @param {string} terms
 * @returns {void}
 */
export function actIfSure(command, title, terms) {
  if (!isReady()) return;
  const line = typeof command === "string" ? asSeen(command) : command;
  find("question-title", HTMLElement).textContent = title;
  find("question-terms", HTMLElement).textContent = terms;
  find("yes", HTMLElement).onclick = () => {
    if (!isReady()) return;
    closeDialogs();
    void play(line);
  };
  question.showModal();
  settle();
}

// What lay under a dialog must not get the second tap of a double one.
for (const dialog of [sheet, question]) dialog.addEventListener("close", () => settle());
find("close", HTMLElement).onclick = closeSheet;
find("no", HTMLElement).onclick = () => question.close();
