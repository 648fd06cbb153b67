/** Opens pages in Chromium. A script error, blocked content or a request to another host fails the test. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterEach, beforeAll, describe, expect } from "vitest";
import { CHROMIUM_FLAGS, CHROMIUM_MISSING, CHROMIUM_PATH } from "../../scripts/screenshots/chromium.ts";
import { scratchFolder } from "../server.ts";
import { skipSuite } from "../skip.ts";

/** Without these, Chromium makes new processes and frames on the way to each page, which is a quarter of its work. */
const FEWER_PROCESSES = ["--disable-site-isolation-trials", "--enable-features=RenderDocument:level/crashed-frame"];

let browser = null;
const faults = [];

/** Declares a suite that needs a browser. Without one it fails in CI, and is skipped with a notice elsewhere. */
export function describeInBrowser(name, body) {
  if (!CHROMIUM_PATH) {
    if (process.env.CI) throw new Error(`CI must run the browser tests, but there is ${CHROMIUM_MISSING}.`);
    return skipSuite(name, `there is ${CHROMIUM_MISSING}`);
  }
  describe(name, () => {
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath: CHROMIUM_PATH, args: [...CHROMIUM_FLAGS, ...FEWER_PROCESSES] });
      return () => browser.close();
    });
    afterEach(async () => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      expect(faults.splice(0), "script errors, blocked content and requests to other hosts").toEqual([]);
    });
    body();
  });
}

/** Opens a path of the server in a fresh profile, which ends with the test. Options are Playwright's for a context. */
export async function openPage(server, path, options = {}) {
  const context = await browser.newContext({ baseURL: server.url, ...options });
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(`${server.url}/`) || faults.push(request.url()));
  await page.goto(path);
  return page;
}

/** Opens a path as `openPage` does, signed in with a token. */
export function openAs(server, token, path, options = {}) {
  const cookie = { name: "termboard_token", value: token, domain: new URL(server.url).hostname, path: "/" };
  return openPage(server, path, { storageState: { cookies: [cookie], origins: [] }, ...options });
}

/** Drags files from the disk onto an element, through the browser's own handling of a drop. */
export async function drop(target, ...uploads) {
  const folder = scratchFolder();
  for (const { name, buffer } of uploads) writeFileSync(join(folder, name), buffer);
  const data = { items: [], files: uploads.map(({ name }) => join(folder, name)), dragOperationsMask: 1 };
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  const session = await target.page().context().newCDPSession(target.page());
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: x + width / 2, y: y + height / 2, data });
  }
}

/** Reaches an element by the Tab key alone, and presses a key there. */
export async function tabTo(target, key) {
  await target.waitFor();
  await target.page().waitForLoadState();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    if (presses > 120) throw new Error(`The Tab key never reaches ${target}.`);
    await target.page().keyboard.press("Tab");
  }
  if (key) await target.page().keyboard.press(key);
}
