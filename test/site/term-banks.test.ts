import { beforeAll, expect, it } from "vitest";
import { expectAccessible } from "../accessibility.ts";
import { describeInBrowser, openPage } from "../browser.ts";
import { startServer } from "../server.ts";

const BANK = "/tasks/port/termbanks/en-fr";
const DESK = "/organise/port/term-banks";
const CANDIDATES = Array.from({ length: 24 }, (_, index) => ({
  source: `<b>${index}`,
  target: `mot ${index}`,
  frequency: 1,
  q: 24 - index,
  dice: 1,
}));

describeInBrowser("the review of a term bank", () => {
  let server = null;
  const read = async (path) => (await server.api(path)).json();
  const verdicts = async () => (await read("/tasks/port/termbanks")).termBanks[0].verdicts;

  beforeAll(async () => {
    server = await startServer();
    await server.api("/tasks", { json: { slug: "port", title: "Port" } });
  });

  async function openAsOrganiser(path, options) {
    const page = await openPage(server, "/sign-in", options);
    await page.context().addCookies([{ name: "termboard_token", value: server.adminToken, url: server.url }]);
    await page.goto(path);
    return page;
  }

  it("takes a file, and a decision and its undoing, without JavaScript", async () => {
    const page = await openAsOrganiser(DESK, { javaScriptEnabled: false });
    const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
    const file = { name: "terms.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(CANDIDATES)) };
    await page.getByLabel("Languages").fill("en-fr");
    await page.getByLabel("Candidates").setInputFiles(file);
    await press("Upload");
    await press("Wrong");
    await page.getByRole("button", { name: "Wrong", pressed: true }).waitFor();
    expect(await verdicts()).toEqual({ term: 0, general: 0, wrong: 1 });
    await press("Clear");
    await expect.poll(verdicts).toEqual({ term: 0, general: 0, wrong: 0 });
  });

  it("goes by keyboard across pages, undoes, and keeps a failed save in sight until it is sent again", async () => {
    const page = await openAsOrganiser(`${DESK}/en-fr`);
    const said = (text) => page.getByRole("status").getByText(text).waitFor();
    await expectAccessible(page);
    await page.keyboard.type("pgwu");
    await said("Undone. <b>2 → mot 2: unreviewed.");
    await page.keyboard.press("e");
    await page.keyboard.press("End");
    await page.keyboard.type("g\n");
    await said("Saved. <b>2 → mot 2g: term.");
    expect((await read(`${BANK}/concepts`)).concepts).toEqual([
      { sources: ["<b>0"], targets: ["mot 0"], preferred: "mot 0" },
      { sources: ["<b>2"], targets: ["mot 2g"] },
    ]);

    await page.route("**/decision", (route) => route.abort(), { times: 1 });
    await page.keyboard.type("w".repeat(10));
    await page.getByRole("heading", { name: "mot 23" }).waitFor();
    await page.keyboard.type("t".repeat(11));
    await said("Saved. <b>23");
    expect(await page.getByText("Not saved: 1 decision.").isVisible()).toBe(true);
    await page.getByRole("button", { name: "Try again" }).click();
    await said("Saved. <b>3");
    expect(await verdicts()).toEqual({ term: 13, general: 1, wrong: 10 });

    for (const path of [DESK, `${DESK}/en-fr/concepts`, `${DESK}/en-fr/estimate`]) {
      await page.goto(path);
      await expectAccessible(page);
    }
    expect(await page.getByRole("main").innerText()).toContain("In a random sample of 24 candidates, 54.2% are terms.");
    expect(await (await page.request.get(`${page.url()}?download=precision.svg`)).text()).toContain(">Dice</text>");
  });
});
