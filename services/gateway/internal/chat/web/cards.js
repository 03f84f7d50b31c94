import { h, outsideLink, webAddress } from "./dom.js";
import { icon } from "./icons.js";
/** @import { Card } from "./types.js" */

/** @typedef {Card & {from?: boolean, remark?: string}} Listed A card, with what the reply's list adds to it. */

/**
 * Puts the cards in place of the reply's own list of them, so that nothing is said twice. The reply
 * stays whole unless every line of that list gives a card's title and price.
 * @param {string} reply
 * @param {Card[]} cards
 * @returns {{before: string, cards: Listed[], after: string}}
 */
export function placeCards(reply, cards) {
  const lines = reply.split("\n");
  const listed = [...cards];
  const first = lines.findIndex((line) => cards.some((card) => readListing(line, card)));
  let end = first;
  for (; first >= 0 && lines[end]?.startsWith("- "); end++) {
    const i = listed.findIndex((card) => !("from" in card) && readListing(lines[end], card));
    if (i < 0) return { before: reply, cards, after: "" };
    listed[i] = { ...cards[i], ...readListing(lines[end], cards[i]) };
  }
  return first < 0 ? { before: reply, cards, after: "" } : { before: lines.slice(0, first).join("\n"), cards: listed, after: lines.slice(end).join("\n") };
}

/**
 * Reads a line such as "- Tent: from $89.00. Sizes: S, M", if it is about the card.
 * @param {string} line
 * @param {Card} card
 */
function readListing(line, { title, price }) {
  const opening = `- ${title}: `;
  const parts = line.startsWith(opening) && /^(from )?\p{Sc}?(\d+\.\d+)(?: [A-Z]{3}\b)?(?:, (?:sold out|in stock))?[.,]?(.*)$/u.exec(line.slice(opening.length));
  return parts && parts[2] === price ? { from: Boolean(parts[1]), remark: parts[3].trim().replace(/^\((was [^)]+)\)/, "$1") } : undefined;
}

/** @param {Listed[]} cards */
export function productCards(cards) {
  const pictured = cards.some((card) => webAddress(card.image));
  return cards.length > 0 && h("ul", { class: pictured ? "cards pictured" : "cards", "aria-label": "Products" }, cards.map(productCard));
}

/** @param {Listed} card */
function productCard(card) {
  const address = webAddress(card.url);
  const src = webAddress(card.image);
  const image = src && h("img", { loading: "lazy", referrerpolicy: "no-referrer", src, error: (event) => event.target.remove() });
  if (image) image.alt = "";
  return h("li", { class: "card" },
    h("div", { class: "picture" }, icon("tag"), image),
    h("div", { class: "about" },
      address ? outsideLink(address, "title", card.title) : h("span", { class: "title" }, card.title),
      h("div", { class: "terms" },
        h("span", { class: "price" }, card.from && "from ", priceText(card.price, card.currency)),
        h("span", { class: card.in_stock ? "stock in" : "stock" }, card.in_stock ? "In stock" : "Sold out")),
      card.remark && h("p", { class: "remark" }, card.remark)),
    address && icon("outside"));
}

/**
 * Writes a price in the reply's own language, and never rounds it.
 * @param {string} price
 * @param {string} [currency]
 */
export function priceText(price, currency) {
  if (!currency || !/^[A-Z]{3}$/.test(currency)) return price;
  return new Intl.NumberFormat("en", { style: "currency", currency, maximumFractionDigits: 4 }).format(Number(price));
}
