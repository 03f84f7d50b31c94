import { h, svg } from "../../../chat/web/dom.js";
import { arrange } from "./layers.js";
import { readGraph, taken } from "./model.js";
/** @import { Route, Slot } from "./layers.js" */
/** @import { Edge, GraphNode } from "./model.js" */

/**
 * @typedef {{path: string[][], finished: boolean, active: string[], failed: string[]}} Run
 * @typedef {{node(node: GraphNode): string, edge(edge: Edge): boolean}} Lighting
 */

const nodeHeight = 36;
const letterWidth = 7.6;
const longestName = 22;

/**
 * Draws a team's graph, with a run's path lit. It is drawn both across and down; the styles show
 * the one that fits.
 * @param {string} mermaid
 * @param {Run} [run]
 */
export function drawGraph(mermaid, run) {
  const graph = readGraph(mermaid);
  const { visited, lit } = taken(graph, run?.path ?? [], run?.finished ?? false);
  /** @type {Lighting} */
  const lighting = {
    edge: (edge) => lit.has(edge),
    node(node) {
      if (!node.terminal && run?.active.includes(node.name)) return "active";
      if (!node.terminal && run?.failed.includes(node.name)) return "failed";
      return run && visited.has(node) ? "visited" : "idle";
    },
  };
  const label = run ? `Path taken: ${run.path.map((step) => step.join(" and ")).filter(Boolean).join(", then ")}` : `Nodes: ${graph.nodes.map(({ name }) => name).join(", ")}`;
  const arranged = arrange(graph);
  const long = arranged.layers.length > 7;
  return h("div", { class: long ? "graph long" : "graph", role: "img", "aria-label": label }, picture(arranged, lighting, true), picture(arranged, lighting, false));
}

/** @param {GraphNode} [node] */
const widthOf = (node) => (node ? Math.max(node.terminal ? 54 : 80, Math.min(node.name.length, longestName) * letterWidth + 26) : 0);

/**
 * @param {ReturnType<typeof arrange>} arranged
 * @param {Lighting} lighting
 * @param {boolean} across
 */
function picture({ layers, routes }, lighting, across) {
  const [gap, margin] = [across ? 52 : 36, 6];
  const lane = across ? nodeHeight + 22 : Math.max(...layers.flat().map(({ node }) => widthOf(node))) + 24;
  /** @param {Slot} slot Its size in the direction of the flow. */
  const depthOf = ({ node }) => (across ? widthOf(node) : nodeHeight);
  const depths = layers.map((layer) => Math.max(...layer.map(depthOf)));
  const middles = depths.map((depth, i) => margin + depths.slice(0, i).reduce((sum, d) => sum + d + gap, 0) + depth / 2);
  const breadth = lane * Math.max(...layers.map((layer) => layer.length)) + 2 * margin;
  /** @type {(along: number, aside: number) => number[]} */
  const point = (along, aside) => (across ? [along, aside] : [aside, along]);
  /** @param {Slot} slot */
  const asideOf = ({ place }) => breadth / 2 + place * lane;

  /** @param {Route} route */
  function edgeView({ edge, slots, backward }) {
    const way = backward ? slots.toReversed() : slots;
    const [sign, shift] = backward ? [-1, 10] : [1, 0];
    /** @type {(slot: Slot, side: number) => number[]} */
    const port = (slot, side) => [middles[slot.layer] + (side * sign * (slot.node ? depthOf(slot) : depths[slot.layer])) / 2, asideOf(slot) + shift];
    const [tip, aside] = port(way[way.length - 1], -1);
    const curves = way.slice(1).map((slot, i) => {
      const [[a, b], [c, d]] = [port(way[i], 1), port(slot, -1)];
      const end = slot.node ? c - 6 * sign : c;
      return `${i ? "L" : "M"}${point(a, b)} C${point((a + end) / 2, b)} ${point((a + end) / 2, d)} ${point(end, d)}`;
    });
    const [out] = port(way[0], 1);
    const over = aside - lane * 0.75;
    const loop = `M${point(out, aside)} C${point(out + 40, over)} ${point(tip - 50, over)} ${point(tip - 6, aside)}`;
    return svg("g", { class: `edge${lighting.edge(edge) ? " lit" : ""}${edge.conditional ? " conditional" : ""}` },
      svg("path", { d: curves.join(" ") || loop }),
      svg("polygon", { points: `${point(tip, aside)} ${point(tip - 7 * sign, aside - 4)} ${point(tip - 7 * sign, aside + 4)}` }));
  }

  const [width, height] = point(depths.reduce((sum, depth) => sum + depth + gap, 2 * margin - gap), breadth);
  return svg("svg", { class: across ? "across" : "down", width, viewBox: `0 0 ${width} ${height}` },
    routes.toSorted((a, b) => Number(lighting.edge(a.edge)) - Number(lighting.edge(b.edge))).map(edgeView),
    layers.flat().map((slot) => slot.node && nodeView(slot.node, point(middles[slot.layer], asideOf(slot)), lighting.node(slot.node))));
}

/**
 * @param {GraphNode} node
 * @param {number[]} middle
 * @param {string} state
 */
function nodeView(node, middle, state) {
  const [width, height] = [widthOf(node), nodeHeight];
  return svg("g", { class: `node ${state}`, transform: `translate(${middle})` },
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: node.terminal ? height / 2 : 9 }),
    svg("text", {}, node.name.length > longestName ? `${node.name.slice(0, longestName - 1)}…` : node.name));
}
