// The catacombs' map.

import { art, make } from "../core/dom.js";
import { name, word } from "../core/words.js";

/** @type {Record<string, [string, string?]>} A tile's name and its picture, by its sign in the help. */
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

/** Whether the player has asked to see the whole map, whose cells may then be too small to tap. */
let isZoomedOut = false;

/**
 * @param {string} sign
 * @param {"button" | "span"} tag
 * @returns {HTMLElement}
 */
function tile(sign, tag) {
  const [kind, picture] = TILES[sign] ?? [`visited count-${sign}`];
  const face = picture ? art(picture, picture === "skull" ? "" : "icon") : sign.replace(/[?.]/, "");
  return make(tag, { className: `cell ${kind}` }, face);
}

/**
 * @param {Run} run
 * @param {Act} [walk] without it, the map is only looked at
 * @returns {HTMLElement}
 */
export function board({ map, position, proven = [], left_behind = [] }, walk) {
  const rows = map ?? [];
  /** @type {(row: number, column: number) => boolean} */
  const isVisited = (row, column) => /\d/.test(rows[row - 1]?.[column - 1] ?? "");
  const cells = rows.flatMap((line, above) =>
    [...line].map((symbol, before) => {
      const [row, column] = [above + 1, before + 1];
      /** @type {(cell: [number, number] | null) => boolean} */
      const isThis = (cell) => cell?.[0] === row && cell[1] === column;
      const isNear = [-1, 0, 1].some((step) => isVisited(row + step, column) || isVisited(row, column + step));
      const [sign, leads] = [proven.some(isThis) ? "!" : symbol, walk && isNear && !isThis(position)];
      const cell = tile(sign, leads ? "button" : "span");
      const what = [
        TILES[sign] ? name("tile", TILES[sign][0]) : sign,
        isThis(position) && word("you"),
        left_behind.some(isThis) && word("left_behind"),
      ];
      cell.ariaLabel = `${row}, ${column}: ${what.filter(Boolean).join(", ")}`;
      cell.classList.toggle("here", isThis(position));
      cell.classList.toggle("left-behind", left_behind.some(isThis));
      // The arrow keys do what tapping does, so the cells stay out of the tab order.
      if (leads) Object.assign(cell, { type: "button", tabIndex: -1, onclick: () => walk?.(`go ${row} ${column}`) });
      else cell.role = "img";
      return cell;
    }),
  );
  const grid = make("div", { className: "board" }, ...cells);
  grid.style.setProperty("--columns", String(rows[0]?.length));
  grid.style.setProperty("--rows", String(rows.length));
  const className = `map-view ${walk && !isZoomedOut ? "zoomed" : ""}`;
  return make("div", { className, role: "group", ariaLabel: word("map"), tabIndex: 0 }, grid);
}

/**
 * Says what the goal is and what the pictures mean, and offers the whole map.
 * @param {HTMLElement} view
 * @returns {HTMLElement}
 */
export function legend(view) {
  const zoom = make(
    "button",
    { type: "button", className: "zoom", ariaPressed: String(isZoomedOut) },
    word("whole_map"),
  );
  zoom.onclick = () => {
    isZoomedOut = !view.classList.toggle("zoomed");
    zoom.ariaPressed = String(isZoomedOut);
    view.querySelector(".here")?.scrollIntoView({ block: "nearest", inline: "center" });
  };
  const kept = tile("0", "span");
  kept.classList.add("left-behind");
  const meanings = make(
    "ul",
    { className: "legend" },
    ...Object.entries(TILES).map(([sign, [kind]]) =>
      make("li", {}, tile(sign, "span"), `${name("tile", kind)} (${sign})`),
    ),
    make("li", {}, kept, `${word("left_behind")} (*)`),
  );
  const about = make(
    "details",
    {},
    make("summary", {}, word("board_goal")),
    make("p", { className: "muted" }, word("map_hint")),
    meanings,
  );
  return make("div", { className: "map-tools" }, about, zoom);
}
