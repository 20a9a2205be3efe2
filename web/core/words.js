// The page's own words, which come from the server's content like all others.

/** A request that takes longer counts as failed. */
export const FETCH_MS = 15_000;

/** @type {Words} */
let loaded = { language: "", languages: {}, words: {} };

/**
 * @param {string} language
 * @returns {Promise<Words>}
 */
export async function speak(language) {
  if (loaded.language === language) return loaded;
  const response = await fetch(`/api/words?lang=${encodeURIComponent(language)}`, {
    signal: AbortSignal.timeout(FETCH_MS),
  });
  if (!response.ok) throw new Error(`the words can't be loaded: ${response.status}`);
  loaded = await response.json();
  document.documentElement.lang = loaded.language.replace("_", "-");
  for (const element of document.querySelectorAll("[data-word], [data-label], [data-placeholder]")) {
    if (!(element instanceof HTMLElement)) continue;
    const { word: text, label, placeholder } = element.dataset;
    if (text) element.textContent = word(text);
    if (label) element.ariaLabel = word(label);
    if (placeholder) element.setAttribute("placeholder", word(placeholder));
  }
  return loaded;
}

/**
 * @param {string} group
 * @param {string} id
 * @returns {string}
 */
export function name(group, id) {
  return loaded.words[`${group}-${id.toLowerCase()}`] ?? id;
}

/**
 * @param {string} id
 * @returns {string}
 */
export function word(id) {
  return name("web", id);
}

/**
 * @param {string} group
 * @returns {string[]} the ids that have a name in a group
 */
export function idsOf(group) {
  const keys = Object.keys(loaded.words).filter((key) => key.startsWith(`${group}-`) && !key.includes("."));
  return keys.map((key) => key.slice(group.length + 1));
}

/** @returns {Record<string, string>} the names of the server's languages */
export function languages() {
  return loaded.languages;
}

/** @returns {string} the language that the page is in, as the server names it */
export function pageLanguage() {
  return document.documentElement.lang.replace("-", "_");
}
