// Playing by keyboard alone. Keys go by their place, so that they work in any layout.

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

/**
 * @param {() => Reply | null} current the screen, if the player is logged in
 * @param {Act} act
 * @param {HTMLInputElement} commandLine
 * @returns {void}
 */
export function listenForKeys(current, act, commandLine) {
  document.addEventListener("keydown", (event) => {
    const [reply, target] = [current(), event.target];
    if (!reply || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
      if (event.key === "Escape") target.blur();
      return;
    }
    const goesBack = reply.detail.back && (event.key === "0" || event.key === "Escape");
    const numbered = reply.choices.find(({ key }) => /^\d$/.test(key) && key === event.key);
    const line =
      (reply.screen === "board" ? ON_THE_BOARD[event.code] : undefined) ??
      (reply.screen === "street" && !event.repeat ? IN_THE_STREET[event.code] : undefined) ??
      numbered?.command ??
      numbered?.id ??
      (goesBack ? "back" : undefined);
    // A key that is held walks on, but must not choose in one menu after another.
    if (line && event.repeat && !(event.code in ON_THE_BOARD)) return;
    if (line) act(line);
    else if (event.key === "/" || event.code === "Slash") commandLine.focus();
    else return;
    event.preventDefault();
  });
}
