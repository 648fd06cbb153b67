import { describe, expect, test } from "vitest";
import { ADMIN, call, drain, HOUR, inTime, MINUTE, ok, refusal, travel } from "../installation.ts";
import { createTask, FLUENT, file, idsOn, LITERAL, PERFECT, WITH_CONDITIONS } from "../shared-task.ts";

describe("a date", () => {
  test.each([
    ["closesAt", "2031-03-01T12:00:00Z", "2031-03-01T12:00:00.000Z"],
    ["closesAt", "2031-03-01 18:00+01:00", "2031-03-01T17:00:00.000Z"],
    ["closesAt", "2031-03-01T18:00:30.5-0530", "2031-03-01T23:30:30.500Z"],
    ["closesAt", "2031-03-01T23:59 AoE", "2031-03-02T11:59:00.000Z"],
    ["closesAt", "2031-03-01 (Anywhere on Earth)", "2031-03-02T11:59:59.999Z"],
    ["opensAt", "2031-03-01 aoe", "2031-03-01T12:00:00.000Z"],
  ])("%s %s is %s", async (field, written, instant) => {
    expect(
      (await ok("POST /tasks", ADMIN, { json: { slug: crypto.randomUUID(), title: "T", [field]: written } }))[field],
    ).toBe(instant);
  });

  test.each(["2031-03-01", "2031-03-01T12:00:00", "2031-02-30T12:00Z", "2031-03-01 12:00 CET", "tomorrow"])(
    "%s is refused",
    async (closesAt) => {
      const { status, body } = await call("POST /tasks", ADMIN, { json: { slug: "t", title: "T", closesAt } });
      expect([status, body.detail]).toEqual([400, expect.stringMatching(/^closesAt: .*zone/)]);
    },
  );

  test("out of order is refused", async () => {
    const task = await createTask({ closesAt: inTime(HOUR) });
    for (const json of [
      { opensAt: inTime(2 * HOUR) },
      { conditions: [{ name: "noterm", closesAt: inTime(2 * HOUR) }] },
    ]) {
      expect(await refusal(`PATCH ${task.path}`, ADMIN, { json })).toEqual([422, "dates_out_of_order"]);
    }
  });
});

test("before a task opens, a team gets no source and cannot submit or check, but can use a development set", async () => {
  const task = await createTask({ opensAt: inTime(HOUR) });
  const practice = await task.addTestSet("practice", { development: "true" });
  const token = await task.team("Gulls");
  expect(await refusal(`GET ${task.set}/source`, token)).toEqual([403, "not_open"]);
  expect(await refusal(`POST ${task.set}/check`, token, { form: { file: file(FLUENT) } })).toEqual([403, "not_open"]);
  expect([
    (await task.send(token, "tern", FLUENT)).status,
    (await practice.send(token, "tern", FLUENT)).status,
  ]).toEqual([403, 202]);
  travel(HOUR);
  expect((await task.send(token, "tern", FLUENT)).status).toBe(202);
});

describe("the deadline", () => {
  async function closedTask() {
    const task = await createTask({ closesAt: inTime(HOUR) });
    const token = await task.team("Gulls");
    const earlier = await task.submit(token, "tern", LITERAL);
    const entry = await task.submit(token, "tern", FLUENT);
    travel(HOUR);
    return { ...task, token, earlier, entry };
  }

  test("goes by when an upload arrived, not by when it was scored", async () => {
    const task = await createTask({ closesAt: inTime(HOUR) });
    const { id } = (await task.send(await task.team("Gulls"), "tern", FLUENT)).body;
    travel(2 * HOUR);
    await drain();
    expect(idsOn(await task.board())).toEqual([id]);
  });

  test.each([
    [30_000, false],
    [10 * MINUTE, true],
  ])("makes an upload that starts just in time and takes %i ms late: %s", async (duration, late) => {
    const task = await createTask({ closesAt: inTime(20_000) });
    const form = new FormData();
    form.set("file", file(FLUENT));
    form.set("system", "tern");
    const whole = new Response(form);
    const headers = { "Content-Type": whole.headers.get("Content-Type") };
    const bytes = await whole.bytes();
    const slowly = {
      pull(controller) {
        travel(duration);
        controller.enqueue(bytes);
        controller.close();
      },
    };
    const body = new ReadableStream(slowly, { highWaterMark: 0 });
    expect((await ok(`POST ${task.set}/submissions`, await task.team("Gulls"), { body, headers })).late).toBe(late);
  });

  test("leaves a later upload scored, marked as late and out of the ranking", async () => {
    const task = await closedTask();
    const id = await task.submit(task.token, "tern", PERFECT);
    expect(await ok(`GET /submissions/${id}`)).toMatchObject({ status: "scored", late: true, scores: { bleu: 100 } });
    expect(await task.board()).toMatchObject({
      entries: [{ submission: task.entry }],
      late: [{ submission: id, rank: null }],
    });
  });

  test("freezes entries, primaries and descriptions", async () => {
    const task = await closedTask();
    expect(await refusal(`POST /submissions/${task.entry}/withdraw`, task.token)).toEqual([403, "frozen"]);
    expect(
      await refusal(`PATCH ${task.path}/teams/me/systems`, task.token, { json: { system: "tern", primary: true } }),
    ).toEqual([403, "frozen"]);
    expect((await task.send(task.token, "tern", LITERAL)).body).toMatchObject({
      id: task.earlier,
      warnings: [{ code: "frozen" }],
    });
    expect(idsOn(await task.board())).toEqual([task.entry]);
  });

  test("moved into the past makes no upload late that was in time", async () => {
    const task = await createTask();
    const id = await task.submit(await task.team("Gulls"), "tern", FLUENT);
    expect((await task.change({ closesAt: "2020-01-01T00:00Z" })).state).toBe("closed");
    expect(idsOn(await task.board())).toEqual([id]);
  });

  test("can be extended for one team, and the task closes only when that has passed", async () => {
    const task = await createTask({ closesAt: inTime(HOUR) });
    const [gulls, seals] = [await task.team("Gulls"), await task.team("Seals")];
    await task.changeTeam("Gulls", { extension: inTime(3 * HOUR) });
    travel(2 * HOUR);
    expect([
      (await task.send(gulls, "tern", FLUENT)).body.late,
      (await task.send(seals, "pup", FLUENT)).body.late,
    ]).toEqual([false, true]);
    expect([(await ok(`GET ${task.path}`)).state, (await task.board()).scope]).toEqual(["open", "live"]);
    travel(HOUR);
    expect([(await ok(`GET ${task.path}`)).state, (await task.board()).scope]).toEqual(["closed", "final"]);
  });

  test("extended after the fact lets a late upload in", async () => {
    const task = await closedTask();
    const id = await task.submit(task.token, "tern", PERFECT);
    await task.changeTeam("Gulls", { extension: inTime(0) });
    expect(await task.board()).toMatchObject({ entries: [{ submission: id }], late: [] });
  });
});

test("after a release, uploads are late whatever the dates say, and systems are frozen", async () => {
  const task = await createTask({ closesAt: inTime(HOUR) });
  const token = await task.team("Gulls");
  const entry = await task.submit(token, "tern", FLUENT);
  await ok(`POST ${task.set}/release`, ADMIN);
  await task.submit(token, "tern", PERFECT);
  await task.changeTeam("Gulls", { extension: inTime(9 * HOUR) });
  expect(idsOn(await task.board())).toEqual([entry]);
  expect(
    await refusal(`PATCH ${task.path}/teams/me/systems`, token, { json: { system: "tern", primary: true } }),
  ).toEqual([403, "frozen"]);
});

test("a condition with its own dates ends before the next one's terms are handed out, extension or not", async () => {
  const handover = inTime(HOUR);
  const conditions = [
    { name: "noterm", closesAt: handover },
    { name: "proper", opensAt: handover },
  ];
  const task = await createTask({ closesAt: inTime(3 * HOUR), conditions }, WITH_CONDITIONS);
  const token = await task.team("Gulls");
  await task.changeTeam("Gulls", { extension: inTime(4 * HOUR) });
  const source = (query) => call(`GET ${task.set}/source?format=jsonl&${query}`, token);
  expect((await source("condition=proper")).body.code).toBe("not_open");
  for (const query of ["", "condition=noterm"]) expect((await source(query)).body).not.toContain("bouée");
  expect((await task.send(token, "tern", FLUENT, { condition: "noterm" })).body.late).toBe(false);
  travel(HOUR + 1);
  expect((await source("condition=proper")).body).toContain("bouée");
  expect((await task.send(token, "tern", PERFECT, { condition: "noterm" })).body.late).toBe(true);
  expect((await task.send(token, "tern", PERFECT, { condition: "proper" })).body.late).toBe(false);
});
