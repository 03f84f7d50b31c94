import { svg } from "./dom.js";

const outlines = {
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
  spark: "M11 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
  close: "M6 6l12 12M18 6L6 18",
  fresh: "M11 4H7a3 3 0 0 0-3 3v10a3 3 0 0 0 3 3h10a3 3 0 0 0 3-3v-4M10 14l1-4 7-7 3 3-7 7z",
  photo: "M5 7h2l2-3h6l2 3h2a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V9a2 2 0 0 1 2-2zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M8 8h8v8H8z",
  tag: "M4 4h8l9 9-8 8-9-9zM8.5 8.5h.01",
  page: "M6 3h8l5 5v13H6zM14 3v5h5M10 13h5M10 17h5",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5M12 8h.01",
  outside: "M8 16l8-8M9 8h7v7",
  check: "M5 13l4 4L19 7",
};

/** @param {keyof typeof outlines} name */
export function icon(name) {
  return outline(outlines[name]);
}

/** @param {string} path Drawn on a square of 24 units. */
export function outline(path) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
}
