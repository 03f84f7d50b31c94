import { fill, h } from "../../chat/web/dom.js";
import { outline } from "../../chat/web/icons.js";
import { newContext } from "./context.js";
import { agents } from "./views/agents.js";
import { approvals } from "./views/approvals.js";
import { conversation } from "./views/conversation.js";
import { conversations } from "./views/conversations.js";
import { gaps } from "./views/gaps.js";
import { overview } from "./views/overview.js";
import { playground } from "./views/playground.js";
import { shop } from "./views/shop.js";
/** @import { Gateway } from "../../chat/web/gateway.js" */
/** @import { Context } from "./types.js" */

/** @type {{name: string, title: string, icon: string, view(context: Context): HTMLElement[]}[]} */
const places = [
  { name: "", title: "Overview", icon: "M4 20h16M7 16v-4M12 16V5M17 16V9", view: overview },
  { name: "conversations", title: "Conversations", icon: "M4 5h16v11h-9l-4 4v-4H4z", view: (context) => (context.id ? conversation : conversations)(context) },
  { name: "approvals", title: "Approvals", icon: "M12 3l8 3v6c0 4-3 8-8 9-5-1-8-5-8-9V6zM9 12l2 2 4-4", view: approvals },
  { name: "gaps", title: "Not found", icon: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM16 16l5 5M8.5 11h5", view: gaps },
  { name: "agents", title: "Agents", icon: "M4 4h16v7H4zM4 13h16v7H4zM8 7.5h.01M8 16.5h.01", view: agents },
  { name: "playground", title: "Playground", icon: "M7 4l13 8-13 8z", view: playground },
  { name: "shop", title: "Shop data", icon: "M12 15V4M7 9l5-5 5 5M4 15v5h16v-5", view: shop },
];

export const logo = () => h("div", { class: "logo" }, Object.assign(h("img", { src: "assets/chat/web/icon.svg" }), { alt: "" }), "Troupe");

/**
 * Draws the console's frame, and in it the view that the address names.
 * @param {Gateway} gateway
 * @param {string} traceUrl
 * @param {() => void} signOut
 */
export function openShell(gateway, traceUrl, signOut) {
  const warning = h("p", { class: "warning", role: "status" });
  const operator = { gateway, traceUrl, signOut, warn: (/** @type {string} */ text) => warning.textContent !== text && fill(warning, text) };
  const links = places.map(({ name, title, icon }) => h("a", { href: `#/${name}`, title }, outline(icon), title));
  const stage = h("div", { class: "stage" });
  fill(document.body, h("div", { class: "shell" },
    h("header", {}, logo(), h("nav", { "aria-label": "Console" }, links), h("button", { class: "quiet", click: signOut }, "Sign out")),
    h("main", {}, warning, stage)));

  const waiting = h("span", { class: "waiting" });
  links[places.findIndex(({ view }) => view === approvals)].append(waiting);
  const always = newContext({ ...operator, warn() {} }, new AbortController().signal);
  const recount = always.watch(async () => {
    fill(waiting, (await always.list("approvals", { to: "operator" })).total || "");
    return 5000;
  });
  document.addEventListener("troupe-decided", recount);

  let visit = new AbortController();
  function show() {
    visit.abort();
    visit = new AbortController();
    const [path, query] = location.hash.slice(2).split("?");
    const [name, id] = path.split("/");
    const place = places.find((place) => place.name === name) ?? places[0];
    links.forEach((link, i) => (link.ariaCurrent = places[i] === place ? "page" : null));
    document.title = `${place.title} · Troupe`;
    operator.warn("");
    fill(stage, place.view(newContext(operator, visit.signal, id, new URLSearchParams(query))));
    stage.querySelector("h1")?.focus();
  }
  addEventListener("hashchange", show);
  show();
}
