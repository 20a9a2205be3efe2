// Everything that the player does goes through here, so that it applies only to what they have seen.
//
// One line is under way at a time, and it names the screen and the revision that it is meant for. After a change of the
// choices, the page takes no tap or key for a moment.

import { find } from "./dom.js";
import { pageLanguage } from "./words.js";

/** The second tap of a double one comes sooner than this. */
const SETTLE_MS = 350;
/** Whoever has been tapping away must stop for this long before the next screen takes a choice. */
const PAUSE_MS = 600;
/** On these screens people repeat a choice without looking. */
const RAPID = ["hunt", "combat", "stealth", "board", "fight", "wall", "clash", "replay"];
/** These are meant to be repeated, as fast as they are answered. */
const REPEATABLE = /^(search|shoot|attack|next|[wasd]|fist|stick|bow|revolver|(shoot|strike) \d+)$/;
/** A line whose reply was lost is sent again after a reconnection, unless that has taken longer than this. */
const RESEND_MS = 60_000;
/** The page can read no other mode. */
export const FOR_TERMINALS = /^[\s/]*(text|json|текст|encoding|кодировка)(\s|$)/i;

/** @type {{ connection?: Link, current: Reply | null, show: (reply: Reply, line: Line) => Promise<void> }} */
export const page = { current: null, show: () => Promise.resolve() };

/** @type {{ line: Line, at: number } | undefined} */
let lost;
/** @type {{ then?: string } | undefined} */
let series;
/** @type {Promise<Reply | null | undefined>} */
let underWay = Promise.resolve(null);
let [isWaiting, settling, needsAPause, lastInputAt] = [false, 0, false, Date.now()];

/**
 * Takes no tap or key for a moment.
 * @param {boolean} untilAPause whether each one that comes too soon starts the wait again
 * @returns {void}
 */
export function settle(untilAPause = false) {
  needsAPause ||= untilAPause;
  clearTimeout(settling);
  document.body.classList.add("settling");
  settling = setTimeout(
    () => {
      [settling, needsAPause] = [0, false];
      document.body.classList.remove("settling");
    },
    needsAPause ? PAUSE_MS : SETTLE_MS,
  );
}

/**
 * Settles after a change of the screen, for longer if the player may have been tapping away on the last.
 * @param {string | undefined} left
 * @returns {void}
 */
export function settleAfter(left) {
  settle(RAPID.includes(left ?? ""));
}

/**
 * @param {string} screen
 * @returns {boolean}
 */
export function isRapid(screen) {
  return RAPID.includes(screen);
}

/** @returns {boolean} whether a tap or a key would be taken now */
export function isReady() {
  return !isWaiting && !settling && !series;
}

/** @returns {number} */
export function idleMs() {
  return Date.now() - lastInputAt;
}

/**
 * Sends a line and shows its reply.
 * @param {Line} line
 * @returns {Promise<Reply | null>} null if another line is under way, or if the connection ends first
 */
export async function send(line) {
  if (isWaiting) return null;
  const [connection, id] = [page.connection, crypto.getRandomValues(new Uint32Array(2)).join("-")];
  const whole = { id, language: pageLanguage(), ...line };
  const searchMs = line.command === "search" ? (page.current?.detail.search_ms ?? 0) : 0;
  find("scene", HTMLElement).style.setProperty("--search", `${searchMs}ms`);
  document.body.dataset.waiting = searchMs > 0 ? "search" : "reply";
  [isWaiting, lost] = [true, undefined];
  try {
    underWay = connection?.ask(whole) ?? Promise.resolve(null);
    const reply = (await underWay) ?? null;
    if (reply) await page.show(reply, whole);
    else if (line.if_revision !== undefined) lost = { line: whole, at: Date.now() };
    return reply;
  } finally {
    isWaiting = false;
    delete document.body.dataset.waiting;
  }
}

/**
 * Sends a line that plays nothing, and leaves its reply to the caller. It waits for the line that is under way, because the
 * server remembers the reply to a player's last line only.
 * @param {Line} line
 * @returns {Promise<Reply | null>}
 */
export async function ask(line) {
  const connection = page.connection;
  await underWay;
  return (await connection?.ask(line)) ?? null;
}

/**
 * Asks for the reply that a lost connection has cost. The server knows the line by its id, and runs it once at most.
 * @returns {Promise<boolean>} whether there was such a line
 */
export async function sendTheLostLine() {
  return lost !== undefined && Date.now() - lost.at < RESEND_MS && (await send(lost.line)) !== null;
}

/**
 * @param {string} command
 * @returns {Line} a line that runs only on what the page shows now
 */
export function asSeen(command) {
  const { screen, hero, detail } = page.current ?? {};
  return { command, if_screen: screen, if_revision: hero?.revision, if_turn: detail?.season?.turn };
}

/** @type {Act} */
export function act(command) {
  if (series) return stopSeries(command);
  if (isReady()) void play(asSeen(command));
}

/**
 * @param {Line} line
 * @returns {Promise<Reply | null>}
 */
export async function play(line) {
  const reply = await send(line);
  if (reply && !REPEATABLE.test(line.command)) settle();
  return reply;
}

/**
 * Sends one command again and again, for as long as all goes well, the screen stays, and the player does nothing else.
 * @param {string} command
 * @param {number} pauseMs
 * @returns {Promise<void>}
 */
export async function repeat(command, pauseMs = 0) {
  if (!isReady()) return stopSeries("");
  /** @type {{ then?: string }} */
  const own = {};
  const screen = page.current?.screen;
  series = own;
  document.body.classList.add("repeating");
  while (own.then === undefined) {
    const reply = await send(asSeen(command));
    if (!reply?.ok || reply.screen !== screen) break;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
  series = undefined;
  document.body.classList.remove("repeating");
  if (own.then && page.current?.screen === screen) await play(asSeen(own.then));
}

/**
 * Ends a series after the step that is under way. Only a way out is played after it, since the player hasn't seen that step.
 * @param {string} command
 * @returns {void}
 */
function stopSeries(command) {
  if (series) series.then ||= ["leave", "back"].includes(command) ? command : "";
}

for (const kind of ["pointerdown", "keydown"]) {
  addEventListener(
    kind,
    ({ target }) => {
      lastInputAt = Date.now();
      if (needsAPause && !(target instanceof HTMLInputElement)) settle();
    },
    { capture: true },
  );
}
