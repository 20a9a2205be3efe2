// The market. A lot keeps its row until the player turns the page, so that no other slides under their finger.

import { amountField, button, buttonRow, form, itemField } from "../core/controls.js";
import { actIfSure } from "../core/dialogs.js";
import { find, make, present } from "../core/dom.js";
import { idsOf, name, word } from "../core/words.js";
import { nameButton } from "../people/lists.js";

/** Past this many, the rows of lots that are gone are given up. */
const ROWS_MAX = 30;

/** @type {{ lot: Lot, isGone: boolean }[]} */
let rows = [];

/**
 * @param {Lot[]} lots one page, the newest first
 * @param {number} page
 * @param {number} pages
 * @returns {void}
 */
function update(lots, page, pages) {
  // A lot that is older or newer than the whole page may only have moved to another.
  const oldest = page < pages ? (lots.at(-1)?.id ?? 0) : 0;
  const newest = page > 1 ? (lots[0]?.id ?? Infinity) : Infinity;
  for (const row of rows)
    row.isGone ||= row.lot.id >= oldest && row.lot.id <= newest && lots.every(({ id }) => id !== row.lot.id);
  const fresh = lots.filter(({ id }) => rows.every(({ lot }) => lot.id !== id));
  rows.push(...fresh.map((lot) => ({ lot, isGone: false })));
}

/**
 * @param {{ lot: Lot, isGone: boolean }} row
 * @param {string | undefined} player
 * @returns {HTMLElement}
 */
function lotRow({ lot: { id, item, count, price, worth, seller }, isGone }, player) {
  const goods = `${name("item", item)} ×${count}`;
  const trade =
    seller === player
      ? button(word("cancel"), `cancel ${id}`)
      : button(word("buy"), `buy ${id}`, (line) =>
          actIfSure(line, `${word("buy")}?`, `${goods}\n${word("coins")}: ${price}`),
        );
  if (isGone) Object.assign(trade, { disabled: true, textContent: word("gone") });
  return make(
    "div",
    { className: `lot ${isGone ? "gone" : ""}` },
    make("span", {}, make("b", {}, goods), make("small", {}, `#${id} · ${word("worth")} ${worth}`)),
    make("b", { className: "gold" }, String(price)),
    nameButton(seller),
    trade,
  );
}

/**
 * @param {Reply} reply
 * @param {string} command the line that it answers
 * @returns {HTMLElement[]}
 */
export function marketControls({ lots = [], hero, stash = [], choices, page = 1, pages = 1 }, command) {
  const hasTurned = /^(page|find|mine)\b/.test(command);
  if (hasTurned) find("view", HTMLElement).scrollTop = 0;
  if (hasTurned || rows.length > ROWS_MAX) rows = [];
  update(lots, page, pages);
  /** @type {(id: string) => string} */
  const label = (id) => choices.find((choice) => choice.id === id)?.label ?? id;
  const goods = [...(hero?.backpack ?? []), ...stash].map(({ item }) => item);
  const known = idsOf("item").sort((one, other) => name("item", one).localeCompare(name("item", other)));
  const sale = [
    itemField(goods, false),
    Object.assign(amountField(word("count")), { value: "1" }),
    amountField(word("price")),
  ];
  return present([
    ...rows.map((row) => lotRow(row, hero?.nickname)),
    buttonRow(
      page > 1 && button(word("previous"), `page ${page - 1}`),
      page < pages && button(word("next"), "page"),
      button(word("all_lots"), "find all"),
      button(label("mine"), "mine"),
    ),
    make("h2", { className: "terms" }, label("find")),
    form("find", label("find"), [itemField(known, false)]),
    goods.length > 0 && make("h2", { className: "terms" }, label("sell")),
    goods.length > 0 && form("sell", label("sell"), sale, (line, terms) => actIfSure(line, `${label("sell")}?`, terms)),
  ]);
}
