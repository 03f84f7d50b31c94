// The benchmark turn in LangGraph.js, on the Postgres saver if DATABASE_URL is set.
import { createHash, randomBytes, randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import pg from "pg";

/** @type {(node: string, input: string) => string} */
const work = (node, input) => createHash("sha256").update(node + input).digest("hex").repeat(16);

const branches = /** @type {const} */ (["one", "two", "three"]);
const text = () => /** @type {import("@langchain/langgraph").LastValue<string>} */ (Annotation());
const State = Annotation.Root({ message: text(), planned: text(), first: text(), second: text(), third: text(), reply: text() });

const builder = new StateGraph(State)
  .addNode("plan", (state) => ({ planned: work("plan", state.message) }))
  .addNode("one", (state) => ({ first: work("one", state.planned) }))
  .addNode("two", (state) => ({ second: work("two", state.planned) }))
  .addNode("three", (state) => ({ third: work("three", state.planned) }))
  .addNode("last", (state) => ({ reply: work("last", state.first + state.second + state.third) }))
  .addEdge(START, "plan")
  .addEdge("last", END);
for (const branch of branches) builder.addEdge("plan", branch).addEdge(branch, "last");

const connectionString = process.env.DATABASE_URL;
const checkpointer = connectionString ? new PostgresSaver(new pg.Pool({ connectionString, max: Number(process.env.POOL) })) : undefined;
await checkpointer?.setup();
const graph = builder.compile({ checkpointer });

async function turn() {
  const message = randomBytes(100).toString("hex");
  const { reply } = await graph.invoke({ message }, { configurable: { thread_id: randomUUID() }, ...(checkpointer && { durability: "sync" }) });
  const planned = work("plan", message);
  if (reply !== work("last", branches.map((branch) => work(branch, planned)).join(""))) throw new Error(`wrong reply: ${reply}`);
}

/**
 * Keeps turns in flight, as bench/internal/load does.
 * @param {{in_flight: number, seconds: number}} order
 */
async function run(order) {
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  /** @type {number[]} */
  const millis = [];
  const lane = async () => {
    do {
      const began = performance.now();
      await turn();
      millis.push(performance.now() - began);
    } while (seconds() < order.seconds);
  };
  await Promise.all(Array.from({ length: order.in_flight }, lane));
  return { seconds: seconds(), millis };
}

for await (const line of createInterface({ input: process.stdin })) console.log(JSON.stringify(await run(JSON.parse(line))));
await checkpointer?.end();
