import { h, whenChanged } from "../../../chat/web/dom.js";
import { compact, cost, duration, number } from "../format.js";
import { facts, heading } from "../parts.js";
import { plot } from "../plot.js";
import { spanChoice } from "../spans.js";
/** @import { Context } from "../types.js" */

/** @typedef {{start: string, turns: number, failed: number, tokens: number, cost_micros: number, p50_ns: number, p95_ns: number}} Period */

/** @param {Context} context */
export function overview({ list, watch, query }) {
  const span = spanChoice(query.get("span"), "day", () => reload());
  const body = h("div", { class: "stack" });
  const show = whenChanged(body, activityView);
  const reload = watch(async () => {
    show(await list("activity", span.query()));
    return 5000;
  });
  return [heading("Overview", "What all teams have done, how fast, and at what cost.", span.element), body];
}

/** @param {{total: Period, periods: Period[]}} activity */
function activityView({ total, periods }) {
  const quiet = "No turns in this time.";
  return [
    facts([
      ["Turns", number(total.turns)],
      ["Failed", total.failed ? h("a", { href: "#/conversations?status=failed" }, number(total.failed)) : "0"],
      ["Median reply", total.p50_ns ? duration(total.p50_ns) : "–"],
      ["95th percentile", total.p95_ns ? duration(total.p95_ns) : "–"],
      ["Tokens", compact(total.tokens)],
      ["Cost", total.cost_micros ? cost(total.cost_micros) : "–"],
    ], "tiles"),
    h("div", { class: "pair" },
      plot("Turns", periods, [{ name: "All", tone: "strong", of: (p) => p.turns }, { name: "Failed", tone: "bad", of: (p) => p.failed }], compact, quiet),
      plot("Latency", periods, [{ name: "95th percentile", tone: "soft", of: (p) => p.p95_ns }, { name: "Median", tone: "strong", of: (p) => p.p50_ns }], duration, quiet),
      plot("Tokens", periods, [{ name: "Tokens", tone: "strong", of: (p) => p.tokens }], compact, "No model was used in this time."),
      plot("Cost", periods, [{ name: "Cost", tone: "strong", of: (p) => p.cost_micros }], cost, total.tokens ? "Give each model's price with --price to see its cost." : "Nothing was spent in this time.")),
  ];
}
