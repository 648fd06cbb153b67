import { beforeAll, expect, it } from "vitest";
import { sharedServer } from "../../../server.ts";
import { expectAccessible } from "../../accessibility.ts";
import { describeInBrowser, openPage } from "../../browser.ts";
import { createTask, OUTPUTS } from "../../task.ts";

const ODD_NAME = `<b>&"${"W".repeat(60)}`;

describeInBrowser("the pages of charts", () => {
  const server = sharedServer();
  let task = null;
  const submissions = {};

  beforeAll(async () => {
    task = await createTask(server, "comparisons");
    const systems = [
      ["fluent", OUTPUTS.fluent, OUTPUTS.fluent],
      [ODD_NAME, OUTPUTS.literal, OUTPUTS.fluent],
      ["perfect", OUTPUTS.perfect, OUTPUTS.fluent],
      ["lone", OUTPUTS.perfect],
    ];
    for (const [system, proper, noterm] of systems) {
      submissions[system] = (await task.submit(system, proper)).split("/").at(-1);
      if (noterm) await task.submit(system, noterm, "noterm");
    }
  });

  const open = (view, options = { javaScriptEnabled: false }) => openPage(server, `${task.board}/${view}`, options);
  const fetched = (view, file) => fetch(`${server.url}${task.board}/${view}?download=${file}`);

  it("lead with the disagreement, and link each reversal to the comparison of its systems", async () => {
    const page = await open("disagreement");
    expect(await page.locator(".lead").innerText()).toBe(`${ODD_NAME} is joint 1st on terms and 4th on chrF++.`);
    expect(await page.getByRole("main").innerText()).toMatch(/Nobody beats .*perfect.* on both metrics/);
    expect(await page.getByRole("link", { name: /^Compare fluent and/ }).getAttribute("href")).toBe(
      `${task.board}/compare?a=${submissions.fluent}&b=${submissions[ODD_NAME]}`,
    );
  });

  it("open the pair of metrics of a cell in the matrix, and keep the choice of systems", async () => {
    const page = await open("disagreement");
    await page.getByLabel("Systems", { exact: true }).selectOption("primary");
    await page.getByRole("button", { name: "Compare" }).click();
    await page.getByRole("link", { name: /, TER and CoTERM⁻$/ }).press("Enter");
    await page.getByRole("img", { name: "CoTERM⁻ against TER" }).waitFor();
    expect(await page.locator("figcaption").first().innerText()).toContain("primary systems");
  });

  it("page the reversals where there are many, and download them all", async () => {
    const crowded = await createTask(server, "crowded");
    const names = ["fluent", "literal"].flatMap((kind) => [1, 2, 3, 4, 5].map((number) => [kind, number]));
    await Promise.all(names.map(([kind, number]) => crowded.submit(`${kind}-${number}`, OUTPUTS[kind])));
    const page = await openPage(server, `${crowded.board}/disagreement`);
    const links = page.getByRole("link", { name: /^Compare / });
    expect(await links.count()).toBe(20);
    await page.getByRole("link", { name: "Next" }).click();
    await page.getByText("21–25 of 25").waitFor();
    expect(await links.count()).toBe(5);
    expect((await (await fetch(page.url().replace("?", "?download=reversals.json&"))).json()).rows).toHaveLength(25);
  });

  it("lead with the median gain, and take it to the condition that is chosen", async () => {
    const page = await open("effect");
    const headline = () => page.locator(".lead").first().innerText();
    expect(await headline()).toMatch(
      /^From noterm to proper, the median system gains 100.00 on Term accuracy and gains/,
    );
    await page.getByText("Show the numbers").click();
    expect(await page.getByRole("row", { name: "lone" }).innerText()).toMatch(/^lone\s+–\s+100.00\s+–/);
    await page.getByLabel("Gain to").selectOption("noterm");
    await page.getByRole("button", { name: "Compare" }).click();
    await page.getByRole("heading", { name: "From proper to noterm" }).waitFor();
    expect(await headline()).toContain("loses 100.00 on Term accuracy");
  });

  it("give the task findings, whose address keeps the columns and the ranking that are chosen", async () => {
    const page = await openPage(server, "/tasks/comparisons", { javaScriptEnabled: false });
    await page.getByRole("link", { name: "Findings" }).click();
    expect(await page.locator(".lead").innerText()).toMatch(
      /^Under proper, lone is joint 1st on Term accuracy and joint/,
    );
    await page.getByText("Choose conditions and metrics").click();
    await page.getByLabel("proper").uncheck();
    await page.getByRole("button", { name: "Show these" }).click();
    await page.getByTitle("Rank by chrF++ under noterm").click();
    await page.getByText("ranked by chrF++ under noterm").waitFor();
    const { rows } = await (await fetch(page.url().replace("?", "?download=findings.json&"))).json();
    expect(rows.map(({ system }) => system)).toEqual([ODD_NAME, "fluent", "perfect"]);
    expect(Object.keys(rows[0]).filter((id) => id.includes("/"))).toEqual([
      "noterm/term_accuracy/en-fr",
      "noterm/chrfpp/en-fr",
    ]);
  });

  it.each([
    ["disagreement", "ranks"],
    ["disagreement", "scores"],
    ["disagreement", "agreement"],
    ["effect", "from-noterm"],
  ])("give the %s page's chart %s as an SVG that stands alone", async (view, id) => {
    const svg = await (await fetched(view, `${id}.svg`)).text();
    expect(svg).not.toMatch(/var\(|<style|href/);
    expect(svg).toContain("chrF++: nrefs:1|");
    const page = await openPage(server, "/icon.svg");
    await page.route("**/chart.svg", (route) => route.fulfill({ contentType: "image/svg+xml", body: svg }));
    await page.goto("/chart.svg");
    expect(await page.locator("parsererror").count()).toBe(0);
    const frame = await page.locator("svg").boundingBox();
    const labels = await page
      .locator("text")
      .evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
    expect(labels.length).toBeGreaterThan(10);
    expect(
      labels.filter(({ left, right, bottom }) => left < 0 || right > frame.width || bottom > frame.height),
    ).toEqual([]);
  });

  it("give each table with its numbers and signatures", async () => {
    const table = async (view, id) => (await fetched(view, `${id}.json`)).json();
    const gains = await table("effect", "from-noterm");
    expect(Object.keys(gains.signatures)).toEqual(["chrfpp", "term_accuracy"]);
    expect(gains.rows).toContainEqual(expect.objectContaining({ system: "perfect", term_accuracy_gain: 100 }));
    expect((await table("disagreement", "reversals")).rows).toMatchObject([
      { generic_winner: "fluent", term_lead: 100 },
    ]);
    const { kendallTau } = await (
      await server.api("/tasks/comparisons/testsets/en-fr/disagreement", { token: null })
    ).json();
    const { rows } = await table("disagreement", "agreement");
    expect(rows.find(({ metric }) => metric === "chrfpp").term_accuracy).toBe(kendallTau);
    expect(await (await fetched("disagreement", "scores.tex")).text()).toContain("System & chrF++ & Low & High & Rank");
  });

  it.each(["disagreement", "effect"])("are accessible: %s", async (view) => {
    const page = await open(view, {});
    await page.getByText("Show the numbers").click();
    await expectAccessible(page);
  });

  it("say what to do where there is nothing to draw", async () => {
    const empty = await createTask(server, "empty");
    const blind = await createTask(server, "blind", { blind: true, closesAt: "2099-01-01T00:00Z" });
    const page = await openPage(server, "/");
    for (const [path, words] of [
      [`${empty.board}/disagreement`, "Submit another system"],
      [`${empty.board}/effect`, "No system has a score under both conditions"],
      [`${blind.board}/disagreement`, "This board is blind"],
      [`${blind.board}/effect`, "This board is blind"],
    ]) {
      await page.goto(path);
      expect(await page.getByRole("main").innerText()).toContain(words);
    }
    await expectAccessible(page);
  });
});
