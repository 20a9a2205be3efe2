// The outpost: what stands in it, and how its three sides compare with tonight's horde or with last night's.

import { art, bar, make, present } from "../core/dom.js";
import { word } from "../core/words.js";
import { figure } from "./figure.js";

/**
 * @param {Season} season
 * @param {{ side: string, defence: number, horde: string, most: number, outlook: string }} terms
 * @param {string[]} defenders
 * @returns {HTMLElement}
 */
function side({ sides }, { side, defence, horde, most, outlook }, defenders) {
  const max = Math.max(defence, most, 1);
  /** @type {(kind: string, label: string, figures: string, value: number) => HTMLElement} */
  const meter = (kind, label, figures, value) =>
    make(
      "label",
      { className: `bar ${kind}` },
      make("span", {}, label),
      make("b", {}, figures),
      make("progress", { max, value }),
    );
  return make(
    "div",
    { className: `side ${outlook}` },
    make("b", {}, sides.find(([id]) => id === side)?.[1] ?? side),
    meter("xp", word("defence"), String(defence), defence),
    meter("hp", word("horde"), horde, most),
    defenders.length > 0 && make("small", {}, defenders.join(", ")),
  );
}

/**
 * @param {Season} season
 * @returns {HTMLElement}
 */
export function lastNight(season) {
  const sides = season.last_night.map(({ side: id, strength, defence }) =>
    side(
      season,
      { side: id, defence, horde: String(strength), most: strength, outlook: strength > defence ? "breaks" : "holds" },
      [],
    ),
  );
  return make("div", { className: "sides" }, ...sides);
}

/**
 * @param {Outpost} outpost
 * @param {Season} season
 * @param {string} screen
 * @returns {Element[]}
 */
export function camp({ integrity, forecast = [] }, season, screen) {
  const sides = forecast.map((terms) => {
    const defenders = season.crew.filter(({ post }) => post === terms.side).map(({ nickname }) => nickname);
    const horde = terms.least === terms.most ? String(terms.most) : `${terms.least}–${terms.most}`;
    return side(season, { ...terms, horde }, defenders);
  });
  const buildings = season.buildings.map(({ id, name, stands }) =>
    make(
      "li",
      { className: stands ? "" : "planned" },
      figure("built", id),
      stands ? name : `${name} (${word("planned")})`,
    ),
  );
  return present([
    screen === "outpost" && art("depot", "depot"),
    screen === "outpost" && bar(word("integrity"), integrity, season.full_integrity, "xp"),
    screen !== "build" && make("div", { className: "sides" }, ...sides),
    screen !== "post" && buildings.length > 0 && make("ul", { className: "chips buildings" }, ...buildings),
  ]);
}

/**
 * Draws the head of a chronicle: the depot, and the nights that it stood for.
 * @param {{ outcome: string, nights: number }} chronicle
 * @returns {HTMLElement}
 */
export function nightsHeld({ outcome, nights }) {
  const marks = Array.from({ length: nights }, (_, before) => make("li", {}, String(before + 1)));
  return make("div", {}, art("depot", "depot"), make("ol", { className: `nights ${outcome}` }, ...marks));
}
