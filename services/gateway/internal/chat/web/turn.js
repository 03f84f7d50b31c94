import { placeCards, productCards } from "./cards.js";
import { h, whenChanged } from "./dom.js";
import { icon } from "./icons.js";
import { prose } from "./prose.js";
import { isActive } from "./types.js";
/** @import { Approval, Citation, Turn } from "./types.js" */

/** @typedef {(approval: Approval, approved: boolean) => void} Decide */

/**
 * Draws one turn, and returns the function that brings it up to date.
 * @param {{message: string, photos?: number}} asked
 * @param {HTMLCanvasElement[]} previews The photos, if this page sent them.
 * @param {Decide} decide
 */
export function turnView({ message, photos = 0 }, previews, decide) {
  const [before, cards, after, sources, asks, notes] = ["prose", "", "prose", "sources", "asks", "notes"].map((name) => h("div", { class: name }));
  const show = {
    before: whenChanged(before, prose),
    after: whenChanged(after, prose),
    cards: whenChanged(cards, productCards),
    sources: whenChanged(sources, (/** @type {Citation[]} */ all) => all.map(citationView)),
    asks: whenChanged(asks, (/** @type {Approval[]} */ all) => all.map((approval) => approvalView(approval, decide))),
    notes: whenChanged(notes, notesView),
  };
  const element = h("article", { class: "turn" },
    h("div", { class: "asked" },
      h("span", { class: "unseen" }, "You:"),
      previews.length > 0 && h("div", { class: "photos" }, previews),
      previews.length === 0 && photos > 0 && h("p", { class: "sent" }, icon("photo"), photos === 1 ? "1 photo" : `${photos} photos`),
      message && h("p", { class: "bubble", dir: "auto" }, message)),
    h("div", { class: "answer" }, h("span", { class: "unseen" }, "Assistant:"), before, cards, after, sources, asks, notes));

  /** @param {Partial<Turn> & {status: string}} turn */
  function update(turn) {
    const reply = turn.reply ?? "";
    const asked = (turn.approvals ?? []).filter((approval) => approval.to === "user");
    element.dataset.status = turn.status;
    // What is to be confirmed stands beside its buttons, and not in the reply as well.
    const text = asked.reduce((text, approval) => (approval.open ? text : text.replace(approval.text, "")), reply);
    const placed = placeCards(text, turn.products ?? []);
    show.before(placed.before);
    show.cards(placed.cards);
    show.after(placed.after);
    show.sources(turn.citations ?? []);
    show.asks(asked.filter((approval) => !approval.open || !reply.includes(approval.text)));
    show.notes({ notices: noticesOf(turn), working: isActive(turn) ? (reply ? "" : (turn.progress ?? "")) : undefined });
  }
  return { element, update };
}

/**
 * Returns what a shopper is told beside the reply.
 * @param {Partial<Turn>} turn
 */
export function noticesOf({ status, notices = [], approvals = [] }) {
  if (status === "waiting" && !approvals.some((approval) => approval.to === "user")) return [...notices, "Waiting for a member of staff. The reply will appear here."];
  if (notices.length > 0) return notices;
  if (status === "cancelled") return ["Stopped."];
  if (status === "failed") return ["Sorry, I couldn't answer that. Please try again."];
  return [];
}

/** @param {{notices: string[], working?: string}} notes */
function notesView({ notices, working }) {
  if (working !== undefined) return h("p", { class: "working" }, h("span", { class: "dots" }, h("i"), h("i"), h("i")), working);
  return notices.map((notice) => h("p", { class: "notice" }, icon("info"), notice));
}

/** @param {Citation} citation */
function citationView({ source, document, section, text }) {
  return h("details", { class: "citation" },
    h("summary", {}, icon("page"), h("span", {}, section.split(" > ").at(-1) || document || source)),
    h("blockquote", { class: "prose" }, prose(text), h("cite", {}, document ? `${document} · ${source}` : source)));
}

/**
 * @param {Approval} approval
 * @param {Decide} decide
 */
function approvalView(approval, decide) {
  if (approval.open) return h("div", { class: "prose" }, prose(approval.text));
  return h("div", { class: "approval", role: "group", "aria-label": "Please confirm" },
    h("p", { class: "label" }, "Please confirm"),
    h("div", { class: "prose" }, prose(approval.text)),
    h("div", { class: "choices" },
      h("button", { class: "primary", click: () => decide(approval, true) }, icon("check"), "Confirm"),
      h("button", { class: "plain", click: () => decide(approval, false) }, "No, thanks")));
}
