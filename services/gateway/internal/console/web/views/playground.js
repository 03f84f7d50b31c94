import { fill, h } from "../../../chat/web/dom.js";
import { drawGraph } from "../graph/draw.js";
import { card, heading, remember, select } from "../parts.js";
import { inspector } from "../turn/inspector.js";
/** @import { Context, Team } from "../types.js" */

/** @param {Context} context */
export function playground(context) {
  const [choice, chatFrame, beside] = [h("span"), h("div", { class: "card chat" }), h("div")];
  const inside = inspector(context);

  /** @param {Team} team */
  function open(team) {
    /** @param {string} turnId */
    function follow(turnId) {
      inside.show(turnId);
      fill(beside, turnId ? inside.element : card("The team's graph", team.mermaid && drawGraph(team.mermaid)));
    }
    const chat = Object.assign(document.createElement("troupe-chat"), { token: context.gateway.token });
    Object.assign(chat.dataset, { team: team.name, forget: "" }, team.name !== "shop" && { name: team.name, greeting: team.description ?? "Send a message to begin." });
    chat.addEventListener("troupe-turn", (event) => follow(/** @type {CustomEvent} */ (event).detail.turnId));
    fill(chatFrame, chat);
    follow("");
  }

  context.watch(async () => {
    /** @type {{teams: Team[]}} */
    const { teams } = await context.get("v1/teams");
    /** @param {string} name */
    const find = (name) => teams.find((team) => team.name === name) ?? teams[0];
    const first = find(context.query.get("team") ?? "shop");
    if (!first) return 1000;
    choice.replaceWith(select("Team", Object.fromEntries(teams.map(({ name }) => [name, name])), first.name, (team) => {
      remember({ team });
      open(find(team));
    }));
    open(first);
  });
  return [heading("Playground", "Talk to any team and watch it work. Its tools and models are the real ones.", choice), h("div", { class: "split" }, chatFrame, beside)];
}
