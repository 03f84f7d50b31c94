/** A refusal by the gateway. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/**
 * Returns the status of a refusal, or zero for a failure to get any answer.
 * @param {unknown} error
 */
export function statusOf(error) {
  return error instanceof Problem ? error.status : 0;
}

/** @typedef {{method?: string, json?: unknown, body?: FormData, headers?: Record<string, string>, signal?: AbortSignal}} Options */

/** Calls the gateway's HTTP interface. */
export class Gateway {
  /**
   * @param {URL} address
   * @param {string} [token]
   */
  constructor(address, token) {
    this.address = address;
    this.token = token;
  }

  /**
   * @param {string} path
   * @param {Options} [options]
   */
  async fetch(path, { json, body, method = json || body ? "POST" : "GET", headers = {}, signal } = {}) {
    const all = { ...headers };
    if (this.token) all.Authorization = `Bearer ${this.token}`;
    if (json) all["Content-Type"] = "application/json";
    const response = await fetch(new URL(path, this.address), { method, headers: all, signal, body: json ? JSON.stringify(json) : body });
    if (response.ok) return response;
    const problem = await response.json().catch(() => ({}));
    throw new Problem(response.status, problem.detail ?? `The server answered ${response.status}.`);
  }

  /**
   * @param {string} path
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async json(path, options) {
    return (await this.fetch(path, options)).json();
  }

  /** Browsers hide why a call failed. An unlisted page can reach the gateway, but not read its answer. */
  async refusesThisPage() {
    /** @param {RequestMode} mode */
    const answers = (mode) => fetch(new URL("healthz", this.address), { mode, cache: "no-store" }).then(() => true, () => false);
    return (await answers("no-cors")) && !(await answers("cors"));
  }
}

/**
 * @param {string} id
 * @param {...string} below
 */
export function conversationPath(id, ...below) {
  return ["v1", "conversations", id, ...below].map(encodeURIComponent).join("/");
}
