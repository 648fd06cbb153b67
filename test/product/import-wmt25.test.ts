import { execFile } from "node:child_process";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { scoreOf } from "../../core/metrics/external.ts";
import { writeFiles } from "../files.ts";
import { describeRealData, realJson, wholeWmt25 } from "../real-data.ts";
import { runCli, sharedServer, startServer } from "../server.ts";
import { describeInBrowser, openPage } from "../site/browser.ts";

const read = async (server, path) => (await server.api(`/tasks/wmt25${path}`)).json();
const states = async (server) => (await read(server, "")).testSets.map(({ slug, state }) => `${slug} ${state}`).sort();

/** Imports a folder once more, which must end with this exit code and change nothing. */
async function expectNothingAdded(server, folder, code) {
  const snapshot = () => Promise.all(["/submissions", "/teams", "/log", "/scoring"].map((path) => read(server, path)));
  const before = await snapshot();
  expect(await runCli(["import", "wmt25", folder], server.env)).toMatchObject({ code });
  expect(await snapshot()).toEqual(before);
}

const SOURCES = ["Open the valve.", "Close the valve."];
const TARGETS = { it: ["Apri la valvola.", "Chiudi la valvola."], nl: ["Open de klep.", "Sluit de klep."] };

const lines = (language, more) =>
  SOURCES.map((en, i) => JSON.stringify({ en, [language]: TARGETS[language][i], ...more }));

test("any language pair loads, and a test set with a bad file stays hidden until it is mended", async () => {
  const cutShort = "ranking/submissions/track1/mt-1.5/mt-1.5.ennl.noterm.jsonl";
  const path = writeFiles({
    "ranking/references/track1/full_data.enit.jsonl": lines("it", { proper: { valve: "valvola" }, noterm: {} }),
    "ranking/references/track1/full_data.ennl.jsonl": lines("nl", { proper: { valve: "klep" }, noterm: {} }),
    "ranking/submissions/track1/mt-1.5/mt-1.5.enit.proper.jsonl": lines("it"),
    "ranking/submissions/track1/mt-1.5/notes.jsonl": ["{}"],
    [cutShort]: lines("nl").slice(0, 1),
  });
  const server = sharedServer();

  const first = await runCli(["import", "wmt25", path()], server.env);
  expect(first.code).toBe(1);
  expect(first.stderr).toMatch(
    /notes\.jsonl is ignored.*left out:.*ennl\.noterm\.jsonl\n.*has 1 segment.*gaps in en-nl/s,
  );
  expect(await states(server)).toEqual(["en-it released", "en-nl hidden"]);

  const json = { version: 1, variants: [{ term: "valve", form: "ventiel" }] };
  await server.api("/tasks/wmt25/testsets/en-nl/variants", { json });
  await server.api("/tasks/wmt25/testsets", {
    form: { slug: "en-nl", reference: new File(["De klep.\nEen klep."], "nl.txt") },
  });
  const corrected = await read(server, "/testsets/en-nl/report");
  expect(corrected.version).toBe(3);

  // An earlier release stored its test sets in no track.
  await server.api("/tasks/wmt25/testsets/en-it", { method: "PATCH", json: { track: null, overall: false } });
  writeFileSync(path(cutShort), lines("nl").join("\n"));
  const second = await runCli(["import", "wmt25", path("ranking")], server.env);
  expect(second.code).toBe(0);
  expect((await read(server, "")).tracks).toMatchObject([{ slug: "track1", testSets: ["en-it", "en-nl"] }]);
  expect(await read(server, "/testsets/en-nl/report")).toEqual(corrected);
  expect(second.stdout).toMatch(/^en-it +1 submission \(0 new\).*\nen-nl +1 submission \(1 new\)/);
  expect(await states(server)).toEqual(["en-it released", "en-nl released"]);
  expect(await read(server, "/testsets/en-nl/leaderboard?condition=noterm")).toMatchObject({
    metric: "term_accuracy",
    entries: [{ team: "mt-1.5", system: "mt-1.5", rank: 1, scores: { term_accuracy: 100 } }],
  });
  await expectNothingAdded(server, path(), 0);
});

/** The task's slug is fixed, so the tests below cannot use the shared server too. Each has test sets of its own. */
const secondServer = await startServer();

test("track 2 joins the years of each direction, and leaves out an output that lacks one", async () => {
  const document = (year, more) => [JSON.stringify({ en: `The bank in ${year}.`, zh: `${year}年的銀行。`, ...more })];
  const reference = (year, proper) => [`references/track2/full_data_${year}.jsonl`, document(year, { proper })];
  const output = (system, year, pair) => [`submissions/track2/${system}.${year}.${pair}.proper.jsonl`, document(year)];
  const path = writeFiles(
    Object.fromEntries([
      ...[2015, 2017].flatMap((year) => [reference(year, { bank: ["銀行"] }), output("mt-1.5", year, "enzh")]),
      reference(2016, { 銀行: ["bank"] }),
      output("mt-1.5", 2016, "zhen"),
      output("half", 2017, "enzh"),
    ]),
  );
  const server = secondServer;
  const { code, stderr } = await runCli(["import", "wmt25", path()], server.env);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/left out:.*half.* covers 2017, and en-zh joins 2015, 2017/s),
  ]);
  for (const [set, segments] of Object.entries({ "en-zh": 2, "zh-en": 1 })) {
    expect(await read(server, `/testsets/${set}`)).toMatchObject({ segments });
    const { entries } = await read(server, `/testsets/${set}/leaderboard`);
    expect(entries).toMatchObject([{ system: "mt-1.5", scores: { chrf: 100, term_accuracy: 100 } }]);
  }
  await expectNothingAdded(server, path(), 1);
});

test("a test set that is refused and a file that cannot be read keep nothing else from loading", async () => {
  const path = writeFiles({
    "references/track1/full_data.enit.jsonl": [...lines("it", { proper: {} }), '{"en": "Cut'],
    "references/track1/full_data.ennl.jsonl": lines("nl", { proper: { valve: "klep", open: "" } }),
    "submissions/track1/a.enit.proper.jsonl": lines("it"),
    "submissions/track1/a.ennl.proper.jsonl/folder": [],
    "submissions/track1/b.ennl.proper.jsonl": lines("nl"),
  });
  const server = secondServer;
  const { code, stderr } = await runCli(["import", "wmt25", path()], server.env);
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /warning: .*"open" on line 1.*left out:\n- The test set en-it, with its 1 output\n.*line 3.*a\.ennl.*it is a folder/s,
  );
  const inTrack1 = (await read(server, "/submissions")).submissions.filter(({ testSet }) => !testSet.includes("zh"));
  expect(inTrack1).toMatchObject([{ system: "b", status: "scored" }]);
});

test("a folder of something else gets one sentence", async () => {
  const { code, stderr } = await runCli(["import", "wmt25", writeFiles({ "notes.txt": [] })()]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .* has no references\/track1.*\n$/)]);
});

describeRealData("the published WMT25 task", () => {
  let server = null;
  const folder = wholeWmt25();
  const systemsOn = async (path) => (await read(server, path)).entries.map(({ system }) => system);

  beforeAll(async () => {
    server = await startServer();
    const { code, stderr } = await runCli(["import", "wmt25", folder], server.env);
    expect(code, stderr).toBe(0);
  }, 900_000);

  test("every test set is open to all", async () => {
    expect(await states(server)).toEqual(["en-de released", "en-es released", "en-zh released", "zh-en released"]);
  });

  test("the 113 submissions of track 1 get the official BLEU and chrF++", async () => {
    const official = realJson("data/wmt25/ranking/metric_track1/track1_score_dict.json");
    const submissions = (await read(server, "/submissions")).submissions.filter(
      ({ testSet }) => !testSet.includes("zh"),
    );
    expect(submissions).toHaveLength(113);
    for (const { testSet, condition, system, status, scores } of submissions) {
      const published = official[testSet.slice("en-".length)][condition][system];
      expect({ status, ...scores }, `${system} ${testSet} ${condition}`).toMatchObject({
        status: "scored",
        bleu: expect.closeTo(published.bleu4, 6),
        chrfpp: expect.closeTo(published["chrf2++"], 6),
      });
    }
  });

  test("laniqo is near the top on terms and near the bottom on chrF++", async () => {
    const path = "/testsets/en-de/disagreement?condition=proper&generic=chrfpp&term=term_accuracy";
    const { systems } = await read(server, path);
    const laniqo = systems.find(({ system }) => system === "laniqo");
    expect(laniqo.termRank).toBeLessThanOrEqual(3);
    expect(laniqo.genericRank).toBeGreaterThan(systems.length - 4);
  });

  const track2 = JSON.parse(readFileSync(`${folder}/ranking/metric_track2/track2_score_dict.json`, "utf8"));
  const officialOf = (set, condition) => track2[set.replace("-", "")][condition];

  test("the 34 outputs of track 2 get the official BLEU and chrF++", async () => {
    const submissions = (await read(server, "/submissions")).submissions.filter(({ testSet }) =>
      testSet.includes("zh"),
    );
    expect(submissions).toHaveLength(34);
    for (const { testSet, condition, system, scores } of submissions) {
      const published = officialOf(testSet, condition)[system];
      expect(scores, `${system} ${testSet} ${condition}`).toMatchObject({
        bleu: expect.closeTo(published.bleu4, 6),
        chrfpp: expect.closeTo(published["chrf2++"], 6),
      });
    }
  });

  test.each([
    ["en-zh", 55, 0],
    ["zh-en", 56, 1],
  ])(
    "%s has five years, the official order on terms, and the gap that the task's page gives",
    async (set, documents, column) => {
      expect(await read(server, `/testsets/${set}`)).toMatchObject({ documents });
      const rateOf = ({ condition = "proper", system }) =>
        100 * officialOf(set, condition)[system].proper_term_success_rate;
      const { entries } = await read(server, `/testsets/${set}/leaderboard?condition=proper`);
      expect(entries).toEqual(entries.toSorted((a, b) => rateOf(b) - rateOf(a)));
      expect((await read(server, `/testsets/${set}/report`)).referenceScores.term_accuracy).toBe(100);

      const own = (await read(server, "/submissions")).submissions.filter(({ testSet }) => testSet === set);
      const gap = own.reduce((sum, each) => sum + each.scores.term_accuracy - rateOf(each), 0) / own.length;
      const stated = (await read(server, "")).description.match(/(?<=\*\*)\+[\d.]+(?=\*\*)/g);
      expect(gap).toBeCloseTo(Number(stated[column]), 1);
    },
  );

  test("the command scores the same years offline", async () => {
    const years = [2016, 2018, 2020, 2022, 2024];
    const { stdout } = await runCli([
      ...["score", "--langs", "zh-en", "--metrics", "bleu", "--json"],
      ...years.flatMap((year) => ["--testset", `${folder}/ranking/references/track2/full_data_${year}.jsonl`]),
      ...years.map((year) => `${folder}/ranking/submissions/track2/MeGuMa/MeGuMa.${year}.zhen.random.jsonl`),
    ]);
    expect(JSON.parse(stdout)).toMatchObject([
      { system: "MeGuMa.zhen.random", scores: { bleu: expect.closeTo(officialOf("zh-en", "random").MeGuMa.bleu4, 6) } },
    ]);
  });

  test("the overall ranking is track 1's by default, and keeps the systems that entered it alone", async () => {
    expect(await systemsOn("/overall?condition=proper")).toContain("laniqo");
  });

  test("track 2's findings have the official chrF++ in every cell, and their mean", async () => {
    const findings = ["findings", "--task", "wmt25", "--track", "track2", "--metrics", "chrfpp"];
    const { stdout } = await runCli([...findings, "--conditions", "proper"], server.env);
    expect(stdout).toMatch(/ mean +en-zh +zh-en\n.* Erlendur +60\.2 +46\.1 +74\.2\n/s);

    const { rows } = JSON.parse((await runCli([...findings, "--json"], server.env)).stdout);
    const cells = rows.flatMap((row) =>
      Object.entries(row).flatMap(([id, score]) => {
        const [condition, , set] = id.split("/");
        return set?.includes("zh") && score !== null ? score - officialOf(set, condition)[row.system]["chrf2++"] : [];
      }),
    );
    expect(cells).toEqual(Array(34).fill(expect.closeTo(0, 6)));
  });

  test("a second import adds nothing", () => expectNothingAdded(server, folder, 0));

  /** A lease of these documents costs a second, so only the first output takes the whole way to the board. */
  test.each(["en-zh", "zh-en"])("the adapter gives the 17 outputs of %s the official success rate", async (set) => {
    const json = { id: "rate", name: "Success rate", kind: "term", higherIsBetter: true, signature: "wmt25" };
    const { token } = await (await server.api(`/tasks/wmt25/testsets/${set}/external-metrics`, { json })).json();
    await server.api("/tasks/wmt25/tracks/track2", { method: "PATCH", json: { metric: "rate" } });
    const { lease, submission, segments } = await (
      await server.api("/scorer/leases", { method: "POST", token })
    ).json();

    const own = (await read(server, "/submissions")).submissions.filter(({ testSet }) => testSet === set);
    const outputsOf = ({ id, system, condition }) =>
      id === submission
        ? segments.map(({ output }) => output)
        : globSync(`${folder}/ranking/submissions/track2/*/${system}.*.${set.replace("-", "")}.${condition}.jsonl`)
            .sort()
            .flatMap((path) => readFileSync(path, "utf8").trim().split("\n"))
            .map((line) => JSON.parse(line)[set.slice(-2)]);
    const shared = segments.map(({ source, reference, handouts: { proper } }) =>
      JSON.stringify({ source, reference, handouts: { proper } }).slice(0, -1),
    );
    const linesOf = (each) =>
      outputsOf(each).map((output, index) => `${shared[index]},"output":${JSON.stringify(output)}}\n`);
    const input = own.map((each) => `${linesOf(each).join("")}\n`).join("");
    const adapter = promisify(execFile)(process.execPath, ["dist/adapters/wmt25-success-rate.js"]);
    adapter.child.stdin.end(input);
    const { stdout: printed } = await adapter;
    const values = printed
      .trim()
      .split("\n\n")
      .map((answer) => JSON.parse(`[${answer.split("\n")}]`));
    const official = own.map(({ system, condition }) =>
      expect.closeTo(100 * officialOf(set, condition)[system].proper_term_success_rate, 9),
    );
    expect([own.length, ...values.map(scoreOf)]).toEqual([17, ...official]);

    const leased = own.findIndex(({ id }) => id === submission);
    await server.api(`/scorer/leases/${lease}/scores`, { method: "PUT", token, json: { scores: values[leased] } });
    const { metric, entries } = await read(server, `/testsets/${set}/leaderboard?condition=${own[leased].condition}`);
    expect([metric, entries[0]]).toMatchObject(["rate", { submission, rank: 1, scores: { rate: official[leased] } }]);
  });

  describeInBrowser("the boards of track 2", () => {
    test.each(["en-zh", "zh-en"])("%s shows its terms, and its documents paragraph by paragraph", async (set) => {
      const [a, b] = (await read(server, `/testsets/${set}/leaderboard?condition=proper`)).entries;
      const page = await openPage(server, `/tasks/wmt25/${set}/terms`);
      expect(await page.locator("tbody tr").count()).toBeGreaterThanOrEqual(50);
      for (const path of [
        `/submissions/${a.submission}/segments`,
        `/tasks/wmt25/${set}/compare?a=${a.submission}&b=${b.submission}`,
      ]) {
        await page.goto(path);
        expect(await page.locator(".document dl").count()).toBeGreaterThan(20);
        expect((await page.locator(".document").first().boundingBox()).height).toBeLessThan(page.viewportSize().height);
      }
    });
  });

  describeInBrowser("the English–German board", () => {
    test("leads with laniqo's two ranks, and ranks by another metric at a click", async () => {
      const page = await openPage(server, "/tasks/wmt25/en-de");
      const rank = async () => Number(await page.getByRole("row", { name: "laniqo" }).locator(".place").innerText());
      expect(await page.locator(".lead").innerText()).toMatch(/^laniqo is (1st|2nd|3rd) on terms and 16th on chrF\+\+/);
      expect(await rank()).toBeLessThanOrEqual(3);

      await page.getByRole("table").getByRole("link", { name: "chrF++" }).click();
      await page.waitForURL(/metric=chrfpp/);
      expect(await rank()).toBe(16);
      // The 18th system is in Russian, and has no rank.
      expect(await page.locator("svg:visible .trace").count()).toBe(17);
    });
  });
});
