// The two logs: what has happened to the hero, and the radio.

import { find, make } from "./dom.js";
import { word } from "./words.js";

const ENTRIES_KEPT = 100;
/** An entry with more lines, such as a leaderboard, gets more room until the next move. */
const FEW_LINES = 6;

/**
 * @param {HTMLElement} log
 * @param {HTMLElement} entry
 * @returns {void}
 */
function append(log, entry) {
  log.querySelector("[data-word]")?.remove();
  log.append(entry);
  while (log.childElementCount > ENTRIES_KEPT) log.firstElementChild?.remove();
  // A long entry is read from its top.
  log.scrollTop = entry.offsetTop - 8;
}

/**
 * @param {string} text
 * @param {string} tone
 * @param {HTMLElement[]} actions
 * @returns {void}
 */
export function narrate(text, tone = "", actions = []) {
  if (!text) return;
  const buttons = actions.length > 0 && make("span", { className: "actions" }, ...actions);
  const story = find("story", HTMLElement);
  if (actions.length > 0 || text.split("\n").length > FEW_LINES) story.classList.add("long");
  append(story, make("p", { className: tone }, text, buttons));
}

/** @returns {void} */
export function clearLogs() {
  document.querySelectorAll("#story > p, #chat > p:not([data-word])").forEach((entry) => entry.remove());
}

/** @returns {void} */
export function foldStory() {
  const story = find("story", HTMLElement);
  story.classList.remove("long");
  story.scrollTop = story.scrollHeight;
}

/**
 * @param {string} text
 * @param {string} tone
 * @returns {void}
 */
export function broadcast(text, tone) {
  append(find("chat", HTMLElement), make("p", { className: tone }, text));
  if (find("game", HTMLElement).dataset.tab !== "radio")
    document.querySelector("#tabs [value=radio]")?.classList.add("unread");
}

/**
 * What can be done with a list: watching those who are online, and replaying a leaderboard's rows.
 * @param {Reply} reply
 * @param {Act} act
 * @returns {HTMLElement[]}
 */
export function followUps({ players = [], rows = [], difficulty, day, hero }, act) {
  /** @type {(label: string, line: string) => HTMLElement} */
  const offer = (label, line) => make("button", { type: "button", onclick: () => act(line) }, label);
  return [
    ...players
      .filter(({ nickname }) => nickname !== hero?.nickname)
      .map(({ nickname }) => offer(`${word("watch")}: ${nickname}`, `watch ${nickname}`)),
    ...rows
      .filter(({ verified }) => verified && day !== new Date().toISOString().slice(0, 10))
      .map(({ rank, nickname }) => offer(`${word("replay")}: ${nickname}`, `replay ${day ?? difficulty} ${rank}`)),
  ];
}
