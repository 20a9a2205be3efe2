// The form that asks for a nickname or a password, before login and when changing a password.

import { find, onSubmit } from "./dom.js";

/** @type {Record<string, AutoFill>} */
const SCREENS = {
  nickname: "username",
  password: "current-password",
  new_password: "new-password",
  repeat_password: "new-password",
};
const answer = find("answer", HTMLInputElement);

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

/**
 * @param {Act} act
 * @returns {void}
 */
export function listenToLogin(act) {
  onSubmit(find("login-form", HTMLFormElement), () => {
    // For a password manager.
    if (answer.type === "text") find("username", HTMLInputElement).value = answer.value;
    act(answer.value);
    if (answer.type === "password") answer.value = "";
  });
  find("login-back", HTMLButtonElement).onclick = () => act("back");
}

/**
 * @param {Reply} reply
 * @returns {void}
 */
export function drawLogin({ screen, detail, ok, text }) {
  if (answer.dataset.screen !== screen) answer.value = "";
  answer.dataset.screen = screen;
  answer.type = isSecret(screen) ? "password" : "text";
  answer.autocomplete = SCREENS[screen] ?? "off";
  find("login-label", HTMLElement).textContent = detail.title;
  find("login-intro", HTMLElement).textContent = detail.intro;
  find("login-error", HTMLElement).textContent = ok ? "" : text;
  find("login-back", HTMLElement).hidden = screen === "nickname";
  answer.focus();
}
