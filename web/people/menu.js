// The commands that work on every screen, and the player's settings.

import { button, buttonRow, form, textField } from "../core/controls.js";
import { closeSheet, openSheet } from "../core/dialogs.js";
import { find, make } from "../core/dom.js";
import { act, ask, isReady, page } from "../core/input.js";
import { languages, name, word } from "../core/words.js";
import { openStaffMenu } from "../staff/staff.js";
import { consult } from "./lists.js";

/** @type {Record<string, string>} The word on each tool's button, and its command. */
const TOOLS = {
  stats: "stats",
  profile: "profile",
  top: "top easy",
  who: "who",
  news: "news",
  mail: "mail",
  help: "help",
};
const MORE = ["friends", "contracts", "achievements", "share"];

/** @returns {HTMLElement[]} */
function toolButtons() {
  return Object.entries(TOOLS).map(([id, command]) => button(word(id), command, consult));
}

/**
 * @param {"quiet" | "watchers"} id
 * @returns {HTMLElement}
 */
function setting(id) {
  /** @type {(isOn: boolean | null | undefined) => void} */
  const mark = (isOn) => switches.forEach((element, index) => (element.ariaPressed = String(isOn === (index === 0))));
  /** @type {(command: string) => Promise<void>} */
  const change = async (command) => {
    const reply = await ask({ command });
    if (reply && page.current) mark((page.current.detail[id] = reply.detail[id]));
  };
  const switches = ["on", "off"].map((state) =>
    button(word(state), `${id} ${state}`, (command) => void change(command)),
  );
  mark(page.current?.detail[id]);
  return make("div", { className: "row" }, make("span", {}, word(id)), ...switches);
}

/** @returns {HTMLElement[]} a form that keeps a refused report, and the place for the answer */
function reportForm() {
  const [field, answer] = [textField(word("report")), make("p", { role: "status" })];
  /** @type {(command: string) => Promise<void>} */
  const report = async (command) => {
    const reply = await ask({ command });
    [answer.textContent, answer.className] = [reply?.text ?? word("not_sent"), reply?.ok ? "" : "bad"];
    if (reply?.ok) field.value = "";
    answer.scrollIntoView({ block: "nearest" });
  };
  const heading = make("p", { className: "muted" }, word("report"));
  field.placeholder = "";
  return [heading, form("report", word("send"), [field], (command) => void report(command)), answer];
}

/** @type {Act} */
function closeAndAct(command) {
  if (!isReady()) return;
  act(command);
  closeSheet();
}

/** @returns {void} */
export function openMenu() {
  openSheet(
    make("h2", {}, word("menu")),
    buttonRow(...toolButtons(), ...MORE.map((id) => button(name("choice", id), id, consult))),
    Boolean(page.current?.detail.role) && buttonRow(button(word("staff"), "staff", openStaffMenu)),
    form("profile", word("profile"), [textField(word("nickname"))], consult),
    make("h2", {}, word("settings")),
    buttonRow(
      ...Object.entries(languages()).map(([id, label]) =>
        Object.assign(button(label, id, closeAndAct), { ariaPressed: String(id === page.current?.detail.language) }),
      ),
    ),
    setting("quiet"),
    setting("watchers"),
    buttonRow(
      button(word("ignored"), "ignore", consult),
      button(word("password"), "password", closeAndAct),
      button(word("account"), "account", consult),
      button(word("rules"), "help rules", consult),
      button(word("ssh_keys"), "sshkey", consult),
      button(word("log_out"), "exit", closeAndAct),
    ),
    form("sshkey add", word("add"), [textField(word("ssh_key"))], consult),
    ...reportForm(),
  );
}

/** @returns {void} */
export function drawTools() {
  const tools = find("tools", HTMLElement);
  if (tools.lang === document.documentElement.lang) return;
  tools.lang = document.documentElement.lang;
  tools.replaceChildren(...toolButtons(), button(word("menu"), "menu", openMenu));
}
