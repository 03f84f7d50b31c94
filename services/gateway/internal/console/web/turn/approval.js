import { h } from "../../../chat/web/dom.js";
import { conversationPath } from "../../../chat/web/gateway.js";
import { parseExactly } from "../exact.js";
import { moment } from "../format.js";
import { action, conversationLink, conversationOf, faultLine } from "../parts.js";
/** @import { Approval } from "../../../chat/web/types.js" */
/** @import { Context } from "../types.js" */

/** @typedef {Approval & {turn_id: string, team?: string, title?: string, since?: string}} Waiting */

/**
 * A list of approvals. Each keeps its place, and what was typed in it, while others come and go.
 * @param {Context} context
 * @param {() => void} decided
 */
export function approvalList({ gateway }, decided) {
  const element = h("div", { class: "stack" });
  /** @type {Map<string, HTMLElement>} */
  const cards = new Map();

  /** @param {Waiting[]} all */
  function show(all) {
    const wanted = new Map(all.map((waiting) => [conversationPath(conversationOf(waiting.turn_id), "approvals", waiting.id), waiting]));
    for (const [path, card] of cards) {
      if (!wanted.has(path) && cards.delete(path)) card.remove();
    }
    for (const [path, waiting] of wanted) {
      if (cards.has(path)) continue;
      cards.set(path, element.appendChild(approvalCard(waiting, async (decision) => {
        await gateway.fetch(path, { json: decision, headers: { Prefer: "respond-async" } });
        cards.get(path)?.remove();
        document.dispatchEvent(new Event("troupe-decided"));
        decided();
      })));
    }
  }
  return { element, show };
}

/**
 * @param {Waiting} waiting
 * @param {(decision: object) => Promise<void>} decide
 */
function approvalCard(waiting, decide) {
  const given = waiting.arguments === undefined ? "" : JSON.stringify(waiting.arguments, null, 2);
  const edited = h("textarea", { rows: Math.min(12, given.split("\n").length), spellcheck: "false" }, given);
  const note = h("input", { type: "text" });
  const fault = faultLine();
  const approve = async () => {
    if (waiting.open && !note.value.trim()) throw new Error("Write an answer first.");
    await decide({ approved: true, text: note.value, arguments: edited.value === given ? undefined : parseArguments(edited.value) });
  };
  return h("section", { class: "card approval", "aria-label": waiting.text },
    h("div", { class: "line" }, h("h2", { dir: "auto" }, waiting.text), waiting.action && h("code", {}, waiting.action)),
    waiting.since && h("p", { class: "faint" },
      `${waiting.team} · since ${moment(waiting.since)} · `, h("a", { href: conversationLink(waiting.turn_id) }, waiting.title || "Open the conversation")),
    waiting.to === "operator" && [
      given && h("label", {}, "Arguments, which you may edit", edited),
      h("label", {}, waiting.open ? "Your answer" : "Note (optional)", note),
      fault,
      h("div", { class: "tools" },
        action(waiting.open ? "Answer" : "Approve", "primary", fault, approve),
        action("Refuse", "", fault, () => decide({ approved: false, text: note.value }))),
    ]);
}

/** @param {string} text */
function parseArguments(text) {
  try {
    return parseExactly(text);
  } catch (cause) {
    throw new Error(`The arguments are not JSON: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}
