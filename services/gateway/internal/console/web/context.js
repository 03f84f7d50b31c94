import { statusOf } from "../../chat/web/gateway.js";
import { parseExactly } from "./exact.js";
/** @import { Gateway } from "../../chat/web/gateway.js" */
/** @import { Context } from "./types.js" */

const retryPause = 3000;

/**
 * @param {{gateway: Gateway, traceUrl: string, warn(text: string): void, signOut(): void}} operator
 * @param {AbortSignal} signal
 * @param {string} [id]
 * @param {URLSearchParams} [query]
 * @returns {Context}
 */
export function newContext({ gateway, traceUrl, warn, signOut }, signal, id = "", query = new URLSearchParams()) {
  let partial = false;

  /** @param {string} path */
  const get = async (path) => parseExactly(await (await gateway.fetch(path, { signal })).text());

  /** @type {Context["list"]} */
  async function list(name, query) {
    const answer = await get(`console/api/${name}?${new URLSearchParams(query)}`);
    partial = answer.partial;
    return answer.data;
  }

  /** @param {() => Promise<number | void>} load */
  async function attempt(load) {
    try {
      const again = await load();
      warn(partial ? "Still reading past conversations, so this is not everything yet." : "");
      return partial ? 1 : again;
    } catch (error) {
      if (signal.aborted) return;
      const status = statusOf(error);
      if (status === 401) return signOut();
      warn(error instanceof TypeError ? "The gateway cannot be reached. Trying again…" : /** @type {Error} */ (error).message);
      return status === 0 || status >= 500 ? retryPause : undefined;
    }
  }

  /** @type {Context["watch"]} */
  function watch(load) {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    let loading = Promise.resolve();
    let queued = false;
    // Loads go one at a time, so that an old answer never covers a newer one.
    function now() {
      if (queued) return;
      queued = true;
      loading = loading.then(async () => {
        queued = false;
        clearTimeout(timer);
        const again = !signal.aborted && (await attempt(load));
        if (again) timer = setTimeout(whenSeen, again);
      });
    }
    const whenSeen = () => (document.hidden ? document.addEventListener("visibilitychange", now, { once: true, signal }) : now());
    now();
    return now;
  }

  return { gateway, signal, id, query, traceUrl, get, list, watch };
}
