import { readEvents } from "./events.js";
import { conversationPath, statusOf } from "./gateway.js";
import { isActive } from "./types.js";
/** @import { Gateway } from "./gateway.js" */
/** @import { Outgoing, Store } from "./store.js" */
/** @import { Approval, Turn } from "./types.js" */

const longestPause = 5000;
const waitingPause = 3000;

/**
 * One conversation, kept in step with the gateway. It draws nothing. Each action replaces the work
 * in hand, and ends by following every unfinished turn.
 */
export class Session {
  /** @type {Turn[]} */
  turns = [];
  /** @type {string | undefined} */
  conversation;
  /** @type {Outgoing | undefined} */
  outgoing;
  reconnecting = false;
  #work = new AbortController();
  #stopWanted = false;

  /**
   * @param {{gateway: Gateway, store: Store, team?: string}} settings
   * @param {{changed(): void, failed(error: unknown): void}} listener
   */
  constructor({ gateway, store, team }, listener) {
    this.gateway = gateway;
    this.store = store;
    this.team = team;
    this.listener = listener;
  }

  get busy() {
    return Boolean(this.outgoing) || this.turns.some(isActive);
  }

  /** Takes up the conversation that an earlier page left. */
  resume() {
    ({ conversation: this.conversation, outgoing: this.outgoing } = this.store.read());
    return this.#run((signal) => this.#load(signal));
  }

  /**
   * @param {string} message
   * @param {string[]} images
   */
  send(message, images) {
    // Unlike randomUUID, this also works on pages without TLS.
    const key = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
    this.outgoing = { key, message, images };
    this.#keep();
    // The message may have overtaken the loading of the turns before it.
    return this.#run(this.turns.length === 0 ? (signal) => this.#load(signal) : undefined);
  }

  /** Cancels the reply. A message that is still on its way is cancelled once it has arrived. */
  async stop() {
    this.#stopWanted = Boolean(this.outgoing);
    if (this.outgoing || !this.conversation) return;
    await this.gateway.fetch(conversationPath(this.conversation, "cancel"), { method: "POST" }).catch(this.listener.failed);
  }

  /**
   * @param {Turn} turn
   * @param {Approval} approval
   * @param {boolean} approved
   */
  decide(turn, approval, approved) {
    Object.assign(turn, { status: "running", reply: "", approvals: [] });
    const path = conversationPath(turn.conversation_id, "approvals", approval.id);
    return this.#run(async (signal) => {
      const request = { json: { approved }, headers: { Prefer: "respond-async" }, signal };
      await this.#retry(signal, () => this.gateway.fetch(path, request)).catch((error) => {
        // A conflict means that it is decided already, perhaps by a try whose answer was lost.
        if (!signal.aborted && statusOf(error) !== 409) this.listener.failed(error);
      });
      await this.#load(signal);
    });
  }

  /** Leaves this conversation for an empty one. */
  reset() {
    if (this.busy) this.stop();
    this.close();
    this.outgoing = undefined;
    this.#stopWanted = this.reconnecting = false;
    this.#forget();
  }

  close() {
    this.#work.abort();
  }

  #forget() {
    this.turns = [];
    this.conversation = undefined;
    this.#keep();
  }

  #keep() {
    this.store.write({ conversation: this.conversation, outgoing: this.outgoing });
    this.listener.changed();
  }

  /** @param {(signal: AbortSignal) => Promise<void>} [first] */
  async #run(first) {
    this.close();
    const { signal } = (this.#work = new AbortController());
    this.listener.changed();
    try {
      await first?.(signal);
      if (this.outgoing) await this.#deliver(this.outgoing, signal);
      await this.#followAll(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.listener.failed(error);
      this.outgoing = undefined;
      this.#stopWanted = false;
      if (statusOf(error) === 404) this.#forget();
      else this.#keep();
    }
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    if (!this.conversation) return;
    const path = conversationPath(this.conversation);
    try {
      this.turns = (await this.#retry(signal, () => this.gateway.json(path, { signal }))).turns;
      this.listener.changed();
    } catch (error) {
      if (statusOf(error) !== 404) throw error;
      this.#forget();
    }
  }

  /**
   * The key makes it safe to post again when no answer came.
   * @param {Outgoing} outgoing
   * @param {AbortSignal} signal
   */
  async #deliver({ key, message, images }, signal) {
    const json = { message, images, conversation_id: this.conversation, team: this.team };
    const request = { json, headers: { Accept: "text/event-stream", "Idempotency-Key": key }, signal };
    const { events, accepted } = await this.#retry(signal, async () => {
      const events = readEvents(await this.gateway.fetch("v1/chat", request));
      const first = await events.next();
      if (first.done) throw new Error("the connection closed");
      return { events, accepted: /** @type {Turn} */ (first.value.data) };
    });
    const earlier = this.turns.filter((turn) => turn.turn_id !== accepted.turn_id);
    for (const turn of earlier) turn.approvals = []; // this message answers or withdraws them
    this.turns = [...earlier, accepted];
    this.conversation = accepted.conversation_id;
    this.outgoing = undefined;
    this.#keep();
    if (this.#stopWanted) this.stop();
    if (!earlier.some((turn) => turn.status === "waiting")) return this.#follow(accepted, signal, events);
    // The waiting turn may go on first, so both are followed in order.
    await events.return(undefined);
    await this.#load(signal);
  }

  /** @param {AbortSignal} signal */
  async #followAll(signal) {
    for (;;) {
      const turn = this.turns.find((turn) => isActive(turn) || turn.status === "waiting");
      if (!turn) return;
      if (isActive(turn)) {
        await this.#follow(turn, signal);
        continue;
      }
      // Someone else may decide, and no event tells of that.
      await pause(turn === this.turns.at(-1) ? waitingPause : waitingPause / 3, signal);
      if (document.hidden) continue;
      await this.#load(signal);
    }
  }

  /**
   * Reads a turn's events until it settles, going on from the last one whenever the connection drops.
   * @param {Turn} turn
   * @param {AbortSignal} signal
   * @param {ReturnType<typeof readEvents>} [opened]
   */
  async #follow(turn, signal, opened) {
    const path = `${conversationPath(turn.conversation_id, "events")}?turn_id=${encodeURIComponent(turn.turn_id)}`;
    let last = "";
    await this.#retry(signal, async () => {
      const events = opened ?? readEvents(await this.gateway.fetch(path, { headers: last ? { "Last-Event-ID": last } : {}, signal }));
      opened = undefined;
      this.#setReconnecting(false);
      if (!last) turn.reply = "";
      for await (const { id, name, data } of events) {
        last = id || last;
        applyEvent(turn, name, data);
        this.listener.changed();
        if (name === "done") return;
      }
      throw new Error("the connection closed");
    });
  }

  /**
   * Tries until there is an answer, or a refusal that waiting will not change.
   * @template T
   * @param {AbortSignal} signal
   * @param {() => Promise<T>} attempt
   */
  async #retry(signal, attempt) {
    for (let wait = 250; ; wait = Math.min(2 * wait, longestPause)) {
      try {
        const result = await attempt();
        signal.throwIfAborted();
        this.#setReconnecting(false);
        return result;
      } catch (error) {
        signal.throwIfAborted();
        const status = statusOf(error);
        // A refused message goes back to its writer, but a turn under way is never given up on.
        const passing = status === 0 || status > 500 || (!this.outgoing && (status === 429 || status === 500));
        const lasting = !passing || (status === 0 && (await this.gateway.refusesThisPage()));
        this.#setReconnecting(!lasting);
        if (lasting) throw error;
        await pause(wait, signal);
      }
    }
  }

  /** @param {boolean} reconnecting */
  #setReconnecting(reconnecting) {
    if (this.reconnecting === reconnecting) return;
    this.reconnecting = reconnecting;
    this.listener.changed();
  }
}

/**
 * @param {Turn} turn
 * @param {string} name
 * @param {any} data
 */
function applyEvent(turn, name, data) {
  if (name === "text") turn.reply += data.text;
  else if (name === "reset") turn.reply = "";
  else if (name === "progress") turn.progress = data.text;
  else if (name === "products" && Array.isArray(data.products)) turn.products = data.products;
  else if (name === "done") Object.assign(turn, { approvals: [] }, data);
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
