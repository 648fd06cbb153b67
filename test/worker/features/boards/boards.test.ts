import { describe, expect, test } from "vitest";
import { findMetric } from "../../../../core/metrics/registry.ts";
import { ADMIN, call, ok, refusal } from "../../installation.ts";
import { createTask, FLUENT, LITERAL, output, PERFECT, SEGMENTS, systemsOn, testSetFile } from "../../shared-task.ts";

async function taskWith(outputs, rules) {
  const task = await createTask(rules);
  const ids = {};
  for (const [system, text] of Object.entries(outputs))
    ids[system] = await task.submit(ADMIN, system, text, { team: system });
  return { ...task, ids };
}

const NEARLY_PERFECT = output({ terms: (index) => index !== 7 });

describe("a board", () => {
  test("ranks by CoTERM⁺ unless the organiser or the caller picks another metric", async () => {
    const task = await taskWith({ fluent: FLUENT, literal: LITERAL });
    expect(await task.board()).toMatchObject({
      metric: "coterm_flexible",
      entries: [{ system: "literal" }, { system: "fluent" }],
    });
    expect(systemsOn(await task.board(undefined, "metric=chrfpp"))).toEqual(["fluent", "literal"]);
    await task.change({ metric: "bleu" });
    expect(await task.board()).toMatchObject({
      officialMetric: "bleu",
      entries: [{ system: "fluent" }, { system: "literal" }],
    });
  });

  test("puts the lowest TER first", async () => {
    const task = await taskWith({ literal: LITERAL, perfect: PERFECT });
    expect(systemsOn(await task.board(undefined, "metric=ter"))).toEqual(["perfect", "literal"]);
  });

  test("cannot have a diagnostic as its official metric", async () => {
    const task = await createTask();
    expect(await refusal(`PATCH ${task.path}`, ADMIN, { json: { metric: "consistency_index" } })).toEqual([
      400,
      "invalid_request",
    ]);
  });

  test("shares a rank among equal scores, and narrows a range only by significant differences", async () => {
    const task = await taskWith({ a: PERFECT, b: LITERAL, c: NEARLY_PERFECT, d: FLUENT });
    const { entries } = await task.board(undefined, "metric=term_accuracy");
    expect(entries.map(({ system, rank, rankRange }) => [system, rank, rankRange])).toEqual([
      ["a", 1, [1, 3]],
      ["b", 1, [1, 3]],
      ["c", 3, [1, 3]],
      ["d", 4, [4, 4]],
    ]);
  });

  test("has an interval around each score, a signature for each metric, and the references' row", async () => {
    const board = await (await taskWith({ fluent: FLUENT })).board();
    const [{ scores, intervals }] = board.entries;
    expect(Object.keys(intervals)).toEqual(Object.keys(scores));
    expect(Object.keys(board.signatures)).toEqual(expect.arrayContaining(Object.keys(scores)));
    expect(intervals.term_accuracy[0]).toBeLessThan(25);
    expect(intervals.term_accuracy[1]).toBeGreaterThan(25);
    expect(board.references).toMatchObject({ bleu: 100, term_accuracy: 100 });
  });

  test("has two decimals while hidden, and full precision for the organiser and after the release", async () => {
    const task = await taskWith({ fluent: FLUENT });
    const chrf = async (token) => (await task.board(token)).entries[0].scores.chrf;
    const exact = await chrf(ADMIN);
    expect(await chrf()).toBe(Number(exact.toFixed(2)));
    expect(await chrf()).not.toBe(exact);
    await ok(`POST ${task.set}/release`, ADMIN);
    expect(await chrf()).toBe(exact);
  });

  test("without terms ranks by chrF++, and says why a term metric is missing", async () => {
    const task = await createTask({}, { testset: testSetFile(SEGMENTS.map((segment) => ({ ...segment, terms: [] }))) });
    await task.submit(ADMIN, "fluent", FLUENT);
    const board = await task.board();
    expect(board).toMatchObject({ metric: "chrfpp", absent: { term_accuracy: expect.any(String) } });
    expect(board.entries[0].scores).not.toHaveProperty("term_accuracy");
    expect(await refusal(`GET ${task.set}/leaderboard?metric=term_accuracy`)).toEqual([422, "metric_absent"]);
  });

  test("answers 304 until it changes, or looks different to this caller", async () => {
    const task = await taskWith({ fluent: FLUENT });
    const route = `GET ${task.set}/leaderboard`;
    const statusFor = async (etag, token) => (await call(route, token, { headers: { "If-None-Match": etag } })).status;
    const first = (await call(route)).headers.get("ETag");
    expect([await statusFor(first), await statusFor(first, ADMIN)]).toEqual([304, 200]);
    await task.submit(ADMIN, "literal", LITERAL);
    expect(await statusFor(first)).toBe(200);
    const second = (await call(route)).headers.get("ETag");
    await ok(`POST ${task.set}/release`, ADMIN);
    expect(await statusFor(second)).toBe(200);
  });

  test("lists a stuffed output without a rank until the organiser clears it", async () => {
    const stuffed = output({ terms: () => false })
      .split("\n")
      .map((line, index) => line && `${line} ${SEGMENTS[index].target}`)
      .join("\n");
    const task = await taskWith({ stuffed, fluent: FLUENT });
    const flag = [{ code: "term_stuffing" }];
    expect((await ok(`GET /submissions/${task.ids.stuffed}`)).warnings).toMatchObject(flag);
    expect((await task.board()).entries).toMatchObject([
      { system: "fluent", rank: 1 },
      { system: "stuffed", rank: null, warnings: flag },
    ]);
    expect((await ok(`GET ${task.set}/disagreement`)).systems).toMatchObject([{ system: "fluent" }]);
    await ok(`PATCH /submissions/${task.ids.stuffed}`, ADMIN, { json: { stuffingCleared: true } });
    expect((await task.board()).entries).toMatchObject([
      { system: "stuffed", rank: 1, warnings: [] },
      { system: "fluent", rank: 2 },
    ]);
  });
});

describe("the disagreement", () => {
  test("names the winners of each reversal, and says which are significant", async () => {
    const slightlyOff = output({ wording: (index) => index !== 3 });
    const { set, ids } = await taskWith({ fluent: FLUENT, literal: LITERAL, nearly: NEARLY_PERFECT, slightlyOff });
    const found = await ok(`GET ${set}/disagreement?generic=chrfpp&term=term_accuracy`, ADMIN);
    expect(found.reversals).toEqual([
      { genericWinner: ids.fluent, termWinner: ids.literal, significant: true },
      { genericWinner: ids.nearly, termWinner: ids.literal, significant: false },
      { genericWinner: ids.nearly, termWinner: ids.slightlyOff, significant: false },
    ]);
    // Two pairs agree, three are reversed, and one ties on terms.
    expect(await ok(`GET ${set}/disagreement?generic=chrfpp&term=term_accuracy&limit=1`, ADMIN)).toMatchObject({
      counts: { reversals: 3, significant: 1 },
      reversals: [found.reversals[0]],
    });
    expect(found.kendallTau).toBeCloseTo((2 - 3) / Math.sqrt(6 * 5), 12);
  });

  test("has the τ, reversals and intervals that follow from the board's own numbers, for every pair of metrics", async () => {
    const outputs = { fluent: FLUENT, twin: FLUENT, literal: LITERAL, nearly: NEARLY_PERFECT };
    const task = await taskWith({ ...outputs, mixed: output({ terms: (i) => i % 3 > 0, wording: (i) => i % 2 }) });
    const { entries } = await task.board();
    const pairs = entries.flatMap((a) => entries.map((b) => [a, b]));
    const order = (id, [a, b]) => Math.sign(a.scores[id] - b.scores[id]) * (findMetric(id).higherIsBetter ? 1 : -1);
    const having = (...ids) => entries.filter(({ scores }) => ids.every((id) => id in scores));
    function tau(x, y) {
      const both = pairs.filter((pair) => pair.every((entry) => having(x, y).includes(entry)));
      const dot = (a, b) => both.reduce((sum, pair) => sum + order(a, pair) * order(b, pair), 0);
      const norm = Math.sqrt(dot(x, x) * dot(y, y));
      return norm ? Number((dot(x, y) / norm).toFixed(2)) + 0 : null;
    }
    // A system with no erring term has no score on this one.
    expect(having("coterm_negative_erring").length).toBeLessThan(entries.length);

    const { metrics, kendallTau } = await ok(`GET ${task.set}/agreement`);
    expect(metrics).toEqual((await task.board()).metrics);
    expect(kendallTau).toEqual(metrics.map((x) => metrics.map((y) => tau(x, y))));

    const ofKind = (kind) => metrics.filter((id) => findMetric(id).kind === kind);
    for (const [generic, term] of ofKind("generic").flatMap((x) => ofKind("term").map((y) => [x, y]))) {
      const found = await ok(`GET ${task.set}/disagreement?generic=${generic}&term=${term}`);
      expect(found.kendallTau).toBe(tau(generic, term));
      expect(found.reversals.map(({ genericWinner, termWinner }) => genericWinner + termWinner).sort()).toEqual(
        pairs
          .filter((pair) => order(generic, pair) > 0 && order(term, pair) < 0)
          .map(([a, b]) => a.submission + b.submission)
          .sort(),
      );
      for (const entry of having(generic, term)) {
        expect(found.systems.find(({ submission }) => submission === entry.submission)).toMatchObject({
          genericInterval: entry.intervals[generic],
          termInterval: entry.intervals[term],
          unbeaten: !entries.some((other) => [generic, term].every((id) => order(id, [other, entry]) > 0)),
        });
      }
    }
  });

  test("has no τ for one system, and refuses a metric of the wrong kind", async () => {
    const { set } = await taskWith({ fluent: FLUENT });
    expect(await ok(`GET ${set}/disagreement`)).toMatchObject({ kendallTau: null, reversals: [] });
    expect(await refusal(`GET ${set}/disagreement?generic=term_accuracy`)).toEqual([400, "invalid_request"]);
  });
});

describe("a comparison", () => {
  test("gives identical systems p = 1 on every metric, and tells different ones apart", async () => {
    const { set, ids } = await taskWith({ a: FLUENT, b: FLUENT, c: LITERAL });
    const same = await ok(`GET ${set}/comparison?a=${ids.a}&b=${ids.b}`, ADMIN);
    expect(new Set(Object.values(same.metrics).map(({ p }) => p))).toEqual(new Set([1]));
    const { metrics } = await ok(`GET ${set}/comparison?a=${ids.c}&b=${ids.a}`, ADMIN);
    expect(metrics.term_accuracy).toEqual({ a: 100, b: 25, difference: 75, p: 1 / 1001, significant: true });
  });

  test("agrees with the board's ranges, however the board was built up", async () => {
    const outputs = Object.fromEntries(
      [2, 3, 5, 9, 40].map((step) => [`every-${step}`, output({ terms: (index) => index % step > 0 })]),
    );
    const task = await taskWith(outputs);
    await ok(`POST /submissions/${task.ids["every-3"]}/withdraw`, ADMIN);
    await task.submit(ADMIN, "every-2", output({ terms: (index) => index % 2 === 0 && index > 9 }), {
      team: "every-2",
    });
    const { entries } = await task.board(ADMIN, "metric=term_accuracy");
    for (const { submission, rankRange } of entries) {
      const tests = await Promise.all(
        entries.map((other) => ok(`GET ${task.set}/comparison?a=${submission}&b=${other.submission}`, ADMIN)),
      );
      const gaps = tests.map(({ metrics }) => metrics.term_accuracy).filter(({ significant }) => significant);
      const worse = gaps.filter(({ difference }) => difference > 0).length;
      expect(rankRange).toEqual([1 + gaps.length - worse, entries.length - worse]);
    }
  });
});

describe("the official ranking", () => {
  test("takes each team's marked system, or else its latest", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    await task.submit(token, "tern", PERFECT);
    await task.submit(token, "auk", FLUENT);
    expect(systemsOn(await task.board(undefined, "systems=primary"))).toEqual(["auk"]);
    await ok(`PATCH ${task.path}/teams/me/systems`, token, {
      json: { system: "tern", primary: true, description: "Constrained decoding" },
    });
    expect((await task.board(undefined, "systems=primary")).entries).toMatchObject([
      { system: "tern", description: "Constrained decoding" },
    ]);
    expect((await task.board()).entries.map(({ primary }) => primary)).toEqual([true, false]);
  });
});

describe("the overall ranking", () => {
  test("is the mean over test sets, and lists apart a system that skipped one", async () => {
    const task = await taskWith({ steady: PERFECT, uneven: PERFECT, absent: PERFECT });
    const second = await task.addTestSet("second");
    const practice = await task.addTestSet("practice", { development: "true" });
    await second.submit(ADMIN, "steady", LITERAL, { team: "steady" });
    await second.submit(ADMIN, "uneven", FLUENT, { team: "uneven" });
    await practice.submit(ADMIN, "steady", FLUENT, { team: "steady" });
    const overall = await ok(`GET ${task.path}/overall?metric=term_accuracy`, ADMIN);
    expect(overall.entries).toMatchObject([
      { system: "steady", rankRange: [1, 1], scores: { term_accuracy: 100 } },
      { system: "uneven", rankRange: [2, 2], scores: { term_accuracy: 62.5 } },
    ]);
    const [low, high] = (await second.board(ADMIN)).entries[1].intervals.term_accuracy;
    expect(overall.entries[1].intervals.term_accuracy).toEqual([(100 + low) / 2, (100 + high) / 2]);
    expect(overall.incomplete).toEqual([{ team: "absent", system: "absent", missing: ["second"] }]);
    expect(overall.testSets.map(({ testSet }) => testSet)).toEqual(["en-fr", "second"]);
  });

  test("keeps two decimals until every test set is released", async () => {
    const task = await taskWith({ fluent: FLUENT });
    await (await task.addTestSet("second")).submit(ADMIN, "fluent", LITERAL, { team: "fluent" });
    await ok(`POST ${task.set}/release`, ADMIN);
    const { chrf } = (await ok(`GET ${task.path}/overall`)).entries[0].scores;
    expect(chrf).toBe(Number(chrf.toFixed(2)));
  });
});
