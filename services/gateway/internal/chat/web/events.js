// The gateway speaks every 15 seconds, so a longer silence is a connection that died unnoticed.
const longestSilence = 40_000;

/**
 * Reads the gateway's server-sent events. EventSource cannot, as it sends neither a body nor a token.
 * @param {Response} response
 * @returns {AsyncGenerator<{id: string, name: string, data: any}>}
 */
export async function* readEvents(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let rest = ""; ; ) {
      const watchdog = setTimeout(() => reader.cancel(), longestSilence);
      const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
      if (done) return;
      const blocks = (rest + value).split("\n\n");
      rest = blocks.pop() ?? "";
      for (const block of blocks) {
        const lines = block.split("\n");
        /** @param {string} name */
        const field = (name) => lines.filter((line) => line.startsWith(`${name}: `)).map((line) => line.slice(name.length + 2)).join("\n");
        if (field("data")) yield { id: field("id"), name: field("event"), data: JSON.parse(field("data")) };
      }
    }
  } finally {
    reader.cancel().catch(() => {}); // it has failed already
  }
}
