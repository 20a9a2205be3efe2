// The screen's choices as buttons, and as small forms where they take arguments.

import { art, find, make, onSubmit, present } from "./dom.js";
import { outpostControls } from "./outposts.js";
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
/** @type {Record<string, string>} */
const ARROWS = { w: "↑", a: "←", s: "↓", d: "→" };

/**
 * @param {Choice} choice
 * @param {string | undefined} about
 * @param {Act} act
 * @returns {HTMLButtonElement}
 */
function button({ key, id, command = id, label, enabled, reason }, about, act) {
  const icon = Object.keys(ICONS).find((icon) => ICONS[icon]?.split(" ").includes(id));
  // Not disabled, so that a keyboard can reach it and read why.
  return make(
    "button",
    {
      type: "button",
      className: "choice",
      value: command,
      ariaDisabled: String(!enabled),
      onclick: () => act(command),
    },
    icon ? art(`icon-${icon}`, "icon") : null,
    make(
      "span",
      {},
      make("b", {}, label),
      about && make("small", {}, about),
      reason && make("small", { className: "reason" }, reason),
    ),
    /^\d$/.test(key) && make("kbd", {}, key),
  );
}

/**
 * @param {string} label
 * @returns {HTMLInputElement}
 */
function amount(label) {
  return make("input", { type: "number", min: "1", required: true, placeholder: label, ariaLabel: label });
}

/**
 * @param {{ item: string }[]} stacks
 * @param {boolean} orAll
 * @returns {HTMLSelectElement}
 */
function items(stacks, orAll) {
  const options = [...new Set(stacks.map(({ item }) => item))].map((item) => new Option(name("item", item), item));
  return make(
    "select",
    { required: true, ariaLabel: word("item") },
    orAll && new Option(word("all"), "all"),
    ...options,
  );
}

/**
 * @param {string} command
 * @param {string} label
 * @param {(HTMLInputElement | HTMLSelectElement)[]} fields
 * @param {Act} act
 * @returns {HTMLFormElement}
 */
function form(command, label, fields, act) {
  const element = make("form", { className: "row errand" }, ...fields, make("button", { value: command }, label));
  fields.forEach((field, index) => (field.name = `${command}-${index}`));
  onSubmit(element, () => {
    act([command, ...fields.map(({ value }) => value)].join(" ").trim());
    element.querySelectorAll("input").forEach((input) => (input.value = ""));
  });
  return element;
}

/**
 * The fields of a choice that takes arguments. Those that the map or a lot's button stands in for have none.
 * @param {string} id
 * @param {Reply} reply
 * @returns {(HTMLInputElement | HTMLSelectElement)[]}
 */
function fields(id, { hero, stash = [], lots = [] }) {
  const backpack = hero?.backpack ?? [];
  switch (id) {
    case "put":
      return [items(backpack, true)];
    case "take":
      return [items(stash, true)];
    case "find":
      return [items([...lots, ...backpack, ...stash], true)];
    case "sell":
      return [items([...backpack, ...stash], false), amount(word("count")), amount(word("price"))];
    case "fortify":
    case "gild":
      return [amount(word("coins"))];
    default:
      return [];
  }
}

/**
 * @param {Lot} lot
 * @param {boolean} own
 * @param {Act} act
 * @returns {HTMLElement}
 */
function lotRow({ id, item, count, price, worth, seller }, own, act) {
  const verb = own ? "cancel" : "buy";
  return make(
    "div",
    { className: "row lot" },
    make(
      "span",
      {},
      make("b", {}, `${name("item", item)} ×${count}`),
      make("small", {}, `#${id} · ${seller} · ${word("worth")} ${worth}`),
    ),
    make("b", { className: "gold" }, String(price)),
    make("button", { type: "button", value: `${verb} ${id}`, onclick: () => act(`${verb} ${id}`) }, word(verb)),
  );
}

/**
 * @param {Choice} choice
 * @param {Reply} reply
 * @param {Act} act
 * @returns {HTMLElement[]}
 */
function controls(choice, reply, act) {
  const { id, key, label, enabled } = choice;
  const { about, usage, wares } = reply.detail;
  if (reply.screen === "board" && id in ARROWS) {
    return [
      make(
        "button",
        { type: "button", className: "step", value: id, ariaLabel: label, disabled: !enabled, onclick: () => act(id) },
        ARROWS[id],
      ),
    ];
  }
  if (id === "buy" && wares.length > 0) {
    return wares.map(({ id, price, enabled }) =>
      button(
        { key: "", id: `buy ${id}`, label: `${label}: ${name("find", id)}`, enabled },
        `${word("coins")}: ${price}`,
        act,
      ),
    );
  }
  if (reply.screen === "market" && id === "page") {
    /** @type {Act} */
    const turn = (line) => {
      act(line);
      find("stage", HTMLElement).scrollTop = 0;
    };
    return reply.detail.more_lots ? [button({ ...choice, label: word("next") }, undefined, turn)] : [];
  }
  if (reply.screen === "mason") {
    const words = make("input", { required: true, placeholder: word("inscription"), ariaLabel: word("inscription") });
    const terms = [about[id], choice.reason].filter(Boolean).join("; ");
    const heading = make(
      "p",
      { className: `terms ${enabled ? "" : "muted"}` },
      make("b", {}, label),
      make("small", {}, terms),
    );
    return enabled ? [heading, form(id, label, [words], act)] : [heading];
  }
  if (id === "auto") {
    const floor = Object.assign(amount(word("stop_at")), { min: "0" });
    return [button(choice, about[id], act), ...(enabled ? [form(id, label, [floor], act)] : [])];
  }
  if (id in usage) {
    const own = fields(id, reply);
    const possible = own.every((field) => !(field instanceof HTMLSelectElement) || field.length > 0);
    return own.length > 0 && possible && enabled ? [form(id, label, own, act)] : [];
  }
  // A fight lists every weapon that there is, without keys.
  if (reply.screen === "fight" && key === id) {
    return enabled
      ? [make("button", { type: "button", className: "weapon", value: id, onclick: () => act(id) }, label)]
      : [];
  }
  return [button(choice, about[id], act)];
}

/**
 * What was being typed, and the keyboard's focus, outlive a redraw of the same screen.
 * @param {HTMLElement} panel
 * @param {Reply} reply
 * @param {Act} act
 * @returns {void}
 */
export function drawChoices(panel, reply, act) {
  const { screen, choices, lots = [], hero, detail } = reply;
  const inputs = () => [
    ...panel.querySelectorAll("input"),
    ...panel.querySelectorAll("select"),
    ...panel.querySelectorAll("button"),
  ];
  const before = panel.dataset.screen === screen ? inputs() : [];
  const [focused, hadFocus] = [
    before.find((input) => input === document.activeElement),
    panel.contains(document.activeElement),
  ];
  panel.dataset.screen = screen;
  panel.replaceChildren(
    ...present([
      ...lots.map((lot) => lotRow(lot, lot.seller === hero?.nickname, act)),
      (screen === "hospital" || screen === "amount") && form("", word("buy"), [amount(word("count"))], act),
      ...(choices.some(({ command }) => command)
        ? outpostControls(reply, (choice) => button(choice, choice.about, act), act)
        : choices.flatMap((choice) => controls(choice, reply, act))),
      detail.back &&
        !["watching", "wall", "confirm"].includes(screen) &&
        button({ key: "0", id: "back", label: word("back"), enabled: true }, undefined, act),
    ]),
  );
  /** @type {(old: { name: string, value: string }) => HTMLInputElement | HTMLSelectElement | HTMLButtonElement | undefined} */
  const successor = (old) =>
    inputs().find((input) => (old.name ? input.name === old.name : !input.name && input.value === old.value));
  for (const old of before.filter(({ name }) => name)) {
    const field = successor(old);
    if (field) field.value = old.value;
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
  }
  if (hadFocus) ((focused && successor(focused)) ?? document.getElementById("title"))?.focus({ preventScroll: true });
}
