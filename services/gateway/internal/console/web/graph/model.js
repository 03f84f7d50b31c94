/**
 * @typedef {{id: string, name: string, terminal: boolean}} GraphNode
 * @typedef {{from: GraphNode, to: GraphNode, conditional: boolean}} Edge
 * @typedef {{nodes: GraphNode[], edges: Edge[]}} Graph The start is the first node, and the end the last.
 */

/** @type {Record<string, string>} */
const escapes = { "#35;": "#", "#quot;": '"', "#lt;": "<", "#gt;": ">", "#96;": "`" };

/**
 * Reads the flowchart that pkg/graph writes.
 * @param {string} mermaid
 * @returns {Graph}
 */
export function readGraph(mermaid) {
  const nodes = [...mermaid.matchAll(/^ *(\w+)(\(?)\["?(.*?)"?\]\)?$/gm)].map(([, id, round, name]) => ({
    id, name: name.replace(/#\w+;/g, (escape) => escapes[escape] ?? escape), terminal: Boolean(round),
  }));
  const byId = Object.fromEntries(nodes.map((node) => [node.id, node]));
  const edges = [...mermaid.matchAll(/^ *(\w+) (-->|-\.->) (\w+)$/gm)].map(([, from, arrow, to]) => ({ from: byId[from], to: byId[to], conditional: arrow !== "-->" }));
  return { nodes, edges };
}

/**
 * Returns the nodes that a run visited and the edges between its steps. A run passes through the
 * nodes that it skips, so an edge may be lit although its node is not.
 * @param {Graph} graph
 * @param {string[][]} path
 * @param {boolean} finished
 */
export function taken({ nodes, edges }, path, finished) {
  const steps = [nodes.slice(0, 1), ...path.map((names) => nodes.filter((node) => !node.terminal && names.includes(node.name)))];
  if (finished) steps.push(nodes.slice(-1));
  const visited = new Set(steps.flat());
  /** @type {Set<Edge>} */
  const lit = new Set();
  steps.forEach((step, i) => {
    for (const node of i ? step : []) {
      // A join waits, so what led to it may lie several steps back, as far as its own last visit.
      const since = Math.max(0, steps.slice(0, i).findLastIndex((earlier) => earlier.includes(node)));
      const [before, lately] = [steps[i - 1], steps.slice(since, i).flat()];
      const direct = edges.filter(({ from, to, conditional }) => to === node && (conditional || from.terminal ? before : lately).includes(from));
      for (const edge of direct.length > 0 ? direct : wayThrough(edges, lately, node)) lit.add(edge);
    }
  });
  return { visited, lit };
}

/**
 * Returns a shortest way to a node from any of the given ones, preferring the latest.
 * @param {Edge[]} edges
 * @param {GraphNode[]} sources
 * @param {GraphNode} target
 */
function wayThrough(edges, sources, target) {
  const ways = new Map(sources.toReversed().map((node) => [node, /** @type {Edge[]} */ ([])]));
  for (const [node, way] of ways) {
    for (const edge of edges.filter(({ from }) => from === node)) {
      if (edge.to === target) return [...way, edge];
      if (!ways.has(edge.to)) ways.set(edge.to, [...way, edge]);
    }
  }
  return [];
}
