// The official JavaScript SDK, unchanged, against the demo shop at TROUPE_URL.
import assert from "node:assert/strict";
import test from "node:test";
import OpenAI from "openai";

const client = new OpenAI({ baseURL: `${process.env.TROUPE_URL}/v1`, apiKey: "anything" });

/** @type {OpenAI.ChatCompletionMessageParam[]} */
const messages = [{ role: "user", content: "hiking boots" }];

test("the shop is a model", async () => {
  assert.ok((await client.models.list()).data.some((model) => model.id === "shop"));
});

test("the accumulating stream gives the whole completion", async () => {
  const whole = await client.chat.completions.create({ model: "shop", messages });
  const stream = client.chat.completions.stream({ model: "shop", messages, stream_options: { include_usage: true } });
  const streamed = await stream.finalChatCompletion();
  assert.match(streamed.choices[0].message.content ?? "", /boot/i);
  assert.equal(streamed.choices[0].message.content, whole.choices[0].message.content);
  assert.equal(streamed.choices[0].finish_reason, "stop");
  assert.deepEqual(streamed.usage, whole.usage);
  assert.deepEqual(Reflect.get(streamed, "products"), Reflect.get(whole, "products"));
});

test("an unknown model is the SDK's own error", async () => {
  await assert.rejects(
    client.chat.completions.create({ model: "gpt-5", messages }),
    (error) => error instanceof OpenAI.NotFoundError && error.code === "model_not_found",
  );
});

test("a failed turn is an error, and runs once", async () => {
  let requests = 0;
  const counting = client.withOptions({ fetch: (url, init) => (requests++, fetch(url, init)) });
  await assert.rejects(counting.chat.completions.create({ model: "broken", messages }), OpenAI.InternalServerError);
  assert.equal(requests, 1);
  await assert.rejects(client.chat.completions.stream({ model: "broken", messages }).finalContent(), /no answer/);
});
