// Buttons and small forms, for every feature.

import { art, make, onSubmit } from "./dom.js";
import { act, isReady } from "./input.js";
import { name, word } from "./words.js";

/** @type {Record<string, string>} The choices that each icon stands for. */
const ICONS = {
  hunt: "hunt shoot auto accuracy ammo attachments",
  hospital: "hospital medkit medkits aid hp",
  workshop: "workshop bench repair build work",
  save: "save",
  stats: "stats profile friends",
  coin: "buyer coins collect claim",
  home: "home rest base leave sleep",
  exit: "exit stop",
  daily: "daily contracts",
  star: "square achievements title",
  tower: "monuments raise",
  stairs: "catacombs down start level",
  market: "market",
  wall: "wall outposts post brace",
  sword: "weapons attack risky damage fist stick bow revolver strike shove",
  shield: "armour safe absorption guard",
  eye: "stealth hide sneak explore bestiary",
  box: "search all stash unpack stores",
  away: "retreat flee panic back out",
  bolt: "rage farm charge loot_speed instant_kill skill",
};

/**
 * @param {Choice} choice
 * @param {string | undefined} about
 * @param {Act} play
 * @returns {HTMLButtonElement}
 */
export function choiceButton({ key, id, command = id, label, enabled, reason }, about, play = act) {
  const icon = Object.keys(ICONS).find((icon) => ICONS[icon]?.split(" ").includes(id));
  // It is not disabled, so that a keyboard can reach it and read why.
  const element = make(
    "button",
    { type: "button", className: "choice", value: command, ariaDisabled: String(!enabled) },
    icon ? art(`icon-${icon}`, "icon") : null,
    make(
      "span",
      {},
      make("b", {}, label),
      about && make("small", {}, about),
      reason && make("small", { className: "reason" }, reason),
    ),
    /^\d+$/.test(key) && make("kbd", {}, key),
  );
  element.onclick = () => (enabled ? play : act)(command);
  element.dataset.key = key;
  return element;
}

/**
 * @param {string} label
 * @param {string} command
 * @param {Act} play
 * @returns {HTMLButtonElement}
 */
export function button(label, command, play = act) {
  return make("button", { type: "button", value: command, onclick: () => play(command) }, label);
}

/**
 * @param {(Node | null | undefined | false)[]} buttons
 * @returns {HTMLElement}
 */
export function buttonRow(...buttons) {
  return make("div", { className: "actions" }, ...buttons);
}

/**
 * @param {string} label
 * @param {boolean} required
 * @returns {HTMLInputElement}
 */
export function amountField(label, required = true) {
  return make("input", {
    type: "number",
    inputMode: "numeric",
    min: "1",
    required,
    placeholder: label,
    ariaLabel: label,
  });
}

/**
 * @param {string} label
 * @returns {HTMLInputElement}
 */
export function textField(label) {
  return make("input", { required: true, placeholder: label, ariaLabel: label, autocomplete: "off" });
}

/**
 * @param {string[]} items
 * @param {boolean} orAll
 * @returns {HTMLSelectElement}
 */
export function itemField(items, orAll) {
  const options = [...new Set(items)].map((item) => new Option(name("item", item), item));
  return make(
    "select",
    { required: true, ariaLabel: word("item") },
    ...options,
    orAll && new Option(word("all"), "all"),
  );
}

/**
 * Makes a form that sends a command with its fields' values.
 * @param {string} command
 * @param {string} label
 * @param {(HTMLInputElement | HTMLSelectElement)[]} fields
 * @param {(line: string, terms: string) => void} play it is also given the values in words
 * @returns {HTMLFormElement}
 */
export function form(command, label, fields, play = act) {
  const element = make("form", { className: "row errand" }, ...fields, make("button", { value: command }, label));
  fields.forEach((field, index) => (field.name = `${command}-${index}`));
  onSubmit(element, () => {
    if (!isReady()) return;
    const filled = fields.filter(({ value }) => value);
    const terms = filled.map((field) =>
      field instanceof HTMLSelectElement ? field.selectedOptions[0]?.text : `${field.ariaLabel}: ${field.value}`,
    );
    play([command, ...filled.map(({ value }) => value)].join(" ").trim(), terms.join("\n"));
  });
  return element;
}

/**
 * Makes a button that copies a text. A page that is not on HTTPS has no clipboard, so there the text is shown instead.
 * @param {string} label
 * @param {string} text
 * @returns {HTMLElement}
 */
export function copyButton(label, text) {
  const element = make("button", { type: "button", className: "copy" }, label);
  element.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      element.textContent = word("copied");
    } catch {
      const field = make("textarea", { readOnly: true, value: text, ariaLabel: label });
      element.replaceWith(field);
      field.select();
    }
  };
  return element;
}
