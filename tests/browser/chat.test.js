import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, phone, review, say, turn, visit } from "./browser.js";
import { deploy } from "./deployment.js";
import { flakyNetwork, shopSite } from "./sites.js";
/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const site = await shopSite();
const [troupe, browser] = await Promise.all([deploy([`--origin=${site.origin}`]), launch()]);
site.gateway = troupe.address;
after(() => Promise.all([browser.close(), troupe.stop(), site.stop()]));

/**
 * Opens the widget on the shop's site.
 * @param {TestContext} t
 * @param {Record<string, string>} data
 */
async function widget(t, data, origin = site.origin) {
  const page = await visit(t, browser, `${origin}/?${new URLSearchParams(data)}`);
  await open(page);
  return page;
}

/** @param {Page} page */
const open = (page) => page.getByRole("button", { name: /Open the chat/ }).click();

/** @param {Page} page */
const reply = (page) => page.locator(".answer > .prose:not(:empty)").allInnerTexts();

/**
 * Draws a picture of a camera's size.
 * @param {Page} page
 */
async function largePhoto(page) {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 4000, height: 3000 });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.fillStyle = "#7a4a21";
    pen.fill(new Path2D("M1000 500h900v1100l1200 400v500H1000z"));
    return canvas.toDataURL("image/png");
  });
  return { name: "boot.png", mimeType: "image/png", buffer: Buffer.from(url.split(",")[1], "base64") };
}

test("a suggestion gets cards, a citation opens its passage, and a reload keeps both", async (t) => {
  const page = await visit(t, browser, troupe.address);
  const suggestion = page.getByRole("button", { name: "Waterproof hiking boots under $120" });
  await suggestion.waitFor();
  await review(page, "chat-welcome");
  await suggestion.click();
  assert.match(await (await turn(page, 1)).locator(".card").first().innerText(), /Waterproof[^]*\$\d+\.\d\d[^]*In stock/);
  await review(page, "chat-products");
  await say(page, "How long do I have to return them?");
  const second = await turn(page, 2);
  await second.locator("summary").first().click();
  assert.match(await second.locator("blockquote").first().innerText(), /returns\.md/);
  await review(page, "chat-citation");

  const before = await reply(page);
  assert.match(await page.getByRole("status").first().innerText(), /return/, "a screen reader hears the reply");
  await page.reload();
  await turn(page, 2);
  assert.deepEqual(await reply(page), before);
  await page.getByRole("button", { name: "New conversation" }).click();
  await page.reload();
  await suggestion.waitFor();
});

test("a photo is scaled down and finds products with no words", async (t) => {
  const page = await widget(t, {});
  await page.locator("input[type=file]").setInputFiles([{ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("hello") }, await largePhoto(page)]);
  await page.getByRole("button", { name: "Remove photo 1" }).waitFor();
  assert.match(await page.getByRole("alert").innerText(), /can't open “notes.txt”/);
  await review(page, "widget-photo-chosen");
  await page.getByRole("button", { name: "Send" }).click();
  const answered = await turn(page, 1);
  assert.match(await answered.locator(".card").first().innerText(), /Boots/);
  assert.deepEqual(await answered.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ c) => [c.width, c.height]), [1280, 960]);
  await review(page, "widget-photo");
});

test("photos can be pasted and dropped, up to four", async (t) => {
  const page = await visit(t, browser, troupe.address);
  await page.getByRole("textbox").evaluate(async (input) => {
    const canvas = new OffscreenCanvas(8, 8);
    canvas.getContext("2d");
    const transfer = new DataTransfer();
    for (let i = 0; i < 3; i++) transfer.items.add(new File([await canvas.convertToBlob()], "photo.png"));
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData: transfer }));
    input.dispatchEvent(new DragEvent("drop", { dataTransfer: transfer, bubbles: true }));
  });
  await page.getByText("up to 4 photos").waitFor();
  assert.equal(await page.locator(".tray canvas").count(), 4);
});

test("a reload in mid-reply goes on where it was", async (t) => {
  const page = await widget(t, { team: "story" });
  await say(page, "Tell me a story");
  await page.getByText("Once there was a shop.").waitFor();
  await page.reload();
  await open(page);
  await page.getByText("Once there was a shop.").waitFor();
  await review(page, "widget-streaming");
  await troupe.goOn();
  await turn(page, 1);
  assert.deepEqual(await reply(page), ["Once there was a shop. It sold tents."]);
});

test("a dropped connection resumes from the last event", async (t) => {
  const network = await flakyNetwork(troupe.address);
  t.after(network.stop);
  const page = await widget(t, { team: "story", gateway: network.address });
  await say(page, "Tell me a story");
  await page.getByText("Once there was a shop.").waitFor();
  network.down = true;
  network.cut();
  await page.getByText("Connection lost").waitFor();
  const resumed = page.waitForResponse((response) => Boolean(response.request().headers()["last-event-id"]));
  network.down = false;
  await resumed;
  await troupe.goOn();
  await turn(page, 1);
  assert.deepEqual(await reply(page), ["Once there was a shop. It sold tents."]);
  assert.equal(await page.getByText("Connection lost").count(), 0);
});

test("a message whose answer was lost is sent again, even after a reload, and makes one turn", async (t) => {
  const page = await visit(t, browser, troupe.address);
  /** @type {Set<string>} */
  const conversations = new Set();
  await page.route("**/v1/chat", async (route) => {
    conversations.add(/"conversation_id":"(.*?)"/.exec(await (await route.fetch()).text())?.[1] ?? "");
    await route.abort();
  }, { times: 2 });
  const lost = page.waitForEvent("requestfailed");
  await say(page, "tents");
  await lost;
  await page.reload();
  await turn(page, 1);
  assert.equal(conversations.size, 1);
  const [id] = conversations;
  assert.match(await page.evaluate(() => JSON.stringify(localStorage)), new RegExp(id));
  assert.equal((await troupe.call("GET", `/v1/conversations/${id}`)).turns.length, 1);

  await troupe.call("DELETE", `/v1/conversations/${id}`);
  await say(page, "stoves");
  await page.getByText("no longer available").waitFor();
  assert.equal(await page.getByRole("textbox").inputValue(), "stoves", "a refused message is given back");
});

test("each reply stays under its own message, however late the earlier turns load", async (t) => {
  const page = await visit(t, browser, troupe.address);
  const messages = () => page.locator(".bubble").allInnerTexts();
  await say(page, "tents");
  await turn(page, 1);

  await page.route("**/v1/chat", (route) => route.abort());
  await say(page, "stoves");
  await page.getByText("Connection lost").waitFor();
  await page.goto("about:blank");
  await page.unrouteAll();
  await page.goto(troupe.address);
  await turn(page, 2);
  assert.deepEqual(await messages(), ["tents", "stoves"]);

  await page.route("**/v1/conversations/*", () => {}, { times: 1 }); // it is never answered
  const loading = page.waitForRequest("**/v1/conversations/*");
  await page.reload();
  await loading;
  await say(page, "boots");
  await page.locator("article[data-status=completed]", { has: page.getByText("boots", { exact: true }) }).waitFor();
  assert.deepEqual(await messages(), ["tents", "stoves", "boots"]);
});

test("a new conversation leaves nothing of the last one on the page", async (t) => {
  const page = await widget(t, { team: "parrot" });
  await say(page, "a private matter");
  await turn(page, 1);
  await page.getByRole("button", { name: "New conversation" }).click();
  assert.equal(await page.getByText("a private matter").count(), 0);
});

test("a link keeps its brackets, and code its indentation", async (t) => {
  const page = await widget(t, { team: "parrot" });
  const links = ["https://shop.example/cart?items[0][id]=7", "https://shop.example/Tent_(Green)", "https://shop.example/a", "https://shop.example/b"];
  await say(page, `Pay at ${links[0]}. See ${links[1]}, [this](${links[2]}) or ${links[3]}[1].\n\`\`\`\n    one\n    two\n\`\`\``);
  const answered = await turn(page, 1);
  assert.deepEqual(await answered.locator("a").allInnerTexts(), links);
  assert.equal(await answered.locator("pre").textContent(), "    one\n    two");
});

test("the stop button keeps what was said", async (t) => {
  const page = await widget(t, { team: "story" });
  await say(page, "Tell me a story");
  await page.getByText("Once there was a shop.").waitFor();
  await page.getByRole("button", { name: "Stop the reply" }).click();
  assert.match(await (await turn(page, 1, "cancelled")).innerText(), /Once there was a shop\.\s+Stopped/);
});

test("an order waits through a reload for its confirmation", async (t) => {
  const page = await widget(t, {});
  const order = "Order the Ridgeline Waterproof Hiking Boots in brown, size 9";
  await say(page, order);
  await turn(page, 1, "waiting");
  await page.reload();
  await open(page);
  await turn(page, 1, "waiting");
  await review(page, "widget-approval");
  await page.getByRole("button", { name: "Confirm" }).click();
  assert.match(await (await turn(page, 1)).innerText(), /has taken your order/);

  await say(page, order);
  await turn(page, 2, "waiting");
  await say(page, "no");
  assert.match(await (await turn(page, 3)).innerText(), /haven't ordered anything/);
  assert.equal(await page.getByRole("button", { name: "Confirm" }).count(), 0);
});

test("the widget takes the shop's look and none of the site's styles, by keyboard alone", async (t) => {
  const page = await visit(t, browser, `${site.origin}/?name=Fernhollow&color=%23ffd23f&greeting=Welcome in.`);
  await review(page, "widget-closed");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByText("Welcome in.").waitFor();
  await review(page, "widget-welcome");
  await page.keyboard.type("A tent for two people\n");
  const style = await (await turn(page, 1)).locator(".bubble").evaluate((bubble) => {
    const { color, backgroundColor, fontSize, letterSpacing, textTransform } = getComputedStyle(bubble);
    return [color, backgroundColor, fontSize, letterSpacing, textTransform];
  });
  assert.deepEqual(style, ["rgb(0, 0, 0)", "rgb(255, 210, 63)", "15px", "normal", "none"]);
  await page.keyboard.press("Escape");
  await page.locator(".launcher:focus").waitFor();

  await page.setViewportSize(phone);
  await page.keyboard.press("Enter");
  assert.deepEqual(await page.getByRole("dialog", { name: "Fernhollow" }).boundingBox(), { x: 0, y: 0, ...phone });
});

test("a widget on an unlisted site names the flag that lists it", async (t) => {
  const other = await shopSite();
  t.after(other.stop);
  const page = await widget(t, { gateway: troupe.address }, other.origin);
  await page.getByRole("alert").getByText(`--origin ${other.origin}`).waitFor();
});

test("markup from a shopper or a model stays text", async (t) => {
  const page = await widget(t, { team: "parrot" });
  await say(page, `<img src="${site.origin}/tag.svg"> ![x](${site.origin}/markdown.svg) [here](javascript:alert(1)) **bold**`);
  const answered = await turn(page, 1);
  assert.match((await reply(page))[0], /^<img src=.*javascript:alert\(1\)\) bold$/);
  assert.equal(await answered.locator("img").count(), 0);
  for (const link of await answered.locator("a").all()) assert.equal(await link.getAttribute("href"), await link.innerText());
  assert.deepEqual(site.asked.filter((path) => path.endsWith(".svg")), []);
});

// This replaces the demo shop, so it comes last.
test("hostile product text stays text, and only web addresses become links and pictures", async (t) => {
  const title = `Tent <img src=x onerror=alert(1)><script>alert(2)</script> ${"W".repeat(80)}`;
  const form = new FormData();
  form.append("catalog", new Blob([`id,title,price,url,image
1,Alpine Tent,249,${site.origin}/alpine,${site.origin}/tent.svg
2,Meadow Tent,99.5,,
4,&lt;svg onload=alert(4)&gt; <img src=${site.origin}/title.svg> Trick Tent,10,javascript:alert(5),javascript:alert(6)\n`]), "catalog.csv");
  await troupe.call("PUT", "/v1/shop", form);
  const page = await visit(t, browser, troupe.address);
  // The readers clean a catalog, but any team can send cards.
  await page.route("**/v1/chat", async (route) => {
    const hostile = JSON.stringify({ id: "3", title, price: "1.00", currency: "<b>", in_stock: false, url: "javascript:alert(3)", image: "data:image/svg+xml,<svg/>" });
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll('"products":[{', `"products":[${hostile},{`) });
  });
  await say(page, "tent");
  const cards = (await turn(page, 1)).locator(".card");
  assert.equal(await cards.first().locator(".title").innerText(), title);
  assert.deepEqual(await cards.locator("a").evaluateAll((all) => all.map((a) => a.getAttribute("href"))), [`${site.origin}/alpine`]);
  assert.deepEqual(await cards.locator("img").evaluateAll((all) => all.map((img) => img.getAttribute("src"))), [`${site.origin}/tent.svg`]);
  assert.equal(await cards.filter({ hasText: "Meadow" }).locator(".price").innerText(), "99.50");
  assert.equal(await cards.count(), 4);
  assert.equal(await page.locator("[onload], [onerror], .answer script").count(), 0);
  await review(page, "chat-hostile");
});
