// The city, as far as the crew knows it. A tap next door takes a step, and a tap farther off shows the place.

import { button, buttonRow } from "../core/controls.js";
import { closeSheet, openSheet } from "../core/dialogs.js";
import { art, make } from "../core/dom.js";
import { act, ask, isReady } from "../core/input.js";
import { word } from "../core/words.js";
import { figure } from "./figure.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { north: [0, 1], south: [0, -1], east: [1, 0], west: [-1, 0] };
/** @type {Record<string, string>} What each of the server's marks stands for. */
const MARKS = { "@": "here", L: "lair", "!": "feared", $: "pack", "*": "scene", "+": "finds" };
const TINTS = 6;

/**
 * @param {CityPlace} place
 * @returns {Promise<void>}
 */
async function describe({ number, name, district }) {
  const reply = isReady() ? await ask({ command: "map", if_screen: "street" }) : null;
  const about = reply?.map?.find((known) => known.number === number)?.about;
  if (!about) return;
  /** @type {Act} */
  const go = (line) => {
    act(line);
    closeSheet();
  };
  const heading = make("h2", {}, `${number}. ${name}`, make("small", {}, district ?? ""));
  openSheet(heading, make("p", {}, about), buttonRow(button(word("go_there"), `go ${number}`, go)));
}

/**
 * @param {Season} season
 * @param {string} player
 * @returns {HTMLElement[]}
 */
export function city({ city: places, lairs, crew }, player) {
  const here = places.find(({ mark }) => mark === "@");
  const districts = [...new Set(places.flatMap(({ district }) => district ?? []))];
  /** @type {(place: CityPlace, exit: string) => string} */
  const beyond = ({ x, y }, exit) => String([x + (STEPS[exit]?.[0] ?? 0), y + (STEPS[exit]?.[1] ?? 0)]);
  /** @type {Map<string, CityPlace | "fog" | "lair">} */
  const spots = new Map(places.flatMap((place) => place.exits.map((exit) => [beyond(place, exit), "fog"])));
  for (const lair of lairs) spots.set(String(lair), "lair");
  for (const place of places) spots.set(String([place.x, place.y]), place);
  const positions = [...spots.keys()].map((key) => key.split(",").map(Number));
  const [west, north] = [Math.min(...positions.map(([x = 0]) => x)), Math.max(...positions.map(([, y = 0]) => y))];

  const cells = [...spots].map(([key, spot]) => {
    const [[x = 0, y = 0], step] = [key.split(",").map(Number), here?.exits.find((exit) => beyond(here, exit) === key)];
    const isKnown = typeof spot !== "string";
    const cell = make(step || (isKnown && spot !== here) ? "button" : "span", { className: "spot" });
    cell.style.gridArea = `${north - y + 1} / ${x - west + 1}`;
    if (cell instanceof HTMLButtonElement) cell.onclick = () => (step ? act(step) : isKnown && void describe(spot));
    else cell.role = "img";
    if (!isKnown) {
      cell.classList.add(spot);
      cell.ariaLabel = word(`spot_${spot}`);
      cell.append(spot === "lair" ? art("skull", "") : "?");
      return cell;
    }
    const company = crew
      .filter(({ nickname, place }) => place === spot.number && nickname !== player)
      .map(({ nickname }) => nickname);
    const mark = MARKS[spot.mark];
    cell.classList.add(mark ?? "plain", spot.district ? `tint-${districts.indexOf(spot.district) % TINTS}` : "gate");
    cell.title = cell.ariaLabel = [`${spot.number}. ${spot.name}`, mark && word(`spot_${mark}`), ...company]
      .filter(Boolean)
      .join(", ");
    cell.append(
      figure("spot", spot.number === 0 ? "gate" : spot.kind),
      make("small", {}, String(spot.number)),
      ...spot.exits.map((exit) => make("i", { className: `street ${exit}` })),
      ...company.slice(0, 1).map((nickname) => make("b", { className: "companion" }, nickname.slice(0, 1))),
    );
    return cell;
  });
  const meanings = make(
    "ul",
    { className: "legend" },
    ...Object.entries({ ...MARKS, H: "gate", "&": "company", "?": "fog" }).map(([sign, mark]) =>
      make(
        "li",
        {},
        make("span", { className: `spot ${mark}` }, mark === "gate" && figure("spot", "gate")),
        `${word(`spot_${mark}`)} (${sign})`,
      ),
    ),
    ...districts.map((district, index) =>
      make("li", {}, make("span", { className: `spot tint-${index % TINTS}` }), district),
    ),
  );
  return [
    make(
      "div",
      { className: "map-view", role: "group", ariaLabel: word("map"), tabIndex: 0 },
      make("div", { className: "city" }, ...cells),
    ),
    make("details", { className: "map-legend" }, make("summary", {}, word("legend")), meanings),
  ];
}
