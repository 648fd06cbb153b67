import { expect, test } from "vitest";
import { COMET, declare } from "../../external-scorer.ts";
import { ADMIN, call, drain, ok, refusal } from "../../installation.ts";
import { createTask, FLUENT, file, LITERAL, PERFECT, SEGMENTS, systemsOn, testSetFile } from "../../shared-task.ts";

const terms = file(`en,fr\n${SEGMENTS.map(({ terms: [{ source }], target }) => `${source},${target}\n`).join("")}`);
const BARE = {
  testset: undefined,
  source: file(SEGMENTS.map(({ source }) => source).join("\n")),
  terms,
  condition: ["proper", "noterm"],
  handout: [terms],
};

async function taskWithOutputs(rules = {}) {
  const task = await createTask(rules, BARE);
  const team = await task.team("crew");
  const good = await task.submit(team, "good", LITERAL, { condition: "proper" });
  const poor = await task.submit(team, "poor", FLUENT, { condition: "proper" });
  await task.submit(team, "good", FLUENT, { condition: "noterm" });
  return { ...task, good, poor };
}

test("a test set without references is ranked by a term metric, and every view reads", async () => {
  const { set, report, board, good, poor } = await taskWithOutputs({ metric: "bleu" });
  expect(report).toMatchObject({ references: 0, occurrences: 40, referenceScores: {}, unattestedTerms: { total: 0 } });
  const ranking = await board(ADMIN);
  expect([ranking.metric, ranking.references, systemsOn(ranking)]).toEqual(["coterm_flexible", {}, ["good", "poor"]]);
  expect(ranking.entries.map(({ scores }) => scores.term_accuracy)).toEqual([100, 25]);
  expect(ranking.absent.bleu).toContain("no references");
  expect(await ok(`GET ${set}/effect`, ADMIN)).toMatchObject({ generic: null, term: "coterm_flexible" });
  expect((await call(`GET ${set}/disagreement`, ADMIN)).body.detail).toContain("no references");
  expect((await ok(`GET /submissions/${poor}/segments`, ADMIN)).segments[0].references).toEqual([]);
  const explained = await ok(`GET ${set}/attribution?a=${good}&b=${poor}&metric=term_accuracy`, ADMIN);
  expect(explained.terms.items).not.toEqual([]);
});

test("it takes only the external metrics that need no reference", async () => {
  const task = await taskWithOutputs();
  const declared = await refusal(`POST ${task.set}/external-metrics`, ADMIN, { json: COMET });
  expect(declared).toEqual([422, "missing_reference"]);
  const scorer = await declare(task, { needsReferences: false });
  await scorer.run(({ output, ...rest }) => {
    expect([rest.reference, rest.references]).toEqual([undefined, []]);
    return output.length;
  });
  expect(await ok(`GET ${task.set}/disagreement`, ADMIN)).toMatchObject({ generic: "comet", kendallTau: 1 });
});

test("a later version can add references, and none can take them away", async () => {
  const task = await taskWithOutputs();
  const exported = file((await call(`GET ${task.set}/export`, ADMIN)).body);
  const copy = await task.addTestSet("copy", { testset: exported });
  expect(copy.report).toMatchObject({ references: 0, occurrences: 40, conditions: ["proper", "noterm"] });
  expect((await copy.import({ testset: exported })).body.version).toBe(1);

  expect(await ok(`GET ${task.set}`, ADMIN)).toMatchObject({ hasReferences: false });
  const added = await task.import({ testset: undefined, reference: file(PERFECT) });
  expect(await ok(`GET ${task.set}`, ADMIN)).toMatchObject({ hasReferences: true });
  expect(added.body).toMatchObject({ version: 2, references: 1, occurrences: 40 });
  await drain();
  expect((await task.board(ADMIN)).entries[0].scores).toHaveProperty("bleu");
  expect((await task.import({ testset: exported })).body.code).toBe("source_changed");
});

test("it cannot be left with no terms either", async () => {
  const task = await createTask({}, BARE);
  expect((await task.import({ testset: undefined, drop: "terms" })).body.code).toBe("missing_reference");
});

test("the overall ranking has the metrics that all test sets share, and a publication does without one if none is", async () => {
  const task = await createTask({}, { ...BARE, condition: undefined, handout: undefined });
  const team = await task.team("crew");
  for (const each of [task, await task.addTestSet("whole")]) await each.submit(team, "good", LITERAL);
  const overall = await ok(`GET ${task.path}/overall`, ADMIN);
  expect([overall.entries[0].rank, overall.metrics.includes("bleu")]).toEqual([1, false]);

  await task.addTestSet("plain", { testset: testSetFile(SEGMENTS.map((segment) => ({ ...segment, terms: [] }))) });
  expect(await refusal(`GET ${task.path}/overall`, ADMIN)).toEqual([422, "metric_absent"]);
  await task.change({ closesAt: new Date().toISOString() });
  const { number } = await ok(`POST ${task.path}/publications`, ADMIN, { json: { label: "Final" } });
  const published = await ok(`GET ${task.path}/publications/${number}`);
  expect([published.boards.length, published.overall]).toEqual([3, []]);
});
