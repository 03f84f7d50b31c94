/** @type {{rawJSON?(text: string): unknown}} */
const { rawJSON } = /** @type {object} */ (JSON);

/**
 * Parses JSON without rounding a whole number that is too long for JavaScript, such as an id in a
 * tool's arguments. It becomes a value that JSON.stringify writes as it was read.
 * @param {string} text
 */
export function parseExactly(text) {
  return JSON.parse(text, (_, value, /** @type {{source: string} | undefined} */ read = undefined) => {
    const rounded = Number.isInteger(value) && !Number.isSafeInteger(value);
    return rounded && rawJSON && read ? rawJSON(read.source) : value;
  });
}
