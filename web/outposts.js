// The screens of outposts: a button for each whole command, a form for whatever takes words, and the survivor's figures.

import { bar, make, onSubmit, present } from "./dom.js";
import { word } from "./words.js";

const HOURS = 24;

/**
 * @param {string} start what is sent before the field's value
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} label
 * @param {Act} act
 * @returns {HTMLFormElement}
 */
function form(start, field, label, act) {
  const element = make("form", { className: "row errand" }, field, make("button", { value: start }, label));
  field.name = start;
  onSubmit(element, () => {
    act(`${start} ${field.value}`);
    if (field instanceof HTMLInputElement) field.value = "";
  });
  return element;
}

/**
 * @param {string} command
 * @param {string} hint
 * @param {Act} act
 * @returns {HTMLFormElement}
 */
function textForm(command, hint, act) {
  const field = make("input", { required: true, placeholder: hint, ariaLabel: hint, autocomplete: "off" });
  return form(command, field, word("send"), act);
}

/**
 * @param {Act} act
 * @returns {HTMLFormElement}
 */
function hourForm(act) {
  const hours = Array.from({ length: HOURS }, (_, hour) => {
    const local = new Date(new Date().setUTCHours(hour, 0)).toLocaleTimeString([], { timeStyle: "short" });
    return new Option(`${word("night_at")} ${local}`, String(hour));
  });
  return form("found slow", make("select", { ariaLabel: word("night_at") }, ...hours), word("found_slow"), act);
}

/**
 * @param {Reply} reply
 * @param {(choice: Choice) => HTMLElement} button
 * @param {Act} act
 * @returns {HTMLElement[]}
 */
export function outpostControls({ screen, choices, detail }, button, act) {
  const small = choices
    .filter(({ minor, enabled }) => minor && enabled)
    .map(({ command = "", label, about = "" }) =>
      make("button", { type: "button", value: command, title: about, onclick: () => act(command) }, label),
    );
  const canFound = choices.some(({ command, enabled }) => command === "found slow" && enabled);
  return present([
    ...choices.filter(({ minor }) => !minor).map(button),
    small.length > 0 && make("div", { className: "actions errand" }, ...small),
    ...Object.entries(detail.usage).map(([command, usage]) => textForm(command, usage, act)),
    screen === "join" && textForm("join", word("friend"), act),
    canFound && hourForm(act),
  ]);
}

/**
 * @param {Survivor} survivor
 * @returns {HTMLElement}
 */
export function survivorBars({ hp, max_hp, daylight, full_daylight, load, carry }) {
  return make(
    "div",
    { className: "bars" },
    bar("HP", hp, max_hp, "hp"),
    bar(word("daylight"), daylight, Math.max(daylight, full_daylight), "energy"),
    bar(word("pack"), load, carry, "xp"),
  );
}
