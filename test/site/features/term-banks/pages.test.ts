import { beforeAll, expect, it } from "vitest";
import { sharedServer } from "../../../server.ts";
import { expectAccessible } from "../../accessibility.ts";
import { describeInBrowser, openAs } from "../../browser.ts";

const BANK = "/tasks/port/termbanks/en-fr";
const DESK = "/organise/port/term-banks";
const CANDIDATES = Array.from({ length: 24 }, (_, index) => ({
  source: `<b>${index}`,
  target: `mot ${index}`,
  frequency: 1,
  q: 24 - index,
  dice: 1,
}));

/**
 * Makes the page's next decision fail, before or after the server gets it. This is done inside the page, so that it is
 * sure to hit that very decision however busy the browser is.
 */
function failNextDecision(page, { reachesServer }) {
  return page.evaluate((isSent) => {
    const { fetch } = window;
    window.fetch = async (url, init) => {
      if (!String(url).endsWith("/decision")) return fetch(url, init);
      window.fetch = fetch;
      if (isSent) await fetch(url, init);
      throw new TypeError("Failed to fetch");
    };
  }, reachesServer);
}

describeInBrowser("the review of a term bank", () => {
  const server = sharedServer();
  const read = async (path) => (await server.api(path)).json();
  const verdicts = async () => (await read("/tasks/port/termbanks")).termBanks[0].verdicts;

  beforeAll(async () => {
    await server.api("/tasks", { json: { slug: "port", title: "Port" } });
  });

  const openAsOrganiser = (path, options) => openAs(server, server.adminToken, path, options);

  it("takes a file, and a decision and its undoing, without JavaScript", async () => {
    const page = await openAsOrganiser(DESK, { javaScriptEnabled: false });
    const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
    const file = { name: "terms.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(CANDIDATES)) };
    await page.getByLabel("Languages").fill("en-de");
    await page.getByLabel("Slug").fill("en-fr");
    await page.getByLabel("Candidates").setInputFiles({ ...file, buffer: Buffer.from("a,b") });
    await press("Upload");
    expect(await page.getByRole("alert").innerText()).toContain("Give what termboard terms extract --json prints.");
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

    await failNextDecision(page, { reachesServer: false });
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

  /** A term bank of its own, with three candidates, open in a tab. */
  async function openReview(slug, options) {
    const bank = `/tasks/port/termbanks/${slug}`;
    await server.api(`${bank}/candidates`, { json: { langs: "en-fr", candidates: CANDIDATES.slice(0, 3) } });
    const { candidates } = await read(`${bank}/candidates`);
    const page = await openAsOrganiser(`${DESK}/${slug}`, options);
    return {
      page,
      said: (text) => page.getByRole("status").getByText(text).waitFor(),
      stored: async () => (await read(`${bank}/candidates`)).candidates.map(({ decision }) => decision.verdict),
      decideElsewhere: (index, verdict) =>
        server.api(`${bank}/candidates/${candidates[index].id}/decision`, { method: "PUT", json: { verdict } }),
    };
  }

  it.each([
    ["never-sent", false],
    ["never-answered", true],
  ])("undoes a decision that was %s, and not the one before it", async (slug, reachesServer) => {
    const { page, said, stored } = await openReview(slug);
    await page.keyboard.press("t");
    await said("Saved. <b>0");
    await failNextDecision(page, { reachesServer });
    await page.keyboard.type("wu");
    await said("Undone. <b>1 → mot 1: unreviewed.");
    expect(await stored()).toEqual(["term", null, null]);
    expect(await page.getByRole("button", { name: "Try again" }).count()).toBe(0);
  });

  it("in a stale tab, leaves alone what was decided elsewhere", async () => {
    const { page, said, stored, decideElsewhere } = await openReview("stale");
    await page.keyboard.type("tt");
    await said("Saved. <b>1");
    await decideElsewhere(1, "general");
    await page.keyboard.press("u");
    await said("Decided elsewhere meanwhile, and left so. <b>1 → mot 1: general language.");
    await decideElsewhere(2, "wrong");
    await page.keyboard.type("jwu");
    await said("Not undone, since the decision on this one was made elsewhere. <b>2");
    expect(await stored()).toEqual(["term", "general", "wrong"]);
  });

  it("without JavaScript, shows a decision made elsewhere and keeps what was typed", async () => {
    const { page, stored, decideElsewhere } = await openReview("plain", { javaScriptEnabled: false });
    const card = page.locator("form.candidate").first();
    await decideElsewhere(0, "wrong");
    await card.getByText("Edit", { exact: true }).click();
    await card.getByLabel("Target", { exact: true }).fill("vocable");
    await card.getByRole("button", { name: "Term" }).click();
    await page.getByText("was changed after you saw it").waitFor();
    expect([await stored(), await card.getByLabel("Target", { exact: true }).inputValue()]).toEqual([
      ["wrong", null, null],
      "vocable",
    ]);
    await card.getByRole("button", { name: "Term" }).click();
    await expect.poll(stored).toEqual(["term", null, null]);
  });

  it("saves nothing once the browser is signed in as someone else", async () => {
    const { page, said, stored } = await openReview("shared");
    const { token } = await (await server.api("/tasks/port/organisers", { json: { name: "Deputy" } })).json();
    await page.context().addCookies([{ name: "termboard_token", value: token, url: server.url }]);
    await page.keyboard.press("t");
    await said("no longer signed in as “Administrator”");
    expect(await stored()).toEqual([null, null, null]);
  });
});
