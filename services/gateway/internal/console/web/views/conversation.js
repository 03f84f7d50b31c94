import { h, whenChanged } from "../../../chat/web/dom.js";
import { conversationPath } from "../../../chat/web/gateway.js";
import { prose } from "../../../chat/web/prose.js";
import { isActive } from "../../../chat/web/types.js";
import { count, moment } from "../format.js";
import { action, badge, conversationLink, conversationOf, faultLine, heading } from "../parts.js";
import { inspector } from "../turn/inspector.js";
/** @import { Turn } from "../../../chat/web/types.js" */
/** @import { Context } from "../types.js" */

/** @param {Context} context */
export function conversation(context) {
  const { get, watch, gateway } = context;
  const id = conversationOf(context.id);
  let chosen = context.id === id ? "" : context.id;
  const inside = inspector(context);
  const list = h("ol", { class: "turns" });

  /** @param {string} turnId */
  function choose(turnId) {
    history.replaceState(null, "", conversationLink((chosen = turnId)));
    for (const button of list.querySelectorAll("button")) button.ariaPressed = String(button.value === chosen);
    inside.show(chosen);
  }
  const show = whenChanged(list, (/** @type {(Turn & {created_at: string})[]} */ turns) => turns.map((turn, i) => turnItem(turn, i + 1, () => {
    choose(turn.turn_id);
    inside.element.scrollIntoView({ block: "nearest" });
  })));
  watch(async () => {
    const { turns } = await get(conversationPath(id));
    show(turns);
    choose(chosen || turns.at(-1).turn_id);
    return turns.some(isActive) ? 500 : 2000;
  });

  const fault = faultLine();
  const erase = action("Erase", "danger", fault, async () => {
    if (!confirm("Erase this conversation and its photos for good?")) return;
    await gateway.fetch(conversationPath(id), { method: "DELETE" });
    location.hash = "#/conversations";
  });
  return [heading("Conversation", id, erase), fault, h("div", { class: "split" }, list, inside.element)];
}

/**
 * @param {Turn & {created_at: string}} turn
 * @param {number} number
 * @param {() => void} choose
 */
function turnItem(turn, number, choose) {
  const shown = [[turn.photos ?? 0, "photo"], [turn.products.length, "product"], [turn.citations.length, "citation"]];
  return h("li", { class: "card" },
    h("div", { class: "line" }, h("button", { value: turn.turn_id, click: choose }, `Turn ${number}`), h("time", {}, moment(turn.created_at)), badge(turn.status)),
    turn.message && h("p", { class: "message", dir: "auto" }, turn.message),
    turn.reply && h("div", { class: "prose" }, prose(turn.reply)),
    (turn.approvals ?? []).map(({ to, text }) => h("p", { class: "faint" }, `Asks the ${to}: ${text}`)),
    turn.notices.map((notice) => h("p", { class: "faint" }, notice)),
    h("p", { class: "faint" }, shown.filter(([n]) => n).map(([n, noun]) => count(Number(n), String(noun))).join(" · ")));
}
