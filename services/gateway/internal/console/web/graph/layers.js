import { untangle } from "./untangle.js";
/** @import { Edge, Graph, GraphNode } from "./model.js" */

/**
 * @typedef {{node?: GraphNode, layer: number, place: number, after: Slot[], toward?: Slot}} Slot A node, or room for an edge to pass.
 * @typedef {{edge: Edge, slots: Slot[], backward: boolean}} Route Its slots go from the lower layer to the higher.
 */

/**
 * Sorts a graph into layers, so that every edge leads forward unless it closes a loop.
 * @param {Graph} graph
 */
export function arrange({ nodes, edges }) {
  const order = forwardOrder(nodes, edges);
  /** @type {Map<GraphNode, Slot>} */
  const slots = new Map();
  const slotOf = (/** @type {GraphNode} */ node) => /** @type {Slot} */ (slots.get(node));
  for (const node of order) {
    const layer = Math.max(0, ...edges.filter(({ from, to }) => to === node && slots.has(from)).map(({ from }) => slotOf(from).layer + 1));
    slots.set(node, { node, layer, place: 0, after: [] });
  }
  const [end, ...others] = nodes.toReversed().map(slotOf);
  end.layer = Math.max(...others.map(({ layer }) => layer)) + 1;

  /** @type {Slot[][]} */
  const layers = Array.from({ length: end.layer + 1 }, (_, i) => nodes.map(slotOf).filter(({ layer }) => layer === i));
  /** @type {Route[]} */
  const routes = edges.map((edge) => {
    const backward = slotOf(edge.to).layer < slotOf(edge.from).layer;
    const [first, last] = (backward ? [edge.to, edge.from] : [edge.from, edge.to]).map(slotOf);
    const way = [first];
    for (let layer = first.layer + 1; layer <= last.layer; layer++) {
      // Edges to one node share their way, as streams join a river.
      const toward = backward ? undefined : last;
      const shared = toward && layers[layer].find((slot) => slot.toward === toward);
      const slot = layer === last.layer ? last : (shared ?? { layer, place: 0, after: [], toward });
      if (!layers[layer].includes(slot)) layers[layer].push(slot);
      if (!slot.after.includes(way[way.length - 1])) slot.after.push(way[way.length - 1]);
      way.push(slot);
    }
    return { edge, slots: way, backward };
  });

  untangle(layers);
  return { layers, routes };
}

/**
 * @param {GraphNode[]} nodes
 * @param {Edge[]} edges
 */
function forwardOrder(nodes, edges) {
  const seen = new Set();
  /** @type {GraphNode[]} */
  const finished = [];
  /** @param {GraphNode} node */
  function visit(node) {
    if (seen.has(node)) return;
    seen.add(node);
    for (const { from, to } of edges) if (from === node) visit(to);
    finished.push(node);
  }
  nodes.forEach(visit);
  return finished.reverse();
}
