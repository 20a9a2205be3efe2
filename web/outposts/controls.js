// The choices of outposts: a button for each whole command, and a form for whatever takes words.

import { buttonRow, copyButton, form, textField } from "../core/controls.js";
import { make, present } from "../core/dom.js";
import { asSeen, play } from "../core/input.js";
import { word } from "../core/words.js";
import { invitationTo } from "./invitation.js";

const HOURS = 24;
/** What is typed for these is read by others, so the server first looks whether it is meant for one alone. */
const SPEECH = ["team", "emote", "chalk", "notice", "name"];

/**
 * @param {string} command
 * @param {string} hint
 * @returns {HTMLFormElement}
 */
function textForm(command, hint) {
  const field = textField(hint);
  if (!SPEECH.includes(command)) return form(command, word("send"), [field]);
  return form(command, word("send"), [field], () => void play({ ...asSeen(field.value), speech: command }));
}

/** @returns {HTMLFormElement} */
function hourForm() {
  const hours = Array.from({ length: HOURS }, (_, hour) => {
    const local = new Date(new Date().setUTCHours(hour, 0)).toLocaleTimeString([], { timeStyle: "short" });
    return new Option(`${word("night_at")} ${local}`, String(hour));
  });
  return form("found slow", word("found_slow"), [make("select", { ariaLabel: word("night_at") }, ...hours)]);
}

/**
 * @param {Reply} reply
 * @param {(choice: Choice) => HTMLElement} choiceButton
 * @returns {HTMLElement[]}
 */
export function outpostControls({ screen, choices, detail, hero }, choiceButton) {
  // In the street the map is always in sight.
  const offered = choices.filter(({ id }) => screen !== "street" || id !== "map");
  const small = offered.filter(({ minor, enabled }) => minor && enabled).map(choiceButton);
  const canFound = choices.some(({ command, enabled }) => command === "found slow" && enabled);
  return present([
    ...offered.filter(({ minor }) => !minor).map(choiceButton),
    small.length > 0 && buttonRow(...small),
    ...Object.entries(detail.usage).map(([command, usage]) => textForm(command, usage)),
    screen === "join" && textForm("join", word("friend")),
    screen === "crew" && buttonRow(copyButton(word("invite_link"), invitationTo(hero?.nickname ?? ""))),
    canFound && hourForm(),
  ]);
}
