import { h, outsideLink, webAddress } from "./dom.js";
import { icon } from "./icons.js";
/** @import { Card } from "./types.js" */

/** @param {Card[]} cards */
export function productCards(cards) {
  const pictured = cards.some((card) => webAddress(card.image));
  return cards.length > 0 && h("ul", { class: pictured ? "cards pictured" : "cards", "aria-label": "Products" }, cards.map(productCard));
}

/** @param {Card} card */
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
        h("span", { class: "price" }, priceText(card.price, card.currency)),
        h("span", { class: card.in_stock ? "stock in" : "stock" }, card.in_stock ? "In stock" : "Sold out"))),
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
