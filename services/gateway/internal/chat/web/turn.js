import { productCards } from "./cards.js";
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
  const [text, cards, sources, asks, notes] = ["prose", "", "sources", "asks", "notes"].map((name) => h("div", { class: name }));
  const show = {
    text: whenChanged(text, prose),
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
    h("div", { class: "answer" }, h("span", { class: "unseen" }, "Assistant:"), text, cards, sources, asks, notes));

  /** @param {Partial<Turn> & {status: string}} turn */
  function update(turn) {
    const reply = turn.reply ?? "";
    const asked = (turn.approvals ?? []).filter((approval) => approval.to === "user");
    element.dataset.status = turn.status;
    show.text(asked.some((approval) => !approval.open && approval.text === reply) ? "" : reply);
    show.cards(turn.products ?? []);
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
  if (notices.length > 0) return notices;
  if (status === "cancelled") return ["Stopped."];
  if (status === "failed") return ["Sorry, I couldn't answer that. Please try again."];
  if (status === "waiting" && !approvals.some((approval) => approval.to === "user")) return ["Waiting for a member of staff. The reply will appear here."];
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
