// Behind `npm run screenshots`. It serves the sample task on a scratch folder, and saves the manual's pictures.
// Given a folder with WMT25's data, which is not ours to ship, it saves the picture of that task's findings instead.
import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { type Browser, chromium, type Page } from "playwright-core";
import { ROOT } from "../../bin/node-version.js";
import { CHROMIUM_FLAGS, CHROMIUM_MISSING, CHROMIUM_PATH } from "./chromium.ts";
import { BIN, closeAndRate, openTask, type Server, submitStuffed } from "./example.ts";

const WIDTH = 1000;
const FINDINGS_WIDTH = 1200;
const MARGIN = 10;
const ORGANISE = "/organise/solar";

/** The bar of tabs under a task's title, which most pictures leave out. */
const TABS = "main nav:has(a[aria-current])";

/** Which part of a page a picture shows. Each selector stands for its first match. */
interface Crop {
  /** The picture starts with this element. */
  from?: string;
  /** Without `from`, the picture starts below this element. By default that is the site's header. */
  below?: string;
  /** The picture ends with this element. By default it ends with the page's content. */
  through?: string;
  /** The picture ends after this many pixels at the latest. */
  height?: number;
}

/** Gives an element's top and bottom, counted from the top of the page however far that is scrolled. */
function edgesOf(page: Page, selector: string): Promise<{ top: number; bottom: number }> {
  return page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      const origin = element.ownerDocument.documentElement.getBoundingClientRect().top;
      return { top: top - origin, bottom: bottom - origin };
    });
}

async function save(page: Page, name: string, crop: Crop = {}): Promise<void> {
  const { from, below = "body > header", through, height = 780 } = crop;
  const y = from ? (await edgesOf(page, from)).top - MARGIN : (await edgesOf(page, below)).bottom + 1;
  const end = (await edgesOf(page, through ?? "main")).bottom + (through ? MARGIN : -MARGIN);
  const clip = { x: 0, y, width: page.viewportSize()?.width ?? WIDTH, height: Math.min(height, end - y) };
  const image = await page.screenshot({ path: join(ROOT, `docs/images/${name}.png`), clip, fullPage: true });
  console.log(`docs/images/${name}.png, ${Math.round(image.length / 1024)} KB`);
}

async function visit(page: Page, path: string): Promise<void> {
  const response = await page.goto(path);
  if (response && !response.ok()) throw new Error(`${path} answered ${response.status()}.`);
}

async function shoot(page: Page, path: string, name: string, crop?: Crop): Promise<void> {
  await visit(page, path);
  await save(page, name, crop);
}

/** Opens a browser profile of its own, which is signed in if there is a token. */
async function openAs(browser: Browser, { url }: Server, token?: string): Promise<Page> {
  const viewport = { width: WIDTH, height: 600 };
  const context = await browser.newContext({ baseURL: url, viewport, locale: "en-GB", timezoneId: "UTC" });
  if (token) await context.addCookies([{ name: "termboard_token", value: token, url }]);
  return context.newPage();
}

async function shootAll(browser: Browser, server: Server): Promise<void> {
  const { teamToken, submission, correction } = await openTask(server);

  const visitor = await openAs(browser, server);
  await shoot(visitor, "/tasks/sample/en-fr/disagreement", "disagreement", {
    below: TABS,
    through: "main svg:has(text):visible",
  });
  await shoot(visitor, "/tasks/solar/en-fr", "board", { below: TABS, through: "table" });
  await shoot(visitor, "/register/solar", "register");
  await shoot(visitor, "/reference", "reference", { through: "main details" });

  const team = await openAs(browser, server, teamToken);
  await shoot(team, "/tasks/solar/en-fr/submit", "submit", { through: "main form" });
  await shoot(team, `/submissions/${submission}`, "submission", { height: 570 });
  await shoot(team, "/team/solar", "team", { through: "table >> nth=1" });

  const organiser = await openAs(browser, server, server.token);
  await shoot(organiser, ORGANISE, "overview", { through: "main ol" });
  await shoot(organiser, `${ORGANISE}/test-sets/en-fr`, "import-report", { below: TABS, through: "main dl" });
  await shoot(organiser, `${ORGANISE}/teams`, "teams", { below: TABS, through: "table" });
  await shoot(organiser, `${ORGANISE}/external-metrics`, "external-metrics", { below: TABS });
  await shoot(organiser, `${ORGANISE}/term-banks/en-fr`, "term-bank", {
    below: TABS,
    through: "role=button[name='Wrong']",
  });
  await shoot(organiser, `${ORGANISE}/term-banks/en-fr/estimate`, "estimate", {
    below: TABS,
    through: "main svg:has(text):visible",
  });
  await shoot(organiser, `${ORGANISE}/variants/en-fr`, "variants", { below: TABS, through: "tbody tr >> nth=3" });
  await organiser.getByRole("checkbox").first().check();
  await organiser.getByRole("button", { name: "Preview" }).first().click();
  await organiser.waitForURL("**/preview?*");
  await save(organiser, "variants-preview", { below: TABS, through: "table" });

  await visit(organiser, `${ORGANISE}/import?set=en-fr`);
  await organiser.locator("input[type=file]").first().setInputFiles(correction);
  await organiser.getByRole("button", { name: "Preview the changes" }).click();
  await save(organiser, "correction", { from: "#preview", through: "#preview table" });

  await submitStuffed(server);
  await shoot(organiser, `${ORGANISE}/flags`, "flags", { below: TABS, through: "main section .buttons", height: 1000 });

  const { rated, links } = await closeAndRate(server);
  await shoot(organiser, `${ORGANISE}/campaigns/${rated}`, "campaign", { below: TABS, through: "table" });
  await shoot(organiser, `${ORGANISE}/campaigns/${rated}/results`, "human-results", {
    below: TABS,
    through: `${TABS} >> nth=1`,
  });
  await shoot(organiser, `${ORGANISE}/publish`, "publish", { below: TABS });

  for (const [name, link] of Object.entries(links)) {
    const rater = await openAs(browser, server);
    await rater.goto(link, { waitUntil: "networkidle" });
    // Fold the guidelines away, so that the whole item fits.
    await rater.locator("main details[open] > summary:visible").first().click();
    await save(rater, `rate-${name}`, { from: "text=/^Item \\d+ of/", through: "role=button[name='Back']" });
  }
}

/** The picture has names and scores, and none of the task's text. */
async function shootFindings(browser: Browser, server: Server, wmt25: string): Promise<void> {
  const env = { ...process.env, TERMBOARD_URL: server.url, TERMBOARD_TOKEN: server.token };
  await promisify(execFile)(process.execPath, [BIN, "import", "wmt25", wmt25], { env });
  const visitor = await openAs(browser, server);
  await visitor.setViewportSize({ width: FINDINGS_WIDTH, height: 600 });
  await shoot(visitor, "/findings/wmt25", "findings", { through: ".key", height: 1400 });
}

async function withServer(work: (server: Server) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "termboard-screenshots-"));
  const token = randomUUID();
  const serve = spawn(process.execPath, [BIN, "serve", "--sample", "--port", "0", "--data", join(folder, "data")], {
    env: { ...process.env, TERMBOARD_ADMIN_TOKEN: token },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(serve, "close");
  try {
    for await (const line of createInterface(serve.stdout)) {
      const url = line.match(/http:\S+/)?.[0];
      if (url) return await work({ url, token, folder });
    }
    throw new Error("The server did not start.");
  } finally {
    serve.stdout.resume();
    serve.kill();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  }
}

if (!CHROMIUM_PATH) throw new Error(`There is ${CHROMIUM_MISSING}.`);
// Text without coloured edges makes much smaller files.
const browser = await chromium.launch({
  executablePath: CHROMIUM_PATH,
  args: [...CHROMIUM_FLAGS, "--disable-lcd-text"],
});
const wmt25 = process.argv.at(2);
await withServer((server) => (wmt25 ? shootFindings(browser, server, wmt25) : shootAll(browser, server))).finally(() =>
  browser.close(),
);
