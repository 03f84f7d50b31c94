import { h, whenChanged } from "../../../chat/web/dom.js";
import { count, moment, number } from "../format.js";
import { badge, conversationLink, heading, remember, select, table } from "../parts.js";
/** @import { Context, Team } from "../types.js" */

/**
 * @typedef {{id: string, team: string, title: string, fork?: boolean, turns: number, status: string, at: string, tokens: number}} Summary
 * @typedef {{conversations: Summary[], total: number, next?: number}} Page
 */

const statuses = { "": "Any status", running: "Running", queued: "Queued", waiting: "Waiting", completed: "Completed", cancelled: "Cancelled", failed: "Failed" };

/** @param {Context} context */
export function conversations({ get, list, watch, query }) {
  const filter = { q: "", team: "", status: "", before: "", ...Object.fromEntries(query) };
  /** @param {Partial<typeof filter>} change */
  function choose(change) {
    remember(Object.assign(filter, { before: "" }, change));
    reload();
  }

  const teams = h("span");
  watch(async () => {
    const names = (await get("v1/teams")).teams.map((/** @type {Team} */ { name }) => [name, name]);
    teams.replaceWith(select("Team", Object.fromEntries([["", "All teams"], ...names]), filter.team, (team) => choose({ team })));
  });

  /** @type {string[]} */
  const earlier = [];
  let next = "";
  const newer = h("button", { click: () => choose({ before: earlier.pop() ?? "" }) }, "Newer");
  const older = h("button", { click: goBack }, "Older");
  function goBack() {
    earlier.push(filter.before);
    choose({ before: next });
  }
  const [rows, total] = [h("div"), h("span", { role: "status" })];
  const [showRows, showTotal] = [whenChanged(rows, listView), whenChanged(total, (/** @type {number} */ n) => count(n, "conversation"))];
  const reload = watch(async () => {
    /** @type {Page} */
    const page = await list("conversations", filter);
    showRows({ page, filtered: Boolean(filter.q || filter.team || filter.status) });
    showTotal(page.total);
    if (!filter.before) earlier.length = 0;
    next = String(page.next ?? "");
    [newer.disabled, older.disabled] = [!filter.before, !next];
    return 3000;
  });

  return [
    heading("Conversations", "Open one to see how each reply was made."),
    h("div", { class: "filters" },
      h("input", { type: "search", value: filter.q, "aria-label": "Search", placeholder: "Search messages, or paste an id", input: (event) => choose({ q: event.target.value }) }),
      teams, select("Status", statuses, filter.status, (status) => choose({ status }))),
    h("div", { class: "card" }, rows, h("div", { class: "pager" }, total, newer, older)),
  ];
}

/** @param {{page: Page, filtered: boolean}} shown */
function listView({ page, filtered }) {
  return table(["First message", "~Team", "Status", "~#Turns", "~#Tokens", "~#Last message"], page.conversations.map((c) => [
    [h("a", { class: "row-link", href: conversationLink(c.id), dir: "auto" }, c.title || "A photo"), c.fork && badge("fork")],
    c.team, badge(c.status), number(c.turns), number(c.tokens), moment(c.at),
  ]), filtered ? "No conversation matches." : "No conversations yet. Try the playground.");
}
