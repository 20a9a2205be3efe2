// The hero's bars, gear and backpack.

import { bar, make } from "../core/dom.js";
import { name, word } from "../core/words.js";

/**
 * @param {string} label
 * @param {string | number} value
 * @returns {HTMLElement}
 */
function entry(label, value) {
  return make("div", {}, make("dt", {}, label), make("dd", {}, String(value)));
}

/**
 * @param {HTMLElement} panel
 * @param {Hero} hero
 * @returns {void}
 */
export function drawHero(panel, hero) {
  /** @type {(id: string) => string} */
  const stat = (id) => name("stats", id);
  const loot = hero.backpack.map(({ item, count, price }) => entry(`${name("item", item)} ×${count}`, count * price));
  panel.replaceChildren(
    make("h2", {}, hero.nickname, make("small", {}, `${word("level")} ${hero.level}`)),
    make(
      "div",
      { className: "bars" },
      bar(stat("hp"), hero.hp, hero.max_hp, "hp"),
      bar(stat("energy"), hero.energy, hero.max_energy, "energy"),
      bar(stat("xp"), hero.xp, hero.xp_next, "xp"),
    ),
    make(
      "dl",
      { className: "purse" },
      entry(stat("coins"), hero.coins),
      entry(stat("ammo"), hero.ammo),
      entry(stat("medkits"), hero.medkits),
    ),
    make(
      "dl",
      { className: "gear" },
      entry(stat("weapon"), name("weapon", hero.weapon)),
      entry(word("durability"), hero.durability),
      entry(stat("armour"), name("armour", hero.armour)),
    ),
    make("h3", { className: "gear" }, stat("backpack")),
    loot.length > 0
      ? make("dl", { className: "gear" }, ...loot)
      : make("p", { className: "gear muted" }, stat("backpack.empty")),
  );
}

/**
 * In an outpost, the survivor stands in for the hero.
 * @param {HTMLElement} panel
 * @param {string} nickname
 * @param {Survivor} survivor
 * @param {Outpost} outpost
 * @returns {void}
 */
export function drawSurvivor(panel, nickname, survivor, outpost) {
  panel.replaceChildren(
    make("h2", {}, nickname, make("small", {}, outpost.name)),
    survivorBars(survivor),
    make(
      "dl",
      { className: "purse" },
      entry(word("day"), outpost.nights + 1),
      entry(word("cartridges"), survivor.cartridges),
      entry(word("way_home"), survivor.way_home),
    ),
    make(
      "dl",
      { className: "gear" },
      entry(name("stats", "weapon"), name("weapon", survivor.weapon)),
      entry(name("stats", "armour"), name("armour", survivor.armour)),
    ),
  );
}

/**
 * @param {Survivor} survivor
 * @returns {HTMLElement}
 */
function survivorBars({ hp, max_hp, daylight, full_daylight, load, carry }) {
  return make(
    "div",
    { className: "bars" },
    bar("HP", hp, max_hp, "hp"),
    bar(word("daylight"), daylight, Math.max(daylight, full_daylight), "energy"),
    bar(word("pack"), load, carry, "xp"),
  );
}
