import { expect, onTestFinished, test } from "vitest";
import { RESAMPLES } from "../../../../core/statistics/bootstrap.ts";
import { PROVIDERS } from "../../../../worker/providers.ts";
import { COMET, declare, declareForTask } from "../../external-scorer.ts";
import { ADMIN, drain, HOUR, inTime, ok, refusal, travel } from "../../installation.ts";
import {
  createTask,
  FLUENT,
  LITERAL,
  output,
  PERFECT,
  SEGMENTS,
  testSetFile,
  WITH_CONDITIONS,
} from "../../shared-task.ts";

const places = ({ entries }) =>
  entries.map(({ system, rank, rankRange, pending }) => [system, rank, rankRange, pending]);

/** Each segment has one term, so the mean of this is term accuracy. */
const hasTerm = ({ output }, index) => (output.includes(SEGMENTS[index].target) ? 100 : 0);

test("a metric that copies a built-in one gets its scores, intervals, ranks and p-values in both scopes", async () => {
  const task = await createTask({ holdout: 0.3 });
  const a = await task.submit(ADMIN, "most", output({ terms: (index) => index % 5 > 0 }));
  const b = await task.submit(ADMIN, "many", output({ terms: (index) => index % 3 > 0 }));
  await task.submit(ADMIN, "few", FLUENT);
  await (await declare(task, { id: "copy", kind: "term" })).run(hasTerm);

  async function expectCopy(scope) {
    for (const path of [`${task.set}/leaderboard`, `${task.path}/overall`]) {
      const by = (metric) => ok(`GET ${path}?scope=${scope}&metric=${metric}`, ADMIN);
      const board = await by("copy");
      expect(places(board)).toEqual(places(await by("term_accuracy")));
      for (const { scores, intervals } of board.entries) {
        expect(scores.copy).toBeCloseTo(scores.term_accuracy, 10);
        expect(intervals.copy).toEqual(intervals.term_accuracy);
      }
    }
    const { metrics } = await ok(`GET ${task.set}/comparison?a=${a}&b=${b}&scope=${scope}`, ADMIN);
    expect(metrics.copy.p).toBe(metrics.term_accuracy.p);
    const behind = (metric) => ok(`GET ${task.set}/attribution?a=${a}&b=${b}&scope=${scope}&metric=${metric}`, ADMIN);
    const [copy, original] = [await behind("copy"), await behind("term_accuracy")];
    const { count, points } = original.segments.up;
    expect(copy.segments.up).toEqual({ count, points: expect.closeTo(points, 9) });
    expect(copy.segments.items[0].segment.outputs).toMatchObject([{ values: { copy: 100 } }, { values: { copy: 0 } }]);
  }
  await expectCopy("live");
  await expectCopy("final");
  await task.change({ holdout: 0.5 });
  await drain();
  await expectCopy("live");
  const { metrics, kendallTau } = await ok(`GET ${task.set}/agreement?scope=final`, ADMIN);
  expect(kendallTau[metrics.indexOf("copy")][metrics.indexOf("term_accuracy")]).toBe(1);
});

test("a system with no value is pending in every view, and the others are ranked in the metric's direction", async () => {
  const task = await createTask();
  const a = await task.submit(ADMIN, "literal", LITERAL);
  await task.submit(ADMIN, "perfect", PERFECT);
  const b = await task.submit(ADMIN, "fluent", FLUENT);
  const scorer = await declare(task, { id: "errors", higherIsBetter: false });
  await scorer.run(({ output, reference }) => Number(output !== reference), 2);

  const described = { externalMetrics: [{ id: "errors", name: "COMET", kind: "generic", higherIsBetter: false }] };
  for (const path of [`${task.set}/leaderboard`, `${task.path}/overall`]) {
    const board = await ok(`GET ${path}?metric=errors`);
    expect(board).toMatchObject(described);
    expect(places(board)).toEqual([
      ["perfect", 1, [1, 1], []],
      ["literal", 2, [2, 2], []],
      ["fluent", null, null, ["errors"]],
    ]);
    expect(board.entries[2].scores).not.toHaveProperty("errors");
  }
  expect((await ok(`GET ${task.path}/submissions`, ADMIN)).submissions).toMatchObject([
    { ...described, pending: ["errors"] },
    { pending: [], scores: { errors: 0 } },
    { pending: [], scores: { errors: 0.75 }, signatures: { errors: COMET.signature } },
  ]);
  expect(await ok(`GET ${task.set}/comparison?a=${a}&b=${b}`)).toMatchObject({ ...described, pending: ["errors"] });
  expect(await ok(`GET ${task.set}/disagreement?generic=errors`)).toMatchObject({
    ...described,
    systems: { length: 2 },
    pending: [{ system: "fluent" }],
  });
  for (const query of ["disagreement?term=errors", "leaderboard?metric=comet", "leaderboard?metric=constructor"]) {
    expect(await refusal(`GET ${task.set}/${query}`)).toEqual([400, "invalid_request"]);
  }
});

test("a visitor gets two decimals of the live segments, nothing while blind, and all segments after the close", async () => {
  const task = await createTask({ closesAt: inTime(HOUR) });
  const id = await task.submit(ADMIN, "perfect", PERFECT);
  const heldOut = (await ok(`GET ${task.set}/holdout`, ADMIN)).segments.map((segment) => segment.id);
  await (await declare(task)).run((_, index) => (heldOut.includes(`s${index}`) ? 11.1111 : 1.1111));
  const seen = async () =>
    [(await task.board()).entries[0], await ok(`GET /submissions/${id}`)].map(({ scores }) => scores.comet);
  expect(await seen()).toEqual([1.11, 1.11]);
  await task.change({ blind: true });
  expect(await seen()).toEqual([undefined, undefined]);
  travel(2 * HOUR);
  expect(await seen()).toEqual([4.11, 4.11]);
});

test("a generic metric's values outlast new annotations, are pending for new references, and stay with their version", async () => {
  const task = await createTask();
  await task.submit(ADMIN, "fluent", FLUENT);
  const scorer = await declare(task);
  await scorer.run(() => 7);
  async function revised(change) {
    await task.import({ testset: testSetFile(SEGMENTS.with(0, { ...SEGMENTS[0], ...change })) });
    await drain();
    const { version, entries } = await task.board();
    return [version, entries[0].scores.comet, entries[0].pending];
  }
  expect(await revised({ terms: [] })).toEqual([2, 7, []]);
  expect(await scorer.take()).toBeUndefined();
  await (await declare(task, { id: "on_terms", kind: "term" })).run(() => 1);
  expect(await revised({})).toEqual([3, 7, ["on_terms"]]);
  await ok(`DELETE ${task.set}/external-metrics/on_terms`, ADMIN);
  expect(await revised({ references: ["Une bouée."] })).toEqual([4, undefined, ["comet"]]);
  await scorer.run(({ reference }) => (reference === "Une bouée." ? 40 : 0));
  expect((await task.board()).entries[0].scores.comet).toBe(1);
  expect((await task.board(undefined, "version=2")).entries[0].scores.comet).toBe(7);
});

test("a metric joins the overall ranking once every test set has it, and a publication outlasts it", async () => {
  const task = await createTask();
  const second = await task.addTestSet("second");
  for (const set of [task, second]) await set.submit(ADMIN, "fluent", FLUENT);
  const overall = `GET ${task.path}/overall?metric=comet`;
  await (await declare(task)).run(() => 10);
  expect(await refusal(overall)).toEqual([422, "metric_absent"]);
  const scorer = await declare(second);
  expect(places(await ok(overall))).toEqual([["fluent", null, null, ["comet"]]]);
  await scorer.run(() => 20);
  const entries = [{ rank: 1, scores: { comet: 15 }, intervals: { comet: [15, 15] }, pending: [] }];
  expect(await ok(overall)).toMatchObject({ entries });

  for (const { set } of [task, second]) await ok(`POST ${set}/release`, ADMIN);
  await ok(`POST ${task.path}/publications`, ADMIN);
  for (const { set } of [task, second]) await ok(`DELETE ${set}/external-metrics/comet`, ADMIN);
  const externalMetrics = [{ id: "comet", name: "COMET" }];
  expect(await ok(`GET ${task.path}/publications/1`)).toMatchObject({
    externalMetrics,
    boards: [{ externalMetrics, signatures: { comet: COMET.signature } }, { externalMetrics }],
    overall: [{ externalMetrics, entries }],
  });
});

test("a ratio is one of totals in each scope, is pooled within a direction, and has no score where it counts nothing", async () => {
  const task = await createTask({ holdout: 0.3 });
  const sets = [task, await task.addTestSet("year-2"), await task.addTestSet("empty")];
  sets.push(await task.addTestSet("other", { langs: "en-it" }));
  const ids = [];
  for (const set of sets) ids.push(await set.submit(ADMIN, "tern", PERFECT));
  const heldOut = (await ok(`GET ${task.set}/holdout`, ADMIN)).segments.map(({ id }) => id);
  const FIXED = { "year-2": { sum: 30, count: 3 }, empty: { sum: 0, count: 0 }, other: { sum: 40, count: 1 } };
  const ratio = ({ testSet, id }) =>
    FIXED[testSet] ?? (heldOut.includes(id) ? { sum: 20, count: 0 } : { sum: 100, count: 2 });
  await (await declareForTask(task)).run(ratio);

  const entry = async (path, scope) => (await ok(`GET ${path}?scope=${scope}`, ADMIN)).entries[0];
  expect(await entry(`${task.set}/leaderboard`, "live")).toMatchObject({
    scores: { comet: 50 },
    intervals: { comet: [50, 50] },
  });
  expect((await entry(`${task.set}/leaderboard`, "final")).scores.comet).toBeCloseTo((2800 + 240) / 56, 9);
  const { scores, pending } = await entry(`${sets[2].set}/leaderboard`, "final");
  expect([scores.comet, pending]).toEqual([undefined, []]);
  // Three test sets of English-French weigh three times as much as the one of English-Italian.
  const overall = (sum, count) => (3 * (sum / count) + 40) / 4;
  const live = expect.closeTo(overall(2800 + 28 * 30, 56 + 28 * 3), 4);
  expect(await entry(`${task.path}/overall`, "live")).toMatchObject({
    scores: { comet: live },
    intervals: { comet: [live, live] },
  });
  expect((await entry(`${task.path}/overall`, "final")).scores.comet).toBeCloseTo(overall(3040 + 1200, 56 + 120), 9);

  const { segments } = await ok(`GET /submissions/${ids[1]}/segments`, ADMIN);
  expect(segments[0].outputs[0].values).toEqual({ comet: FIXED["year-2"] });
  await task.change({ metric: "comet" });
  expect([(await task.board()).metric, (await sets[2].board()).metric]).toEqual(["comet", "chrfpp"]);
});

test("as the official metric it ranks every view, a pending entry has no rank, and publishing waits", async () => {
  const task = await createTask({ closesAt: inTime(HOUR), blind: true });
  const track = `${task.path}/tracks/news`;
  await ok(`POST ${task.path}/tracks`, ADMIN, { json: { slug: "news" } });
  await ok(`PATCH ${task.set}`, ADMIN, { json: { track: "news" } });
  const official = { json: { metric: "errors" } };
  expect(await refusal(`PATCH ${track}`, ADMIN, official)).toEqual([400, "invalid_request"]);
  const scorer = await declareForTask(task, { id: "errors", kind: "term", higherIsBetter: false, track: "news" });
  await ok(`PATCH ${track}`, ADMIN, official);
  await task.submit(ADMIN, "perfect", PERFECT);
  await task.submit(ADMIN, "literal", LITERAL);
  const last = await task.submit(ADMIN, "fluent", FLUENT);
  const errors = ({ output, reference }) => Number(output === reference);
  await scorer.run(errors, 2);
  expect(await task.board()).toMatchObject({ metric: "errors", entries: Array(3).fill({ rank: null }) });

  travel(2 * HOUR);
  const order = ({ metric, entries }) => [metric, ...entries.map(({ system, rank }) => `${rank} ${system}`)];
  for (const path of [`${task.set}/leaderboard`, `${task.path}/overall`]) {
    expect(order(await ok(`GET ${path}`))).toEqual(["errors", "1 literal", "2 perfect", "null fluent"]);
  }
  expect(await ok(`GET ${task.path}/findings`)).toMatchObject({ officialMetric: "errors" });
  expect(await ok(`GET ${task.set}/disagreement`)).toMatchObject({ term: "errors" });
  const choice = { version: 1, variants: [{ term: "buoy", form: "flotteur" }] };
  expect(await ok(`POST ${task.set}/variants/preview`, ADMIN, { json: choice })).toMatchObject({
    metric: "coterm_flexible",
    officialMetric: "errors",
  });
  expect(await refusal(`GET ${task.set}/attribution?a=${last}&b=${last}&metric=errors`, ADMIN)).toEqual([
    422,
    "metric_absent",
  ]);
  expect(await refusal(`DELETE ${task.path}/external-metrics/errors`, ADMIN)).toEqual([409, "metric_official"]);
  expect(await refusal(`POST ${task.path}/publications`, ADMIN)).toEqual([409, "metric_pending"]);

  await scorer.run(errors);
  await ok(`POST ${task.path}/publications`, ADMIN);
  const { boards, overall } = await ok(`GET ${task.path}/publications/1`);
  expect([...boards, ...overall].map(order)).toEqual(Array(2).fill(["errors", "1 fluent", "1 literal", "3 perfect"]));
});

test("the effect of the terms is measured by an external metric once both conditions have a value", async () => {
  const task = await createTask({}, WITH_CONDITIONS);
  await task.submit(ADMIN, "tern", PERFECT, { condition: "proper" });
  await task.submit(ADMIN, "tern", FLUENT, { condition: "noterm" });
  const scorer = await declare(task, { kind: "term" });
  const withoutTerms = async () => (await ok(`GET ${task.set}/effect?term=comet`)).systems[0].results[1];
  await scorer.run(hasTerm, 1);
  expect(await withoutTerms()).toMatchObject({ pending: ["comet"] });
  expect((await withoutTerms()).gains).not.toHaveProperty("comet");
  await scorer.run(hasTerm);
  expect(await withoutTerms()).toMatchObject({ pending: [], gains: { comet: { gain: 75, significant: true } } });
});

test("a provider's final values stay out of the live scope, and it may leave a system out", async () => {
  const task = await createTask({ closesAt: inTime(HOUR) });
  const scores = new Map();
  PROVIDERS.panel = {
    describe: async () => [],
    measure: async () => [
      {
        description: { id: "panel", name: "Panel", kind: "generic", higherIsBetter: true, summary: "" },
        signature: "panel",
        values: new Map([...scores].map(([id, score]) => [id, { estimates: { final: { score } }, resamples: score }])),
        awaitsRest: false,
      },
    ],
    resamples: async (_, key) => ({ final: new Float32Array(RESAMPLES).fill(Number(key)) }),
  };
  onTestFinished(() => delete PROVIDERS.panel);
  scores.set(await task.submit(ADMIN, "fluent", FLUENT), 2).set(await task.submit(ADMIN, "literal", LITERAL), 4);
  await task.submit(ADMIN, "unrated", PERFECT);
  expect((await task.board()).entries.filter((entry) => "panel" in entry.scores)).toEqual([]);
  travel(2 * HOUR);
  expect(places(await task.board(undefined, "metric=panel"))).toEqual([
    ["literal", 1, [1, 1], []],
    ["fluent", 2, [2, 2], []],
    ["unrated", null, null, []],
  ]);
});
