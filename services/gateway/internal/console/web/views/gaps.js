import { h, whenChanged } from "../../../chat/web/dom.js";
import { moment, number } from "../format.js";
import { card, conversationLink, heading, table } from "../parts.js";
import { spanChoice } from "../spans.js";
/** @import { Context } from "../types.js" */

/** @typedef {{text: string, count: number, turn_id: string, at: string}} Gap */

/** @param {Context} context */
export function gaps({ list, watch, query }) {
  const span = spanChoice(query.get("span"), "month", () => reload());
  const body = h("div", { class: "pair" });
  const show = whenChanged(body, (/** @type {{missed: Gap[], unanswered: Gap[]}} */ { missed, unanswered }) => [
    card("Searches that found nothing", gapTable("Search", missed, "No search came back empty in this time.")),
    card("Questions that the policies leave open", gapTable("Question", unanswered, "No question was left open in this time.")),
  ]);
  const reload = watch(async () => {
    show(await list("gaps", span.query()));
    return 5000;
  });
  return [heading("Not found", "What shoppers asked for and the shop did not have, commonest first.", span.element), body];
}

/**
 * @param {string} kind
 * @param {Gap[]} all
 * @param {string} whenEmpty
 */
function gapTable(kind, all, whenEmpty) {
  return table([kind, "#Times", "~#Last asked"], all.map((gap) => [
    h("a", { class: "row-link", href: conversationLink(gap.turn_id), dir: "auto" }, gap.text), number(gap.count), moment(gap.at),
  ]), whenEmpty);
}
