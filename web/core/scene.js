// The picture above the choices: a place, a foe, crates or the map.

import { board, legend } from "../catacombs/board.js";
import { art, bar, keepInSight, make, present } from "./dom.js";
import { name, word } from "./words.js";

const HURTS = ["struck", "caught", "bitten", "suffered", "death"];
const HITS = ["hit", "blow"];

/**
 * @param {Run} run
 * @returns {HTMLElement}
 */
function belongings(run) {
  const weapons = run.weapons.map(({ id, uses }) => (uses === null ? name("find", id) : `${name("find", id)} ${uses}`));
  const pockets = Object.entries(run.pockets).map(([id, count]) => `${name("find", id)} ${count}`);
  const which = run.daily ? `${name("choice", "daily")} ${run.daily}` : name("difficulty", run.difficulty);
  const figures = [which, `${word("level")} ${run.level}`, `${word("coins")} ${run.coins}`].map((text) =>
    make("li", { className: "gold" }, text),
  );
  const things = make(
    "ul",
    { className: "chips" },
    ...figures,
    ...[...weapons, ...pockets].map((text) => make("li", {}, text)),
  );
  return make("div", { className: "runner" }, bar(word("runner"), run.hp, run.max_hp, "hp"), things);
}

/**
 * @param {string} picture
 * @param {HTMLElement | null} caption
 * @returns {HTMLElement}
 */
function foe(picture, caption) {
  return make("figure", { className: "foe" }, art(`foe-${picture}`, ""), caption && make("figcaption", {}, caption));
}

/**
 * @param {Sight} sight
 * @returns {HTMLElement[]}
 */
function cast({ screen, run, hunt, siege }) {
  if (run?.enemy) {
    const { type, hp, max_hp } = run.enemy;
    return [foe(type.toLowerCase(), bar(name("enemy", type), hp, max_hp, "hp"))];
  }
  if (siege?.active) {
    const horde = bar(word("horde"), siege.hp ?? 0, siege.max_hp ?? 0, "hp");
    return [foe("zombie", null), foe("zombie", horde), foe("zombie", null)];
  }
  if (hunt?.zombie) {
    const { kind, hp, risen } = hunt.zombie;
    return [foe("zombie", make("b", {}, `${risen ?? name("zombie", kind)} · ${hp} HP`))];
  }
  if (screen === "stealth") return [foe("zombie", null)];
  if (!hunt) return [];
  /** @type {(number: number) => string} */
  const state = (number) => ["done", "next", "ahead"][Math.sign(number - hunt.crate_number) + 1] ?? "";
  const crates = Array.from({ length: Math.min(hunt.crates, 10) }, (_, before) => art("crate", state(before + 1)));
  return [make("div", { className: "crates" }, ...crates)];
}

/**
 * @param {HTMLElement} stage
 * @param {Sight} sight
 * @param {Act} [walk]
 * @returns {void}
 */
export function drawScene(stage, sight, walk) {
  const { run, screen, events = [], hp, max_hp } = sight;
  const picture =
    run?.map && run.position && !run.enemy
      ? board(run, screen === "board" ? walk : undefined)
      : make("div", { className: `vista ${screen}` }, run ? null : art("skyline", "backdrop"), ...cast(sight));
  if (run && !run.map) picture.append(art("icon-stairs", "icon steps"));
  picture.classList.toggle(
    "hurt",
    events.some(({ event }) => HURTS.includes(event)),
  );
  picture.classList.toggle(
    "hit",
    events.some(({ event }) => HITS.includes(event)),
  );
  const health = hp && max_hp ? bar("HP", hp, max_hp, "hp") : null;
  showOnStage(stage, run && belongings(run), picture, screen === "board" && walk && legend(picture), health);
}

/**
 * A map keeps its scrolling from one drawing to the next, and its legend stays open.
 * @param {HTMLElement} stage
 * @param {(Node | null | undefined | false)[]} parts
 * @returns {void}
 */
export function showOnStage(stage, ...parts) {
  const [old, isOpen] = [stage.querySelector(".map-view"), stage.querySelector("details")?.open ?? false];
  /** @type {[number, number] | undefined} */
  const scroll = old ? [old.scrollLeft, old.scrollTop] : undefined;
  stage.replaceChildren(...present(parts));
  stage.querySelector("details")?.toggleAttribute("open", isOpen);
  const view = stage.querySelector(".map-view");
  if (view instanceof HTMLElement) keepInSight(view, scroll);
}
