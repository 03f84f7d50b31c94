import { h, outsideLink } from "./dom.js";

const listMark = /^\s*(?:[-*•]|(\d{1,3})[.)])\s+/;
const tableRule = /^[\s|:-]+$/;
// An address may hold pairs of brackets, as in Tent_(Green) or ?items[0][id]=7, but does not end in punctuation.
const addressMark = /https?:\/\/(?:[^\s<>"()[\]]|\([^\s<>"()]*\)|\[[^\s<>"[\]]*\](?=[[=]))+(?<![.,;:!?'*])/;
const inlineMark = new RegExp(`(${[/\*\*[^*\n]+\*\*/, /`[^`\n]+`/, addressMark].map((mark) => mark.source).join("|")})`);

/**
 * Lays out text with its paragraphs, lists, tables, code and bold words. Nothing in it can become
 * a picture, and a link always shows its own address.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/^```.*$/m).flatMap((part, i) => (i % 2 ? [h("pre", {}, part.replace(/^\s*\n/, "").trimEnd())] : blocks(part)));
}

/** @param {string} text */
function blocks(text) {
  /** @type {{kind: string, lines: string[]}[]} */
  const groups = [];
  for (const line of text.split("\n")) {
    const kind = kindOf(line);
    if (groups.at(-1)?.kind !== kind) groups.push({ kind, lines: [] });
    groups.at(-1)?.lines.push(line);
  }
  return groups.filter(({ kind }) => kind).map(block);
}

/** @param {string} line */
function kindOf(line) {
  const mark = listMark.exec(line);
  if (mark) return mark[1] ? "ol" : "ul";
  if (line.startsWith("|")) return "table";
  return line.trim() ? "p" : "";
}

/**
 * @param {{kind: string, lines: string[]}} group
 * @returns {HTMLElement}
 */
function block({ kind, lines }) {
  if (kind === "ul" || kind === "ol") {
    return h(kind, {}, lines.map((line) => h("li", { dir: "auto", value: listMark.exec(line)?.[1] }, inline(line.replace(listMark, "")))));
  }
  if (kind === "table") {
    const rows = lines.filter((line) => !tableRule.test(line)).map((line) => line.trim().replace(/^\||\|$/g, "").split("|"));
    return h("table", {}, rows.map((cells, i) => h("tr", {}, cells.map((cell) => h(i ? "td" : "th", {}, inline(cell.trim()))))));
  }
  return h("p", { dir: "auto" }, inline(lines.map((line) => line.replace(/^#{1,6} (.+)/, "**$1**")).join("\n")));
}

/** @param {string} text */
function inline(text) {
  return text.split(inlineMark).map((part, i) => {
    if (i % 2 === 0) return part;
    if (part.startsWith("**")) return h("strong", {}, part.slice(2, -2));
    return part.startsWith("`") ? h("code", {}, part.slice(1, -1)) : outsideLink(part, "", part);
  });
}
