/**
 * @typedef {{key: string, message: string, images: string[]}} Outgoing A message that is not known to have arrived.
 * @typedef {{conversation?: string, outgoing?: Outgoing}} Kept
 */

/** Keeps what a reload must not lose. Where storage is blocked or full, the chat goes on without. */
export class Store {
  /** @param {string} [key] Without one, nothing is kept. */
  constructor(key) {
    this.key = key;
  }

  /** @returns {Kept} */
  read() {
    try {
      return JSON.parse((this.key && localStorage.getItem(this.key)) || "{}");
    } catch {
      return {};
    }
  }

  /** @param {Kept} kept */
  write(kept) {
    try {
      if (this.key) localStorage.setItem(this.key, JSON.stringify(kept));
    } catch (error) {
      console.warn("Troupe: the conversation will not last through a reload:", error);
    }
  }
}
