import { remember, select } from "./parts.js";

const minute = 60_000;

/** @type {Record<string, {title: string, minutes: number, count: number}>} */
const spans = {
  hour: { title: "Last hour", minutes: 2, count: 30 },
  day: { title: "Last 24 hours", minutes: 60, count: 24 },
  week: { title: "Last 7 days", minutes: 360, count: 28 },
  month: { title: "Last 30 days", minutes: 1440, count: 30 },
};

/**
 * A choice of how far back to look.
 * @param {string | null} named
 * @param {string} usual
 * @param {() => void} changed
 */
export function spanChoice(named, usual, changed) {
  let span = named && Object.hasOwn(spans, named) ? named : usual;
  const titles = Object.fromEntries(Object.entries(spans).map(([name, { title }]) => [name, title]));
  const element = select("Time span", titles, span, (chosen) => {
    remember({ span: (span = chosen) });
    changed();
  });

  /** Periods begin on the operator's own hours and days. The last one holds the present. */
  function query() {
    const { minutes, count } = spans[span];
    const now = Math.floor(Date.now() / minute);
    const start = now - ((now - new Date().getTimezoneOffset()) % minutes) - (count - 1) * minutes;
    return { start: new Date(start * minute).toISOString(), length: `${minutes}m`, count: String(count) };
  }
  return { element, query };
}
