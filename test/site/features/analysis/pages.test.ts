import { beforeAll, expect, it, vi } from "vitest";
import { sharedServer } from "../../../server.ts";
import { expectAccessible } from "../../accessibility.ts";
import { describeInBrowser, openAs, openPage } from "../../browser.ts";
import { createTask, OUTPUTS } from "../../task.ts";

const ODD_TERMS = ["I/O", "..", "100%", "<b>a&b</b>?#", "利率"];
const HEBREW = [
  {
    source: "The blood pressure monitor works.",
    references: ["USB מד לחץ דם עובד."],
    terms: [
      { source: "blood pressure", targets: ["לחץ דם"] },
      { source: "blood pressure monitor", targets: ["מד לחץ דם"] },
    ],
  },
  ...ODD_TERMS.map((source) => ({
    source: `Use ${source} here.`,
    references: ["יש כאן מונח חדש."],
    terms: [{ source, targets: ["מונח"] }],
  })),
];

describeInBrowser("the views by term and by segment", () => {
  const server = sharedServer();
  let task = null;
  const submissions = {};

  beforeAll(async () => {
    task = await createTask(server, "analysis");
    submissions.fluent = await task.submit("fluent", OUTPUTS.fluent);
    submissions.literal = await task.submit("literal", OUTPUTS.literal);
    await task.submit("fluent", OUTPUTS.perfect, "noterm");
    await task.release();
  });

  const open = (path) => openPage(server, path);
  const lead = async (page) => (await page.locator(".lead").innerText()).trim();
  const download = async (page, name) =>
    (
      await page.request.get(new URL(await page.locator(`a[href$="${name}"]`).getAttribute("href"), page.url()).href)
    ).text();

  it("compare two systems, under one condition or two, down to their terms and segments", async () => {
    const page = await open(`${task.board}/compare`);
    expect(await lead(page)).toMatch(
      /^literal leads by 100\.00 on Term accuracy, but fluent leads by \d+\.\d\d on chrF\+\+\.$/,
    );
    expect(await page.locator("#terms tbody tr").first().innerText()).toMatch(/valve.*vanne.*machine.*\+50\.00/s);
    expect(await page.locator("#segments article").first().locator(".output mark").allInnerTexts()).toEqual([
      "vanne",
      "machine",
    ]);
    expect(await download(page, "differences.tex")).toContain("Term accuracy & 100.00 & 0.00 & \\textbf{+100.00}");
    await expectAccessible(page);

    await page.getByLabel("System A").selectOption({ label: "fluent · noterm" });
    await page.getByLabel("Metric").selectOption("ter");
    await page.getByRole("button", { name: "Compare" }).click();
    await page.waitForURL(/metric=ter/);
    expect(await lead(page)).toMatch(/^fluent \(noterm\) leads by [\d.]+ on TER, and by 100\.00 on Term accuracy\.$/);
  });

  it("lead from the table of terms to a term, and on to a system's segments, without JavaScript", async () => {
    const page = await openPage(server, `${task.board}/terms`, { javaScriptEnabled: false });
    await page.getByLabel("Term or rendering").fill("pompe");
    await page.getByRole("button", { name: "Search" }).click();
    await page.waitForURL(/q=pompe/);
    expect(await page.locator("#terms tbody a").allInnerTexts()).toEqual(["pump"]);
    expect((await download(page, "terms.csv")).split("\n")[1]).toMatch(/^pump,pompe,2,50,/);

    await page.locator("#terms tbody a").click();
    await page.waitForURL(/terms\/pump/);
    expect(await lead(page)).toBe(
      "“pump” gets an accepted form 50% of the time. Its main wrong rendering is “machine”.",
    );
    await page.locator("#systems").getByRole("link", { name: "fluent" }).click();
    await page.getByRole("link", { name: "Read its segments" }).click();
    await page.waitForURL(/segments/);
    expect(await page.locator("article h3").allInnerTexts()).toEqual(["Segment 2", "Segment 4"]);
  });

  it("let an organiser try a sentence and rule out a false match, without JavaScript", async () => {
    const own = await createTask(server, "word-forms");
    await own.submit("plural", OUTPUTS.perfect.with(0, "Ouvrez les vannes lentement et à deux mains."));
    const page = await openAs(server, server.adminToken, `${own.board}/terms/valve`, { javaScriptEnabled: false });
    await page.getByLabel("A translation").fill("Deux <b>vannes</b> fuient.");
    await page.getByRole("button", { name: "Try it" }).click();
    expect(await page.locator(".result").innerText()).toMatch(/It matches \(inflected\).*Deux <b>vannes<\/b> fuient/s);

    await page.locator("#matched").getByLabel("vannes").check();
    await page.getByRole("button", { name: "Preview ruling out" }).click();
    expect(await lead(page)).toMatch(/^By Term accuracy, ruling out would change the score of 1 of 1 system/);
    await page.getByRole("button", { name: "Rule out and re-score" }).click();
    await page.getByText("Version 2 rules out 1 more form").waitFor();
  });

  it("keep the reader's choices from view to view", async () => {
    const page = await open(`${task.board}/disagreement?generic=bleu&term=coterm_rigid&systems=primary`);
    const follow = async (name) => page.goto(await page.getByRole("link", { name }).first().getAttribute("href"));
    for (const name of ["Effect of terminology", /^Terms$/, /^pump$/, "See all terms", /^Disagreement$/, /^Compare /]) {
      await follow(name);
      const query = Object.fromEntries(new URL(page.url()).searchParams);
      expect(query, String(name)).toMatchObject({ generic: "bleu", term: "coterm_rigid", systems: "primary" });
    }
    expect(await lead(page)).toMatch(/on CoTERM⁺ rigid, but fluent leads by [\d.]+ on BLEU\.$/);
  });

  it("name each outcome in words, and pass axe-core", async () => {
    const page = await open(`${submissions.fluent}/segments`);
    const first = page.locator("article").first();
    expect(await first.locator(".text").last().textContent()).toBe(OUTPUTS.fluent[0]);
    expect(await first.getByRole("img").getAttribute("aria-label")).toBe("valve: wrong");
    expect(await first.getByRole("listitem").innerText()).toContain("valve is wrong as machine; due: vanne");
    await expectAccessible(page);
    for (const path of ["terms", "terms/valve"]) await expectAccessible(await open(`${task.board}/${path}`));
  });

  it("give every term an address, and set right-to-left text with nested terms", async () => {
    const set = "/tasks/analysis/testsets/en-he";
    const testset = new File([HEBREW.map((segment) => JSON.stringify(segment)).join("\n")], "set.jsonl");
    await task.addTestSet({ slug: "en-he", langs: "en-he", testset, development: "true" });
    const file = new File([HEBREW.map(({ references }) => references[0]).join("\n")], "output.txt");
    const { id } = await (await server.api(`${set}/submissions`, { form: { system: "<i>&", file } })).json();
    await vi.waitFor(
      async () => expect((await (await server.api(`/submissions/${id}`)).json()).status).toBe("scored"),
      { timeout: 60_000 },
    );

    const page = await open(`/submissions/${id}/segments`);
    const text = page.locator(".output .text").first();
    expect(await text.evaluate(({ lang, dir, textContent }) => [lang, dir, textContent])).toEqual([
      "he",
      "rtl",
      "USB מד לחץ דם עובד.",
    ]);
    expect(await text.locator("mark.nested").innerText()).toBe("לחץ דם");

    for (const term of ODD_TERMS) {
      await page.goto("/tasks/analysis/en-he/terms");
      await page.locator("#terms").getByRole("link", { name: term, exact: true }).click();
      await page.waitForURL(/terms\/./);
      expect(await page.getByRole("heading", { level: 1 }).innerText()).toBe(term);
      const drawn = await page.evaluate(
        (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("svg > g text").textContent,
        await download(page, "systems.svg"),
      );
      expect(drawn).toBe("<i>&");
    }
  });

  it("tell a visitor when they open while the test set is hidden, and still give the differences", async () => {
    const hidden = await createTask(server, "hidden", { closesAt: "2099-01-01T00:00Z" });
    const submission = await hidden.submit("fluent", OUTPUTS.fluent);
    await hidden.submit("literal", OUTPUTS.literal);
    const page = await open("/");
    for (const path of [
      `${submission}/segments`,
      ...["terms", "terms/valve", "compare"].map((view) => `${hidden.board}/${view}`),
    ]) {
      expect((await page.goto(path)).status()).toBe(200);
      expect(await page.getByRole("main").innerText()).toMatch(/open when the test set is released.*2099/s);
    }
    expect(await page.locator("#differences").getByRole("row", { name: "Term accuracy" }).innerText()).toContain(
      "+100.00",
    );
  });
});
