// Which picture each screen of a season has.

import { camp } from "./camp.js";
import { city } from "./city.js";
import { clash } from "./clash.js";

/**
 * @param {Reply} reply
 * @param {Outpost} outpost
 * @param {Season} season
 * @returns {Element[]}
 */
export function seasonScene({ screen, clash: fight, events, hero }, outpost, season) {
  if (fight && screen === "clash") return clash(fight, season, events);
  if (screen === "street") return city(season, hero?.nickname ?? "");
  return ["outpost", "post", "build"].includes(screen) ? camp(outpost, season, screen) : [];
}
