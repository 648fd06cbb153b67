import { describe, expect, test } from "vitest";
import { ADMIN, call, drain, HOUR, inTime, ok, refusal, storedObjects, travel } from "../../installation.ts";
import {
  createTask,
  FLUENT,
  file,
  idsOn,
  LITERAL,
  output,
  PERFECT,
  SEGMENTS,
  systemsOn,
  testSetFile,
  WITH_CONDITIONS,
} from "../../shared-task.ts";

describe("a submission", () => {
  test("is queued, then scored, and is then on its board", async () => {
    const task = await createTask();
    const { status, body } = await task.send(await task.team("Gulls"), "tern", FLUENT);
    expect([status, body.status]).toEqual([202, "queued"]);
    expect(await ok(`GET /submissions/${body.id}`)).toMatchObject({ status: "queued", scores: {} });
    await drain();
    expect(await ok(`GET /submissions/${body.id}`)).toMatchObject({
      status: "scored",
      scores: { term_accuracy: 25 },
      warnings: [],
    });
    expect((await task.board()).entries).toMatchObject([
      { submission: body.id, system: "tern", team: "Gulls", rank: 1 },
    ]);
  });

  test("gets a receipt with the file's hash, the time and what is left", async () => {
    const task = await createTask();
    const before = Date.now();
    const { body } = await task.send(await task.team("Gulls"), "tern", FLUENT);
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(FLUENT));
    expect(body).toMatchObject({
      sha256: new Uint8Array(digest).toHex(),
      quota: { limit: 10, left: 9, leftToday: null },
    });
    expect(Date.parse(body.arrivedAt)).toBeGreaterThanOrEqual(before);
  });

  test("with the wrong number of segments gets a 422 with both counts, and nothing is stored", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    const before = await storedObjects();
    const { status, headers, body } = await task.send(token, "tern", FLUENT.split("\n").slice(3).join("\n"));
    expect([status, body.code, headers.get("Content-Type")]).toEqual([
      422,
      "segment_count",
      "application/problem+json",
    ]);
    expect(body.detail).toMatch(/\b37\b.*\b40\b|\b40\b.*\b37\b/);
    expect(await storedObjects()).toEqual(before);
    expect((await ok(`GET ${task.path}/submissions`, token)).submissions).toEqual([]);
    expect((await ok(`GET ${task.path}/teams/me`, token)).systems).toEqual([]);
  });

  test("can be downloaded exactly as it was sent", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    const sent = FLUENT.replaceAll("\n", "\r\n");
    expect(await ok(`GET /submissions/${await task.submit(token, "tern", sent)}/file`, token)).toBe(sent);
  });

  test("must name its condition where there are several, and lands on that board alone", async () => {
    const task = await createTask({}, WITH_CONDITIONS);
    const token = await task.team("Gulls");
    expect((await task.send(token, "tern", FLUENT)).body).toMatchObject({
      code: "condition_needed",
      detail: expect.stringContaining("noterm"),
    });
    expect((await task.send(token, "tern", FLUENT, { condition: "none" })).body.code).toBe("unknown_condition");
    await task.submit(token, "tern", FLUENT, { condition: "noterm" });
    expect(systemsOn(await task.board(token, "condition=noterm"))).toEqual(["tern"]);
    expect(await task.board()).toMatchObject({ condition: "proper", entries: [] });
  });

  test.each([
    ["a path in place of a file", { file: "output.txt", system: "tern" }, /file: Attach a file/],
    ["no system", { file: file(FLUENT) }, /system/],
    ["a blank system", { file: file(FLUENT), system: "  " }, /system: It must not be empty/],
    ["a mistyped field", { file: file(FLUENT), system: "tern", conditon: "x" }, /conditon/],
  ])("with %s is told so", async (_, form, cause) => {
    const task = await createTask();
    const { status, body } = await call(`POST ${task.set}/submissions`, await task.team("Gulls"), { form });
    expect([status, body.detail]).toEqual([400, expect.stringMatching(cause)]);
  });
});

describe("sending a file again", () => {
  test("is a free repeat that returns the same submission", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    const id = await task.submit(token, "tern", FLUENT);
    const etag = async () => (await call(`GET ${task.set}/leaderboard`)).headers.get("ETag");
    const before = await etag();
    expect(await task.send(token, "tern", FLUENT)).toMatchObject({
      status: 200,
      body: { id, status: "scored", repeat: true, quota: { left: 9 } },
    });
    expect(await etag()).toBe(before);
  });

  test("reinstates an earlier file, for free", async () => {
    const task = await createTask({ quota: 2 });
    const token = await task.team("Gulls");
    const first = await task.submit(token, "tern", FLUENT);
    const second = await task.submit(token, "tern", LITERAL);
    expect(idsOn(await task.board())).toEqual([second]);
    expect(await task.send(token, "tern", FLUENT)).toMatchObject({ status: 200, body: { id: first } });
    expect(idsOn(await task.board())).toEqual([first]);
  });

  test("under another system or team makes a new submission", async () => {
    const task = await createTask();
    const gulls = await task.team("Gulls");
    const ids = [
      await task.submit(gulls, "tern", FLUENT),
      await task.submit(gulls, "auk", FLUENT),
      await task.submit(await task.team("Seals"), "tern", FLUENT),
    ];
    expect(idsOn(await task.board()).sort()).toEqual(ids.sort());
  });

  test("ten times at once stores it once", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    const replies = await Promise.all(Array.from({ length: 10 }, () => task.send(token, "tern", FLUENT)));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(9).fill(200), 202]);
    expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
  });
});

describe("withdrawing", () => {
  test("brings back the system's earlier file, gives no quota back, and is undone by sending the file again", async () => {
    const task = await createTask({ quota: 2 });
    const token = await task.team("Gulls");
    const first = await task.submit(token, "tern", FLUENT);
    const second = await task.submit(token, "tern", LITERAL);
    expect(await ok(`POST /submissions/${second}/withdraw`, token)).toMatchObject({ withdrawn: true });
    expect(idsOn(await task.board())).toEqual([first]);
    expect(await refusal(`GET /submissions/${second}`)).toEqual([404, "not_found"]);
    expect((await task.send(token, "tern", PERFECT)).status).toBe(429);
    await task.send(token, "tern", LITERAL);
    expect(idsOn(await task.board())).toEqual([second]);
  });

  test("before it is scored keeps it off the board", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    const { id } = (await task.send(token, "tern", FLUENT)).body;
    await ok(`POST /submissions/${id}/withdraw`, token);
    await drain();
    expect(await ok(`GET /submissions/${id}`, token)).toMatchObject({ status: "scored", withdrawn: true });
    expect(idsOn(await task.board())).toEqual([]);
  });
});

describe("an organiser", () => {
  test("can submit for a team by its name or id, and a team cannot", async () => {
    const task = await createTask();
    const { id, token } = await ok(`POST ${task.path}/teams`, ADMIN, { json: { name: "Gulls" } });
    await task.submit(ADMIN, "tern", FLUENT, { team: "gulls" });
    await task.submit(ADMIN, "auk", LITERAL, { team: id });
    expect((await task.board(token)).entries).toMatchObject([
      { team: "Gulls", own: true },
      { team: "Gulls", own: true },
    ]);
    expect((await task.send(await task.team("Seals"), "tern", PERFECT, { team: "Gulls" })).status).toBe(403);
  });

  test("is told when that adds a team, which a refused file never does", async () => {
    const task = await createTask();
    await task.send(ADMIN, "tern", "one line", { team: "Seals" });
    expect((await task.send(ADMIN, "tern", FLUENT, { team: "Gulls" })).body.warnings).toMatchObject([
      { code: "team_created" },
    ]);
    expect((await ok(`GET ${task.path}/teams`, ADMIN)).teams).toMatchObject([{ name: "Gulls" }]);
  });

  test("adds baselines by naming no team, and they all count in the official ranking", async () => {
    const task = await createTask({ quota: 1 });
    await task.submit(ADMIN, "copy", FLUENT);
    await task.submit(ADMIN, "lookup", LITERAL);
    expect((await task.board(undefined, "systems=primary")).entries).toMatchObject([
      { system: "lookup", team: "Baselines", baseline: true },
      { system: "copy", baseline: true },
    ]);
  });

  test("can hide an entry with a reason that its team reads, and show it again", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    await task.submit(token, "tern", FLUENT);
    const id = await task.submit(token, "tern", PERFECT);
    await ok(`PATCH /submissions/${id}`, ADMIN, { json: { hiddenReason: "Trained on the test set" } });
    expect(idsOn(await task.board())).toEqual([]);
    expect((await ok(`GET /submissions/${id}`, token)).hiddenReason).toBe("Trained on the test set");
    expect(await refusal(`GET /submissions/${id}`)).toEqual([404, "not_found"]);
    await ok(`PATCH /submissions/${id}`, ADMIN, { json: { hiddenReason: null } });
    expect(idsOn(await task.board())).toEqual([id]);
  });
});

test("a test set that is too large to keep between jobs gives each job of a batch its own scores", async () => {
  const unattested = Array(1300).fill({ source: "oar", targets: ["rame"] });
  const testset = testSetFile(SEGMENTS.map((segment) => ({ ...segment, terms: [...segment.terms, ...unattested] })));
  const scores = [];
  for (const task of [await createTask({}, { testset }), await createTask()]) {
    const token = await task.team("Gulls");
    await task.send(token, "fluent", FLUENT);
    await task.send(token, "literal", LITERAL);
    await drain();
    const { entries } = await task.board(undefined, "metric=bleu");
    scores.push(entries.map((entry) => [entry.system, entry.scores.bleu, entry.intervals.bleu]));
  }
  expect(scores[0]).toHaveLength(2);
  expect(scores[0]).toEqual(scores[1]);
});

const WRONG = output({ terms: () => false }).split("\n");
const STUFFED = SEGMENTS.map(({ target }, index) => `${WRONG[index]} ${target}`).join("\n");

const listed = async (task, only, token = ADMIN) =>
  (await ok(`GET ${task.path}/submissions?only=${only}`, token)).submissions.map(({ id }) => id);

describe("the list of submissions", () => {
  test("can be narrowed to those that wait, are hidden or were withdrawn", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    const hidden = await task.submit(token, "a", FLUENT);
    const withdrawn = await task.submit(token, "b", LITERAL);
    const { body: waiting } = await task.send(token, "c", PERFECT);
    await ok(`PATCH /submissions/${hidden}`, ADMIN, { json: { hiddenReason: "Post-edited" } });
    await ok(`POST /submissions/${withdrawn}/withdraw`, token);
    expect(await listed(task, "hidden")).toEqual([hidden]);
    expect(await listed(task, "withdrawn")).toEqual([withdrawn]);
    expect(await listed(task, "waiting")).toEqual([waiting.id]);
    expect(await listed(task, "failed")).toEqual([]);
    expect(await refusal(`GET ${task.path}/submissions?only=odd`, ADMIN)).toEqual([400, "invalid_request"]);
  });

  test("counts as flagged only what a board shows without a rank, and for a team only its own", async () => {
    const task = await createTask({ closesAt: "2099-01-01 AoE" });
    const [gulls, seals] = [await task.team("Gulls"), await task.team("Seals")];
    const stuffed = await task.submit(gulls, "tern", STUFFED);
    expect(await listed(task, "flagged")).toEqual([stuffed]);
    expect(await listed(task, "flagged", seals)).toEqual([]);

    const honest = await task.submit(gulls, "tern", FLUENT);
    expect(await listed(task, "flagged")).toEqual([]);
    await ok(`POST /submissions/${honest}/withdraw`, gulls);
    expect(await listed(task, "flagged")).toEqual([stuffed]);

    await ok(`PATCH /submissions/${stuffed}`, ADMIN, { json: { stuffingCleared: true } });
    expect([await listed(task, "flagged"), await listed(task, "cleared")]).toEqual([[], [stuffed]]);
    const clearedFor = async (token) => (await ok(`GET /submissions/${stuffed}`, token)).stuffingCleared;
    expect([await clearedFor(gulls), await clearedFor(seals)]).toEqual([true, false]);
  });
});

const numbered = (number) => output({ variant: ` ${number}` });

test("30 uploads at once against a quota of 5 leave exactly 5", async () => {
  const task = await createTask({ quota: 5 });
  const token = await task.team("Gulls");
  const replies = await Promise.all(
    Array.from({ length: 30 }, (_, index) => task.send(token, `system-${index}`, numbered(index))),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([...Array(5).fill(202), ...Array(25).fill(429)]);
  expect((await ok(`GET ${task.path}/submissions`, ADMIN)).submissions).toHaveLength(5);
  expect((await ok(`GET ${task.path}/teams/me`, token)).systems).toHaveLength(5);
});

test("the quota is per team, test set and condition", async () => {
  const task = await createTask({ quota: 1 }, WITH_CONDITIONS);
  const second = await task.addTestSet("second");
  const gulls = await task.team("Gulls");
  const replies = [
    await task.send(gulls, "tern", FLUENT, { condition: "proper" }),
    await task.send(gulls, "tern", FLUENT, { condition: "noterm" }),
    await second.send(gulls, "tern", FLUENT),
    await task.send(await task.team("Seals"), "pup", FLUENT, { condition: "proper" }),
    await task.send(gulls, "auk", FLUENT, { condition: "proper" }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([202, 202, 202, 202, 429]);
});

test("a refused file costs nothing, a spent quota says that no more comes, and a grant adds to it", async () => {
  const task = await createTask({ quota: 1 });
  const token = await task.team("Gulls");
  await task.send(token, "tern", "too short");
  expect((await task.send(token, "tern", numbered(1))).body.quota).toMatchObject({ limit: 1, left: 0 });
  const { status, headers, body } = await task.send(token, "tern", numbered(2));
  expect([status, body.code, headers.get("Retry-After")]).toEqual([429, "quota_exceeded", null]);
  expect(body.detail).toContain("No more will come");
  await task.changeTeam("Gulls", { extraQuota: 2 });
  expect((await task.send(token, "tern", numbered(2))).body.quota).toMatchObject({ limit: 3, left: 1 });
});

test("a daily limit says when more comes, and whether that is too late", async () => {
  const task = await createTask({ dailyQuota: 2, closesAt: inTime(30 * HOUR) });
  const token = await task.team("Gulls");
  await task.send(token, "tern", numbered(1));
  travel(10 * HOUR);
  expect((await task.send(token, "tern", numbered(2))).body.quota).toEqual({ limit: 10, left: 8, leftToday: 0 });
  const refused = await task.send(token, "tern", numbered(3));
  expect([refused.status, refused.body.code]).toEqual([429, "daily_quota_exceeded"]);
  expect(refused.headers.get("Retry-After") / 3600).toBeCloseTo(14, 1);
  expect(refused.body.detail).not.toContain("deadline");
  travel(14 * HOUR);
  expect((await task.send(token, "tern", numbered(3))).status).toBe(202);
  expect((await task.send(token, "tern", numbered(4))).body.detail).toContain("after the deadline");
});
