import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { ADMIN, deliver, drain, HOUR, inTime, ok, platform, refusal, sweep, travel } from "../../installation.ts";
import {
  createTask,
  FLUENT,
  file,
  LITERAL,
  PERFECT,
  SEGMENTS,
  systemsOn,
  testSetFile,
  WITH_CONDITIONS,
} from "../../shared-task.ts";

const LENIENT = {
  testset: testSetFile(
    SEGMENTS.map((segment) => ({
      ...segment,
      terms: [{ ...segment.terms[0], targets: [segment.target, segment.wrong] }],
    })),
  ),
};

const accuracies = ({ entries }) =>
  Object.fromEntries(entries.map(({ system, scores }) => [system, scores.term_accuracy]));

async function scoredTask(rules) {
  const task = await createTask({ holdout: 0, ...rules });
  await task.submit(ADMIN, "fluent", FLUENT, { team: "Gulls" });
  await task.submit(ADMIN, "literal", LITERAL, { team: "Seals" });
  return task;
}

/** Leaves a task as an earlier release would have, in which BLEU had another version. */
function ageEditions(task) {
  const ofTask = "select test_sets.id from test_sets join tasks on tasks.id = taskId where tasks.slug = ?";
  const aged = "engine = 'earlier', signatures = json_set(signatures, '$.bleu', 'earlier')";
  return env.DB.prepare(`update editions set ${aged} where testSetId in (${ofTask})`).bind(task.slug).run();
}

describe("importing a test set again", () => {
  test("unchanged adds no version, and nor does its own export", async () => {
    const task = await createTask({}, WITH_CONDITIONS);
    expect(task.report).toMatchObject({
      version: 1,
      segments: 40,
      terms: 5,
      occurrences: 40,
      conditions: ["proper", "random", "noterm"],
    });
    expect(await task.import(WITH_CONDITIONS)).toMatchObject({ status: 200, body: { version: 1 } });
    const exported = file(await ok(`GET ${task.set}/export`, ADMIN), "export.jsonl");
    expect(await task.import({ testset: exported })).toMatchObject({ status: 200, body: { version: 1, warnings: [] } });
  });

  test("with other annotations re-scores everything, while the board stays up on one version", async () => {
    const task = await scoredTask();
    expect(await task.import(LENIENT)).toMatchObject({ status: 201, body: { version: 2 } });
    const newcomer = (await task.send(ADMIN, "perfect", PERFECT)).body.id;
    const [first, second, third] = platform.outbox.splice(0);
    await deliver([first, third]);
    expect(accuracies(await task.board())).toEqual({ fluent: 25, literal: 100 });
    expect((await task.board()).version).toBe(1);
    expect((await ok(`GET /submissions/${newcomer}`)).status).toBe("scoring");
    expect((await ok(`GET ${task.path}/scoring`, ADMIN)).testSets).toMatchObject([
      { version: 2, total: 3, done: 2, settled: false },
    ]);
    await deliver([second]);
    expect(accuracies(await task.board())).toEqual({ fluent: 100, literal: 100, perfect: 100 });
    expect(await ok(`GET /submissions/${newcomer}`)).toMatchObject({ status: "scored", version: 2 });
    expect((await ok(`GET ${task.path}/scoring`, ADMIN)).testSets).toMatchObject([{ done: 3, settled: true }]);
  });

  test("scores a waiting submission against the new version alone", async () => {
    const task = await createTask();
    await task.send(ADMIN, "fluent", FLUENT);
    await task.import(LENIENT);
    await drain();
    expect(accuracies(await task.board())).toEqual({ fluent: 100 });
  });

  test("keeps the hand-outs of the first import", async () => {
    const task = await createTask({}, WITH_CONDITIONS);
    const changed = file(
      (await WITH_CONDITIONS.testset.text()).replaceAll('"buoy":"bouée"', '"buoy":"flotteur"'),
      "changed.jsonl",
    );
    expect((await task.import({ testset: changed })).body.warnings).toContainEqual(
      expect.objectContaining({ code: "handouts_kept" }),
    );
    expect(await ok(`GET ${task.set}/source?condition=proper&format=jsonl`, ADMIN)).not.toContain("flotteur");
  });

  test("with another source is refused, until the test set is deleted, which submissions prevent", async () => {
    const shorter = { testset: testSetFile(SEGMENTS.slice(1)) };
    const task = await createTask();
    expect((await task.import(shorter)).body.code).toBe("source_changed");
    await ok(`DELETE ${task.set}`, ADMIN);
    expect(await refusal(`GET ${task.path}/overall`)).toEqual([404, "not_found"]);
    expect(await task.import(shorter)).toMatchObject({ status: 201, body: { version: 1, segments: 39 } });
    expect(await refusal(`DELETE ${(await scoredTask()).set}`, ADMIN)).toEqual([409, "has_submissions"]);
  });
});

describe("a change in a metric's version", () => {
  test("re-scores a running task", async () => {
    const task = await scoredTask();
    await ageEditions(task);
    await sweep();
    await deliver(platform.outbox.splice(0));
    expect(platform.outbox).toHaveLength(2);
    await drain();
    expect((await task.board()).signatures.bleu).toBe(task.report.signatures.bleu);
  });

  test("leaves a closed task alone, and keeps that metric from its late uploads", async () => {
    const task = await scoredTask();
    await ok(`POST ${task.set}/release`, ADMIN);
    await ageEditions(task);
    await sweep();
    expect(platform.outbox).toEqual([]);
    const { scores } = await ok(`GET /submissions/${await task.submit(ADMIN, "perfect", PERFECT, { team: "Gulls" })}`);
    expect([scores.bleu, scores.chrf]).toEqual([undefined, 100]);
  });
});

describe("published results", () => {
  const publish = (task, json) => [`POST ${task.path}/publications`, ADMIN, { json }];

  test("wait for the close and for the last score", async () => {
    const task = await createTask({ closesAt: inTime(HOUR) });
    await task.send(ADMIN, "fluent", FLUENT);
    expect(await refusal(...publish(task))).toEqual([409, "not_closed"]);
    travel(HOUR);
    expect(await refusal(...publish(task))).toEqual([409, "still_scoring"]);
    await drain();
    expect(await ok(...publish(task))).toMatchObject({ number: 1, url: `/results/${task.slug}/1` });
    expect(await refusal(`PATCH ${task.path}`, ADMIN, { json: { closesAt: inTime(HOUR) } })).toEqual([
      409,
      "published",
    ]);
  });

  test("hold the primary systems and signatures, and outlast a labelled re-score and a release", async () => {
    const task = await scoredTask({ closesAt: inTime(HOUR) });
    await task.submit(ADMIN, "perfect", PERFECT, { team: "Seals" });
    travel(HOUR);
    await ok(...publish(task));
    const published = await ok(`GET ${task.path}/publications/1`);
    expect(systemsOn(published.boards[0])).toEqual(["perfect", "fluent"]);
    expect(published.boards[0].signatures).toEqual(task.report.signatures);

    expect((await task.import(LENIENT)).body.warnings).toContainEqual(
      expect.objectContaining({ code: "rescore_needed" }),
    );
    await sweep();
    await drain();
    expect((await task.board()).version).toBe(1);
    expect((await ok(`GET ${task.path}/scoring`, ADMIN)).testSets[0].outdated).toBe(true);
    expect(await ok(`POST ${task.path}/rescore`, ADMIN, { json: { label: "More variants" } })).toEqual({
      testSets: ["en-fr"],
    });
    await drain();
    await ok(`POST ${task.set}/release`, ADMIN);
    expect(await task.board()).toMatchObject({ version: 2, label: "More variants" });

    expect(await refusal(...publish(task))).toEqual([422, "label_needed"]);
    await ok(...publish(task, { label: "With more variants" }));
    travel(2 * HOUR);
    await sweep();
    expect(await ok(`GET ${task.path}/publications/1`)).toEqual(published);
    expect(accuracies((await ok(`GET ${task.path}/publications/2`)).boards[0])).toEqual({ perfect: 100, fluent: 100 });
  });
});

test("a new version keeps the matching and the tokenizer unless it names others", async () => {
  const task = await createTask({}, { matching: "exact", tokenize: "intl" });
  expect((await task.import(LENIENT)).body).toMatchObject({
    version: 2,
    settings: { matching: "exact", tokenizer: "intl" },
  });
  expect((await task.import({ matching: "inflected" })).body.settings).toEqual({
    matching: "inflected",
    tokenizer: "intl",
  });
});
