// Connecting, staying logged in by a cookie, and coming back after a lost connection.

import { Connection } from "../core/connection.js";
import { closeDialogs } from "../core/dialogs.js";
import { find } from "../core/dom.js";
import { page, sendTheLostLine } from "../core/input.js";
import { FETCH_MS, pageLanguage, word } from "../core/words.js";
import { namedAs } from "./login.js";

/** After these, coming back is the player's choice. */
const FAREWELLS = ["taken_over", "idle", "kicked", "banned", "password_reset", "deleted"];
const [RETRY_FIRST_MS, RETRY_MAX_MS] = [250, 8000];

let [farewell, hasTimedOut, retryMs] = ["", false, RETRY_FIRST_MS];

/**
 * @param {string} text
 * @param {string} offer the word on a button that connects again, if there is to be one
 * @param {boolean} isCalm
 * @returns {void}
 */
function showBanner(text, offer = "", isCalm = false) {
  const [banner, button] = [find("banner", HTMLElement), find("reconnect", HTMLElement)];
  if (text) closeDialogs();
  banner.classList.toggle("calm", isCalm);
  [banner.hidden, button.hidden] = [!text, !offer];
  find("banner-text", HTMLElement).textContent = text;
  button.textContent = offer && word(offer);
  find("game", HTMLElement).inert = find("login", HTMLElement).inert = Boolean(text);
  if (offer) button.focus();
}

/**
 * If this fails, the player is only asked for the password again next time.
 * @returns {Promise<void>}
 */
export async function keepSession() {
  const token = (await page.connection?.ask({ command: "", session: "keep" }))?.token;
  if (token) await fetch("/session", { method: "PUT", body: token, keepalive: true }).catch(() => null);
}

/**
 * @param {Reply} reply the last of a connection
 * @returns {Promise<void>}
 */
export async function logOut({ ok, text }) {
  farewell = ok ? text : word("too_many_tries");
  showBanner(word("waiting"), "", true);
  const answer = await fetch("/session", { method: "DELETE", signal: AbortSignal.timeout(FETCH_MS) }).catch(() => null);
  if (!answer?.ok) farewell = word("not_logged_out");
  showBanner(farewell, "reconnect", answer?.ok);
}

/**
 * Logs in by the cookie, or returns to the question that a visitor was answering, so that a password never ends up in the
 * nickname's field.
 * @param {Link} link
 * @param {Line} line
 * @returns {Promise<Reply | null>}
 */
async function getBackIn(link, line) {
  const [resumed, nickname] = [await link.ask(line), namedAs()];
  if (resumed?.error !== "no_session") return resumed;
  const reply = nickname ? await link.ask({ command: nickname, language: line.language }) : { ...resumed, ok: true };
  const startsOver = hasTimedOut && reply?.ok && nickname && page.current?.screen === "repeat_password";
  return startsOver ? { ...reply, ok: false, text: word("start_over") } : reply;
}

/**
 * @param {(push: Push) => void} hear
 * @param {boolean} takesOver whether the player has asked for their hero, wherever it is
 * @returns {Promise<void>}
 */
async function connect(hear, takesOver) {
  farewell = "";
  if (page.current?.screen === "bye") page.current = null;
  /** @type {(push: Push) => void} */
  const onPush = (push) => {
    hasTimedOut ||= push.event === "login_timeout";
    if (FAREWELLS.includes(push.event)) farewell = push.text;
    else hear(push);
  };
  const own = new Connection(onPush, () => {
    if (page.connection !== own) return;
    if (page.current?.screen === "bye") return;
    if (farewell) return showBanner(farewell, "reconnect");
    // A visitor who was only slow to type has lost nothing.
    if (page.current?.hero || retryMs > 1000) showBanner(word("lost"));
    setTimeout(() => void connect(hear, false), retryMs * (1 + Math.random()));
    retryMs = Math.min(retryMs * 2, RETRY_MAX_MS);
  });
  page.connection = own;
  /** @type {Line} */
  const line = {
    command: "",
    session: takesOver ? "take_over" : "resume",
    language: pageLanguage(),
  };
  const reply = (await own.ready) && (await getBackIn(own, line));
  if (!reply) return;
  if (reply.error === "playing_elsewhere") {
    page.connection = undefined;
    own.close();
    return showBanner(reply.text, "play_here", true);
  }
  [retryMs, hasTimedOut] = [RETRY_FIRST_MS, false];
  showBanner("");
  // The lost line goes first, because the server knows only a player's previous one. Its reply may be out of date.
  if (reply.hero && (await sendTheLostLine())) {
    const fresh = await own.ask({ command: "look" });
    if (fresh) await page.show({ ...fresh, text: "" }, line);
  } else await page.show(reply, line);
}

/**
 * @param {(push: Push) => void} hear
 * @returns {Promise<void>}
 */
export function stayConnected(hear) {
  find("reconnect", HTMLElement).onclick = () => {
    showBanner(word("connecting"));
    void connect(hear, true);
  };
  addEventListener("offline", () => page.connection?.close());
  return connect(hear, false);
}
