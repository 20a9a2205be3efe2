// The form that asks for a nickname or a password, before login and when changing a password.

import { find, onSubmit } from "../core/dom.js";
import { FOR_TERMINALS, act, asSeen, page, send } from "../core/input.js";
import { word } from "../core/words.js";

/** @type {Record<string, AutoFill>} */
const SCREENS = {
  nickname: "username",
  password: "current-password",
  new_password: "new-password",
  repeat_password: "new-password",
};
const [answer, username] = [find("answer", HTMLInputElement), find("username", HTMLInputElement)];
/** Whether the nickname has an owner. A new password is then the end of a recovery, and not of a registration. */
let isKnown = false;

/**
 * @param {string} screen
 * @returns {boolean}
 */
export function isLogin(screen) {
  return screen in SCREENS;
}

/**
 * @param {string} screen
 * @returns {boolean}
 */
export function isSecret(screen) {
  return isLogin(screen) && screen !== "nickname";
}

/** @returns {string} who the visitor has said they are */
export function namedAs() {
  return isSecret(page.current?.screen ?? "") ? username.value : "";
}

/** @returns {void} */
export function listenToLogin() {
  onSubmit(find("login-form", HTMLFormElement), () => {
    if (page.current?.screen === "nickname") username.value = answer.value.trim().split(" ")[0] ?? "";
    if (page.current?.screen === "nickname" && FOR_TERMINALS.test(answer.value)) {
      return drawLogin({ ...page.current, ok: false, text: word("not_here") });
    }
    // The field is emptied with each new question, so a second tap has nothing to send.
    void send(asSeen(answer.value));
  });
  find("login-back", HTMLButtonElement).onclick = () => act("back");
}

/**
 * @param {Reply} reply
 * @returns {void}
 */
export function drawLogin({ screen, detail, ok, text, hero }) {
  if (answer.dataset.screen !== screen || isSecret(screen)) answer.value = "";
  answer.dataset.screen = screen;
  answer.type = isSecret(screen) ? "password" : "text";
  answer.name = isSecret(screen) ? "password" : "nickname";
  answer.autocomplete = SCREENS[screen] ?? "off";
  [username.value, username.hidden] = [hero?.nickname ?? username.value, !isSecret(screen)];
  isKnown = screen === "password" || (isKnown && screen !== "nickname");
  const [news, errand] = [find("login-new", HTMLElement), find("login-change", HTMLElement)];
  news.hidden = Boolean(hero) || answer.autocomplete !== "new-password";
  news.textContent = word(isKnown ? "recovering" : "new_hero");
  errand.hidden = !hero;
  errand.textContent = word(detail.errand ? `errand_${detail.errand}` : "password");
  errand.className = detail.errand === "deletion" ? "bad" : "gold";
  find("login-intro", HTMLElement).className = detail.errand === "deletion" ? "" : "muted";
  find("login-label", HTMLElement).textContent = detail.title;
  find("login-intro", HTMLElement).textContent = detail.intro;
  find("login-error", HTMLElement).textContent = ok ? "" : text;
  find("login-back", HTMLElement).hidden = screen === "nickname";
  answer.focus();
}
