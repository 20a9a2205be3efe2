// The game's page: it draws each reply and push, and hands the rest to its features.

import { drawLogin, isLogin, isSecret, listenToLogin } from "./accounts/login.js";
import { keepSession, logOut, stayConnected } from "./accounts/session.js";
import { drawChoices } from "./core/choices.js";
import { closeDialogs, openSheet } from "./core/dialogs.js";
import { find, make, onSubmit } from "./core/dom.js";
import { FOR_TERMINALS, act, ask, asSeen, idleMs, isReady, page, repeat, send, settleAfter } from "./core/input.js";
import { listenForKeys } from "./core/keys.js";
import { drawScene, showOnStage } from "./core/scene.js";
import { clearStory, foldStory, narrate, note } from "./core/story.js";
import { languages, name, pageLanguage, speak, word } from "./core/words.js";
import { drawHero, drawSurvivor } from "./hero/hero.js";
import { lastNight } from "./outposts/camp.js";
import { followInvitation } from "./outposts/invitation.js";
import { seasonScene } from "./outposts/scene.js";
import { actionButtons, isAList, showList } from "./people/lists.js";
import { drawTools, openMenu } from "./people/menu.js";
import { clearRadio, hearOnTheRadio, listenToRadio, noteOwnWords, showTab, showUnreadMail } from "./radio/radio.js";

const CHAT = ["say", "tell", "emote", "team"];
const ON_THE_RADIO = [
  ...CHAT,
  "record",
  "daily_record",
  "outpost_record",
  "announcement",
  "siege",
  "watched",
  "stopping",
];
/** These change nothing that the screen shows. */
const ASIDES = [
  ...CHAT,
  "record",
  "daily_record",
  "outpost_record",
  "announcement",
  "watched",
  "watch",
  "watch_skipped",
  "friend_online",
  "remark",
  "outpost_invitation",
  "slowed",
  "shutdown",
  "paused",
  "stopping",
  "stop_cancelled",
  "login_timeout",
];
/** These screens change with time or by others, and no push says so. */
const LIVE = ["home", "farm", "market", "wall"];
const LOOK_INTERVAL_MS = 4000;
/** A page that is left alone stops looking, so that the server can tell it is idle. */
const LOOK_FOR_MS = 10 * 60_000;

const [game, scene, languageMenu] = [
  find("game", HTMLElement),
  find("scene", HTMLElement),
  find("language", HTMLSelectElement),
];
/** @type {Promise<void> | undefined} */
let looking;

/**
 * @param {Reply} reply
 * @returns {string}
 */
function intro({ screen, detail, goal }) {
  if (screen === "base") return goal ? `${name("stats", "goal")}: ${goal.text}` : "";
  if (screen === "board") return "";
  // The rest of these is drawn as buttons and pictures.
  return ["market", "fight", "watching", "replay"].includes(screen)
    ? (detail.intro.split("\n")[0] ?? "")
    : detail.intro;
}

/**
 * @param {Reply} reply
 * @param {Hero} hero
 * @param {Line} line
 * @returns {void}
 */
function drawGame(reply, hero, line) {
  const { screen, survivor, outpost, detail } = reply;
  if (game.dataset.hero !== hero.nickname) {
    clearStory();
    clearRadio();
  }
  if (game.dataset.screen !== screen) {
    closeDialogs();
    foldStory();
    settleAfter(game.dataset.screen);
    find("view", HTMLElement).scrollTop = 0;
  }
  Object.assign(game.dataset, { hero: hero.nickname, screen });
  game.classList.toggle("below", Boolean(reply.run ?? reply.watch) || screen === "replay");
  game.classList.toggle("season", Boolean(outpost));
  find("title", HTMLElement).textContent = detail.title;
  find("intro", HTMLElement).textContent = intro(reply);
  if (survivor && outpost) drawSurvivor(find("hero", HTMLElement), hero.nickname, survivor, outpost);
  else drawHero(find("hero", HTMLElement), hero);
  const sight = reply.watch ?? (screen === "replay" ? reply.replay : null) ?? reply;
  if (outpost && detail.season) showOnStage(scene, ...seasonScene(reply, outpost, detail.season));
  else drawScene(scene, { ...sight, events: reply.events }, screen === "board" ? act : undefined);
  drawChoices(reply, line);
  drawTools();
  if (reply.unread_mail) showUnreadMail(reply.unread_mail);
}

/**
 * @param {Reply} reply
 * @param {Line} line
 * @returns {Promise<void>}
 */
async function draw(reply, line) {
  const { screen, hero, detail } = reply;
  page.current = reply;
  await speak(detail.language).catch(() => null);
  languageMenu.value = detail.language;
  [game.hidden, find("login", HTMLElement).hidden] = [isLogin(screen), !isLogin(screen)];
  if (hero && !isLogin(screen)) return drawGame(reply, hero, line);
  closeDialogs();
  drawLogin(reply);
}

/**
 * @param {Reply} reply
 * @param {Line} line what it answers
 * @returns {Promise<void>}
 */
async function show(reply, line) {
  const [before, { screen, hero, ok, events, detail }] = [page.current, reply];
  if (screen === "bye") {
    page.current = reply;
    // The next person at this screen must find nothing of the last.
    [game.hidden, game.dataset.hero, find("command", HTMLInputElement).value] = [true, "", ""];
    closeDialogs();
    clearStory();
    clearRadio();
    return logOut(reply);
  }
  if (screen === "language") {
    // A newcomer's language is the one that they are reading.
    const next = await page.connection?.ask({ command: languageMenu.value });
    return next ? show(ok ? next : { ...next, ok, text: reply.text }, line) : undefined;
  }
  const gaveAPassword = before?.screen === "repeat_password" || (before?.screen === "password" && !before.hero);
  if (gaveAPassword && hero && ok && !isLogin(screen) && !line.session) void keepSession();
  const isOnlyChat = noteOwnWords(reply) && line.speech !== undefined;
  if (isOnlyChat && screen === before?.screen && hero?.revision === before.hero?.revision && !line.if_screen) return;
  await draw(reply, line);
  if (!hero || isLogin(screen)) return;
  if (screen === before?.screen && reply.text && isAList(reply, line)) showList(reply, line.command);
  else if (reply.recovery_code) showList(reply, "");
  else if (detail.season && events.some(({ event }) => event === "night"))
    openSheet(lastNight(detail.season), make("p", {}, reply.text));
  else narrate(reply.error === "stale" ? word("stale") : reply.text, ok ? "" : "bad");
}

/**
 * One move of another player can bring many pushes. A reply comes after all that were sent before it, so one is enough.
 * @returns {Promise<void>}
 */
function lookAgain() {
  return (looking ??= look());
}

/** @returns {Promise<void>} */
async function look() {
  const line = { command: "look" };
  const reply = await ask(line);
  looking = undefined;
  /** @type {(reply: Reply | null) => string} */
  const looks = (reply) => JSON.stringify({ ...reply, id: "", text: "", events: [] });
  if (reply && !isLogin(reply.screen) && looks(reply) !== looks(page.current)) await draw(reply, line);
}

/**
 * @param {Push} push
 * @returns {Promise<void>}
 */
async function hear(push) {
  const { event, text, screen, actions = [] } = push;
  if (!page.current?.hero) return;
  if (event === "watch" && screen) drawScene(scene, { ...push, screen });
  if (ON_THE_RADIO.includes(event)) hearOnTheRadio(push);
  if (!CHAT.includes(event)) note(text, event === "watch" ? "" : "news", actionButtons(actions));
  if (ASIDES.includes(event) || isLogin(page.current.screen)) return;
  await lookAgain();
  const season = page.current.detail.season;
  if (event === "season_ended" || (event === "night" && season))
    openSheet(season && lastNight(season), make("p", {}, text));
}

/** @returns {void} */
function lookIfLive() {
  const isInUse = document.querySelector("#choices :is(select:focus, input:focus:not(:placeholder-shown), :active)");
  const isWatched = !document.hidden && !game.inert && idleMs() < LOOK_FOR_MS;
  if (LIVE.includes(page.current?.screen ?? "") && isReady() && isWatched && !isInUse) void lookAgain();
}

page.show = show;
onSubmit(find("command-form", HTMLFormElement), async () => {
  const field = find("command", HTMLInputElement);
  const command = field.value.trim();
  const all = page.current?.screen === "hunt" ? page.current.choices.find(({ id }) => id === "all") : undefined;
  const isAll = [all?.id, all?.key, all?.label].some(
    (name) => name?.localeCompare(command, "ru", { sensitivity: "base" }) === 0,
  );
  if (FOR_TERMINALS.test(command)) narrate(word("not_here"), "bad");
  else if (isAll) void repeat("search");
  else if (!(await send(asSeen(command)))?.ok) return;
  if (field.value.trim() === command) field.value = "";
});
for (const tab of find("tabs", HTMLElement).querySelectorAll("button")) {
  tab.onclick = () => (tab.value === "menu" ? openMenu() : showTab(tab.value));
}
languageMenu.onchange = async () => {
  const chosen = languageMenu.value;
  // On these screens the line would be taken for a password.
  if (page.current && isSecret(page.current.screen)) await send(asSeen("back"));
  await send(asSeen(chosen));
};
listenToLogin();
listenToRadio();
listenForKeys();
followInvitation();
setInterval(lookIfLive, LOOK_INTERVAL_MS);

const { language } = await speak(pageLanguage());
languageMenu.append(...Object.entries(languages()).map(([id, label]) => new Option(label, id, false, id === language)));
find("unloaded", HTMLElement).remove();
await stayConnected((push) => void hear(push));
