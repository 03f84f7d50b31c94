import { h } from "../../chat/web/dom.js";
/** @import { Child } from "../../chat/web/dom.js" */

/**
 * @param {string} title
 * @param {string} about
 * @param {...Child} tools
 */
export function heading(title, about, ...tools) {
  return h("div", { class: "heading" }, h("div", {}, h("h1", { tabindex: -1 }, title), h("p", {}, about)), h("div", { class: "tools" }, tools));
}

/**
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function card(title, ...children) {
  return h("section", { class: "card" }, title && h("h2", {}, title), ...children);
}

/**
 * A title that begins with # marks a column of numbers, and one with ~ is left out on a phone.
 * @param {string[]} titles
 * @param {(Child | Child[])[][]} rows
 * @param {string} whenEmpty
 */
export function table(titles, rows, whenEmpty) {
  if (rows.length === 0) return empty(whenEmpty);
  const columns = titles.map((title) => ({ class: `${title.includes("#") ? "figure" : ""} ${title.startsWith("~") ? "minor" : ""}`.trim() }));
  return h("table", {},
    h("thead", {}, h("tr", {}, titles.map((title, i) => h("th", { scope: "col", ...columns[i] }, title.replace(/^[~#]+/, ""))))),
    h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell, i) => h("td", columns[i], cell))))));
}

/** @param {string} text */
export const empty = (text) => h("p", { class: "empty" }, text);

/** @param {string} status */
export const badge = (status) => h("span", { class: "badge", "data-status": status }, status);

/** @param {[string, Child][]} pairs Those without a value are left out. */
export function facts(pairs, className = "facts") {
  return h("dl", { class: className }, pairs.map(([name, value]) => value && h("div", {}, h("dt", {}, name), h("dd", {}, value))));
}

/**
 * @param {string} label
 * @param {unknown} value
 */
export function json(label, value) {
  return h("div", { class: "json" }, h("p", {}, label), h("pre", { tabindex: 0 }, JSON.stringify(value, null, 2)));
}

/**
 * @param {string} label
 * @param {Record<string, string>} options Texts by their values.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function select(label, options, chosen, choose) {
  return h("select", { "aria-label": label, change: (event) => choose(event.target.value) },
    Object.entries(options).map(([value, text]) => Object.assign(h("option", { selected: value === chosen }, text), { value })));
}

/**
 * A button that waits for its work, and shows a failure in the given place.
 * @param {string} text
 * @param {string} className
 * @param {HTMLElement} fault A result of faultLine.
 * @param {() => Promise<unknown>} work
 */
export function action(text, className, fault, work) {
  const button = h("button", { class: className, type: "button" }, text);
  button.addEventListener("click", async () => {
    if (button.ariaDisabled) return;
    [button.ariaDisabled, fault.textContent] = ["true", ""];
    await work().catch((error) => (fault.textContent = error.message));
    button.ariaDisabled = null;
  });
  return button;
}

export const faultLine = () => h("p", { class: "fault", role: "alert" });

/**
 * Returns the address of a conversation, given its id or that of one of its turns.
 * @param {string} id
 */
export const conversationLink = (id) => `#/conversations/${id}`;

/** @param {string} turnId */
export const conversationOf = (turnId) => turnId.split("-")[0];

/**
 * Keeps a view's choices in the address, without drawing the view again.
 * @param {Record<string, string>} choices
 */
export function remember(choices) {
  const query = new URLSearchParams(Object.entries(choices).filter(([, value]) => value));
  history.replaceState(null, "", `${location.hash.split("?")[0] || "#/"}${query.size ? "?" : ""}${query}`);
}
