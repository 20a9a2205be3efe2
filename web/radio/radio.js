// The radio: everyone's chat, and a thread of its own for private messages.

import { find, make, onSubmit } from "../core/dom.js";
import { FOR_TERMINALS, ask, asSeen, page, send } from "../core/input.js";
import { word } from "../core/words.js";
import { nameButton } from "../people/lists.js";

const ENTRIES_KEPT = 200;
/** A reader who is nearer than this to the end of the log is following it. */
const FOLLOWING_PX = 40;

const [game, radio, chat] = [find("game", HTMLElement), find("radio", HTMLElement), find("chat", HTMLElement)];
const [message, error] = [find("message", HTMLInputElement), find("chat-error", HTMLElement)];
/** Whom the private thread's field writes to. */
let [partner, lastTeller] = ["", ""];
/** What is being typed in the other thread, so that private words never come to lie in the field for everyone. */
let otherDraft = "";
let isSending = false;

/**
 * @param {string} selector
 * @param {(count: number) => number} change
 * @returns {void}
 */
function badge(selector, change) {
  for (const element of document.querySelectorAll(selector)) {
    const count = change(Number(element.getAttribute("data-badge")));
    if (count > 0) element.setAttribute("data-badge", String(count));
    else element.removeAttribute("data-badge");
  }
}

/**
 * @param {number} count
 * @returns {void}
 */
export function showUnreadMail(count) {
  badge("#tools [value=mail], #tabs [value=menu]", () => count);
  game.classList.toggle("has-mail", count > 0);
}

/**
 * @param {string} tab
 * @returns {void}
 */
export function showTab(tab) {
  game.dataset.tab = tab;
  for (const other of find("tabs", HTMLElement).querySelectorAll("[aria-pressed]"))
    other.ariaPressed = String(other.getAttribute("value") === tab);
  if (tab !== "radio") return;
  badge("#tabs [value=radio]", () => 0);
  chat.scrollTop = chat.scrollHeight;
}

/**
 * @param {string} thread
 * @returns {void}
 */
function showThread(thread) {
  if (radio.dataset.thread !== thread) [message.value, otherDraft, error.textContent] = [otherDraft, message.value, ""];
  radio.dataset.thread = thread;
  partner ||= lastTeller;
  for (const other of radio.querySelectorAll("#threads button"))
    other.ariaPressed = String(other.getAttribute("value") === thread);
  if (thread === "private") badge("#threads [value=private]", () => 0);
  message.placeholder = message.ariaLabel =
    thread === "all" ? word("say") : partner ? `${word("only_to")} ${partner}` : word("choose_a_name");
  chat.scrollTop = chat.scrollHeight;
}

/**
 * @param {string} nickname
 * @returns {void}
 */
export function beginTell(nickname) {
  partner = nickname;
  showTab("radio");
  showThread("private");
  message.focus();
}

/**
 * @param {HTMLElement} entry
 * @param {boolean} isOwn
 * @returns {void}
 */
function append(entry, isOwn) {
  const isFollowing = isOwn || chat.scrollHeight - chat.scrollTop - chat.clientHeight < FOLLOWING_PX;
  chat.querySelector("[data-word]")?.remove();
  chat.append(entry);
  // Whoever is reading old lines keeps them for longer.
  while (chat.childElementCount > ENTRIES_KEPT * (isFollowing ? 1 : 5)) chat.firstElementChild?.remove();
  if (isFollowing) chat.scrollTop = chat.scrollHeight;
  if (isOwn) return;
  if (!radio.checkVisibility()) badge("#tabs [value=radio]", (count) => count + 1);
  if (entry.classList.contains("private") && radio.dataset.thread !== "private")
    badge("#threads [value=private]", (count) => count + 1);
}

/**
 * Makes a line of chat. The speaker's name is a button beside the words, so no words can pass for another line.
 * @param {string} kind
 * @param {string} speaker
 * @param {string} words
 * @param {string} audience who it is for, if not for everyone
 * @returns {HTMLElement}
 */
function spoken(kind, speaker, words, audience) {
  const text = make("span", {}, audience && make("small", {}, audience), make("bdi", {}, words));
  return make("div", { className: `line ${kind}` }, nameButton(speaker), text);
}

/**
 * @param {Push} push
 * @returns {void}
 */
export function hearOnTheRadio({ event, from, message: words, text, role }) {
  if (!from || words === undefined) return append(make("p", { className: event }, text), false);
  const entry = spoken(event, from, words, ["tell", "team"].includes(event) ? word(`for_${event}`) : "");
  if (role) entry.prepend(make("mark", {}, word(`role_${role}`)));
  if (event === "tell") {
    lastTeller = from;
    entry.classList.add("private");
    entry.append(
      make(
        "button",
        { type: "button", className: "reply", ariaLabel: word("reply"), onclick: () => beginTell(from) },
        "↩",
      ),
    );
  }
  append(entry, false);
}

/**
 * Adds the player's own words to the log, wherever they were typed.
 * @param {Reply} reply
 * @returns {boolean} whether the reply had any
 */
export function noteOwnWords({ quote, hero }) {
  if (!hero || quote?.message === undefined || !["said", "told", "mailed", "push-emote"].includes(quote.event))
    return false;
  const audience = quote.to ? `${word(quote.event === "mailed" ? "mailed_to" : "only_to")} ${quote.to}` : "";
  const kind = quote.to ? "private" : quote.event.replace("push-", "");
  append(spoken(`own ${kind}`, hero.nickname, quote.message, audience), true);
  return true;
}

/** @returns {void} */
export function clearRadio() {
  chat.querySelectorAll(":scope > :not([data-word])").forEach((entry) => entry.remove());
  partner = lastTeller = otherDraft = message.value = error.textContent = "";
  showThread("all");
}

/**
 * The server decides whether the words are chat, a private message or a command. They stay in the field until it takes them.
 * @returns {Promise<void>}
 */
async function speak() {
  const [command, isPrivate] = [message.value.trim(), radio.dataset.thread === "private"];
  if (!command || isSending) return;
  if (command.startsWith("/") && FOR_TERMINALS.test(command)) return void (error.textContent = word("not_here"));
  const isACommand = command.startsWith("/");
  if (isPrivate && !partner && !isACommand) return void (error.textContent = word("choose_a_name"));
  const line = { command, speech: isPrivate && partner ? `tell ${partner}` : "say" };
  isSending = true;
  const reply = await (isACommand ? send({ ...asSeen(command), ...line }) : ask(line));
  isSending = false;
  error.textContent = reply?.ok ? "" : (reply?.text ?? word("not_sent"));
  if (!reply?.ok) return;
  if (message.value.trim() === command) message.value = "";
  else if (otherDraft.trim() === command) otherDraft = "";
  if (!isACommand) await page.show(reply, line);
}

/** @returns {void} */
export function listenToRadio() {
  onSubmit(find("chat-form", HTMLFormElement), () => void speak());
  for (const thread of find("threads", HTMLElement).querySelectorAll("button"))
    thread.onclick = () => showThread(thread.value);
}
