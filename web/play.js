// The game's page: it keeps a connection, sends what the player does, and draws each reply.

import { drawChoices } from "./choices.js";
import { Connection } from "./connection.js";
import { find, make, onSubmit } from "./dom.js";
import { drawHero, drawSurvivor } from "./hero.js";
import { listenForKeys } from "./keys.js";
import { drawLogin, isLogin, isSecret, listenToLogin } from "./login.js";
import { drawScene } from "./scene.js";
import { broadcast, buttons, clearLogs, foldStory, followUps, narrate } from "./story.js";
import { name, speak, word } from "./words.js";

/** After these, coming back is the player's choice. */
const FAREWELLS = ["taken_over", "idle", "kicked", "banned", "password_reset", "deleted"];
const ON_THE_RADIO = [
  "say",
  "tell",
  "record",
  "daily_record",
  "announcement",
  "siege",
  "watched",
  "team",
  "emote",
  "outpost_record",
];
/** These change nothing that the screen shows. */
const ASIDES = [
  "say",
  "tell",
  "record",
  "daily_record",
  "announcement",
  "watched",
  "watch",
  "watch_skipped",
  "team",
  "emote",
  "friend_online",
  "remark",
  "outpost_record",
  "outpost_invitation",
  "slowed",
  "shutdown",
  "login_timeout",
];
const TOOLS = ["stats", "profile", "top", "who", "news", "mail", "help"];
const RETRY_MAX_MS = 8000;
const REPLAY_MOVE_MS = 600;
/** After longer, the player may be playing elsewhere, and logging in would take the hero from them. */
const RETURN_UNASKED_MS = 60_000;
/** The second tap of a double one must not choose on a screen that nobody has seen. */
const SETTLE_MS = 300;
/** The page can read no other mode. */
const FOR_TERMINALS = /^[\s/]*(text|json|текст|encoding|кодировка)(\s|$)/i;

const [game, scene, languages] = [
  find("game", HTMLElement),
  find("scene", HTMLElement),
  find("language", HTMLSelectElement),
];
/** @type {Connection | undefined} */
let connection;
/** @type {Reply | null} */
let current = null;
/** Only in memory, and only to get back in after a lost connection. */
let credentials = { nickname: "", password: "" };
let isLooking = false;
let [farewell, timedOut, retryMs, lostAt, deed] = ["", "", 250, 0, 0];

/**
 * @param {string} text
 * @param {boolean} offersReturn
 * @returns {void}
 */
function showBanner(text, offersReturn) {
  find("banner", HTMLElement).classList.remove("calm");
  find("banner", HTMLElement).hidden = !text;
  find("banner-text", HTMLElement).textContent = text;
  find("reconnect", HTMLElement).hidden = !offersReturn;
  game.inert = find("login", HTMLElement).inert = Boolean(text);
  if (offersReturn) find("reconnect", HTMLElement).focus();
}

/**
 * @param {Reply} reply
 * @returns {Promise<void>}
 */
async function draw(reply) {
  const { screen, hero, survivor, outpost, detail } = reply;
  if (screen === "bye") {
    [farewell, credentials] = [reply.ok ? reply.text : word("too_many_tries"), { nickname: "", password: "" }];
    showBanner(farewell, true);
    return find("banner", HTMLElement).classList.add("calm");
  }
  if (detail.language !== languages.value)
    languages.value = (await speak(detail.language).catch(() => null))?.language ?? "";
  current = reply;
  [game.hidden, find("login", HTMLElement).hidden] = [isLogin(screen), !isLogin(screen)];
  if (!hero || isLogin(screen)) return drawLogin(reply);
  if (game.dataset.hero !== hero.nickname) clearLogs();
  game.dataset.hero = hero.nickname;
  if (game.dataset.screen !== screen) {
    find("stage", HTMLElement).scrollTop = 0;
    game.classList.add("settling");
    setTimeout(() => game.classList.remove("settling"), SETTLE_MS);
  }
  game.dataset.screen = screen;
  game.classList.toggle("below", Boolean(reply.run ?? reply.watch) || screen === "replay");
  find("title", HTMLElement).textContent = detail.title;
  find("intro", HTMLElement).textContent = intro(reply);
  if (survivor && outpost) drawSurvivor(find("hero", HTMLElement), hero.nickname, survivor, outpost);
  else drawHero(find("hero", HTMLElement), hero);
  game.classList.toggle("season", Boolean(outpost));
  drawScene(
    scene,
    { ...(reply.watch ?? (screen === "replay" ? reply.replay : null) ?? reply), events: reply.events },
    (lines) => void perform(lines),
  );
  drawChoices(find("choices", HTMLElement), reply, act);
  find("tools", HTMLElement)
    .querySelectorAll("button")
    .forEach((tool) => (tool.textContent = word(tool.value)));
}

/**
 * @param {Reply} reply
 * @returns {string}
 */
function intro({ screen, detail, goal }) {
  if (screen === "base") return goal ? `${name("stats", "goal")}: ${goal.text}` : "";
  if (screen === "board") return word("map_hint");
  // The rest of these is drawn as buttons and pictures.
  return ["market", "fight", "watching", "replay"].includes(screen)
    ? (detail.intro.split("\n")[0] ?? "")
    : detail.intro;
}

/**
 * @param {string} line
 * @returns {Promise<Reply | null>}
 */
async function send(line) {
  const before = current;
  foldStory();
  scene.style.setProperty("--search", `${line === "search" ? (before?.detail.search_ms ?? 0) : 0}ms`);
  scene.classList.toggle("searching", line === "search");
  const reply = (await connection?.ask(line)) ?? null;
  scene.classList.remove("searching");
  if (!reply) return null;
  const gaveThePassword = before?.screen === "repeat_password" || (before?.screen === "password" && !before.hero);
  if (gaveThePassword && reply.hero && reply.ok && line !== "back" && !isLogin(reply.screen)) {
    credentials = { nickname: reply.hero.nickname, password: line };
  }
  if (!reply.hero && before?.screen === "nickname" && reply.screen !== "nickname") credentials.nickname = line;
  if (reply.screen === "nickname") credentials.nickname = "";
  await draw(reply);
  if (reply.hero && !isLogin(reply.screen)) narrate(reply.text, reply.ok ? "" : "bad", followUps(reply, act));
  return reply;
}

/**
 * Sends lines for as long as all goes well, the screen stays, and the player does nothing else.
 * @param {Iterable<string>} lines
 * @param {number} pauseMs
 * @returns {Promise<void>}
 */
async function perform(lines, pauseMs = 0) {
  const [own, screen] = [++deed, current?.screen];
  for (const line of lines) {
    if (own !== deed) return;
    const reply = await send(line);
    if (!reply?.ok || reply.screen !== screen) return;
    if (pauseMs > 0) await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

/**
 * @param {string} line
 * @returns {Iterable<string>}
 */
function* repeated(line) {
  for (;;) yield line;
}

/** @type {Act} */
function act(line) {
  // A second tap during a search would be played on a screen that the player has not seen.
  if (scene.classList.contains("searching")) return;
  if (current && !isSecret(current.screen) && FOR_TERMINALS.test(line)) {
    return current.hero
      ? narrate(word("not_here"), "bad")
      : drawLogin({ ...current, ok: false, text: word("not_here") });
  }
  // JSON mode answers these two only at their end, and a person wants to see each step.
  if (line === "all" && current?.screen === "hunt") void perform(repeated("search"));
  else if (line === "play" && current?.screen === "replay") void perform(repeated("next"), REPLAY_MOVE_MS);
  else void perform([line]);
}

/**
 * @param {string} teller
 * @returns {HTMLElement}
 */
function replyButton(teller) {
  const message = find("message", HTMLInputElement);
  /** @type {() => void} */
  const begin = () => {
    message.value = `/tell ${teller} `;
    message.focus();
  };
  return make("button", { type: "button", onclick: begin }, word("reply"));
}

/**
 * @param {Push} push
 * @returns {void}
 */
function hear(push) {
  const { event, text, screen, from, actions = [] } = push;
  if (FAREWELLS.includes(event)) {
    farewell = text;
    if (event !== "idle" && event !== "taken_over") credentials = { nickname: "", password: "" };
    return;
  }
  if (event === "login_timeout") timedOut = text;
  if (!current?.hero) return;
  if (event === "watch" && screen) drawScene(scene, { ...push, screen });
  if (ON_THE_RADIO.includes(event)) broadcast(text, event, event === "tell" && from ? [replyButton(from)] : []);
  if (event !== "say") narrate(text, event === "watch" ? "" : "news", buttons(actions, act));
  if (!ASIDES.includes(event) && !isLogin(current.screen)) void lookAgain();
}

/**
 * One move of another player can bring many pushes. A reply comes after all that were sent before it, so one is enough.
 * @returns {Promise<void>}
 */
async function lookAgain() {
  if (isLooking) return;
  isLooking = true;
  const reply = await connection?.ask("look");
  isLooking = false;
  if (reply) await draw(reply);
}

/**
 * Logs in again, or returns to the question that a visitor was answering, so that a password never
 * ends up in the nickname's field.
 * @param {Connection} link
 * @returns {Promise<Reply | null>}
 */
async function getBackIn(link) {
  const { nickname, password } = credentials;
  if (!password) {
    const start = await link.ask(languages.value);
    const reply = nickname ? await link.ask(nickname) : start;
    const startsOver = timedOut && reply?.ok && current && current.screen !== reply.screen;
    return startsOver ? { ...reply, ok: false, text: word("start_over") } : reply;
  }
  const known = await link.ask(nickname);
  const reply = known?.screen === "password" ? await link.ask(password) : known;
  if (!reply || reply.hero) return reply;
  credentials = { nickname: "", password: "" };
  if (reply.screen !== "nickname") await link.ask("back");
  const start = await link.ask(languages.value);
  return start && { ...start, ok: false, text: reply.ok ? word("start_over") : reply.text };
}

/** @returns {Promise<void>} */
async function connect() {
  farewell = "";
  const own = new Connection(hear, () => {
    if (connection !== own) return;
    if (farewell) return showBanner(farewell, true);
    lostAt ||= Date.now();
    // A visitor who was only slow to type has lost nothing.
    if (current?.hero || retryMs > 1000) showBanner(word("lost"), false);
    setTimeout(connect, retryMs * (1 + Math.random()));
    retryMs = Math.min(retryMs * 2, RETRY_MAX_MS);
  });
  connection = own;
  const greeting = await own.ready;
  if (greeting && credentials.password && lostAt > 0 && Date.now() - lostAt > RETURN_UNASKED_MS) {
    farewell = word("away");
    return own.close();
  }
  const reply = greeting && (await getBackIn(own));
  if (!reply) return;
  [retryMs, lostAt, timedOut] = [250, 0, ""];
  showBanner("", false);
  await draw(reply);
  if (reply.hero) narrate(reply.text, "news");
}

/**
 * @param {string} formId
 * @param {HTMLInputElement} input
 * @param {(text: string) => void} use
 * @returns {void}
 */
function onLine(formId, input, use) {
  onSubmit(find(formId, HTMLFormElement), () => {
    use(input.value.trim());
    input.value = "";
  });
}

onLine("command-form", find("command", HTMLInputElement), act);
onLine("chat-form", find("message", HTMLInputElement), async (text) => {
  // A line that begins with a slash is a command, such as /tell, /reply or /me, and is never said aloud.
  if (FOR_TERMINALS.test(text) && text.startsWith("/")) return broadcast(word("not_here"), "bad");
  const before = current?.screen;
  const reply = text ? await connection?.ask(text.startsWith("/") ? text : `say ${text}`) : null;
  if (reply && (reply.screen !== before || reply.events.length > 0)) await draw(reply);
  if (reply) broadcast(reply.text, reply.ok ? "own" : "bad");
});
find("tools", HTMLElement).append(
  ...TOOLS.map((tool) => make("button", { type: "button", value: tool, onclick: () => act(tool) })),
);
for (const tab of find("tabs", HTMLElement).querySelectorAll("button")) {
  tab.onclick = () => {
    game.dataset.tab = tab.value;
    tab.classList.remove("unread");
    tab.parentElement?.querySelectorAll("button").forEach((other) => (other.ariaPressed = String(other === tab)));
  };
}
find("reconnect", HTMLElement).onclick = () => {
  lostAt = 0;
  showBanner(word("connecting"), false);
  void connect();
};
languages.onchange = async () => {
  const chosen = languages.value;
  // On these screens the line would be taken for a password.
  if (current && isSecret(current.screen)) await send("back");
  await speak(chosen);
  await send(chosen);
};
addEventListener("offline", () => connection?.close());
listenToLogin(act);
listenForKeys(() => (game.hidden || game.inert ? null : current), act, find("command", HTMLInputElement));

const { language, languages: known } = await speak(document.documentElement.lang.replace("-", "_"));
languages.append(...Object.entries(known).map(([id, label]) => new Option(label, id, false, id === language)));
await connect();
