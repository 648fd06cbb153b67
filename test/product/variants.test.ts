import { expect, test, vi } from "vitest";
import { writeFiles } from "../files.ts";
import { describeRealData, realPath } from "../real-data.ts";
import { runCli, sharedServer } from "../server.ts";
import { expectAccessible } from "../site/accessibility.ts";
import { describeInBrowser, openAs } from "../site/browser.ts";

const server = sharedServer();

const read = async (path, options) => (await server.api(path, options)).json();

describeInBrowser("the organiser's pages", () => {
  test("a rendering is ticked, cut down, previewed and accepted, and the board links to the version before", async () => {
    const set = "/tasks/variants/testsets/main";
    const sentence = (term) => `Le capitaine regarde un ${term} depuis le pont.`;
    const segment = {
      source: "The captain watches a buoy from the deck.",
      references: [sentence("repère")],
      terms: [{ source: "buoy", targets: ["repère"] }],
    };
    await read("/tasks", { json: { slug: "variants", title: "Port" } });
    const testset = new File([JSON.stringify(segment)], "set.jsonl");
    await read("/tasks/variants/testsets", { form: { slug: "main", langs: "en-fr", testset } });
    await read(`${set}/submissions`, { form: { system: "a", file: new File([sentence("flotteurs")], "a.txt") } });
    const boardHas = (fields) =>
      vi.waitFor(async () => expect(await read(`${set}/leaderboard`)).toMatchObject(fields), { timeout: 60_000 });
    await boardHas({ entries: { length: 1 } });

    const page = await openAs(server, server.adminToken, "/organise/variants/test-sets/main");
    const press = (name) => page.getByRole("button", { name }).click();
    await page.getByRole("link", { name: "Learn variants" }).click();
    await page.getByLabel("flotteurs for buoy").check();
    await expectAccessible(page);
    await press("Preview the ticked ones");
    await page.getByLabel("Accept for “buoy”").fill("flotteur");
    await expectAccessible(page);
    await press("Accept and re-score");
    await page.getByText("Nothing is accepted yet").waitFor();
    expect(await page.locator("tbody tr").innerText()).toMatch(/0\.00\s+100\.00\s+1/);
    const previewed = page.url();
    await press("Accept and re-score");
    await page.getByText("Version 2 accepts 1 more form").waitFor();
    expect((await read(`${set}/export`)).terms[0].targets).toEqual(["repère", "flotteur"]);
    expect((await page.goto(previewed)).status()).toBe(409);

    await boardHas({ version: 2 });
    await page.goto("/tasks/variants/main");
    await page.getByRole("link", { name: "Version 1" }).click();
    await page.getByText("This is version 1, an earlier version").waitFor();
  });

  test("ticks on several pages of the list, and in a search, all reach the preview", async () => {
    const words = [..."bcdfghjklmnpqrstvwxz", "br", "cr"];
    const sentence = (term) => `Le capitaine regarde un ${term} depuis le pont.`;
    const segments = words.map((word) => ({
      source: `The captain watches a ${word}oom from the deck.`,
      references: [sentence(`${word}ac`)],
      terms: [{ source: `${word}oom`, targets: [`${word}ac`] }],
    }));
    await read("/tasks", { json: { slug: "many", title: "Many" } });
    const testset = new File([segments.map((segment) => JSON.stringify(segment)).join("\n")], "set.jsonl");
    await read("/tasks/many/testsets", { form: { slug: "main", langs: "en-fr", testset } });
    const file = new File([words.map((word) => sentence(`${word}ourk`)).join("\n")], "a.txt");
    await read("/tasks/many/testsets/main/submissions", { form: { system: "a", file } });
    const listed = async () => expect((await read("/tasks/many/testsets/main/variants")).pages).toBe(2);
    await vi.waitFor(listed, { timeout: 60_000 });

    const page = await openAs(server, server.adminToken, "/organise/many/variants/main", { javaScriptEnabled: false });
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    await page.getByLabel("bourk for boom").check();
    await press("Next");
    await page.getByLabel("crourk for croom").check();
    await page.getByLabel("Term or rendering").fill("zoom");
    await press("Search");
    await page.getByLabel("zourk for zoom").check();
    await press("Preview the ticked ones");
    await page.getByRole("button", { name: "Accept and re-score" }).waitFor();
    const forms = await Promise.all((await page.getByLabel("Accept for").all()).map((field) => field.inputValue()));
    expect(forms.sort()).toEqual(["bourk", "crourk", "zourk"]);
  });
});

test("the CLI sends a new glossary alone, shows what it loses, and stores that only when it is allowed", async () => {
  const path = writeFiles({
    "test.en": ["Open the valve of the pump."],
    "test.fr": ["Ouvrez la vanne de la pompe."],
    "both.csv": ["valve,vanne", "pump,pompe"],
    "one.csv": ["pump,pompe"],
  });
  await read("/tasks", { json: { slug: "cli", title: "CLI" } });
  const create = (...args) => runCli(["testset", "create", "main", "--task", "cli", ...args], server.env);
  await create(
    "--langs",
    "en-fr",
    "--source",
    path("test.en"),
    "--reference",
    path("test.fr"),
    "--terms",
    path("both.csv"),
  );
  const fewer = ["--terms", path("one.csv")];
  expect(await create(...fewer)).toMatchObject({ code: 1, stderr: expect.stringMatching(/"valve".*--allow-loss/) });
  expect((await create(...fewer, "--dry-run")).stdout).toMatch(/2 → 1; 1 no longer scored.*valve +all 1/s);
  expect((await create(...fewer, "--allow-loss", "--based-on", "1")).stdout).toContain("version 2");
  expect((await create("--drop", "terms")).stdout).toMatch(/version 3.*1 → 0/s);
});

test("the CLI shows a term's forms, tries a sentence, and rules out a false match", async () => {
  const path = writeFiles({
    "test.en": ["Choose the type."],
    "test.de": ["Wählen Sie den Typ."],
    "terms.csv": ["type,Typ"],
    "output.de": ["Wählen Sie den Prototyp."],
  });
  await read("/tasks", { json: { slug: "forms", title: "Forms" } });
  const cli = async (...args) => {
    const { stdout, stderr } = await runCli([...args, "--task", "forms"], server.env);
    return stdout + stderr;
  };
  const files = ["--source", path("test.en"), "--reference", path("test.de"), "--terms", path("terms.csv")];
  expect(await cli("testset", "create", "main", "--langs", "en-de", ...files)).toMatch(
    /Word forms +German forms are found by a dictionary/,
  );
  await cli("submit", "--testset", "main", "--system", "a", path("output.de"));
  expect(await cli("testset", "term", "main", "type")).toMatch(/Typ +Typs.*Prototyp +compound +Typ +1 +1/s);
  expect(await cli("testset", "term", "main", "type", "--try", "Zwei Typen.")).toMatch(/inflected.*Zwei \[Typen\]\./s);
  const variants = ["testset", "variants", "main"];
  expect(await cli(...variants, "--preview-rule-out", "type=Prototyp")).toMatch(/100\.00 +0\.00 +[-−]1/);
  expect(await cli(...variants, "--rule-out", "type=Prototyp")).toContain('rules out "Prototyp" for "type"');
});

describeRealData("learning variants on TICO-19", () => {
  test("accepting éclosion for outbreak raises Fairseq's term accuracy by just those occurrences", async () => {
    const cli = async (...args) => {
      const { code, stdout, stderr } = await runCli([...args, "--task", "tico"], server.env);
      expect(code, stderr).toBe(0);
      return stdout;
    };
    const tico = (name) => realPath("data/tico19", name);
    const set = "/tasks/tico/testsets/dev";
    await server.api("/tasks", { json: { slug: "tico", title: "TICO-19" } });
    const files = ["--source", tico("dev.en-fr.en.sgm"), "--reference", tico("dev.en-fr.fr.sgm")];
    await cli("testset", "create", "dev", "--langs", "en-fr", ...files);
    await cli("submit", "--testset", "dev", "--system", "fairseq", tico("fairseq.sgm"));
    const [before] = (await read(`${set}/leaderboard`)).entries;
    const { occurrences } = await read(`${set}/report`);

    // Counted from the text: in each segment, the misses of the term for which the output has the word.
    const missed = await read(`/submissions/${before.submission}/segments?term=outbreak&outcome=missed`);
    expect(missed.pages).toBe(1);
    const expected = missed.segments.reduce((sum, { occurrences, outputs: [{ text, marks }] }) => {
      const misses = marks.filter(
        ({ outcome }, index) => occurrences[index].term === "outbreak" && !["preferred", "accepted"].includes(outcome),
      );
      return sum + Math.min(misses.length, text.match(/éclosions?/giu)?.length ?? 0);
    }, 0);
    expect(expected).toBeGreaterThan(0);

    expect(await cli("testset", "variants", "dev")).toMatch(/outbreak +éclosions? /);
    const variants = ["testset", "variants", "dev", "--metric", "term_accuracy"];
    const [foreseen] = JSON.parse(await cli(...variants, "--preview", "outbreak=éclosion", "--json")).entries;
    expect(foreseen.gained).toBe(expected);
    expect(await cli(...variants, "--accept", "outbreak=éclosion")).toContain("Version 2");
    await vi.waitFor(async () => expect((await read(`${set}/leaderboard`)).version).toBe(2), { timeout: 60_000 });

    const [{ scores }] = (await read(`${set}/leaderboard`)).entries;
    expect(scores.term_accuracy).toBe(foreseen.after.score);
    expect(scores.term_accuracy - before.scores.term_accuracy).toBeCloseTo((100 * expected) / occurrences, 9);
    expect(scores.chrfpp).toBe(before.scores.chrfpp);
    expect((await read(`${set}/leaderboard?version=1`)).entries[0].scores).toEqual(before.scores);
    expect((await read(`/submissions/${before.submission}?version=1`)).scores).toEqual(before.scores);
    const page = await (await fetch(`${server.url}/tasks/tico/dev?version=1`)).text();
    expect(page).toContain(before.scores.coterm_flexible.toFixed(2));
    expect(page).toContain("an earlier version");
  });
});
