// Whatever the player looks up, such as help, a leaderboard or a profile. It is shown on the sheet, with what can be done next.

import { DOWNLOAD, download } from "../accounts/download.js";
import { amountField, button, buttonRow, copyButton, form, itemField, textField } from "../core/controls.js";
import { actIfSure, closeSheet, openSheet } from "../core/dialogs.js";
import { make, present } from "../core/dom.js";
import { isReady, send } from "../core/input.js";
import { idsOf, name, word } from "../core/words.js";
import { lastNight, nightsHeld } from "../outposts/camp.js";
import { beginTell, showUnreadMail } from "../radio/radio.js";
import { inspectButton, staffControls, staffText } from "../staff/staff.js";

const LEADERBOARDS = ["easy", "normal", "hard", "daily", "yesterday", "builders", "slow", "fast"];
/** The lists that take a page's number last, and have no buttons of the server's for it. */
const PAGED = /^(who|news|mail|top \w+)( \d+)?$/;

/**
 * Sends a line that does no harm on any screen, and shows its answer on the sheet.
 * @type {Act}
 */
export function consult(command) {
  if (isReady()) void (command === DOWNLOAD ? download() : send({ command }));
}

/**
 * @param {Reply} reply
 * @param {Line} line
 * @returns {boolean} whether the reply belongs on the sheet
 */
export function isAList(reply, line) {
  const { actions, share, players, rows, profile, mail, ignored, chronicle, staff } = reply;
  const wasConsulted = line.if_screen === undefined && line.speech === undefined && line.session === undefined;
  return (
    wasConsulted || Boolean(actions ?? share ?? players ?? rows ?? profile ?? mail ?? ignored ?? chronicle ?? staff)
  );
}

/**
 * @param {string} nickname
 * @returns {HTMLButtonElement}
 */
export function nameButton(nickname) {
  return Object.assign(button(nickname, `profile ${nickname}`, consult), { className: "nick" });
}

/**
 * @param {Action[]} actions
 * @returns {HTMLElement[]}
 */
export function actionButtons(actions) {
  return actions.map(({ label, command }) => button(label, command, consult));
}

/**
 * @param {string} nickname
 * @param {Reply} reply
 * @returns {HTMLElement[]}
 */
function dealingsWith(nickname, { hero, detail, stash = [] }) {
  const [give, goods] = [name("choice", "give"), [...(hero?.backpack ?? []), ...stash].map(({ item }) => item)];
  /** @type {(line: string, terms: string) => void} */
  const ifSure = (line, terms) => actIfSure(line, `${give}: ${nickname}?`, terms);
  /** @type {Act} */
  const tell = () => {
    closeSheet();
    beginTell(nickname);
  };
  return present([
    buttonRow(
      button(word("write"), "tell", tell),
      ...["watch", "ignore"].map((id) => button(name("choice", id), `${id} ${nickname}`, consult)),
      Boolean(detail.role) && inspectButton(nickname),
    ),
    form(`give ${nickname}`, give, [amountField(word("coins"))], ifSure),
    goods.length > 0 && form(`give ${nickname}`, give, [itemField(goods, false), amountField(word("count"))], ifSure),
    form(`report ${nickname}`, word("send"), [textField(word("report_player"))], consult),
  ]);
}

/**
 * @param {Reply} reply
 * @returns {HTMLElement[]}
 */
function leaderboardRows({ rows = [], difficulty, day }) {
  const isHidden = day === new Date().toISOString().slice(0, 10);
  return rows.map(({ id, name: outpost = "", nickname, verified }) =>
    nickname
      ? buttonRow(
          nameButton(nickname),
          verified && !isHidden && button(word("replay"), `replay ${day ?? difficulty} ${nickname}`, consult),
        )
      : buttonRow(button(outpost, `chronicle ${id}`, consult)),
  );
}

/**
 * @param {Reply} reply
 * @param {string} command the line that it answers
 * @returns {void}
 */
export function showList(reply, command) {
  const {
    text,
    ok,
    actions = [],
    share,
    players = [],
    rows,
    profile,
    mail,
    ignored = [],
    chronicle,
    hero,
    detail,
  } = reply;
  const [list, number, pages] = [PAGED.exec(command)?.[1], reply.page ?? 1, reply.pages ?? 1];
  /** @type {(id: string) => HTMLElement} */
  const tab = (id) =>
    Object.assign(button(word(`top_${id}`), `top ${id}`, consult), { ariaPressed: String(list === `top ${id}`) });
  if (mail) showUnreadMail(0);
  openSheet(
    rows && buttonRow(...LEADERBOARDS.map(tab)),
    command === "help" && buttonRow(...idsOf("topic").map((id) => button(name("topic", id), `help ${id}`, consult))),
    chronicle && nightsHeld(chronicle),
    command === "morning" && detail.season && lastNight(detail.season),
    (command === "account" || reply.recovery_code !== undefined) && make("h2", {}, word("account")),
    reply.staff ? staffText(text) : make("p", { className: ok ? "" : "bad" }, text),
    buttonRow(
      list !== undefined && number > 1 && button(word("previous"), `${list} ${number - 1}`, consult),
      list !== undefined && number < pages && button(word("next"), `${list} ${number + 1}`, consult),
      ...actionButtons(actions),
      mail && mail.length > 0 && button(word("clear_mail"), "mail clear", consult),
      ...[...new Set([...players.map(({ nickname }) => nickname), ...(mail ?? []).map(({ from }) => from)])].map(
        nameButton,
      ),
      ...ignored.map((other) => button(`${name("choice", "unignore")}: ${other}`, `unignore ${other}`, consult)),
      reply.recovery_code !== undefined && copyButton(word("copy"), reply.recovery_code),
      share !== undefined && copyButton(word("copy"), `${share}\n${location.origin}`),
      ...(chronicle?.members ?? []).filter((member) => /^\p{L}+$/u.test(member)).map(nameButton),
      chronicle && copyButton(word("copy_link"), `${location.origin}/outpost/${chronicle.id}`),
    ),
    ...leaderboardRows(reply),
    ...(reply.staff ? staffControls(reply.staff) : []),
    ...(profile && profile.nickname !== hero?.nickname ? dealingsWith(profile.nickname, reply) : []),
  );
}
