// The controls of moderators and admins. Each sends an order after `staff`, and the answer is shown on the sheet.

import { button, buttonRow, form, textField } from "../core/controls.js";
import { actIfSure, openSheet } from "../core/dialogs.js";
import { make, present } from "../core/dom.js";
import { page } from "../core/input.js";
import { word } from "../core/words.js";
import { consult } from "../people/lists.js";

const LISTS = ["reports", "who", "bans", "audit", "status", "invite"];
const TERMS = ["1h", "1d", "7d"];

/** @returns {boolean} */
function isAdmin() {
  return page.current?.detail.role === "admin";
}

/**
 * Makes a button that asks before it gives its order.
 * @param {string} id the word on the button
 * @param {string} order
 * @returns {HTMLElement}
 */
function gravely(id, order) {
  const label = word(`staff_${id}`);
  return button(label, `staff ${order}`, (command) => actIfSure({ command }, `${label}?`, order));
}

/**
 * @param {string} nickname
 * @returns {HTMLElement}
 */
export function inspectButton(nickname) {
  return button(`${word("staff_inspect")}: ${nickname}`, `staff inspect ${nickname}`, consult);
}

/**
 * Sets the lines of an answer apart, and shortens its times, which are in UTC.
 * @param {string} text
 * @returns {HTMLElement}
 */
export function staffText(text) {
  const lines = text.split("\n").map((line) => line.trim().replace(/^\d{4}-(\d\d-\d\d)T(\d\d:\d\d):\d\dZ/, "$1 $2"));
  return make("div", { className: "staff-lines" }, ...lines.filter(Boolean).map((line) => make("p", {}, line)));
}

/** @returns {void} */
export function openStaffMenu() {
  openSheet(
    make("h2", {}, word("staff")),
    buttonRow(...LISTS.map((id) => button(word(`staff_${id}`), `staff ${id}`, consult))),
    form("staff inspect", word("staff_inspect"), [textField(word("nickname"))], consult),
    form("staff announce", word("staff_announce"), [textField(word("staff_text"))], consult),
    isAdmin() &&
      buttonRow(
        gravely("reload", "reload"),
        gravely("stop", "stop --in 10m"),
        button(word("staff_stop_cancel"), "staff stop --cancel", consult),
      ),
    form("staff", word("send"), [textField(word("staff_order"))], consult),
  );
}

/**
 * @param {"mute" | "ban"} penalty
 * @param {string} nickname
 * @returns {HTMLElement}
 */
function sanctionForm(penalty, nickname) {
  const terms = TERMS.map((term) => new Option(word(`staff_${term}`), `--for ${term} --reason`));
  const term = make("select", { ariaLabel: word("staff_term") }, ...terms);
  term.append(new Option(word("staff_for_good"), "--reason"));
  const fields = [term, textField(word("staff_reason"))];
  return form(`staff ${penalty} ${nickname}`, word(`staff_${penalty}`), fields, consult);
}

/**
 * @param {string} nickname
 * @param {StaffAnswer} account
 * @returns {HTMLElement[]}
 */
function measuresAgainst(nickname, { online, disqualified, role }) {
  const qualify = disqualified ? "requalify" : "disqualify";
  return present([
    sanctionForm("mute", nickname),
    sanctionForm("ban", nickname),
    form(`staff rename ${nickname}`, word("staff_rename"), [textField(word("nickname"))], consult),
    buttonRow(
      online === true && gravely("kick", `kick ${nickname}`),
      gravely(qualify, `${qualify} ${nickname}`),
      ...["notes", "inscriptions", "names"].map((what) => gravely(`erase_${what}`, `erase ${what} ${nickname}`)),
      button(word("staff_audit"), `staff audit ${nickname}`, consult),
    ),
    isAdmin() &&
      buttonRow(
        role ? gravely("dismiss", `role ${nickname} none`) : gravely("appoint", `role ${nickname} moderator`),
        gravely("reset", `reset-password ${nickname}`),
        gravely("delete", `delete ${nickname} ${nickname}`),
      ),
  ]);
}

/**
 * Returns what can be done next about an order's answer.
 * @param {StaffAnswer} answer
 * @returns {HTMLElement[]}
 */
export function staffControls(answer) {
  const { reports = [], report, players = [], sanctions = [], addresses, nickname } = answer;
  const named = [
    ...players.map((player) => player.nickname),
    ...(addresses ?? []).flatMap((address) => address.shared_with),
    ...(report ? [report.about ?? report.from, report.from] : []),
  ];
  return present([
    report?.answer === null &&
      form(`staff close ${report.id}`, word("staff_close"), [textField(word("staff_answer"))], consult),
    buttonRow(
      ...(Array.isArray(reports) ? reports : []).map(({ id, from, about }) =>
        button(`${id}. ${from}${about ? ` → ${about}` : ""}`, `staff reports ${id}`, consult),
      ),
      ...sanctions.map(({ penalty, target }) =>
        button(`${word(`staff_un${penalty}`)}: ${target}`, `staff un${penalty} ${target}`, consult),
      ),
      ...[...new Set(named)].map(inspectButton),
    ),
    ...(addresses && nickname ? measuresAgainst(nickname, answer) : []),
    buttonRow(button(word("staff"), "staff", openStaffMenu)),
  ]);
}
