import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const programs = process.env.BROWSER_TEST_BIN;

/**
 * Starts `troupe serve` with the demo shop, and the cast beside it.
 * @param {string[]} [flags]
 */
export async function deploy(flags = []) {
  if (!programs) throw new Error("run .ci/steps/50-browser, or set BROWSER_TEST_BIN to a folder with troupe and cast");
  const data = await mkdtemp(join(tmpdir(), "troupe-browser-"));
  const cast = await run(join(programs, "cast"), [], {}, /^(http\S+)\n/);
  const troupe = await run(join(programs, "troupe"), [
    "serve", "--listen=127.0.0.1:0", "--nats-listen=127.0.0.1:0", `--data=${data}`, "--turns-per-minute=1000",
    `--openai-base-url=${cast.said[1]}/v1`, "--vision-model=scripted", "--price=scripted=1/2", `--order-webhook=${cast.said[1]}/orders`, ...flags,
  ], { NATS_TOKEN: "cast", TROUPE_ORDER_SECRET: "known-to-the-shop-alone" }, /Console +((\S+)\/console#code=\S+)[^]*nats:\/\/(\S+) /);
  const [, consoleLink, address, nats] = troupe.said;
  const token = (await readFile(join(data, "admin-token"), "utf8")).trim();
  await fetch(`${cast.said[1]}/join?url=nats://cast@${nats}`, { method: "POST" });

  /**
   * Calls the gateway as the operator.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async function call(method, path, body) {
    const response = await fetch(address + path, {
      method, headers: { Authorization: `Bearer ${token}` }, body: body instanceof FormData ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.status === 204 ? undefined : response.json();
  }

  return {
    address, consoleLink, token, call,
    goOn: () => fetch(`${cast.said[1]}/go-on`, { method: "POST" }),
    async stop() {
      await Promise.all([cast.stop(), troupe.stop()]);
      await rm(data, { recursive: true });
    },
  };
}

/**
 * Runs a program, and waits until its output matches.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} env
 * @param {RegExp} ready
 */
async function run(program, args, env, ready) {
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  process.on("exit", () => child.kill("SIGKILL"));
  createInterface(child.stderr).on("line", (line) => line.includes("INFO") || console.error(line));
  let output = "";
  /** @type {RegExpExecArray} */
  const said = await new Promise((resolve, reject) => {
    exited.then(() => reject(new Error(`${program} ended after saying: ${output}`)), reject);
    child.stdout.on("data", (piece) => {
      const match = ready.exec((output += piece));
      if (match) resolve(match);
    });
  });
  return { said, stop: () => (child.kill("SIGKILL"), exited) };
}
