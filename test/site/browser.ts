import { chromium } from "playwright-core";
import { afterAll, afterEach, describe, expect } from "vitest";
import { CHROMIUM_FLAGS, CHROMIUM_MISSING, CHROMIUM_PATH } from "../../scripts/chromium.ts";
import { skipSuite } from "../skip.ts";

let launching = null;
const contexts = [];
const faults = [];

afterEach(async () => {
  await Promise.all(contexts.splice(0).map((context) => context.close()));
  expect(faults.splice(0), "script errors, blocked content and requests to other hosts").toEqual([]);
});

afterAll(async () => (await launching)?.close());

/** A suite that needs a browser. Without one it fails in CI, and is skipped with a notice elsewhere. */
export function describeInBrowser(name, body) {
  if (CHROMIUM_PATH) describe(name, body);
  else if (process.env.CI) throw new Error(`CI must run the browser tests, but there is ${CHROMIUM_MISSING}.`);
  else skipSuite(name, `there is ${CHROMIUM_MISSING}`);
}

/** Opens a path of the server in a fresh profile, which ends with the test. Options are Playwright's for a context. */
export async function openPage(server, path, options = {}) {
  launching ??= chromium.launch({ executablePath: CHROMIUM_PATH, args: CHROMIUM_FLAGS });
  const context = await (await launching).newContext({ baseURL: server.url, ...options });
  contexts.push(context);
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(`${server.url}/`) || faults.push(request.url()));
  await page.goto(path);
  return page;
}
