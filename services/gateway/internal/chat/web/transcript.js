import { h } from "./dom.js";
import { noticesOf, turnView } from "./turn.js";
import { isActive } from "./types.js";
/** @import { Session } from "./session.js" */
/** @import { Approval, Turn } from "./types.js" */

/**
 * @typedef {{turn_id: string, message: string, photos?: number}} Asked The id is empty until the message has arrived.
 * @typedef {{asked: Asked, view: ReturnType<typeof turnView>, open: boolean, heard: string}} Row
 */

/**
 * Reports whether a row that was drawn for one message can go on to show a turn.
 * @param {Asked} drawn
 * @param {Asked} turn
 */
function isSameTurn(drawn, turn) {
  if (drawn.turn_id) return drawn.turn_id === turn.turn_id;
  return drawn.message === turn.message && drawn.photos === (turn.photos ?? 0);
}

/** The conversation as it is seen and heard. */
export class Transcript {
  /** @type {Row[]} */
  #rows = [];
  #list = h("div");
  // A screen reader hears each reply once it is whole, not piece by piece.
  #speech = h("div", { class: "unseen", role: "status" });

  /**
   * @param {HTMLElement} welcome
   * @param {(turn: Turn, approval: Approval, approved: boolean) => void} decide
   */
  constructor(welcome, decide) {
    this.decide = decide;
    this.element = h("div", { class: "transcript", role: "region", "aria-label": "Conversation", tabindex: 0 },
      h("div", { class: "column" }, welcome, this.#list, this.#speech));
  }

  /**
   * @param {Session} session
   * @param {HTMLCanvasElement[]} previews Those of the outgoing message.
   */
  update(session, previews) {
    const { turns, outgoing } = session;
    const shown = [...turns, ...(outgoing ? [{ turn_id: "", status: "queued", message: outgoing.message, photos: outgoing.images.length }] : [])];
    const newest = this.#rows.at(-1);
    shown.forEach((turn, i) => {
      if (this.#rows[i] && !isSameTurn(this.#rows[i].asked, turn)) this.#cut(i);
      if (!this.#rows[i]) {
        const view = turnView(turn, turn.turn_id ? [] : previews, (approval, approved) => this.decide(session.turns[i], approval, approved));
        this.#rows.push({ asked: turn, view, open: false, heard: "" });
        this.#list.append(view.element);
      }
      this.#rows[i].asked = turn;
      this.#rows[i].view.update(turn);
      this.#announce(i, turn);
    });
    this.#cut(shown.length);
    // The newest question goes to the top and its reply grows below, so nothing moves while it is read.
    const last = this.#rows.at(-1);
    if (last && last !== newest) this.element.scrollTop = last.view.element.offsetTop;
  }

  /** @param {number} length */
  #cut(length) {
    for (const row of this.#rows.splice(length)) row.view.element.remove();
    if (length === 0) this.#speech.textContent = "";
  }

  /**
   * @param {number} i
   * @param {Partial<Turn> & {status: string}} turn
   */
  #announce(i, turn) {
    const row = this.#rows[i];
    if (row.open && !isActive(turn)) {
      const asks = (turn.approvals ?? []).map((approval) => approval.text).filter((text) => !turn.reply?.includes(text));
      const words = [turn.reply, ...asks, ...noticesOf(turn)].join(" ").trim();
      if (words !== row.heard) {
        this.#speech.textContent = row.heard = words;
        row.view.element.querySelector(".approval")?.scrollIntoView({ block: "nearest" });
      }
    }
    row.open = isActive(turn) || turn.status === "waiting";
  }
}
