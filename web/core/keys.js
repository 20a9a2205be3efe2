// Playing by keyboard alone. Keys go by their place, so that they work in any layout.

import { hasADialog } from "./dialogs.js";
import { find } from "./dom.js";
import { act, page } from "./input.js";

/** @type {Record<string, string>} */
const ON_THE_BOARD = {
  ArrowUp: "w",
  ArrowLeft: "a",
  ArrowDown: "s",
  ArrowRight: "d",
  KeyW: "w",
  KeyA: "a",
  KeyS: "s",
  KeyD: "d",
  KeyE: "explore",
};

/** @type {Record<string, string>} */
const IN_THE_STREET = { ArrowUp: "north", ArrowLeft: "west", ArrowDown: "south", ArrowRight: "east" };

/** @returns {void} */
export function listenForKeys() {
  const game = find("game", HTMLElement);
  document.addEventListener("keydown", (event) => {
    const [reply, target] = [page.current, event.target];
    // A key that is held walks on, but must not press a button again and again.
    if (event.repeat && ["Enter", " "].includes(event.key) && target instanceof HTMLButtonElement)
      event.preventDefault();
    if (!reply || game.hidden || game.inert || hasADialog() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
      if (event.key === "Escape") target.blur();
      return;
    }
    const step =
      (reply.screen === "board" ? ON_THE_BOARD[event.code] : undefined) ??
      (reply.screen === "street" && !event.repeat ? IN_THE_STREET[event.code] : undefined);
    const digit = /^\d$/.test(event.key) && !event.repeat ? event.key : undefined;
    const numbered = document.querySelector(`#choices button[data-key="${digit}"]`);
    if (step) act(step);
    else if (numbered instanceof HTMLElement) numbered.click();
    else if (reply.detail.back && !event.repeat && ["0", "Escape"].includes(event.key)) act("back");
    else if (event.key === "/" || event.code === "Slash") find("command", HTMLInputElement).focus();
    else return;
    event.preventDefault();
  });
}
