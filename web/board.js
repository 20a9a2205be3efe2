// The catacombs' map.

import { art, make } from "./dom.js";
import { name, word } from "./words.js";

/** @type {Record<string, [string, string?]>} A tile's name and its picture. */
const TILES = {
  "?": ["fog"],
  ".": ["empty"],
  "!": ["proven", "skull"],
  E: ["enemy", "skull"],
  W: ["weapon", "icon-sword"],
  B: ["bonus", "icon-star"],
  T: ["tower", "icon-tower"],
  ">": ["stairs", "icon-stairs"],
};
/** @type {[string, number, number][]} */
const STEPS = [
  ["w", -1, 0],
  ["a", 0, -1],
  ["s", 1, 0],
  ["d", 0, 1],
];

/**
 * The lines that lead to a cell: over visited ones, and one step beyond them at most.
 * @param {string[]} map
 * @param {[number, number]} position
 * @param {number} row
 * @param {number} column
 * @returns {string[]}
 */
function route(map, [ownRow, ownColumn], row, column) {
  /** @type {(row: number, column: number) => boolean} */
  const visited = (row, column) => /\d/.test(map[row - 1]?.[column - 1] ?? "");
  const step = STEPS.find(([, down, right]) => ownRow + down === row && ownColumn + right === column);
  if (step) return [step[0]];
  if (row === ownRow && column === ownColumn) return [];
  const isNear = visited(row, column) || STEPS.some(([, down, right]) => visited(row - down, column - right));
  return isNear ? [`go ${row} ${column}`] : [];
}

/**
 * @param {string[]} map
 * @param {[number, number]} position
 * @param {[number, number][]} proven the cells under fog that must hold an enemy
 * @param {((lines: string[]) => void)} [walk] without it, the map is only looked at
 * @returns {HTMLElement}
 */
export function board(map, position, proven, walk) {
  const cells = map.flatMap((line, above) =>
    [...line].map((symbol, before) => {
      const [row, column] = [above + 1, before + 1];
      const mark = proven.some((cell) => cell[0] === row && cell[1] === column) ? "!" : symbol;
      const [kind, picture] = TILES[mark] ?? [`visited count-${mark}`];
      const here = row === position[0] && column === position[1];
      const lines = walk ? route(map, position, row, column) : [];
      // The arrow keys do what tapping does, so the cells stay out of the tab order.
      const cell = make("button", {
        type: "button",
        className: `cell ${kind}`,
        tabIndex: -1,
        disabled: lines.length === 0,
      });
      cell.ariaLabel = `${row}, ${column}: ${mark in TILES ? name("tile", kind) : mark}${here ? `, ${word("you")}` : ""}`;
      cell.classList.toggle("here", here);
      cell.append(picture ? art(picture, picture === "skull" ? "" : "icon") : mark.replace(/[?.]/, ""));
      cell.onclick = () => walk?.(lines);
      return cell;
    }),
  );
  const grid = make("div", { className: "board", role: "group", ariaLabel: word("map") }, ...cells);
  grid.style.setProperty("--columns", String(map[0]?.length));
  grid.style.setProperty("--rows", String(map.length));
  return grid;
}
