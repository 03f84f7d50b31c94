import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const desktop = { width: 1280, height: 800 };
export const phone = { width: 390, height: 780 };

export function launch() {
  const found = () => execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? found(), args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens a page in a profile of its own. The test fails if a script throws or breaks the page's policy.
 * @param {TestContext} t
 * @param {Browser} browser
 * @param {string} address
 * @param {BrowserContextOptions} [options]
 */
export async function visit(t, browser, address, options) {
  const context = await browser.newContext({ viewport: desktop, reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/**
 * Checks the screen with axe-core and for sideways overflow: light on a desktop, and dark on a phone.
 * With SCREENSHOTS set to a folder, it checks and saves all four pairings.
 * @param {Page} page
 * @param {string} name
 */
export async function review(page, name) {
  const folder = process.env.SCREENSHOTS;
  const before = page.viewportSize() ?? desktop;
  await page.evaluate(axe.source);
  for (const [size, viewport] of Object.entries({ desktop, phone })) {
    for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
      if (!folder && (size === "phone") !== (colorScheme === "dark")) continue;
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      if (folder) await page.screenshot({ path: join(folder, `${name}-${size}-${colorScheme}.png`), caret: "initial" });
      const { violations } = /** @type {axe.AxeResults} */ (await page.evaluate("axe.run({preload: false, resultTypes: ['violations']})"));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)), [], `${name}, ${size}, ${colorScheme}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width, `${name} overflows on a ${size}`);
    }
  }
  await page.setViewportSize(before);
  await page.emulateMedia({ colorScheme: "light" });
}

/**
 * Types a message and sends it.
 * @param {Page} page
 * @param {string} message
 */
export async function say(page, message) {
  await page.getByRole("textbox", { name: "Message" }).fill(message);
  await page.keyboard.press("Enter");
}

/**
 * Waits for the chat's turn with this number, from 1, to reach a status, and returns it.
 * @param {Page} page
 * @param {number} number
 */
export async function turn(page, number, status = "completed") {
  const found = page.locator(`article:nth-child(${number})[data-status=${status}]`);
  await found.waitFor();
  return found;
}
