import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { COMET, declare, declareForTask, scorerWith } from "../../external-scorer.ts";
import {
  ADMIN,
  call,
  drain,
  HOUR,
  inTime,
  MINUTE,
  ok,
  refusal,
  storedObjects,
  sweep,
  travel,
} from "../../installation.ts";
import { createTask, FLUENT, file, LITERAL, PERFECT, SEGMENTS, testSetFile } from "../../shared-task.ts";

const all = (value) => SEGMENTS.map(() => value);

async function taskWith(...outputs) {
  const task = await createTask();
  const ids = [];
  for (const [index, text] of outputs.entries()) ids.push(await task.submit(ADMIN, `system-${index}`, text));
  return { ...task, ids, scorer: await declare(task) };
}

describe("declaring", () => {
  test("refuses ids that are built in, reserved or taken, and another meaning of an id in the same task", async () => {
    const task = await taskWith();
    const other = await task.addTestSet("second");
    const refused = ({ set }, fields) =>
      refusal(`POST ${set}/external-metrics`, ADMIN, { json: { ...COMET, ...fields } });
    for (const id of ["chrfpp", "constructor", "rank", "bleu_low", "human_overall", "a b"]) {
      expect(await refused(task, { id })).toEqual([400, "invalid_request"]);
    }
    for (const name of ["BLEU", "chrf ++", "CoTERM+ rigid"]) {
      expect(await refused(task, { id: "mine", name })).toEqual([400, "invalid_request"]);
    }
    expect(await refused(other, { expiresAt: inTime(-HOUR) })).toEqual([400, "invalid_request"]);
    expect(await refused(task)).toEqual([409, "metric_taken"]);
    expect(await refused(other, { higherIsBetter: false })).toEqual([409, "metric_differs"]);
    expect(await refused(other, { signature: "model:larger" })).toEqual([409, "metric_differs"]);

    const { token } = await declare(other);
    expect((await ok(`GET ${task.path}`)).externalMetrics).toMatchObject([{ id: "comet", name: "COMET" }]);
    await ok(`DELETE ${other.set}`, ADMIN);
    expect(await refusal("GET /scorer", token)).toEqual([401, "invalid_token"]);
  });

  test("gives a token that is stored hashed, expires, and can be replaced and revoked, all on the log", async () => {
    const { set, path, scorer } = await taskWith();
    const route = `${set}/external-metrics/comet/token`;
    expect(JSON.stringify(await env.DB.prepare("select * from external_metrics").raw())).not.toContain(scorer.token);
    expect(await refusal("POST /session", undefined, { json: { token: scorer.token } })).toEqual([
      401,
      "invalid_token",
    ]);

    const brief = await ok(`POST ${route}`, ADMIN, { json: { expiresAt: inTime(HOUR) } });
    expect(await refusal("GET /scorer", scorer.token)).toEqual([401, "invalid_token"]);
    expect(await ok("GET /scorer", brief.token)).toMatchObject({ testSet: "en-fr", metric: COMET });
    travel(2 * HOUR);
    expect(await refusal("GET /scorer", brief.token)).toEqual([401, "token_expired"]);

    const { token } = await ok(`POST ${route}`, ADMIN);
    expect((await scorerWith(token).progress()).total).toBe(0);
    await ok(`DELETE ${route}`, ADMIN);
    expect(await refusal("GET /scorer", token)).toEqual([401, "invalid_token"]);
    expect((await ok(`GET ${set}/external-metrics`, ADMIN)).metrics).toMatchObject([{ expiresAt: null }]);
    expect((await ok(`GET ${path}/log`, ADMIN)).entries.slice(0, 4).map(({ action }) => action)).toEqual(
      ["revoke_token", "replace_token", "replace_token", "declare"].map((action) => `external_metric.${action}`),
    );
  });
});

describe("a metric that is declared for a task", () => {
  const scored = async ({ token }) => (await ok("GET /scorer", token)).testSets;

  test("scores each test set that has references, now or later, with one token, and is removed from all", async () => {
    const task = await createTask();
    const scorer = await declareForTask(task);
    const bare = { testset: undefined, source: file("The buoy."), terms: file("en,fr\nbuoy,bouée\n") };
    const later = await task.addTestSet("later", bare);
    expect(await scored(scorer)).toEqual(["en-fr"]);
    await later.import({ testset: undefined, reference: file("La bouée.") });
    await task.submit(ADMIN, "tern", FLUENT);
    await later.submit(ADMIN, "tern", "La bouée.");
    await scorer.run(({ testSet }) => (testSet === "later" ? 10 : 20));
    expect((await ok(`GET ${task.path}/overall`)).entries[0].scores.comet).toBe(15);
    expect((await ok(`GET ${task.path}/external-metrics`, ADMIN)).metrics).toMatchObject([
      { testSet: null, track: null, testSets: ["en-fr", "later"], progress: { total: 2, done: 2 } },
    ]);
    expect((await ok(`GET ${later.set}/external-metrics`, ADMIN)).metrics).toMatchObject([{ progress: { total: 1 } }]);

    for (const path of [task.path, task.set]) {
      expect(await refusal(`POST ${path}/external-metrics`, ADMIN, { json: COMET })).toEqual([409, "metric_taken"]);
    }
    expect(await refusal(`DELETE ${task.set}/external-metrics/comet`, ADMIN)).toEqual([409, "declared_elsewhere"]);
    const { token } = await ok(`POST ${task.path}/external-metrics/comet/token`, ADMIN);
    expect(await refusal("GET /scorer", scorer.token)).toEqual([401, "invalid_token"]);
    await ok(`DELETE ${task.path}/external-metrics/comet`, ADMIN);
    expect(await refusal("GET /scorer", token)).toEqual([401, "invalid_token"]);
    expect(JSON.stringify([await task.board(), await later.board(), await ok(`GET ${task.path}`)])).not.toContain(
      "comet",
    );
  });

  test("keeps to its track, and no value is lost when a test set comes or goes", async () => {
    const task = await taskWith(FLUENT);
    await task.scorer.run(() => 7);
    await ok(`POST ${task.path}/tracks`, ADMIN, { json: { slug: "news" } });
    const differing = { json: { ...COMET, track: "news", name: "Comet 2" } };
    expect(await refusal(`POST ${task.path}/external-metrics`, ADMIN, differing)).toEqual([409, "metric_differs"]);
    const scorer = await declareForTask(task, { track: "news" });
    await task.submit(ADMIN, "waiting", PERFECT);
    expect(await scorer.take()).toBeUndefined();
    expect(await refusal(`DELETE ${task.path}/tracks/news`, ADMIN)).toEqual([409, "has_metrics"]);

    await ok(`PATCH ${task.set}`, ADMIN, { json: { track: "news" } });
    expect(await scorer.progress()).toMatchObject({ total: 2, done: 1 });
    expect(await refusal("GET /scorer", task.scorer.token)).toEqual([401, "invalid_token"]);
    const lease = await scorer.take();

    await ok(`PATCH ${task.set}`, ADMIN, { json: { track: null } });
    expect((await scorer.post(lease, all(1))).body.code).toBe("lease_lost");
    expect((await ok(`GET ${task.path}/external-metrics`, ADMIN)).metrics).toMatchObject([
      { track: "news", testSets: [] },
      { testSet: "en-fr", expiresAt: null, progress: { done: 1 } },
    ]);

    // The metric that the test set took with it ranks nothing, so it may go though its id is the track's official one.
    await ok(`PATCH ${task.path}/tracks/news`, ADMIN, { json: { metric: "comet" } });
    await ok(`DELETE ${task.set}/external-metrics/comet`, ADMIN);
    expect(await refusal(`DELETE ${task.path}/external-metrics/comet`, ADMIN)).toEqual([409, "metric_official"]);
  });

  test("takes over a term metric of format 1 with its values", async () => {
    const task = await createTask();
    await task.submit(ADMIN, "fluent", FLUENT);
    const rate = { id: "old-rate", kind: "term" };
    const old = await declare(task, rate);
    await env.DB.prepare("update external_metrics set readsTerms = 0 where slug = 'old-rate'").run();
    await old.run(() => 7);
    const scorer = await declareForTask(task, rate);
    expect(await scorer.progress()).toMatchObject({ total: 1, done: 1 });
    expect((await task.board()).entries[0].scores["old-rate"]).toBe(7);
  });

  test("counts towards the limit of every test set", async () => {
    const task = await taskWith();
    for (let index = 1; index < 10; index++) await declareForTask(task, { id: `m${index}` });
    for (const path of [task.path, task.set]) {
      const json = { ...COMET, id: "more" };
      expect(await refusal(`POST ${path}/external-metrics`, ADMIN, { json })).toEqual([409, "too_many_metrics"]);
    }
  });
});

describe("a lease", () => {
  test("has every condition's hand-out, a glossary's entries by substring, and the sentences", async () => {
    const [buoy, gate, oy] = ["buoy", "gate", "OY"].map((source) => ({ source, targets: ["x"] }));
    const sentences = [{ source: "One.", reference: "Un.", terms: [buoy] }];
    const conditions = (index) => [
      {
        name: "proper",
        terms: index === 1 ? [gate] : [],
        glossary: index === 0 ? [oy, { ...oy, source: "tide" }] : [],
      },
      { name: "noterm", terms: [] },
    ];
    const [unscored, first] = [
      { id: "title", doc: "log-0", source: "Log", scored: false },
      { ...SEGMENTS[0], sentences },
    ];
    const lines = [unscored, first, SEGMENTS[1]].map((line, index) => ({ ...line, conditions: conditions(index) }));
    const task = await createTask({}, { testset: testSetFile(lines) });
    await task.submit(ADMIN, "tern", "Journal\nUne bouée.\nUn quai.", { condition: "noterm" });
    const scorer = await declare(task);
    const { segments } = await scorer.take();
    expect(
      segments.map(({ output, condition, handouts, sentences }) => [output, condition, handouts, sentences]),
    ).toEqual([
      ["Une bouée.", "noterm", { proper: [gate, oy], noterm: [] }, sentences],
      ["Un quai.", "noterm", { proper: [], noterm: [] }, undefined],
    ]);

    await task.import({ testset: undefined, reference: file("\nLa bouée.\nLe quai.") });
    await drain();
    expect((await scorer.take()).segments[0].sentences).toEqual([{ source: "One.", terms: [buoy] }]);
  });

  test("has the texts and no name, goes to one scorer of several, and is no use to another metric", async () => {
    const task = await taskWith(FLUENT, LITERAL);
    const leases = (await Promise.all([1, 2, 3, 4].map(task.scorer.take))).filter(Boolean);
    expect(leases.map(({ submission }) => submission).sort()).toEqual(task.ids.toSorted());
    const lease = leases.find(({ submission }) => submission === task.ids[0]);
    const { target, wrong, ...segment } = SEGMENTS[1];
    expect(lease.segments[1]).toEqual({
      ...segment,
      ...{ output: FLUENT.split("\n")[1], reference: segment.references[0], handouts: { default: [] } },
      ...{ testSet: "en-fr", langs: "en-fr", condition: "default" },
    });
    expect(JSON.stringify(lease)).not.toContain("system-");
    expect(await task.scorer.progress()).toEqual({ total: 2, done: 0, leased: 2, waiting: 0, failing: 0 });
    expect((await (await declare(task, { id: "other" })).post(lease, all(1))).body.code).toBe("lease_lost");
  });

  test("runs out unless it is renewed, and holds until another scorer takes its submission", async () => {
    const { scorer, ids } = await taskWith(FLUENT);
    const crashed = await scorer.take();
    const renewal = `POST /scorer/leases/${crashed.lease}/renew`;
    travel(4 * MINUTE);
    await ok(renewal, scorer.token);
    travel(4 * MINUTE);
    expect(await scorer.take()).toBeUndefined();
    travel(2 * MINUTE);
    const slow = await scorer.take();
    expect(slow).toMatchObject({ submission: ids[0], attempt: 2 });
    expect(await refusal(renewal, scorer.token)).toEqual([409, "lease_lost"]);
    expect((await scorer.post(crashed, all(1))).body.code).toBe("lease_lost");
    travel(HOUR);
    expect((await scorer.post(slow, all(2))).body).toEqual({ submission: ids[0], repeat: false });
  });

  test("goes to the board's entries first, to a failing submission last, and never to a withdrawn one", async () => {
    const { scorer, ids, submit } = await taskWith(FLUENT, LITERAL, PERFECT);
    const [replaced, failing, withdrawn] = ids;
    const latest = await submit(ADMIN, "system-0", PERFECT);
    expect((await ok(`POST /submissions/${withdrawn}/withdraw`, ADMIN)).pending).toEqual([]);
    const order = [];
    while (order.length < 5) {
      const lease = await scorer.take();
      order.push(lease.submission);
      if (lease.submission === failing) await ok(`DELETE /scorer/leases/${lease.lease}`, scorer.token);
      else await scorer.post(lease, all(1));
    }
    expect(order).toEqual([failing, latest, replaced, failing, failing]);
    expect(await scorer.progress()).toEqual({ total: 3, done: 2, leased: 0, waiting: 1, failing: 1 });
  });
});

test("scores are refused whole for a wrong count or a value that is not finite, and the first to come stand", async () => {
  const { scorer, board } = await taskWith(FLUENT);
  const lease = await scorer.take();
  expect((await scorer.post(lease, all(1).slice(1))).body).toMatchObject({ status: 422, code: "score_count" });
  for (const value of ["1e999", "1e300", "null", "NaN", '"1"', '{"sum": 1, "count": 1}']) {
    const { status } = await call(`PUT /scorer/leases/${lease.lease}/scores`, scorer.token, {
      body: `{"scores": [${all(1).with(7, value)}]}`,
      headers: { "Content-Type": "application/json" },
    });
    expect(status).toBe(400);
  }
  expect((await scorer.post(lease, all({ sum: 1, count: 1 }).with(7, { sum: 1, count: -1 }))).body.detail).toMatch(
    /^scores\.7: It has a negative count/,
  );
  expect((await board()).entries[0].pending).toEqual(["comet"]);

  const racing = await Promise.all([1, 2].map(() => scorer.post(lease, all(0))));
  expect(racing.map(({ body }) => body.repeat).sort()).toEqual([false, true]);
  await ok(`DELETE /scorer/leases/${lease.lease}`, scorer.token);
  expect((await scorer.post(lease, all(5))).body.repeat).toBe(true);
  expect((await board(undefined, "metric=comet")).entries).toMatchObject([
    { rank: 1, scores: { comet: 0 }, pending: [] },
  ]);
  expect(await scorer.take()).toBeUndefined();
});

test("a metric's files outlast the sweep, and go when it is deleted", async () => {
  const { scorer, set, board } = await taskWith(FLUENT);
  const sweptFiles = async () => {
    travel(2 * HOUR);
    await sweep();
    return (await storedObjects()).filter((key) => key.startsWith("external/"));
  };
  const before = await sweptFiles();
  await scorer.run();
  expect(await sweptFiles()).toHaveLength(before.length + 2);
  await ok(`DELETE ${set}/external-metrics/comet`, ADMIN);
  expect(JSON.stringify(await board())).not.toContain("comet");
  expect(await sweptFiles()).toEqual(before);
});
