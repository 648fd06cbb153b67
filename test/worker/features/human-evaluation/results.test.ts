import { env } from "cloudflare:workers";
import Papa from "papaparse";
import { expect, test, vi } from "vitest";
import { ADMIN, call, ok, platform, refusal } from "../../installation.ts";
import { createTask, FLUENT, file, LITERAL, output, PERFECT } from "../../shared-task.ts";

/** The raters care for terms above all. They never see the system `unrated`. */
const SCORES = { perfect: 5, literal: 4, fluent: 2 };

async function start(rules) {
  const task = await createTask(rules);
  const outputs = { perfect: PERFECT, literal: LITERAL, fluent: FLUENT, unrated: output({ variant: " hier" }) };
  for (const [name, text] of Object.entries(outputs)) await task.submit(await task.team(name), name, text);
  const plan = { testSet: "en-fr", protocol: "scores", systems: Object.keys(SCORES), segments: 20, early: true };
  const { id } = await ok(`POST ${task.path}/campaigns`, ADMIN, { json: { ...plan, raters: ["R1", "R2"], seed: "1" } });
  const campaign = `${task.path}/campaigns/${id}`;
  const { data } = Papa.parse(await ok(`GET ${campaign}/judgements?full=true`, ADMIN), {
    header: true,
    skipEmptyLines: true,
  });
  const rows = data.map((row) => {
    const score = SCORES[Object.keys(SCORES).find((name) => row.systems_a.includes(name))];
    return { ...row, overall: score, rigid: score, flexible: score };
  });
  const send = (sent, fields) =>
    call(`POST ${campaign}/judgements`, ADMIN, { form: { file: file(Papa.unparse(sent), "rated.csv"), ...fields } });
  return { task, campaign, rows, send, results: () => ok(`GET ${campaign}/results`, ADMIN) };
}

test("judgements are imported all or none, and the results follow from them", async () => {
  const { task, campaign, rows, send, results } = await start();
  expect((await send([...rows, { ...rows[0], rater: "R3" }])).body.problems).toMatchObject([
    { code: "invalid_judgement" },
  ]);
  const empty = await results();
  expect(empty).toMatchObject({ judgements: 0, due: rows.length });
  expect(empty.questions[0].systems.map(({ score }) => score)).toEqual([null, null, null]);

  expect((await send(rows)).body).toMatchObject({ added: rows.length });
  const [overall, flexible] = (await results()).questions;
  expect(overall.systems.map(({ system }) => system)).toEqual(["perfect", "literal", "fluent"]);
  expect(overall.systems[0]).toMatchObject({ score: 5, interval: [5, 5], segments: 20 });
  expect(overall.agreement.fleiss.value).toBeCloseTo(1, 9);
  const of = (id) => overall.metrics.find(({ metric }) => metric === id);
  expect([of("bleu").kendall.value, of("ter").kendall.value]).toEqual([1 / 3, 1 / 3]);
  expect(of("term_accuracy").kendall.value).toBeCloseTo(2 / Math.sqrt(6), 9);
  expect(flexible.terms[0].pearson.value).toBeGreaterThan(0.8);

  const changed = [{ ...rows[0], overall: 1 }];
  expect((await send(changed)).body.code).toBe("conflicting_judgement");
  expect((await send(changed, { replace: "true" })).body).toMatchObject({ added: 0, replaced: 1 });
  expect((await send([...changed, ...rows.slice(1)])).body).toMatchObject({ unchanged: rows.length });
  expect(await refusal(`GET ${campaign}/results`, await task.team("nosy"))).toEqual([403, "forbidden"]);
});

test("an import stores nothing if a rater saves, or the campaign closes, while it is read", async () => {
  const { campaign, rows, send, results } = await start();
  const id = campaign.split("/").at(-1);
  const prepare = vi.spyOn(env.DB, "prepare");
  const beforeBatch = (query) => {
    prepare.mockClear();
    platform.step = async (_, run) => {
      const isStoring = prepare.mock.calls.some(([text]) => text.startsWith('insert into "judgements"'));
      if (isStoring) await env.DB.prepare(query).bind(id).run();
      return run();
    };
  };
  const value = JSON.stringify({ kind: "scores", overall: 1, rigid: 1, flexible: 1 });
  beforeBatch(`insert or ignore into judgements select null, id, 0, '${value}', 0 from raters where campaignId = ?`);
  expect((await send(rows)).body.code).toBe("conflicting_judgement");
  beforeBatch("update campaigns set closedAt = 1 where id = ?");
  expect((await send(rows, { replace: "true" })).body.code).toBe("campaign_closed");
  expect((await results()).judgements).toBe(2);
});

test("closing puts human scores on the board, in the final scope alone, and none for an unrated system", async () => {
  const { task, campaign, rows, send } = await start({ holdout: 0.25 });
  await send(rows);
  expect(JSON.stringify(await task.board(ADMIN, "scope=final"))).not.toContain("human_");
  await ok(`POST ${campaign}/close`, ADMIN);
  expect((await send(rows)).body.code).toBe("campaign_closed");

  const { entries } = await task.board(ADMIN, "scope=final");
  const scores = Object.fromEntries(entries.map(({ system, scores }) => [system, scores.human_overall]));
  expect(scores).toMatchObject({ perfect: 5, unrated: undefined });
  expect((await task.board()).entries.map(({ scores }) => scores.human_overall)).toEqual(Array(4).fill(undefined));
  const view = await ok(`GET ${task.set}/disagreement?scope=final&generic=bleu&term=human_flexible`, ADMIN);
  expect(view.reversals).toHaveLength(1);
  expect((await call(`PATCH ${task.path}`, ADMIN, { json: { metric: "human_overall" } })).status).toBe(400);
});

/** Another campaign on the same board, in which one script gives the first output of each item the same answer. */
async function another(task, answer, plan = {}) {
  const json = { testSet: "en-fr", protocol: "scores", segments: 3, raters: ["Script"], early: true, ...plan };
  const { id } = await ok(`POST ${task.path}/campaigns`, ADMIN, { json });
  const campaign = `${task.path}/campaigns/${id}`;
  const due = await ok(`GET ${campaign}/judgements?full=true`, ADMIN);
  const rows = Papa.parse(due, { header: true, skipEmptyLines: true }).data.map((row) => ({ ...row, ...answer(row) }));
  await ok(`POST ${campaign}/judgements`, ADMIN, { form: { file: file(Papa.unparse(rows), "rated.csv") } });
  return { id, campaign };
}

const ones = () => ({ overall: 1, rigid: 1, flexible: 1 });
const shownOn = async (task) => (await task.board()).entries.find(({ system }) => system === "perfect").scores;

test("a second campaign replaces the first's public scores only when the organiser says so", async () => {
  const { task, campaign: first, rows, send } = await start();
  await send(rows);
  expect(await refusal(`PUT ${first}/board`, ADMIN)).toEqual([409, "campaign_open"]);
  await ok(`POST ${first}/close?board=false`, ADMIN);
  expect((await shownOn(task)).human_overall).toBeUndefined();
  expect(JSON.stringify(await ok(`GET ${task.path}`))).not.toContain("human_");
  await ok(`PUT ${first}/board`, ADMIN);

  const { campaign: second } = await another(task, ones);
  expect(await ok(`POST ${second}/close`, ADMIN)).toMatchObject({
    onBoard: [],
    replaces: [{ id: first.split("/").at(-1), questions: ["overall", "flexible", "rigid"] }],
  });
  expect(await refusal(`PUT ${second}/board`, ADMIN)).toEqual([409, "replaces_scores"]);
  expect((await shownOn(task)).human_overall).toBe(5);
  await ok(`PUT ${second}/board?replace=true`, ADMIN);
  expect((await shownOn(task)).human_overall).toBe(1);
  await ok(`PUT ${first}/board?replace=true`, ADMIN);
  expect((await shownOn(task)).human_overall).toBe(5);

  // A campaign that asks another question stands beside it.
  const { campaign: third } = await another(task, () => ({ better: "equal" }), { protocol: "comparison" });
  await ok(`POST ${third}/close`, ADMIN);
  expect(await shownOn(task)).toMatchObject({ human_overall: 5, human_preference: 50 });
  await ok(`DELETE ${first}/board`, ADMIN);
  expect(Object.keys(await shownOn(task)).filter((id) => id.startsWith("human_"))).toEqual(["human_preference"]);
});

test("of campaigns stored by version 0.1 the last to close shows, and deleting it uncovers no other", async () => {
  const { task, campaign: first, rows, send } = await start();
  await send(rows);
  await ok(`POST ${first}/close`, ADMIN);
  const { id, campaign: second } = await another(task, ones);
  await ok(`POST ${second}/close`, ADMIN);
  const { taskId, folder } = await env.DB.prepare("select * from campaigns where id = ?").bind(id).first();
  await env.DB.prepare("update campaigns set shown = null where taskId = ?").bind(taskId).run();
  await task.submit(ADMIN, "later", LITERAL);
  expect((await shownOn(task)).human_overall).toBe(1);
  const listed = async () => (await ok(`GET ${task.path}/campaigns`, ADMIN)).campaigns.map(({ onBoard }) => onBoard);
  expect(await listed()).toEqual([["overall", "flexible", "rigid"], []]);

  expect(await refusal(`DELETE ${second}`, ADMIN)).toEqual([409, "has_judgements"]);
  await ok(`DELETE ${second}?force=true`, ADMIN);
  expect(await listed()).toEqual([[]]);
  expect((await shownOn(task)).human_overall).toBeUndefined();
  expect(await env.DB.prepare("select id from raters where campaignId = ?").bind(id).first()).toBeNull();
  expect(await env.DB.prepare("select folder from loose_folders where folder = ?").bind(folder).first()).not.toBeNull();
  expect((await ok(`GET ${first}`, ADMIN)).judged).toBe(rows.length);
});

test("a campaign's results and its board tell the same systems apart", async () => {
  const { task } = await start();
  // Five wins are too few for the sign test, which the results once went by.
  const against = ({ systems_a: a, systems_b: b }) => ({
    better: a.includes("unrated") ? "b" : b.includes("unrated") ? "a" : "equal",
  });
  const { campaign } = await another(task, against, { protocol: "comparison", segments: 5, seed: "1" });
  await ok(`POST ${campaign}/close`, ADMIN);
  const [{ pairs }] = (await ok(`GET ${campaign}/results`, ADMIN)).questions;
  expect(pairs.map(({ significant }) => significant).sort()).toEqual([false, false, false, true, true, true]);
  const { entries } = await task.board(ADMIN, "metric=human_preference");
  for (const { submission, rankRange } of entries) {
    const apart = (side) => pairs.filter((pair) => pair.significant && pair[side] === submission).length;
    expect(rankRange).toEqual([1 + apart("second"), entries.length - apart("first")]);
  }
});
