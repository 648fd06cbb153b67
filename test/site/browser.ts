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
const FEWER_PROCESSES = [
  "--disable-site-isolation-trials",
  "--in-process-gpu",
  "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
];

let browser = null;
const faults = [];

/** A new profile starts a process, which costs as much as three page loads. So the next test takes over the plain ones. */
const profiles = { inUse: [], free: [] };

async function tidyProfiles(hasFailed) {
  for (const profile of profiles.inUse.splice(0)) {
    const { page, isPlain } = profile;
    if (hasFailed || !isPlain || page.isClosed() || page.context().pages().length > 1) {
      await page.context().close();
      continue;
    }
    page.removeAllListeners();
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.goto("about:blank");
    await page.context().clearCookies();
    profiles.free.push(profile);
  }
}

/** Declares a suite that needs a browser. Without one it fails in CI, and is skipped with a notice elsewhere. */
export function describeInBrowser(name, body) {
  if (!CHROMIUM_PATH) {
    if (process.env.CI) throw new Error(`CI must run the browser tests, but there is ${CHROMIUM_MISSING}.`);
    return skipSuite(name, `there is ${CHROMIUM_MISSING}`);
  }
  describe(name, () => {
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath: CHROMIUM_PATH, args: [...CHROMIUM_FLAGS, ...FEWER_PROCESSES] });
      profiles.free = [];
      return () => browser.close();
    });
    afterEach(async ({ task }) => {
      await tidyProfiles(task.result.state === "fail");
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

async function takeProfile(server, { javaScriptEnabled = true, ...options }) {
  const isPlain = Object.keys(options).length === 0;
  const kind = `${server.url} ${javaScriptEnabled}`;
  const index = isPlain ? profiles.free.findIndex((profile) => profile.kind === kind) : -1;
  if (index >= 0) return profiles.free.splice(index, 1)[0];
  const page = await (await browser.newContext({ baseURL: server.url, javaScriptEnabled, ...options })).newPage();
  keepFromLoadingPages(page);
  return { page, kind, isPlain };
}

/**
 * Opens a path of the server in a profile of its own, signed in if there is a token. Options are Playwright's for a
 * context. Any but `javaScriptEnabled` gives a profile that ends with the test, as one that changes the clock needs.
 */
export async function openAs(server, token, path, options = {}) {
  const profile = await takeProfile(server, options);
  profiles.inUse.push(profile);
  const { page } = profile;
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(`${server.url}/`) || faults.push(request.url()));
  if (token) await page.context().addCookies([{ name: "termboard_token", value: token, url: server.url }]);
  await page.goto(path);
  return page;
}

export const openPage = (server, path, options) => openAs(server, null, path, options);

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

/**
 * Reaches an element by the Tab key alone, and presses a key there. The page is painted anew whenever the test looks at
 * it, so Tab is pressed ten times between looks, and the element holds on to the focus meanwhile.
 */
export async function tabTo(target, key) {
  await target.waitFor();
  const { keyboard } = target.page();
  const hold = await target.evaluateHandle((element) => {
    const keepFocus = (event) => event.key === "Tab" && event.target === element && event.preventDefault();
    element.addEventListener("keydown", keepFocus);
    return () => {
      const isFocused = element === document.activeElement;
      if (isFocused) element.removeEventListener("keydown", keepFocus);
      return isFocused;
    };
  });
  for (let looks = 0; !(await hold.evaluate((releaseIfFocused) => releaseIfFocused())); looks++) {
    if (looks === 12) throw new Error(`The Tab key never reaches ${target}.`);
    for (let presses = 0; presses < 10; presses++) await keyboard.press("Tab");
  }
  if (key) await keyboard.press(key);
}
