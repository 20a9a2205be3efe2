// Text only ever becomes text nodes here, and the page's policy forbids every way of making markup of it.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | null | undefined | false)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

/**
 * @template T
 * @param {(T | null | undefined | false)[]} things
 * @returns {T[]}
 */
export function present(things) {
  return things.flatMap((thing) => (thing ? [thing] : []));
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string} id a symbol of art.svg
 * @param {string} className
 * @returns {SVGSVGElement}
 */
export function art(id, className) {
  const space = "http://www.w3.org/2000/svg";
  const [svg, use] = [document.createElementNS(space, "svg"), document.createElementNS(space, "use")];
  use.setAttribute("href", `#${id}`);
  svg.setAttribute("class", className);
  svg.ariaHidden = "true";
  svg.append(use);
  return svg;
}

/**
 * @param {string} label
 * @param {number} have
 * @param {number} cap
 * @param {string} kind
 * @returns {HTMLElement}
 */
export function bar(label, have, cap, kind) {
  const meter = make("progress", { max: Math.max(cap, 1), value: have });
  return make("label", { className: `bar ${kind}` }, make("span", {}, label), make("b", {}, `${have}/${cap}`), meter);
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} submit
 * @returns {void}
 */
export function onSubmit(form, submit) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}

/**
 * Scrolls a map so that the player's place is in the middle, unless it is well in sight where the last map was.
 * @param {HTMLElement} view
 * @param {[number, number] | undefined} last
 * @returns {void}
 */
export function keepInSight(view, last) {
  view.scrollTo(...(last ?? [0, 0]));
  const [frame, here] = [view.getBoundingClientRect(), view.querySelector(".here")?.getBoundingClientRect()];
  if (!here) return;
  if (here.left - here.width < frame.left || here.right + here.width > frame.right)
    view.scrollLeft += (here.left + here.right - frame.left - frame.right) / 2;
  if (here.top - here.height < frame.top || here.bottom + here.height > frame.bottom)
    view.scrollTop += (here.top + here.bottom - frame.top - frame.bottom) / 2;
}
