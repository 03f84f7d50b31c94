import assert from "node:assert/strict";
import { test } from "node:test";
import { placeCards, priceText } from "../../services/gateway/internal/chat/web/cards.js";

/**
 * @param {string} title
 * @param {string} price
 */
const card = (title, price) => ({ id: title, title, price, currency: "USD", in_stock: true, url: "", image: "" });
const cards = [card("Tent", "89.00"), card("Stove", "20.00")];

test("cards take the place of their lines, and keep all that the lines add", () => {
  assert.deepEqual(placeCards("Found:\n- Tent: from $89.00. Sizes: S, M\n- Stove: $20.00 (was $25.00), in stock\n\nReturns are free.", cards), {
    before: "Found:",
    cards: [{ ...cards[0], from: true, remark: "Sizes: S, M" }, { ...cards[1], from: false, remark: "was $25.00, in stock" }],
    after: "\nReturns are free.",
  });
});

test("a list that says anything else is left as it is", () => {
  for (const reply of ["- Tent: $89.00\n- Kayak: $5.00", "- Tent: $89.001", "- Tent: $89.00\n- Tent: $89.00", "The Tent is $89.00.", ""]) {
    assert.deepEqual(placeCards(reply, cards), { before: reply, cards, after: "" });
  }
});

test("a price is never rounded, and gets no currency that the catalog lacks", () => {
  assert.deepEqual([priceText("0.1234", "USD"), priceText("1500.00", "JPY"), priceText("98.00", "")], ["$0.1234", "¥1,500", "98.00"]);
});
