import { fill, h } from "../../../chat/web/dom.js";
import { number } from "../format.js";
import { card, empty, heading, remember, select } from "../parts.js";
import { approvalList } from "../turn/approval.js";
/** @import { Context } from "../types.js" */

/** @param {Context} context */
export function approvals(context) {
  let to = context.query.get("to") ?? "operator";
  const cards = approvalList(context, () => reload());
  const rest = h("div");
  const reload = context.watch(async () => {
    const { approvals, total } = await context.list("approvals", { to });
    cards.show(approvals);
    fill(rest, total === 0 && card("", empty("Nothing is waiting.")), total > approvals.length && empty(`${number(total - approvals.length)} more are waiting.`));
    return 2000;
  });
  const party = select("Waiting for", { operator: "Waiting for you", user: "Waiting for users" }, to, (chosen) => {
    remember({ to: (to = chosen) });
    reload();
  });
  return [heading("Approvals", "Turns that wait for a decision, longest waiting first.", party), h("div", { class: "stack narrow" }, cards.element, rest)];
}
