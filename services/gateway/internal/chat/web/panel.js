import { Composer } from "./composer.js";
import { fill, h } from "./dom.js";
import { Problem, statusOf } from "./gateway.js";
import { icon } from "./icons.js";
import { Session } from "./session.js";
import { Transcript } from "./transcript.js";
/** @import { Gateway } from "./gateway.js" */
/** @import { Store } from "./store.js" */
/** @import { Photo } from "./types.js" */

/**
 * @typedef {object} PanelSettings
 * @property {{name: string, greeting: string}} look
 * @property {Gateway} gateway
 * @property {Store} store
 * @property {string} [team]
 * @property {boolean} page Whether the chat is all that the page shows.
 * @property {(turnId: string) => void} onTurn
 * @property {() => void} [close]
 */

/** @type {Record<number, string>} */
const plainWords = {
  401: "This chat isn't open to visitors.",
  403: "This chat isn't open to visitors.",
  404: "That conversation is no longer available. Your next message starts a new one.",
  413: "That is too much for one message. Please shorten it, or send fewer photos.",
  429: "That was a lot of messages at once. Please wait a moment and try again.",
};

/** The whole chat: its heading, the conversation and the message box. */
export class Panel {
  /** @type {Photo[]} */
  #sent = [];
  #latest = "";
  #warning = h("div", { class: "warning", role: "alert" });
  #connection = h("div", { class: "connection", role: "status" });
  #suggestions = h("div", { class: "suggestions" });
  #fresh = h("button", { class: "round", "aria-label": "New conversation", title: "New conversation", click: () => this.#reset() }, icon("fresh"));

  /** @param {PanelSettings} settings */
  constructor(settings) {
    const { look, close, page } = (this.settings = settings);
    this.session = new Session(settings, { changed: () => this.#update(), failed: (error) => this.#fail(error) });
    this.composer = new Composer({ send: (text, photos) => this.#send(text, photos), stop: () => this.session.stop(), warn: (text) => this.#warn(text) });
    const welcome = h("div", { class: "welcome" }, h("div", { class: "mark" }, icon("spark")), h("p", { dir: "auto" }, look.greeting), this.#suggestions);
    this.transcript = new Transcript(welcome, (turn, approval, approved) => {
      this.transcript.element.focus({ preventScroll: true }); // the button is about to go
      this.session.decide(turn, approval, approved);
    });
    this.element = h("div", { class: "panel", dragover: (event) => this.#drag(event), dragleave: (event) => this.#drag(event), drop: (event) => this.#drag(event) },
      h("div", { class: "heading" },
        h("div", { class: "mark" }, icon("spark")),
        h("div", { class: "name" }, h(page ? "h1" : "h2", {}, look.name), h("p", {}, "Replies are automated")),
        this.#fresh,
        close && h("button", { class: "round", "aria-label": "Close the chat", title: "Close", click: close }, icon("close"))),
      this.transcript.element,
      h("div", { class: "foot column" }, this.#connection, this.#warning, this.composer.element));
  }

  /** Makes the first calls to the gateway. */
  async begin() {
    this.session.resume();
    try {
      /** @type {{suggestions: string[]}} */
      const { suggestions } = await this.settings.gateway.json("chat/suggestions");
      if ((this.settings.team ?? "shop") !== "shop") return;
      fill(this.#suggestions, suggestions.map((text) => h("button", { class: "plain", click: () => this.#suggest(text) }, text)));
    } catch {
      await this.#checkOrigin(); // otherwise the chat works without suggestions
    }
  }

  /** @param {string} text */
  #suggest(text) {
    this.transcript.element.focus({ preventScroll: true });
    this.#send(text, []);
  }

  /**
   * @param {string} text
   * @param {Photo[]} photos
   */
  #send(text, photos) {
    this.#warn("");
    this.#sent = photos;
    this.session.send(text, photos.map((photo) => photo.url));
  }

  #reset() {
    this.#warn("");
    this.session.reset();
    this.composer.focus();
  }

  #update() {
    const { session } = this;
    const empty = session.turns.length === 0 && !session.outgoing && !session.conversation;
    this.element.classList.toggle("empty", empty);
    this.#fresh.hidden = empty;
    this.transcript.update(session, this.#sent.map((photo) => photo.preview));
    this.composer.setBusy(session.busy);
    const connection = session.reconnecting ? "Connection lost. Trying again…" : "";
    if (this.#connection.textContent !== connection) this.#connection.textContent = connection;
    const latest = session.turns.at(-1)?.turn_id ?? "";
    if (latest !== this.#latest) this.settings.onTurn((this.#latest = latest));
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.session.outgoing) this.composer.restore(this.session.outgoing.message, this.#sent);
    if (error instanceof Problem) console.warn("Troupe:", error.message);
    else this.#checkOrigin();
    this.#warn(plainWords[statusOf(error)] ?? "Sorry, that didn't go through. Please try again.");
  }

  async #checkOrigin() {
    if (!(await this.settings.gateway.refusesThisPage())) return;
    const advice = `start Troupe with --origin ${location.origin}`;
    console.error(`Troupe: this site may not call the gateway; ${advice}`);
    this.#warn(`The chat isn't set up for this site yet. If the site is yours, ${advice}`);
  }

  /** @param {string} text */
  #warn(text) {
    this.#warning.textContent = text;
  }

  /** @param {DragEvent} event */
  #drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.element.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") this.composer.addPhotos([...event.dataTransfer.files]);
  }
}
