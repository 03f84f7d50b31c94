import { fill, h } from "../../../chat/web/dom.js";
import { conversationPath } from "../../../chat/web/gateway.js";
import { between, cost, duration, number } from "../format.js";
import { action, conversationLink, conversationOf, empty, facts, faultLine, json } from "../parts.js";
/** @import { Child } from "../../../chat/web/dom.js" */
/** @import { Context, Inspection, Task } from "../types.js" */

/** @typedef {{task: Task, from: number, to: number, unfinished?: string}} Row Times are nanoseconds since the run's first event. */

/**
 * Lists a turn's tasks by step, each with a bar for its time.
 * @param {Inspection} inspection
 * @param {Set<string>} opened What the operator has unfolded, which lasts from one drawing to the next.
 * @param {Context} context
 */
export function timeline(inspection, opened, context) {
  const rows = rowsOf(inspection);
  if (rows.length === 0) return empty("No task has been sent.");
  const length = Math.max(1, ...rows.map(({ to }) => to));
  const steps = [...new Set(rows.map(({ task }) => task.step))].sort((a, b) => a - b);
  return steps.map((step) => h("div", { class: "step" },
    stepHeading(inspection.turn.turn_id, step, context),
    rows.filter(({ task }) => task.step === step).sort((a, b) => a.from - b.from).map((row) => taskRow(row, length, opened))));
}

/**
 * @param {Inspection} inspection
 * @returns {Row[]}
 */
function rowsOf({ turn, events, pending = [] }) {
  const ended = (events ?? []).flatMap(({ kind, at, task }) => {
    if (kind !== "task.ended" || !task) return [];
    const to = between(events?.[0].at ?? at, at);
    return { task, from: Math.max(0, to - (task.took_ns ?? 0)), to };
  });
  const latest = Math.max(0, ...ended.map(({ to }) => to));
  const unfinished = turn.ended_at ? "not finished" : "running";
  return [...ended, ...pending.map((task) => ({ task, from: latest, to: 1.4 * latest + 1, unfinished: task.agent || turn.ended_at ? unfinished : "waiting" }))];
}

/**
 * @param {string} turnId
 * @param {number} step
 * @param {Context} context
 */
function stepHeading(turnId, step, { gateway, get }) {
  const [id, fault, state] = [conversationOf(turnId), faultLine(), h("div")];
  const showState = action("State", "quiet", fault, async () => {
    const shown = !state.firstChild && (await get(`${conversationPath(id, "turns", turnId)}?step=${step}`));
    fill(state, shown && json(`The state as step ${step} began`, shown.state ?? null));
  });
  const fork = action("Fork from here", "quiet", fault, async () => {
    const forked = await gateway.json(conversationPath(id, "fork"), { json: { turn_id: turnId, step }, headers: { Prefer: "respond-async" } });
    location.hash = conversationLink(forked.turn_id);
  });
  return [h("div", { class: "line", role: "group", "aria-label": `Step ${step}` }, h("h3", {}, `Step ${step}`), showState, fork), fault, state];
}

/**
 * @param {Row} row
 * @param {number} length
 * @param {Set<string>} opened
 */
function taskRow({ task, from, to, unfinished }, length, opened) {
  const bar = h("i", { class: task.error ? "bad" : unfinished ? "soft" : "strong" });
  bar.style.marginLeft = `min(${(100 * from) / length}%, 100% - 4px)`;
  bar.style.width = `${(100 * (to - from)) / length}%`;
  const body = h("div", { class: "task-body" });
  const details = h("details", { class: "task", open: opened.has(task.path) },
    h("summary", {},
      h("span", { class: "task-name" }, task.node, task.agent !== task.node && h("small", {}, ` · ${task.agent ?? "a person"}`)),
      h("span", { class: "track" }, bar),
      h("span", { class: "figure" }, unfinished ?? task.error?.code ?? (task.agent ? duration(task.took_ns ?? 0) : "answered"))),
    body);
  // A run may have thousands of tasks, so each is drawn when it is opened.
  details.addEventListener("toggle", () => {
    opened[details.open ? "add" : "delete"](task.path);
    fill(body, details.open && taskBody(task));
  });
  return details;
}

/**
 * @param {Task} task
 * @returns {Child[]}
 */
function taskBody({ agent, input, output, error, usage, notes: { model, prompt, reason, ...notes } = {} }) {
  return [
    facts([
      ["Agent", agent], ["Routing reason", reason], ["Model", model], ["Prompt", prompt], ...Object.entries(notes),
      ["Tokens", usage && `${number(usage.input_tokens)} in, ${number(usage.output_tokens)} out`],
      ["Cost", usage?.cost_micros && cost(usage.cost_micros)],
    ]),
    error && h("p", { class: "fault" }, `${error.code}: ${error.message}`),
    h("div", { class: "pair" }, input !== undefined && json("Input", input), output !== undefined && json("Output", output)),
  ];
}
