import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, review, say, turn, visit } from "./browser.js";
import { deploy } from "./deployment.js";
/** @import { TestContext } from "node:test" */

const [troupe, browser] = await Promise.all([deploy(["--trace-url=https://traces.example/{trace_id}"]), launch()]);
after(() => Promise.all([browser.close(), troupe.stop()]));

/** @param {object} body */
const chat = (body) => troupe.call("POST", "/v1/chat", body);

/**
 * Signs in with the token, and goes to a view.
 * @param {TestContext} t
 * @param {string} view
 */
async function open(t, view) {
  const page = await visit(t, browser, `${troupe.address}/console`);
  await page.getByLabel("Operator's token").fill(troupe.token);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("navigation").getByRole("link", { name: view }).click();
  return page;
}

test("the console asks for the token, and keeps it out of the address", async (t) => {
  const page = await visit(t, browser, `${troupe.address}/console/`);
  await page.getByLabel("Operator's token").fill("wrong");
  await page.keyboard.press("Enter");
  await page.getByText("That is not the operator's token.").waitFor();
  await review(page, "console-sign-in");
  await page.goto(troupe.consoleLink);
  await page.getByText("No turns in this time.").first().waitFor();
  assert.equal(page.url(), `${troupe.address}/console#/`);
  await page.reload();
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Operator's token").waitFor();
});

test("a turn shows its path, its tasks and its trace, and forks from a step", async (t) => {
  const asked = await chat({ message: "Waterproof hiking boots under $120" });
  const page = await open(t, "Conversations");
  await page.getByRole("link", { name: "Waterproof hiking boots" }).click();
  await page.getByRole("img", { name: "Path taken: plan, then search, then synth" }).waitFor();
  assert.deepEqual(await page.locator(".across .node.visited").allTextContents(), ["start", "plan", "search", "synth", "end"]);
  assert.equal(await page.getByRole("link", { name: "Open trace" }).getAttribute("href"), `https://traces.example/${asked.trace_id}`);
  await page.locator("summary", { hasText: "plan" }).click();
  await page.getByText("Routing reason").waitFor();
  assert.match(await page.locator(".task-body").first().innerText(), /by the rules[^]*Input[^]*under \$120[^]*Output/);
  await review(page, "console-turn");

  const step = page.getByRole("group", { name: "Step 2" });
  await step.getByRole("button", { name: "State" }).click();
  await page.getByText("The state as step 2 began").waitFor();
  await step.getByRole("button", { name: "Fork from here" }).click();
  await page.waitForURL((url) => !url.hash.includes(asked.turn_id));
  await page.locator(".inspector .badge[data-status=completed]").waitFor();
  const fork = /conversations\/(\w+)/.exec(page.url())?.[1];
  assert.equal((await troupe.call("GET", `/v1/conversations/${fork}`)).turns[0].reply, asked.reply);
});

test("the operator edits and approves, and the shopper's waiting chat goes on", async (t) => {
  const page = await open(t, "Playground");
  await page.getByLabel("Team").selectOption("refunds");
  await say(page, "Please refund order 1042");
  await page.getByText("Waiting for a member of staff").first().waitFor();
  await chat({ team: "refunds", message: "And order 1043" });

  const desk = await open(t, "Approvals");
  const [first, second] = ["Please refund", "And order 1043"].map((hasText) => desk.locator(".approval", { hasText }));
  const proposed = await first.getByLabel("Arguments").inputValue();
  await first.getByLabel("Arguments").fill("{oops");
  await first.getByRole("button", { name: "Approve" }).click();
  await first.getByText("not JSON").waitFor();
  await review(desk, "console-approvals");
  await first.getByLabel("Arguments").fill(proposed.replace("109.00", "50.00"));
  await first.getByRole("button", { name: "Approve" }).click();
  assert.match(await (await turn(page, 1)).innerText(), /Refunded {"payment":9007199254740993,"amount":"50.00"}/, "a long id is not rounded");
  await second.getByRole("button", { name: "Refuse" }).click();
  await desk.getByText("Nothing is waiting.").waitFor();
});

test("the playground lights a team's graph while it runs", async (t) => {
  const page = await open(t, "Playground");
  await page.getByRole("img", { name: /Nodes: start, plan/ }).waitFor();
  await review(page, "console-playground");
  await page.getByLabel("Team").selectOption("story");
  await say(page, "Tell me a story");
  await page.locator(".across .node.active").waitFor();
  await review(page, "console-playground-running");
  await troupe.goOn();
  await page.locator(".across .node.visited", { hasText: "end" }).waitFor();
});

test("conversations are paged, searched and erased", async (t) => {
  const hostile = await chat({ team: "parrot", message: "<img src=x> needle" });
  await Promise.all(Array.from({ length: 55 }, (_, i) => chat({ team: "parrot", message: `Hay ${i}` })));
  const page = await open(t, "Conversations");
  await page.getByRole("combobox", { name: "Team" }).selectOption("parrot");
  await page.getByText("56 conversations").waitFor();
  assert.equal(await page.locator("tbody tr").count(), 50);
  await page.getByRole("button", { name: "Older" }).click();
  await page.getByRole("link", { name: "<img src=x> needle" }).waitFor();
  assert.equal(await page.locator("tbody tr").count(), 6);
  await review(page, "console-conversations");

  await page.getByRole("searchbox").fill("NEEDLE");
  await page.getByText("1 conversation", { exact: true }).waitFor();
  await page.getByRole("link", { name: "needle" }).click();
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Erase" }).click();
  await page.getByRole("searchbox").fill("needle");
  await page.getByText("No conversation matches.").waitFor();
  await assert.rejects(troupe.call("GET", `/v1/conversations/${hostile.conversation_id}`), /no such conversation/);
});

test("the merchant sees what was not found, the plots and the agents", async (t) => {
  for (const message of ["Do you sell trampolines?", "Do you sell trampolines?", "What is your policy on gift wrapping?"]) await chat({ message });
  const page = await open(t, "Not found");
  await page.getByRole("row", { name: /trampolines? 2/ }).waitFor();
  await page.getByRole("link", { name: /gift wrapping/ }).waitFor();
  await review(page, "console-gaps");

  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("img", { name: /Highest: [\d.]+ m?s/ }).waitFor();
  await review(page, "console-overview");

  await page.getByRole("link", { name: "Agents" }).click();
  await page.getByRole("row", { name: /^search 1 / }).waitFor();
  await review(page, "console-agents");
});

// This replaces the demo shop, so it comes last.
test("an upload is previewed, and changes nothing until it is published", async (t) => {
  const page = await open(t, "Shop data");
  /** @type {(name: string, text: string) => {name: string, mimeType: string, buffer: Buffer}} */
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.getByLabel(/^Catalog/).setInputFiles(file("stock.csv", "id,title,Zorg\nk1,River Kayak,499\n"));
  await page.getByLabel(/^Policies/).setInputFiles(file("returns.md", "# Returns\n\n## Window\n\nReturn anything within 14 days."));
  await page.getByRole("button", { name: "Preview" }).click();
  await page.getByRole("alert").getByText("stock.csv").waitFor();
  await page.getByText("How to read the catalog").click();
  await page.getByLabel("Columns").fill("price=Zorg");
  await page.getByLabel("Currency").fill("EUR");
  await page.getByRole("button", { name: "Preview" }).click();
  await page.getByRole("row", { name: /River Kayak.*€499\.00/ }).waitFor();
  await page.getByText("Return anything within 14 days.").waitFor();
  await review(page, "console-shop");
  assert.equal((await troupe.call("GET", "/v1/shop")).demo, true);
  await page.getByRole("button", { name: "Publish" }).click();
  await page.getByText("Your shop", { exact: true }).waitFor();
  assert.equal((await troupe.call("GET", "/v1/products?q=kayak")).products[0].title, "River Kayak");
});
