// A link that invites to a player's outpost. Whoever opens it is asked, once they are logged in and at the base.

import { actIfSure, hasADialog } from "../core/dialogs.js";
import { isReady, page } from "../core/input.js";
import { word } from "../core/words.js";

const CHECK_MS = 300;

/**
 * @param {string} host
 * @returns {string}
 */
export function invitationTo(host) {
  return `${location.origin}/?join=${encodeURIComponent(host)}`;
}

/** @returns {void} */
export function followInvitation() {
  const host = new URLSearchParams(location.search).get("join") ?? "";
  if (!/^\p{L}+$/u.test(host)) return;
  const timer = setInterval(() => {
    if (page.current?.screen !== "base" || !isReady() || hasADialog()) return;
    clearInterval(timer);
    history.replaceState(null, "", "/");
    actIfSure(`outposts join ${host}`, `${word("join")} ${host}?`, word("join_terms"));
  }, CHECK_MS);
}
