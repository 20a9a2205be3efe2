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
 * @param {HTMLElement[]} actions
 * @returns {void}
 */
export function broadcast(text, tone, actions = []) {
  append(find("chat", HTMLElement), make("p", { className: tone }, text, " ", ...actions));
  if (find("game", HTMLElement).dataset.tab !== "radio")
    document.querySelector("#tabs [value=radio]")?.classList.add("unread");
}

/**
 * @param {Action[]} actions
 * @param {Act} act
 * @returns {HTMLElement[]}
 */
export function buttons(actions, act) {
  return actions.map(({ label, command }) =>
    make("button", { type: "button", value: command, onclick: () => act(command) }, label),
  );
}

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
function copyButton(text) {
  const button = make("button", { type: "button" }, word("copy"));
  button.onclick = async () => {
    await navigator.clipboard.writeText(`${text}
${location.origin}`);
    button.textContent = word("copied");
  };
  return button;
}

/**
 * What can be done with a reply: what the server offers, watching those who are online, and replaying a leaderboard's rows.
 * @param {Reply} reply
 * @param {Act} act
 * @returns {HTMLElement[]}
 */
export function followUps({ actions = [], share, players = [], rows = [], difficulty, day, hero }, act) {
  /** @type {(id: string, nickname: string, command?: string) => Action} */
  const offer = (id, nickname, command = `${id} ${nickname}`) => ({ label: `${word(id)}: ${nickname}`, command });
  const others = players.filter(({ nickname }) => nickname !== hero?.nickname);
  const replays = rows.filter(({ verified }) => verified && day !== new Date().toISOString().slice(0, 10));
  const all = [
    ...actions,
    ...others.flatMap(({ nickname }) => [offer("watch", nickname), offer("profile", nickname)]),
    ...replays.map(({ rank, nickname }) => offer("replay", nickname, `replay ${day ?? difficulty} ${rank}`)),
  ];
  // A page that is not on HTTPS has no clipboard, and its text can still be selected.
  return [...buttons(all, act), ...(share && isSecureContext ? [copyButton(share)] : [])];
}
