import { h } from "../../chat/web/dom.js";
import { moment } from "./format.js";
import { card } from "./parts.js";

/**
 * Draws a column for each period. Later series stand in front of earlier ones, so they must be smaller.
 * @template {{start: string}} P
 * @param {string} title
 * @param {P[]} periods
 * @param {{name: string, tone: string, of(period: P): number}[]} series
 * @param {(value: number) => string} format
 * @param {string} whenEmpty
 */
export function plot(title, periods, series, format, whenEmpty) {
  const values = periods.map(series[0].of);
  const most = Math.max(...values);
  const top = roundUp(most);
  const columns = periods.map((period) => h("div", { class: "column" },
    series.map(({ tone, of }) => {
      const bar = of(period) > 0 && h("i", { class: tone });
      if (bar) bar.style.height = `${(100 * of(period)) / top}%`;
      return bar;
    }),
    h("div", { class: "tip" }, h("b", {}, moment(period.start)), series.map(({ name, of }) => h("span", {}, `${name}: ${format(of(period))}`)))));
  const summary = most ? `Highest: ${format(most)}, at ${moment(periods[values.indexOf(most)].start)}` : whenEmpty;
  return card(title,
    series.length > 1 && h("p", { class: "legend" }, series.map(({ name, tone }) => h("span", {}, h("i", { class: tone }), name))),
    h("div", { class: "plot", role: "img", "aria-label": summary },
      h("div", { class: "scale" }, most > 0 && [top, top / 2, 0].map((value) => h("span", {}, format(value)))),
      h("div", { class: "columns" }, most ? columns : h("p", { class: "empty" }, whenEmpty)),
      h("div", { class: "times" }, h("span", {}, moment(periods[0].start)), h("span", {}, "Now"))));
}

/**
 * Returns a round number, at least as large, whose half is round too.
 * @param {number} value
 */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return unit * Math.max(2, 2 * Math.ceil(value / unit / 2));
}
