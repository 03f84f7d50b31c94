import { h, whenChanged } from "../../../chat/web/dom.js";
import { duration, moment, number } from "../format.js";
import { badge, card, heading, table } from "../parts.js";
/** @import { Context, Team } from "../types.js" */

/** @typedef {{agent: string, started: string, in_flight: number, capacity: number, tasks: number, errors: number, busy_ns: number}} Copy */

/** @param {Context} context */
export function agents({ gateway, signal, get, watch }) {
  const [copies, teams] = [h("div"), h("div")];
  const [showCopies, showTeams] = [whenChanged(copies, copiesView), whenChanged(teams, teamsView)];
  watch(async () => {
    // The figures must stay numbers however large they grow.
    const [alive, roster] = await Promise.all([gateway.json("v1/agents", { signal }), get("v1/teams")]);
    showCopies(alive.copies);
    showTeams(roster.teams);
    return 2000;
  });
  return [heading("Agents", "The copies that answer now. Figures count from each copy's start."), card("", copies), card("Teams", teams)];
}

/** @param {Copy[]} all */
function copiesView(all) {
  // Those that have had work come first.
  const names = new Set([...all.filter(({ tasks }) => tasks > 0), ...all].map(({ agent }) => agent));
  const rows = [...names].map((agent) => {
    const copies = all.filter((copy) => copy.agent === agent);
    /** @param {"in_flight" | "capacity" | "tasks" | "errors" | "busy_ns"} field */
    const sum = (field) => copies.reduce((total, copy) => total + copy[field], 0);
    return [
      h("b", { class: "alive" }, agent), copies.length, `${number(sum("in_flight"))} of ${number(sum("capacity"))}`, number(sum("tasks")),
      h("span", { class: sum("errors") ? "errors" : "" }, number(sum("errors"))),
      sum("tasks") ? duration(sum("busy_ns") / sum("tasks")) : "–", moment(copies.map(({ started }) => started).sort()[0]),
    ];
  });
  return table(["Agent", "#Copies", "~#Load", "~#Tasks", "#Errors", "#Mean time", "~#Up since"], rows, "No agent answers.");
}

/** @param {Team[]} teams */
function teamsView(teams) {
  return table(["Team", "~Description", "Access", "~#Version"], teams.map((team) => [
    h("a", { class: "row-link whole", href: `#/playground?team=${team.name}` }, team.name), team.description, badge(team.public ? "public" : "private"), team.version,
  ]), "No supervisor has announced a team.");
}
