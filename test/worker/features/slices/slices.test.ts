import { expect, test } from "vitest";
import { ADMIN, HOUR, inTime, ok, refusal } from "../../installation.ts";
import { createTask, file, output, SEGMENTS, testSetFile } from "../../shared-task.ts";

/** Four documents are too few to hold out whole, so the holdout cuts them. */
const LABELLED = SEGMENTS.map((segment, index) => ({
  ...segment,
  doc: `log-${Math.floor(index / 10)}`,
  labels: { domain: index < 20 ? "sea" : "port" },
  terms: [{ ...segment.terms[0], labels: { seen: index % 2 ? "yes" : "no" } }],
}));

test("a board is read by slice in its scope, and chrF++ by document has a live score", async () => {
  const rules = { metric: "term_accuracy", closesAt: inTime(HOUR), holdout: 0.2 };
  const task = await createTask(rules, { testset: testSetFile(LABELLED) });
  await task.submit(ADMIN, "sailor", output({ terms: (index) => index < 20 }), { team: "Gulls" });
  await task.submit(ADMIN, "docker", output({ terms: (index) => index >= 20 }), { team: "Seals" });
  const get = (query) => ok(`GET ${task.set}/slices?${query}`, ADMIN);

  const { entries, ...final } = await get("scope=final");
  expect(final).toMatchObject({ by: "domain", slices: [{ value: "port", segments: 20 }, { value: "sea" }] });
  expect(entries.find(({ system }) => system === "sailor")).toMatchObject({
    whole: { score: 50, rank: 1 },
    slices: [
      { score: 0, interval: [0, 0], rank: 2, rankRange: [2, 2] },
      { score: 100, interval: [100, 100], rank: 1, rankRange: [1, 1] },
    ],
  });
  const live = await get("metric=chrfpp_doc");
  expect(live.slices[0].segments + live.slices[1].segments).toBe(32);
  const { whole, slices } = live.entries.find(({ system }) => system === "sailor");
  expect([slices[0].score < whole.score, whole.score < 100, slices[1].score]).toEqual([true, true, 100]);

  expect((await get("by=seen&scope=final")).entries[0].slices).toMatchObject([{ score: 50 }, { score: 50 }]);
  expect(await refusal(`GET ${task.set}/slices?by=seen&metric=bleu`, ADMIN)).toEqual([422, "metric_absent"]);
  expect(await refusal(`GET ${task.set}/slices?by=genre`, ADMIN)).toEqual([422, "unknown_label"]);
});

test("labels stay through a correction and variants, until others are sent or they are dropped", async () => {
  const task = await createTask({}, { testset: testSetFile(LABELLED) });
  const correct = (fields) => task.import({ testset: undefined, ...fields });
  async function firstLabels() {
    const { labels, terms } = JSON.parse((await ok(`GET ${task.set}/export`, ADMIN)).split("\n")[0]);
    return { ...labels, ...terms[0].labels };
  }
  await ok(`POST ${task.set}/variants`, ADMIN, { json: { version: 1, variants: [{ term: "buoy", form: "balise" }] } });
  expect((await task.import({ testset: testSetFile(LABELLED) })).body.changes.isNew).toBe(false);
  await correct({ reference: file(output({ variant: " ce soir" })) });
  expect(await firstLabels()).toEqual({ domain: "sea", seen: "no" });
  await correct({ docs: file(LABELLED.map(({ doc }) => `news\t${doc}`).join("\n")) });
  expect(await firstLabels()).toEqual({ domain: "news", seen: "no" });
  await task.import({ testset: testSetFile(LABELLED.map((each, index) => ({ ...SEGMENTS[index], doc: each.doc }))) });
  expect(await firstLabels()).toEqual({ domain: "news", seen: "no" });
  await correct({ drop: "labels" });
  expect(await firstLabels()).toEqual({});
});
