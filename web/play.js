// The game's page: it keeps a connection, sends what the player does, and draws each reply.

import { drawChoices } from "./choices.js";
import { Connection } from "./connection.js";
import { find, make, onSubmit } from "./dom.js";
import { drawHero } from "./hero.js";
import { listenForKeys } from "./keys.js";
import { drawLogin, isLogin, listenToLogin } from "./login.js";
import { drawScene } from "./scene.js";
import { broadcast, foldStory, followUps, narrate } from "./story.js";
import { name, speak, word } from "./words.js";

/** After these, coming back is the player's choice. */
const FAREWELLS = ["taken_over", "idle", "kicked", "banned", "password_reset", "deleted"];
const ON_THE_RADIO = ["say", "tell", "record", "daily_record", "announcement", "siege", "watched"];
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
  "slowed",
  "shutdown",
  "login_timeout",
];
const TOOLS = ["stats", "top", "who", "news", "mail", "help"];
const RETRY_MAX_MS = 8000;
const REPLAY_MOVE_MS = 600;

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
let [farewell, retryMs, deed] = ["", 250, 0];

/**
 * @param {string} text
 * @param {boolean} offersReturn
 * @returns {void}
 */
function showBanner(text, offersReturn) {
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
  const { screen, hero, detail } = reply;
  if (screen === "bye") {
    [farewell, credentials] = [reply.text, { nickname: "", password: "" }];
    return showBanner(farewell, true);
  }
  if (detail.language !== languages.value)
    languages.value = (await speak(detail.language).catch(() => null))?.language ?? "";
  current = reply;
  [game.hidden, find("login", HTMLElement).hidden] = [isLogin(screen), !isLogin(screen)];
  if (!hero || isLogin(screen)) return drawLogin(reply);
  if (game.dataset.screen !== screen) find("stage", HTMLElement).scrollTop = 0;
  game.dataset.screen = screen;
  game.classList.toggle("below", Boolean(reply.run));
  find("title", HTMLElement).textContent = detail.title;
  find("intro", HTMLElement).textContent = intro(reply);
  drawHero(find("hero", HTMLElement), hero);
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
  // JSON mode answers these two only at their end, and a person wants to see each step.
  if (line === "all" && current?.screen === "hunt") void perform(repeated("search"));
  else if (line === "play" && current?.screen === "replay") void perform(repeated("next"), REPLAY_MOVE_MS);
  else void perform([line]);
}

/**
 * @param {Push} push
 * @returns {void}
 */
function hear(push) {
  const { event, text, screen } = push;
  if (FAREWELLS.includes(event)) {
    farewell = text;
    if (event !== "idle" && event !== "taken_over") credentials = { nickname: "", password: "" };
    return;
  }
  if (!current?.hero) return;
  if (event === "watch" && screen) drawScene(scene, { ...push, screen });
  if (ON_THE_RADIO.includes(event)) broadcast(text, event);
  if (event !== "say") narrate(text, event === "watch" ? "" : "news");
  if (!ASIDES.includes(event) && !isLogin(current.screen))
    void connection?.ask("look").then((reply) => reply && draw(reply));
}

/** @returns {Promise<void>} */
async function connect() {
  farewell = "";
  const own = new Connection(hear, () => {
    if (connection !== own) return;
    if (farewell) return showBanner(farewell, true);
    // A visitor who was only slow to type has lost nothing.
    if (current?.hero || retryMs > 1000) showBanner(word("lost"), false);
    setTimeout(connect, retryMs * (1 + Math.random()));
    retryMs = Math.min(retryMs * 2, RETRY_MAX_MS);
  });
  connection = own;
  let reply = await own.ready;
  const { nickname, password } = credentials;
  if (reply && nickname) reply = await own.ask(nickname);
  if (reply?.screen === "password") reply = await own.ask(password);
  if (reply && !reply.hero) {
    credentials = { nickname: "", password: "" };
    const chosen = await own.ask(languages.value);
    reply = chosen && reply.ok ? chosen : reply;
  }
  if (!reply) return;
  retryMs = 250;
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

onLine("command-form", find("command", HTMLInputElement), (line) => {
  // The page can read no other mode.
  if (!/^\/?(text|json|текст|encoding|кодировка)(\s|$)/i.test(line)) act(line);
});
onLine("chat-form", find("message", HTMLInputElement), async (text) => {
  const reply = text ? await connection?.ask(/^\/(tell|шепнуть) /i.test(text) ? text : `say ${text}`) : null;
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
  showBanner(word("connecting"), false);
  void connect();
};
languages.onchange = async () => {
  await speak(languages.value);
  // On these screens the line would be taken for a password.
  if (current && isLogin(current.screen) && current.screen !== "nickname") await send("back");
  await send(languages.value);
};
addEventListener("offline", () => connection?.close());
listenToLogin(act);
listenForKeys(() => (game.hidden || game.inert ? null : current), act, find("command", HTMLInputElement));

const { language, languages: known } = await speak(document.documentElement.lang.replace("-", "_"));
languages.append(...Object.entries(known).map(([id, label]) => new Option(label, id, false, id === language)));
await connect();
