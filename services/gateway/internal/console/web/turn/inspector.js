import { fill, h, outsideLink, whenChanged } from "../../../chat/web/dom.js";
import { conversationPath } from "../../../chat/web/gateway.js";
import { icon } from "../../../chat/web/icons.js";
import { isActive } from "../../../chat/web/types.js";
import { between, cost, duration, number } from "../format.js";
import { drawGraph } from "../graph/draw.js";
import { badge, card, conversationOf, empty, facts } from "../parts.js";
import { approvalList } from "./approval.js";
import { timeline } from "./timeline.js";
/** @import { Context, Inspection } from "../types.js" */

/**
 * Shows the inside of one turn at a time, and follows it until it has ended.
 * @param {Context} context
 */
export function inspector(context) {
  const element = h("div", { class: "stack inspector" });
  const [summary, steps] = [h("section", { class: "card" }), h("div")];
  const approvals = approvalList(context, () => reload());
  /** @type {Set<string>} */
  const opened = new Set();
  const showSummary = whenChanged(summary, (/** @type {Inspection} */ inspection) => summaryView(inspection, context.traceUrl));
  const showSteps = whenChanged(steps, (/** @type {Inspection} */ inspection) => timeline(inspection, opened, context));
  let turnId = "";

  const reload = context.watch(async () => {
    const asked = turnId;
    if (!asked) return;
    /** @type {Inspection} */
    const inspection = await context.get(conversationPath(conversationOf(asked), "turns", asked));
    if (asked !== turnId) return;
    const { turn } = inspection;
    showSummary(inspection);
    showSteps(inspection);
    approvals.show((turn.approvals ?? []).filter(({ to }) => to === "operator").map((approval) => ({ ...approval, turn_id: asked })));
    if (!summary.parentNode) fill(element, approvals.element, summary, card("Timeline", steps));
    if (isActive(turn)) return 300;
    return turn.status === "waiting" ? 1500 : undefined;
  });

  /** @param {string} id */
  function show(id) {
    if (id === turnId) return;
    turnId = id;
    opened.clear();
    reload();
  }
  return { element, show };
}

/**
 * @param {Inspection} inspection
 * @param {string} traceUrl
 */
function summaryView({ turn, version, path, events, pending = [], mermaid }, traceUrl) {
  /** @param {{node: string}} task A nested node is drawn as the node that holds it. */
  const nodeOf = ({ node }) => node.split("/")[0];
  const open = isActive(turn) || turn.status === "waiting";
  const error = events?.at(-1)?.result?.error;
  const run = {
    path: path ?? [], finished: turn.status === "completed" && !error && pending.length === 0,
    active: open ? pending.map(nodeOf) : [], failed: (events ?? []).flatMap(({ task }) => (task?.error ? nodeOf(task) : [])),
  };
  const trace = traceUrl && turn.trace_id && outsideLink(traceUrl.replaceAll("{trace_id}", turn.trace_id), "button", "Open trace", icon("outside"));
  return [
    h("div", { class: "line top" }, h("h2", {}, `Turn ${turn.number}`), badge(turn.status), trace),
    facts([
      ["Team", version ? `${turn.team} v${version}` : turn.team],
      ["Took", turn.ended_at && duration(between(turn.created_at, turn.ended_at))],
      ["Tokens", `${number(turn.usage.input_tokens)} in, ${number(turn.usage.output_tokens)} out`],
      ["Cost", turn.usage.cost_micros && cost(turn.usage.cost_micros)],
      ["Trace", !trace && turn.trace_id && h("code", {}, turn.trace_id)],
    ]),
    error && h("p", { class: "fault" }, `${error.code}: ${error.message}`),
    mermaid ? drawGraph(mermaid, run) : empty(events ? "No supervisor has this version of the team, so its graph and inputs cannot be shown." : "Waiting for a supervisor."),
  ];
}
