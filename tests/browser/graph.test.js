import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "../../services/gateway/internal/console/web/graph/layers.js";
import { readGraph, taken } from "../../services/gateway/internal/console/web/graph/model.js";

const graph = readGraph(`flowchart LR
  start([start])
  n0["lead"]
  n1["write #quot;a#35;b#quot;"]
  n2["check"]
  n3(["end"])
  start --> n0
  n0 -.-> n1
  n0 -.-> n3
  n1 --> n2
  n2 --> n0
  n2 -.-> n2
`);
const writer = 'write "a#b"';

/**
 * @param {string[][]} path
 * @param {boolean} finished
 */
const lit = (path, finished) => [...taken(graph, path, finished).lit].map(({ from, to }) => `${from.id}>${to.id}`);

test("names are read as they were written", () => {
  assert.deepEqual(graph.nodes.map(({ name }) => name), ["start", "lead", writer, "check", "end"]);
});

test("only the edges of the path are lit", () => {
  assert.deepEqual(lit([["lead"]], true), ["start>n0", "n0>n3"]);
  assert.deepEqual(lit([["lead"], [writer]], false), ["start>n0", "n0>n1"]);
  assert.deepEqual(lit([["lead"], [writer], ["check"], ["lead"]], true), ["start>n0", "n0>n1", "n1>n2", "n2>n0", "n0>n3"]);
});

test("a path goes through the nodes that it skipped", () => {
  assert.deepEqual(lit([["lead"], ["check"]], false), ["start>n0", "n0>n1", "n1>n2"]);
});

test("loops lead backward, and no two things share a place", () => {
  const { layers, routes } = arrange(graph);
  assert.deepEqual(layers.map((layer) => layer.flatMap(({ node }) => node?.id ?? [])), [["start"], ["n0"], ["n1"], ["n2"], ["n3"]]);
  assert.deepEqual(routes.filter(({ backward }) => backward).map(({ edge }) => edge.from.id), ["n2"]);
  for (const layer of layers) assert.equal(new Set(layer.map(({ place }) => place)).size, layer.length);
});
