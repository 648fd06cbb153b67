import { describe, expect, test } from "vitest";
import { METRICS } from "../../../../core/metrics/registry.ts";
import {
  ADMIN,
  call,
  drain,
  HOUR,
  inTime,
  ok,
  platform,
  refusal,
  silenceLogs,
  storedObjects,
  travel,
} from "../../installation.ts";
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

const FLOAT = { term: "buoy", form: "flotteur" };
const choice = (variants = [FLOAT], more = {}) => ({ json: { version: 1, variants, ...more } });
const accept = (task, ...args) => call(`POST ${task.set}/variants`, ADMIN, choice(...args));
const preview = (task, ...args) => call(`POST ${task.set}/variants/preview`, ADMIN, choice(...args));
const withoutRanges = (board) => ({ ...board, entries: board.entries.map((entry) => ({ ...entry, rankRange: null })) });

async function taskWithOutputs(rules = {}) {
  const task = await createTask(rules);
  const token = await task.team("Gulls");
  return { ...task, token, id: await task.submit(token, "fluent", FLUENT) };
}

test("wrong renderings are pooled over all conditions, ranked by Q-value, and counted once for each team", async () => {
  const task = await createTask({}, WITH_CONDITIONS);
  const [gulls, seals] = [await task.team("Gulls"), await task.team("Seals")];
  const floats = output({ terms: (index) => index % 5 !== 0 });
  await task.submit(gulls, "a", floats, { condition: "proper" });
  await task.submit(seals, "b", floats.replace("quai", "ancre"), { condition: "proper" });
  await task.submit(gulls, "a", floats, { condition: "noterm" });
  const list = await ok(`GET ${task.set}/variants`, ADMIN);
  expect(list).toMatchObject({ version: 1, pooled: 3, teams: 2, total: 2, behind: [] });
  // "buoy" has one rendering, which renders one term. "wharf" has two, and "ancre" also renders "anchor".
  expect(list.candidates).toMatchObject([
    { ...FLOAT, count: 24, outputs: 3, teams: 2, q: 24 / (1 + 1), targets: ["bouée"] },
    { term: "wharf", form: "ancre", count: 1, outputs: 1, teams: 1, q: 1 / (2 + 2) },
  ]);
  const [{ text, marks }] = list.candidates[1].examples[0].segment.outputs;
  expect(text.slice(...marks[0].span)).toBe("ancre");
  expect((await ok(`GET ${task.set}/variants?q=ancre`, ADMIN)).total).toBe(1);

  expect((await accept(task)).status).toBe(201);
  expect(await ok(`GET ${task.set}/variants`, ADMIN)).toMatchObject({ behind: ["proper", "noterm"], total: 0 });
  await drain();
  expect((await ok(`GET ${task.set}/variants`, ADMIN)).candidates).toMatchObject([{ form: "ancre" }]);
  for (const format of ["jsonl", "wmt25"]) {
    const handout = JSON.stringify(await ok(`GET ${task.set}/source?condition=proper&format=${format}`, gulls));
    expect([handout.includes("bouée"), handout.includes("flotteur")]).toEqual([true, false]);
  }
});

test("a preview equals the re-score, on every term metric and in both scopes", async () => {
  // Most references say "flotteur", which so becomes the preferred form. "gate" shares those segments, and its
  // preferred form is another one among them than in the whole.
  const segments = SEGMENTS.map((segment, index) => ({
    ...segment,
    references: segment.references.map((text) =>
      index % 5 === 0 && index > 0 ? text.replace("bouée", "flotteur").replace("porte", "grille") : text,
    ),
    terms: [...segment.terms, { source: "gate", targets: ["grille", "porte"], forbidden: ["portail"] }],
  }));
  const task = await createTask({ closesAt: inTime(HOUR) }, { testset: testSetFile(segments) });
  const token = await task.team("Gulls");
  const pasted = output({ terms: (index) => index % 5 > 1 })
    .replaceAll(/un flotteur (.*)/g, "un objet $1 flotteur")
    .replaceAll(/un ponton (.*)/g, "un objet $1 ponton");
  const outputs = { fluent: FLUENT, literal: LITERAL, perfect: PERFECT, pasted };
  for (const [system, text] of Object.entries(outputs)) await task.submit(token, system, text);
  const variants = [FLOAT, { term: "wharf", form: "ponton" }];
  const { signatures } = await task.board(ADMIN);
  const metrics = METRICS.filter(({ id, kind }) => id in signatures && (kind === "term" || id === "chrfpp_doc"));
  const views = metrics.flatMap(({ id }) => ["live", "final"].map((scope) => ({ metric: id, scope })));
  const standings = async (view) =>
    (await task.board(ADMIN, new URLSearchParams(view))).entries.map(({ system, rank, scores }) => [
      system,
      { rank, score: scores[view.metric] ?? null },
    ]);

  const stored = await storedObjects();
  const previews = [];
  for (const view of views) {
    const { body } = await preview(task, variants, view);
    expect(Object.fromEntries(body.entries.map(({ system, before }) => [system, before]))).toEqual(
      Object.fromEntries(await standings(view)),
    );
    previews.push(body);
  }
  expect(await storedObjects()).toEqual(stored);
  expect(previews[1].variants.map(({ preferred }) => preferred)).toEqual([true, false]);
  // The pasted forms were located nowhere, and now match, which gets that output flagged.
  const accuracy = previews.find(({ metric, scope }) => metric === "term_accuracy" && scope === "final");
  expect(accuracy.entries.at(-1)).toMatchObject({ system: "pasted", gained: 16, after: { rank: null } });

  await accept(task, variants);
  await drain();
  for (const [index, view] of views.entries()) {
    const foreseen = previews[index].entries.map(({ system, after }) => [system, after]);
    expect(foreseen, JSON.stringify(view)).toEqual(await standings(view));
  }
});

test("a preview that fails stores nothing, and bad choices are refused by name", async () => {
  const task = await taskWithOutputs();
  const stored = await storedObjects();
  const codeOf = async (...args) => (await preview(task, ...args)).body.code;
  expect(await codeOf([{ term: "yacht", form: "voilier" }])).toBe("unknown_term");
  expect(await codeOf([{ term: "buoy", form: "Bouée" }])).toBe("already_accepted");
  for (const form of ["", " … ", "a\nb"]) expect(await codeOf([{ term: "buoy", form }])).toBe("invalid_request");
  expect(await codeOf([])).toBe("invalid_request");
  silenceLogs();
  platform.step = (_, run, key) => (key?.endsWith("lines.json") ? Promise.reject(new Error("R2 is down")) : run());
  expect(await codeOf()).toBe("internal_error");
  expect(await storedObjects()).toEqual(stored);
  expect((await ok(`GET ${task.set}/report`, ADMIN)).version).toBe(1);
});

test("of two accepts at once one gets a 409, and can be made again on the other's version", async () => {
  const task = await taskWithOutputs();
  const both = [[FLOAT], [{ term: "wharf", form: "ponton" }]];
  const answers = await Promise.all(both.map((variants) => accept(task, variants)));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
  const lost = answers.findIndex(({ body }) => body.code === "stale_version");
  expect((await preview(task, both[lost])).body.code).toBe("stale_version");
  expect((await preview(task, both[lost], { version: 2 })).body.code).toBe("rescoring");
  expect((await accept(task, both[lost], { version: 2 })).body.version).toBe(3);
  await drain();
  expect((await task.board(ADMIN)).entries[0].scores.term_accuracy).toBeCloseTo((100 * (10 + 6 + 6)) / 40, 9);
  const log = JSON.stringify(await ok(`GET ${task.path}/log`, ADMIN));
  expect(log.match(/buoy → flotteur|wharf → ponton/g).sort()).toEqual(["buoy → flotteur", "wharf → ponton"]);
});

test("on a closed test set, accepting takes a label and re-scores under it", async () => {
  const task = await taskWithOutputs({ closesAt: inTime(HOUR) });
  travel(2 * HOUR);
  expect((await accept(task)).body.code).toBe("label_needed");
  const { body } = await preview(task);
  await accept(task, [FLOAT], { label: "One variant added" });
  await drain();
  const board = await task.board(ADMIN);
  expect(board).toMatchObject({ version: 2, label: "One variant added" });
  expect(board.entries[0].scores[body.metric]).toBe(body.entries[0].after.score);
  expect((await ok(`GET ${task.set}/report`, ADMIN)).warnings).toEqual(task.report.warnings);
});

describe("an earlier version", () => {
  test.each([{ pseudonyms: true }, { blind: true }])("reads to each caller as it did, under %o", async (rules) => {
    const task = await taskWithOutputs({ closesAt: inTime(HOUR), ...rules });
    const read = async (token, query) => ({
      board: withoutRanges(await task.board(token, query)),
      submission: await ok(`GET /submissions/${task.id}?${query}`, token),
    });
    const callers = [undefined, task.token, ADMIN];
    const before = await Promise.all(callers.map((token) => read(token, "")));
    await accept(task);
    expect(await refusal(`GET ${task.set}/leaderboard?version=2`)).toEqual([404, "not_found"]);
    await drain();
    const later = await task.submit(task.token, "later", PERFECT);
    await ok(`PATCH ${task.path}/teams/Gulls/systems`, ADMIN, { json: { system: "fluent", primary: true } });
    expect(await Promise.all(callers.map((token) => read(token, "version=1")))).toEqual(before);
    expect(await task.board(ADMIN, "version=2")).toEqual(await task.board(ADMIN));
    expect(await refusal(`GET ${task.set}/leaderboard?version=1&scope=final`, task.token)).toEqual([403, "forbidden"]);
    expect(await refusal(`GET /submissions/${later}?version=1`)).toEqual([404, "not_found"]);

    await ok(`PATCH /submissions/${task.id}`, ADMIN, { json: { hiddenReason: "Against the rules" } });
    expect((await task.board(undefined, "version=1")).entries).toEqual([]);
  });

  test("that held out less than is held out now stays hidden until the close", async () => {
    const task = await taskWithOutputs({ closesAt: inTime(HOUR), holdout: 0 });
    await accept(task);
    await task.change({ holdout: 0.5 });
    await drain();
    const listed = async (token) =>
      (await ok(`GET ${task.set}/versions`, token)).versions.map(({ version }) => version);
    for (const path of [`${task.set}/leaderboard`, `/submissions/${task.id}`]) {
      expect(await refusal(`GET ${path}?version=1`, task.token)).toEqual([403, "forbidden"]);
    }
    expect([await listed(task.token), await listed(ADMIN)]).toEqual([[2], [1, 2]]);
    travel(2 * HOUR);
    expect((await task.board(undefined, "version=1")).version).toBe(1);
  });
});
