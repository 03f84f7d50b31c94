/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/**
 * Makes an element. Strings become text, never markup. A function is a listener, as in {click: f}.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * Makes an SVG element, as h does.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * Replaces an element's children. False, null, undefined and "" are left out.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Returns a function that fills an element only if its data has changed, so that focus, scrolling
 * and open details last through updates.
 * @template T
 * @param {Element} element
 * @param {(data: T) => Child | Child[]} draw
 * @returns {(data: T) => void}
 */
export function whenChanged(element, draw) {
  /** @type {string | undefined} */
  let drawn;
  return (data) => {
    const json = JSON.stringify([data]);
    if (json !== drawn) fill(element, draw(data));
    drawn = json;
  };
}

/**
 * Returns an address only if it is a web address.
 * @param {string | undefined} address
 */
export function webAddress(address) {
  return address && /^https?:\/\//i.test(address) ? address : undefined;
}

/**
 * Makes a link that opens beside the page.
 * @param {string} href A result of webAddress.
 * @param {string} className
 * @param {...Child} children
 */
export function outsideLink(href, className, ...children) {
  return h("a", { href, class: className, target: "_blank", rel: "noopener noreferrer" }, ...children);
}
