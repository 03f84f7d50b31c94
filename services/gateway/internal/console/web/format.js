const plain = new Intl.NumberFormat("en");
const short = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const money = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @param {number} n */
export const number = (n) => plain.format(n);

/** @param {number} n */
export const compact = (n) => short.format(n);

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} micros Millionths of the price table's currency. */
export const cost = (micros) => (micros >= 1e6 ? money : precise).format(micros / 1e6);

/** @param {number} nanoseconds */
export function duration(nanoseconds) {
  const units = /** @type {const} */ ([[86400e9, "d"], [3600e9, "h"], [60e9, "min"], [1e9, "s"]]);
  const [size, unit] = units.find(([size]) => nanoseconds >= size) ?? [1e6, "ms"];
  return `${precise.format(Math.round((100 * nanoseconds) / size) / 100)} ${unit}`;
}

/** @param {string} time */
export const moment = (time) => new Date(time).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

/**
 * Returns the nanoseconds between two times. A Date alone drops all that is below a millisecond.
 * @param {string} from
 * @param {string} to
 */
export function between(from, to) {
  /** @param {string} time */
  const rest = (time) => Number(`0.${/\.\d{3}(\d+)/.exec(time)?.[1] ?? 0}`);
  return (Date.parse(to) - Date.parse(from) + rest(to) - rest(from)) * 1e6;
}
