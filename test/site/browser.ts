/** Opens pages in Chromium. A script error, blocked content or a request to another host fails the test. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { types } from "node:util";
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

const patched = new WeakSet();

/** Makes these methods wait until their page has loaded, which takes no time if it has. */
function awaitLoadBefore(prototype, names, pageOf) {
  if (patched.has(prototype)) return;
  patched.add(prototype);
  for (const name of names) {
    const method = prototype[name];
    prototype[name] = async function (...args) {
      await pageOf(this).waitForLoadState();
      return method.apply(this, args);
    };
  }
}

/**
 * A click returns as soon as the next page begins to arrive, so `count` or `allInnerTexts` could see half of that page,
 * and another click could come before its scripts. So no test reads or touches a page that is still loading.
 */
function keepFromLoadingPages(page) {
  const locators = Object.getPrototypeOf(page.locator("html"));
  const readsAndActions = Object.entries(Object.getOwnPropertyDescriptors(locators))
    .filter(([, { value }]) => types.isAsyncFunction(value))
    .map(([name]) => name);
  awaitLoadBefore(locators, readsAndActions, (locator) => locator.page());
  awaitLoadBefore(Object.getPrototypeOf(page), ["content", "evaluate", "title"], (itself) => itself);
  // The keyboard's own `press` does not wait for the navigation that it starts. A locator's does, and the root takes no focus.
  const press = page.keyboard.press.bind(page.keyboard);
  page.keyboard.press = (key) => (["Enter", "Space"].includes(key) ? page.locator(":root").press(key) : press(key));
}

/** Opens a path of the server in a fresh profile, which ends with the test. Options are Playwright's for a context. */
export async function openPage(server, path, options = {}) {
  const context = await browser.newContext({ baseURL: server.url, ...options });
  const page = await context.newPage();
  keepFromLoadingPages(page);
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
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    if (presses > 120) throw new Error(`The Tab key never reaches ${target}.`);
    await target.page().keyboard.press("Tab");
  }
  if (key) await target.page().keyboard.press(key);
}
