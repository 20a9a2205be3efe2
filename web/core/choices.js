// The screen's choices as buttons, and as small forms where they take arguments.

import { marketControls } from "../market/market.js";
import { outpostControls } from "../outposts/controls.js";
import { consult } from "../people/lists.js";
import { amountField, button, choiceButton, form, itemField, textField } from "./controls.js";
import { actIfSure } from "./dialogs.js";
import { find, make, present } from "./dom.js";
import { act, asSeen, repeat, settle } from "./input.js";
import { name, word } from "./words.js";

/** @type {Record<string, string>} */
const ARROWS = { w: "↑", a: "←", s: "↓", d: "→" };
/** These choices, as `screen/`, `id` or `screen/id`, cost much or can't be taken back. */
const GRAVE = [
  "level_up/",
  "weapons/",
  "attachments/",
  "farm/build",
  "combat/panic",
  "profession/",
  "perk/",
  "base/exit",
  "outpost/sleep",
  "withdraw",
  "expel",
  "remove",
];
/** These only show something. */
const LISTS = [
  "stats",
  "profile",
  "achievements",
  "title",
  "bestiary",
  "friends",
  "monuments",
  "chronicle",
  "morning",
  "history",
  "log",
  "study",
  "map",
  "pack",
];
const REPLAY_MOVE_MS = 600;
const panel = find("choices", HTMLElement);

/**
 * @param {Choice} choice
 * @param {string | undefined} about
 * @param {string} screen
 * @returns {HTMLElement}
 */
function plainChoice(choice, about, screen) {
  const place = `${screen}/${choice.id}`;
  // JSON mode answers these two only at their end, and a person wants to see each step and to stop at any.
  if (place === "hunt/all") return choiceButton(choice, about, () => void repeat("search"));
  if (place === "replay/play") {
    const play = choiceButton(choice, about, () => void repeat("next", REPLAY_MOVE_MS));
    play.querySelector("b")?.after(make("b", { className: "pause" }, word("pause")));
    return play;
  }
  if (LISTS.includes(choice.id)) return choiceButton(choice, about, consult);
  if (![`${screen}/`, choice.id, place].some((name) => GRAVE.includes(name))) return choiceButton(choice, about);
  return choiceButton(choice, about, (command) => actIfSure(command, `${choice.label}?`, about ?? ""));
}

/**
 * @param {Choice} choice
 * @param {Reply} reply
 * @returns {HTMLElement[]}
 */
function controls(choice, { screen, detail, hero, siege, stash = [] }) {
  const { id, key, label, enabled } = choice;
  const about = detail.about[id];
  /** @type {(line: string, terms: string) => void} */
  const ifSure = (line, terms) => actIfSure(line, `${label}?`, terms);
  if (screen === "board" && id in ARROWS) {
    return [Object.assign(button(ARROWS[id] ?? "", id), { className: "step", ariaLabel: label, disabled: !enabled })];
  }
  if (id === "buy" && detail.wares.length > 0) {
    return detail.wares.map(({ id, price, enabled }) =>
      choiceButton(
        { key: "", id: `buy ${id}`, label: `${label}: ${name("find", id)}`, enabled },
        `${word("coins")}: ${price}`,
      ),
    );
  }
  if (screen === "mason") {
    const terms = make("small", {}, present([about, choice.reason]).join("; "));
    const heading = make("p", { className: `terms ${enabled ? "" : "muted"}` }, make("b", {}, label), terms);
    const words = textField(word("inscription"));
    /** @type {() => void} */
    const raise = () => actIfSure({ ...asSeen(words.value), speech: id }, `${label}?`, `${words.value}\n${about}`);
    return present([heading, enabled && form(id, label, [words], raise)]);
  }
  if (id === "auto") {
    const floor = Object.assign(amountField(word("stop_at")), { min: "0" });
    return present([choiceButton(choice, about), enabled && form(id, label, [floor])]);
  }
  if (id === "put" || id === "take") {
    const items = (id === "put" ? (hero?.backpack ?? []) : stash).map(({ item }) => item);
    /** @type {Act} */
    const move = (line) => act(line.replace(/^(\w+ all) \d+$/, "$1"));
    return present([
      items.length > 0 && form(id, label, [itemField(items, true), amountField(word("count_or_all"), false)], move),
    ]);
  }
  if (id === "fortify" || id === "gild")
    return present([enabled && form(id, label, [amountField(word("coins"))], ifSure)]);
  if (id === "aid") {
    const neighbours = (enabled ? (siege?.neighbours ?? []) : []).map(({ nickname }) =>
      button(`${label}: ${nickname}`, `aid ${nickname}`),
    );
    return [choiceButton(choice, about), ...(neighbours.length > 1 ? neighbours : [])];
  }
  // The map stands in for `go`.
  if (id in detail.usage && !LISTS.includes(id)) return [];
  // A fight lists every weapon that there is, without keys.
  if (screen === "fight" && key === id)
    return present([enabled && Object.assign(button(label, id), { className: "weapon" })]);
  return [plainChoice(choice, about, screen)];
}

/**
 * @param {Reply} reply
 * @param {string} command the line that it answers
 * @returns {HTMLElement[]}
 */
function allControls(reply, command) {
  const { screen, choices } = reply;
  if (screen === "market") return marketControls(reply, panel.dataset.screen !== screen ? "page" : command);
  if (reply.detail.lists_every_action)
    return outpostControls(reply, (choice) => plainChoice(choice, choice.about, screen));
  return present([
    (screen === "hospital" || screen === "amount") && form("", word("buy"), [amountField(word("count"))]),
    screen === "amount" && button(`${word("buy")} 1`, "1"),
    ...choices.flatMap((choice) => controls(choice, reply)),
  ]);
}

/** @returns {(HTMLInputElement | HTMLSelectElement | HTMLButtonElement)[]} */
function inputs() {
  return [...panel.querySelectorAll("input"), ...panel.querySelectorAll("select"), ...panel.querySelectorAll("button")];
}

/**
 * What was being typed, and the keyboard's focus, outlive a redraw of the same screen. Only a form whose line has been
 * played is emptied.
 * @param {Reply} reply
 * @param {Line} line
 * @returns {void}
 */
export function drawChoices(reply, line) {
  const { screen, detail, ok } = reply;
  const before = panel.dataset.screen === screen ? inputs() : [];
  const focused = before.find((input) => input === document.activeElement);
  const hadFocus = panel.contains(document.activeElement);
  const goesBack = detail.back && !["watching", "wall", "confirm"].includes(screen);
  const back = goesBack && choiceButton({ key: "0", id: "back", label: word("back"), enabled: true }, undefined);
  panel.replaceChildren(...present([...allControls(reply, line.command), back]));
  panel.dataset.screen = screen;

  /** @type {(old: { name: string, value: string }) => ReturnType<typeof inputs>[number] | undefined} */
  const successor = (old) =>
    inputs().find((input) => (old.name ? input.name === old.name : !input.name && input.value === old.value));
  const played = ok ? `${line.speech ?? line.command.replace(/^\d+$/, "").split(" ")[0]}-` : null;
  for (const old of before.filter(
    (old) => old.name && !(played && old instanceof HTMLInputElement && old.name.startsWith(played)),
  )) {
    const field = successor(old);
    if (field) field.value = old.value;
    // An item that has gone by itself is not replaced by another unseen.
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0 && line.command !== "look")
      field.selectedIndex = 0;
    if (field instanceof HTMLInputElement && old instanceof HTMLInputElement && old.selectionStart !== null)
      field.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
  if (hadFocus) ((focused && successor(focused)) ?? document.getElementById("title"))?.focus({ preventScroll: true });
  /** @type {(all: ReturnType<typeof inputs>) => string} */
  const outline = (all) => all.map(({ name, value }) => name || value).join();
  if (outline(before) !== outline(inputs())) settle();
}
