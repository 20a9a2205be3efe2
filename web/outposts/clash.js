// A fight: the crew on the left, each enemy at its range, and what each of them is about to do.

import { make } from "../core/dom.js";
import { word } from "../core/words.js";
import { figure } from "./figure.js";

const RANGES = ["close", "near", "far"];

/**
 * @param {string} className
 * @param {SVGSVGElement} picture
 * @param {string} caption
 * @param {{ hp: number, max_hp: number }} health
 * @returns {HTMLElement}
 */
function combatant(className, picture, caption, { hp, max_hp }) {
  const meter = make("progress", { max: max_hp, value: hp, ariaLabel: `${caption}: ${hp} HP` });
  return make("div", { className: `combatant bar ${className}` }, picture, meter, make("b", {}, caption));
}

/**
 * @param {Clash} fight
 * @param {Season} season
 * @param {GameEvent[]} events
 * @returns {HTMLElement[]}
 */
export function clash({ enemies, fighters }, season, events) {
  /** @type {(name: string, enemy: number) => string} */
  const motion = (name, enemy) => (events.some((event) => event.event === name && event.enemy === enemy) ? name : "");
  const crew = fighters.map((fighter) => {
    const profession = season.crew.find(({ nickname }) => nickname === fighter.nickname)?.profession;
    return combatant("energy", figure("crew", profession), fighter.nickname, fighter);
  });
  const lanes = RANGES.map((range) => {
    const figures = enemies
      .filter((enemy) => enemy.range === range)
      .map((enemy) =>
        combatant(
          `${motion("enemy_hit", enemy.id)} ${motion("enemy_moved", enemy.id)}`,
          figure("dead", enemy.kind),
          String(enemy.id),
          enemy,
        ),
      );
    return make("div", { className: "lane" }, ...figures, make("small", {}, word(`range_${range}`)));
  });
  const intents = season.enemies.map(({ id, name, range, intent, notes }) => {
    const hp = enemies.find((enemy) => enemy.id === id)?.hp;
    const who = make("span", {}, make("b", {}, `${id} ${name}`), ` ${hp} HP, ${range}: `);
    return make("li", {}, who, make("span", { className: "intent" }, intent), notes && make("small", {}, notes));
  });
  const isHurt = events.some(({ event }) => event === "hurt");
  return [
    make("div", { className: `field ${isHurt ? "hurt" : ""}` }, make("div", { className: "lane" }, ...crew), ...lanes),
    make("ul", { className: "intents" }, ...intents),
  ];
}
