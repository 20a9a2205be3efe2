// The pictures of figures.svg.

import { art } from "../core/dom.js";

/**
 * A mod's things have no pictures of their own, and get their group's plain one.
 * @param {"dead" | "crew" | "built" | "spot"} group
 * @param {string | null | undefined} id
 * @returns {SVGSVGElement}
 */
export function figure(group, id) {
  const symbol = document.getElementById(`${group}-${id}`) ? `${group}-${id}` : `${group}-unknown`;
  return art(symbol, group === "spot" ? "icon" : "figure");
}
