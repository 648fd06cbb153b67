import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { beforeAll, expect, it } from "vitest";
import { startServer } from "../../server.ts";
import { expectAccessible } from "../accessibility.ts";
import { describeInBrowser, openPage, tabTo } from "../browser.ts";
import { createTask, OUTPUTS } from "../task.ts";

const DESCRIPTION = `# Rules

Read the **glossary**. <script>document.title = "run"</script> [Prizes](javascript:alert(1))
![A pump](https://images.example/pump.png)

| Track | Teams |
| --- | --: |
| Pumps | 3 |

- [x] Register
`;

const press = (control, key = "Enter") => tabTo(control, key);

async function follow(control) {
  await Promise.all([control.page().waitForEvent("load", { timeout: 60_000 }), press(control)]);
}

async function downloaded(control) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), press(control)]);
  return readFile(await download.path(), "utf8");
}

const link = (page, name) => page.getByRole("link", { name, exact: true }).first();
const systems = (page) => page.locator("#ranking tbody th > a").allInnerTexts();

describeInBrowser("a visitor", () => {
  let server = null;
  let task = null;

  beforeAll(async () => {
    server = await startServer();
    task = await createTask(server, "pumps", {
      description: DESCRIPTION,
      closesAt: "2999-01-01T12:00Z",
      conditions: [{ name: "noterm", closesAt: "2998-06-01T20:00Z" }],
      holdout: 0,
    });
    await task.addTestSet({ slug: "second", title: "Second set" });
    for (const name of ["fluent", "literal"]) {
      await task.submit(name, OUTPUTS[name]);
      await task.submitTo("second", name, OUTPUTS[name]);
    }
    const team = await task.addTeam("North");
    await task.submitAs(team, "stuffed", OUTPUTS.stuffed);
    await task.submitAs(team, "latest", OUTPUTS.literal.with(0, "Tourner une machine."));
  });

  it("goes by keyboard from the home page to a board, chooses what it shows, and compares two systems", async () => {
    const page = await openPage(server, "/");
    await expectAccessible(page);
    await follow(link(page, "The pumps task"));
    await expectAccessible(page);
    await follow(page.locator(`a[href="${task.board}"]`));
    expect(await systems(page)).toEqual(["literal", "latest", "fluent", "stuffed"]);
    const { systems: ranks } = await (await server.api("/tasks/pumps/testsets/en-fr/disagreement")).json();
    for (const { system, genericRank: from, termRank: to } of ranks) {
      const shown = await page.getByRole("row", { name: system }).locator(".places").innerText();
      expect(shown.trim()).toBe(from === to ? "0" : `${from > to ? "▲" : "▼"}${Math.abs(from - to)} ${from} to ${to}`);
    }

    await press(page.getByText("Choose metrics"));
    await expectAccessible(page);
    await press(page.getByRole("checkbox", { name: "BLEU" }), "Space");
    await press(page.getByRole("checkbox", { name: "CoTERM⁺ flexible", exact: true }), "Space");
    await follow(page.getByRole("button", { name: "Show these" }));
    await follow(link(page, "Primary only"));
    expect(await systems(page)).toEqual(["literal", "latest", "fluent"]);
    expect(await page.locator("#ranking thead a").allInnerTexts()).toEqual(["Term accuracy", "BLEU", "chrF++"]);

    const { data } = Papa.parse(await downloaded(link(page, "CSV")), { header: true, skipEmptyLines: true });
    const board = await (await server.api("/tasks/pumps/testsets/en-fr/leaderboard?systems=primary")).json();
    expect(data.map(({ label }) => label)).toEqual(["literal", "latest", "fluent", "References"]);
    expect(data[0]).toMatchObject({ rank: "1", places_gained: "1", bleu_signature: board.signatures.bleu });
    expect(Number(data[0].bleu)).toBeCloseTo(board.entries[0].scores.bleu, 2);

    await press(page.getByLabel("Second system"), "ArrowDown");
    await follow(page.getByRole("button", { name: "Compare systems" }));
    const [first, , third] = board.entries.map(({ submission }) => submission);
    expect(page.url()).toBe(`${server.url}${task.board}/compare?systems=primary&a=${first}&b=${third}`);
  });

  it("goes from a board to what a metric means, and on to the API reference", async () => {
    const page = await openPage(server, task.board);
    await follow(page.getByRole("term").getByRole("link", { name: "CoTERM⁺ flexible" }));
    expect(await page.getByRole("main").innerText()).toMatch(/saffron wrong.*\(2\/3\)² \+ \(1\/3\)².*77\.78/s);
    await expectAccessible(page);
    await follow(link(page, "Metrics"));
    await expectAccessible(page);
    await follow(link(page, "API"));
    await press(page.locator("summary", { hasText: "List the tasks" }));
    // axe-core judges nothing inside a closed disclosure, but would take six seconds to walk through them all.
    await page
      .locator("details:not([open]) > :not(summary)")
      .evaluateAll((parts) => parts.map((part) => part.remove()));
    await expectAccessible(page);
  });

  it("reads a task's description as Markdown, in which HTML stays text and nothing loads", async () => {
    const description = (await openPage(server, "/tasks/pumps")).locator(".description");
    expect(await description.innerText()).toContain('<script>document.title = "run"</script> Prizes');
    expect(await description.getByRole("heading", { level: 2 }).innerText()).toBe("Rules");
    expect(await description.getByRole("link").allInnerTexts()).toEqual(["A pump"]);
    expect(await description.getByRole("cell").allInnerTexts()).toEqual(["Pumps", "3"]);
  });

  it.each([
    [true, "2 June 2998 at 05:00 GMT+9"],
    [false, "1 June 2998 at 20:00 UTC"],
  ])("in Tokyo, with scripts on: %s, sees a condition's deadline as %s", async (javaScriptEnabled, deadline) => {
    const page = await openPage(server, "/tasks/pumps", { timezoneId: "Asia/Tokyo", javaScriptEnabled });
    expect(await page.getByRole("row", { name: /^noterm .*From the start/ }).innerText()).toContain(deadline);
    expect(await page.getByRole("button", { name: "Copy" }).count()).toBe(javaScriptEnabled ? 4 : 0);
  });

  it("copies a command", async () => {
    const page = await openPage(server, "/tasks/pumps", { permissions: ["clipboard-read", "clipboard-write"] });
    await press(page.getByRole("button", { name: "Copy" }).last());
    await page.getByRole("button", { name: "Copied" }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^termboard submit .* output\.txt$/);
  });

  it("loads under 50 KB of script with a board, whose policy allows nothing inline or from elsewhere", async () => {
    const page = await openPage(server, task.board);
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
    const bytes = loaded.filter(({ name }) => name.endsWith(".js")).reduce((sum, js) => sum + js.decodedBodySize, 0);
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThan(50_000);
    const policy = (await fetch(server.url + task.board)).headers.get("content-security-policy");
    expect(policy).toContain("default-src 'none'");
    expect(new Set(policy.split("; ").flatMap((rule) => rule.split(" ").slice(1)))).toEqual(
      new Set(["'none'", "'self'"]),
    );
  });

  it("sees the overall ranking with incomplete systems apart, and downloads it before and after publication", async () => {
    const page = await openPage(server, "/tasks/pumps");
    expect(await page.locator(".lead").innerText()).toBe(
      "literal leads on Term accuracy while fluent leads on chrF++.",
    );
    expect(await systems(page)).toEqual(["literal", "fluent"]);
    expect(await page.getByRole("main").innerText()).toContain("Without Second set: latest, stuffed");
    const { rows, signatures } = JSON.parse(await downloaded(link(page, "JSON")));
    expect(rows).toMatchObject([
      { system: "literal", term_accuracy: 100, places_gained: 1 },
      { system: "fluent", term_accuracy: 0, places_gained: -1 },
    ]);
    expect(Object.keys(signatures)).toEqual(expect.arrayContaining(["chrfpp_en-fr", "chrfpp_second"]));

    await server.api("/tasks/pumps", { method: "PATCH", json: { closesAt: "2020-01-01T00:00Z", conditions: [] } });
    const { label } = await (await server.api("/tasks/pumps/publications", { method: "POST" })).json();
    await page.reload();
    await follow(link(page, label));
    await expectAccessible(page);
    const [findings, ranking] = await page.getByRole("link", { name: "LaTeX" }).all();
    expect(await downloaded(findings)).toMatch(
      /Mean & en-fr & second.*& literal & \\textbf\{100\.0\}.*Official results/s,
    );
    expect(await page.locator("copy-command").textContent()).toContain("@misc{pumps-results-1,");
    expect(await downloaded(ranking)).toMatch(
      /& literal & \\textbf\{100\.00.*Overall, condition proper.*Primary systems/s,
    );
  });
});
