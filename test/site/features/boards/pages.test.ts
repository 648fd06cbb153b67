import { beforeAll, expect, it } from "vitest";
import { sharedServer } from "../../../server.ts";
import { describeInBrowser, openPage } from "../../browser.ts";
import { createTask, OUTPUTS } from "../../task.ts";

const systems = (page) => page.locator("#ranking tbody th > a").allInnerTexts();

describeInBrowser("a board", () => {
  const server = sharedServer();
  let task = null;

  beforeAll(async () => {
    task = await createTask(server, "boards");
    await task.submit("fluent", OUTPUTS.fluent);
    await task.submit("literal", OUTPUTS.literal);
    await task.submit("unaided", OUTPUTS.fluent, "noterm");
  });

  const open = (path = task.board) => openPage(server, path, { javaScriptEnabled: false });

  it("leads with its headline, and has the references' row and the signatures", async () => {
    const page = await open();
    expect(await page.locator(".lead").innerText()).toBe("literal is 1st on terms and 2nd on chrF++.");
    expect(await page.getByRole("row", { name: "References" }).innerText()).toContain("100.00");
    const { signatures } = await (await server.api("/tasks/boards/testsets/en-fr/leaderboard")).json();
    expect(await page.getByRole("main").innerText()).toContain(signatures.chrfpp);
  });

  it("ranks by the metric whose heading is chosen, and links back to the official ranking", async () => {
    const page = await open();
    expect(await systems(page)).toEqual(["literal", "fluent"]);
    await page.getByRole("table").getByRole("link", { name: "chrF++", exact: true }).click();
    expect(await systems(page)).toEqual(["fluent", "literal"]);
    expect(await page.locator("[aria-sort=descending]").innerText()).toBe("chrF++");
    await page.getByRole("link", { name: "official ranking" }).click();
    expect(await systems(page)).toEqual(["literal", "fluent"]);
  });

  it("has a tab for each condition, which keeps the sorting", async () => {
    const page = await open(`${task.board}?metric=bleu`);
    await page.getByRole("link", { name: "noterm" }).click();
    expect(await systems(page)).toEqual(["unaided"]);
    expect(await page.locator("[aria-sort]").innerText()).toBe("BLEU");
  });

  it("says that only the listed forms count, in a language with no word forms and in no other", async () => {
    const own = await createTask(server, "listed-forms");
    const segment = { source: "The pump.", references: ["泵。"], terms: [{ source: "pump", targets: ["泵"] }] };
    await own.addTestSet({ slug: "en-zh", langs: "en-zh", testset: new File([JSON.stringify(segment)], "set.jsonl") });
    const textOf = async (path) => (await open(path)).getByRole("main").innerText();
    expect(await textOf("/tasks/listed-forms/en-zh")).toContain("do not inflect, so only the listed forms count.");
    expect(await textOf(own.board)).not.toContain("listed forms count");
  });

  it("shows six columns, and the other metrics one click away", async () => {
    const page = await open();
    expect(await page.locator("#ranking th[scope=col]").count()).toBe(6);
    await page.getByText("Choose metrics").click();
    await page.getByRole("link", { name: /Show all/ }).click();
    expect(await page.locator("#ranking th[scope=col]").allInnerTexts()).toContain("Consistency index");
    expect(await page.getByRole("term").allInnerTexts()).toContain("Consistency index");
  });

  it("draws the chart for the two metrics that are chosen", async () => {
    const page = await open();
    await page.getByLabel("Generic metric", { exact: true }).selectOption("bleu");
    await page.getByLabel("Term metric", { exact: true }).selectOption("coterm_rigid");
    await page.getByRole("button", { name: "Compare", exact: true }).click();
    await page.getByRole("img", { name: "Ranks by BLEU and by CoTERM⁺ rigid" }).waitFor();
    expect(await page.getByRole("figure").getByRole("definition").allInnerTexts()).toEqual([
      "−1.00",
      "1",
      expect.any(String),
    ]);
  });

  it("lists a stuffed entry with the reason, and leaves it out of the ranking and the chart", async () => {
    const flagged = await createTask(server, "flagged");
    for (const name of ["fluent", "literal", "stuffed"]) await flagged.submit(name, OUTPUTS[name]);
    const page = await open(flagged.board);
    const unranked = page.getByRole("rowgroup").filter({ hasText: "Not ranked" });
    expect(await unranked.innerText()).toMatch(/–\s+stuffed.*100\.00.*Flagged for term stuffing.*pasted/s);
    expect(await page.getByRole("figure").textContent()).not.toContain("stuffed");
  });

  it("lists a late entry apart, without a rank", async () => {
    const closed = await createTask(server, "closed");
    await closed.submit("punctual", OUTPUTS.fluent);
    await closed.release();
    await closed.submitAs(await closed.addTeam("Slow"), "tardy", OUTPUTS.perfect);
    const page = await open(closed.board);
    expect(await page.getByRole("row", { name: "punctual" }).innerText()).toMatch(/^1\s/);
    const late = page.getByRole("rowgroup").filter({ hasText: "after the close" });
    expect(await late.getByRole("row", { name: "tardy" }).innerText()).toMatch(/^–/);
  });

  it("keeps any name as text, and every page and label within a phone's width", async () => {
    const names = [
      "<script>alert(1)</script>",
      "W".repeat(100),
      "語".repeat(100),
      "نظام الترجمة الآلية العصبية الكبير",
    ];
    const odd = await createTask(server, "odd", { title: "T".repeat(200) });
    const submissions = [];
    for (const [i, name] of names.entries())
      submissions.push(await odd.submit(name, i % 2 ? OUTPUTS.fluent : OUTPUTS.literal));

    const page = await openPage(server, odd.board, { viewport: { width: 375, height: 700 } });
    expect((await systems(page)).sort()).toEqual(names.toSorted());
    const labels = await page
      .locator("svg text:visible")
      .evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
    const overlap = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    expect(labels.length).toBeGreaterThan(4 * names.length);
    expect(labels.filter((a) => a.left < 0 || a.right > 375 || labels.some((b) => overlap(a, b)))).toEqual([]);

    for (const path of [
      "/",
      "/tasks/odd",
      odd.board,
      `${odd.board}?columns=all`,
      `${odd.board}/submit`,
      ...submissions,
    ]) {
      await page.goto(path);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(375);
    }
  });
});
