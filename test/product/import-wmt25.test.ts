import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { writeFiles } from "../cli/files.ts";
import { describeRealData, realJson, realPath } from "../real-data.ts";
import { runCli, startServer } from "../server.ts";

const read = async (server, path) => (await server.api(`/tasks/wmt25${path}`)).json();
const states = async (server) => (await read(server, "")).testSets.map(({ slug, state }) => `${slug} ${state}`).sort();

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
  const server = await startServer();

  const first = await runCli(["import", "wmt25", path()], server.env);
  expect(first.code).toBe(1);
  expect(first.stderr).toMatch(/notes\.jsonl is left out.*ennl\.noterm\.jsonl was refused.*gaps in en-nl/s);
  expect(await states(server)).toEqual(["en-it released", "en-nl hidden"]);

  writeFileSync(path(cutShort), lines("nl").join("\n"));
  const second = await runCli(["import", "wmt25", path("ranking")], server.env);
  expect(second.code).toBe(0);
  expect(second.stdout).toMatch(/^en-it +1 submission \(0 new\).*\nen-nl +1 submission \(1 new\)/);
  expect(await states(server)).toEqual(["en-it released", "en-nl released"]);
  expect(await read(server, "/testsets/en-nl/leaderboard?condition=noterm")).toMatchObject({
    metric: "term_accuracy",
    entries: [{ team: "mt-1.5", system: "mt-1.5", rank: 1, scores: { term_accuracy: 100 } }],
  });
});

test("a folder of something else gets one sentence", async () => {
  const { code, stderr } = await runCli(["import", "wmt25", writeFiles({ "notes.txt": [] })()]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .* has no references\/track1.*\n$/)]);
});

describeRealData("the published WMT25 task", () => {
  test("113 submissions get the official BLEU and chrF++, and a second import adds nothing", {
    timeout: 480_000,
  }, async () => {
    const official = realJson("data/wmt25/ranking/metric_track1/track1_score_dict.json");
    const server = await startServer();
    const load = () => runCli(["import", "wmt25", realPath("data/wmt25")], server.env);
    const snapshot = () =>
      Promise.all(["/submissions", "/teams", "/log", "/scoring"].map((path) => read(server, path)));

    expect(await load()).toMatchObject({ code: 0 });
    expect(await states(server)).toEqual(["en-de released", "en-es released"]);
    const before = await snapshot();
    const [{ submissions }] = before;
    expect(submissions).toHaveLength(113);
    for (const { testSet, condition, system, status, scores } of submissions) {
      const published = official[testSet.slice("en-".length)][condition][system];
      expect({ status, ...scores }, `${system} ${testSet} ${condition}`).toMatchObject({
        status: "scored",
        bleu: expect.closeTo(published.bleu4, 6),
        chrfpp: expect.closeTo(published["chrf2++"], 6),
      });
    }

    const { systems } = await read(
      server,
      "/testsets/en-de/disagreement?condition=proper&generic=chrfpp&term=term_accuracy",
    );
    const laniqo = systems.find(({ system }) => system === "laniqo");
    expect(laniqo.termRank).toBeLessThanOrEqual(3);
    expect(laniqo.genericRank).toBeGreaterThan(systems.length - 4);

    expect(await load()).toMatchObject({ code: 0 });
    expect(await snapshot()).toEqual(before);
  });
});
