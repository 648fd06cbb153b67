import { describe, expect, test } from "vitest";
import { ADMIN, call, HOUR, inTime, ok, refusal, travel } from "../installation.ts";
import { createTask, FLUENT, LITERAL, PERFECT, systemsOn, testSetFile, WITH_CONDITIONS } from "../shared-task.ts";

const PAST = "2020-01-01T00:00Z";

describe.each(["development", "released"])("a %s set in a running task", (kind) => {
  async function taskWith(rules) {
    const task = await createTask({ closesAt: inTime(HOUR), ...rules });
    const open = await task.addTestSet("open", { development: String(kind === "development") });
    const [gulls, seals] = [await task.team("Gulls"), await task.team("Seals")];
    const [a, b] = [await open.submit(gulls, "tern", FLUENT), await open.submit(seals, "pup", LITERAL)];
    await ok(`POST ${open.set}/release`, ADMIN);
    const ofGulls = [`/submissions/${a}/file`, `/submissions/${a}/segments`];
    const pooled = ["terms", "terms/buoy", `attribution?a=${a}&b=${b}&metric=bleu`].map(
      (view) => `${open.set}/${view}`,
    );
    const statuses = (token) =>
      Promise.all([...ofGulls, ...pooled].map(async (path) => (await call(`GET ${path}`, token)).status));
    return { task, open, gulls, seals, a, statuses };
  }

  test("keeps pseudonyms, and hides times and outputs, until the task closes", async () => {
    const { open, gulls, seals, a, statuses } = await taskWith({ pseudonyms: true });
    const disguised = { team: expect.stringMatching(/^Team /), arrivedAt: null };
    expect((await open.board()).entries).toMatchObject([disguised, disguised]);
    expect(await ok(`GET /submissions/${a}`, seals)).toMatchObject({ ...disguised, file: null });
    expect(await ok(`GET /submissions/${a}`, gulls)).toMatchObject({ team: "Gulls", arrivedAt: expect.any(String) });
    expect(await statuses(seals)).toEqual([403, 403, 403, 403, 403]);
    expect(await statuses(gulls)).toEqual([200, 200, 403, 403, 403]);
    travel(HOUR);
    expect(systemsOn(await open.board()).sort()).toEqual(["pup", "tern"]);
    expect(await statuses()).toEqual([200, 200, 200, 200, 200]);
  });

  test("keeps scores blind, with all that they can be computed from, until the last set is released", async () => {
    const { task, open, gulls, seals, statuses } = await taskWith({ blind: true });
    expect((await open.board(gulls)).entries.map(({ scores }) => scores)).toEqual([{}, {}]);
    expect(await statuses(seals)).toEqual([403, 403, 403, 403, 403]);
    expect(await statuses(gulls)).toEqual([200, 403, 403, 403, 403]);
    await ok(`POST ${task.set}/release`, ADMIN);
    expect((await open.board()).blind).toBe(false);
    expect(await statuses()).toEqual([200, 200, 200, 200, 200]);
  });
});

test("tied pseudonyms are listed by pseudonym, and not in the order of their arrival", async () => {
  const task = await createTask({ pseudonyms: true });
  const token = await task.team("Gulls");
  for (const system of "abcdefg") await task.submit(token, system, FLUENT);
  const listed = (await ok(`GET ${task.set}/disagreement`)).systems.map(({ system }) => system);
  expect([listed.length, listed]).toEqual([7, listed.toSorted()]);
});

describe("a change that asks first", () => {
  /** The consequences that keep a change from being made. */
  async function asked(path, json, confirmed = []) {
    const { status, body } = await call(`PATCH ${path}`, ADMIN, { json: { ...json, confirmed } });
    if (status === 200) return [];
    expect([status, body.code]).toEqual([409, "confirmation_needed"]);
    return body.problems.map(({ code }) => code);
  }

  async function runningTask(rules) {
    const task = await createTask({ closesAt: inTime(HOUR), ...rules });
    await task.submit(await task.team("Gulls"), "tern", FLUENT);
    return { ...task, gulls: `${task.path}/teams/Gulls` };
  }

  test("is made only once all that it makes public is confirmed", async () => {
    const task = await runningTask({ pseudonyms: true, blind: true });
    const all = ["closes", "names", "scores", "holdout"];
    expect(await asked(task.path, { closesAt: PAST })).toEqual(all);
    expect(await asked(task.path, { closesAt: PAST }, ["closes"])).toEqual(all);
    expect((await task.board()).blind).toBe(true);
    expect(await asked(task.path, { closesAt: PAST }, all)).toEqual([]);
    expect(systemsOn(await task.board())).toEqual(["tern"]);
    expect((await ok(`GET ${task.path}/log`, ADMIN)).entries[0].details).toEqual({ closesAt: PAST });
  });

  test("names what each rule would give away, and lets a harmless one through", async () => {
    const task = await runningTask({ pseudonyms: true });
    expect(await asked(task.path, { pseudonyms: false })).toEqual(["names"]);
    await task.addTestSet("practice", { development: "true" });
    expect(await asked(task.path, { pseudonyms: false })).toEqual(["names", "outputs"]);
    expect(await asked(task.path, { holdout: 0.1 })).toEqual(["holdout"]);
    expect(await asked(task.path, { closesAt: null })).toEqual(["holdout"]);
    expect(await asked(task.path, { registration: "open" })).toEqual(["source"]);
    expect(await asked(task.path, { quota: 3, blind: true, opensAt: inTime(HOUR / 2) })).toEqual([]);
    expect(await asked(task.path, { blind: false, opensAt: null })).toEqual(["scores", "source"]);
  });

  test("tells of a task that closes with its last extension, or with the team that holds it", async () => {
    const task = await runningTask({ pseudonyms: true, holdout: 0 });
    await task.changeTeam("Gulls", { extension: inTime(3 * HOUR) });
    expect(await asked(task.path, { closesAt: PAST })).toEqual(["closes"]);
    travel(2 * HOUR);
    expect(await asked(task.gulls, { extension: null })).toEqual(["closes", "names"]);
    expect(await asked(task.gulls, { status: "rejected" })).toEqual(["closes", "names"]);
    expect(await asked(task.gulls, { extraQuota: 1 })).toEqual([]);
  });

  test("tells of final rankings that would be replaced", async () => {
    const task = await runningTask();
    travel(HOUR);
    expect(await asked(task.path, { closesAt: inTime(HOUR) })).toEqual(["reopens"]);
    expect(await asked(task.gulls, { extension: inTime(HOUR) })).toEqual(["reopens"]);
    expect(await asked(task.path, { metric: "bleu" })).toEqual(["rankings"]);
    expect(await asked(task.gulls, { status: "rejected" })).toEqual(["rankings"]);
    expect(await asked(`${task.gulls}/systems`, { system: "tern", primary: true })).toEqual(["rankings"]);
    await ok(`POST ${task.path}/publications`, ADMIN);
    const { body } = await call(`POST ${task.path}/publications`, ADMIN, { json: { label: "Again", confirmed: [] } });
    expect(body).toMatchObject({ code: "confirmation_needed", detail: expect.stringMatching(/replace publication 1/) });
  });

  test("tells of dates for a condition that no test set has, and a misspelt one is refused", async () => {
    const task = await createTask({}, WITH_CONDITIONS);
    const dated = (name) => ({ conditions: [{ name, opensAt: inTime(HOUR) }] });
    expect(await refusal(`PATCH ${task.path}`, ADMIN, { json: dated("Proper") })).toEqual([422, "unknown_condition"]);
    expect(await asked(task.path, dated("propper"))).toEqual(["unknown_condition"]);
    expect(await asked(task.path, { conditions: [{ name: "noterm", closesAt: PAST }] })).toEqual(["closes"]);
    expect(await asked(task.path, dated("proper"))).toEqual([]);
    expect(await asked(task.path, { conditions: [] })).toEqual(["source"]);
  });
});

describe("the close", () => {
  test("does not wait for a rejected team's extension, which cannot open a published task either", async () => {
    const task = await createTask({ closesAt: inTime(HOUR) });
    await task.team("Gulls");
    await task.changeTeam("Gulls", { extension: inTime(3 * HOUR), status: "rejected" });
    travel(2 * HOUR);
    expect((await ok(`GET ${task.path}`)).state).toBe("closed");
    await ok(`POST ${task.path}/publications`, ADMIN);
    const json = { status: "approved" };
    expect(await refusal(`PATCH ${task.path}/teams/Gulls`, ADMIN, { json })).toEqual([409, "published"]);
  });

  test("of a published task is not undone by a new test set", async () => {
    const task = await createTask();
    await ok(`POST ${task.set}/release`, ADMIN);
    await ok(`POST ${task.path}/publications`, ADMIN);
    const form = { slug: "second", langs: "en-fr", testset: testSetFile() };
    expect(await refusal(`POST ${task.path}/testsets`, ADMIN, { form })).toEqual([409, "published"]);
    await task.addTestSet("practice", { development: "true" });
    expect((await ok(`GET ${task.path}`)).state).toBe("closed");
  });

  test("of a condition that ends with the task moves with the deadline and with an extension", async () => {
    const conditions = [
      { name: "proper", closesAt: "2098-03-01 23:59 AoE" },
      { name: "noterm", closesAt: "2098-02-01T00:00Z" },
    ];
    const task = await createTask({ closesAt: "2098-03-01 AoE", conditions }, WITH_CONDITIONS);
    const token = await task.team("Gulls");
    async function deadlines() {
      const { checklist } = await ok(`GET ${task.path}/teams/me/checklist`, token);
      return conditions.map(({ name }) => checklist.find(({ condition }) => condition === name).closesAt.slice(0, 10));
    }
    await task.changeTeam("Gulls", { extension: "2098-03-05T00:00Z" });
    expect(await deadlines()).toEqual(["2098-03-05", "2098-02-01"]);
    await task.change({ closesAt: "2098-04-01T00:00Z" });
    expect(await deadlines()).toEqual(["2098-04-01", "2098-02-01"]);
  });

  test("of a condition fixes its primary system against the team's later marks, but not the organiser's", async () => {
    const conditions = [{ name: "noterm", closesAt: inTime(HOUR) }];
    const task = await createTask({ closesAt: inTime(3 * HOUR), conditions }, WITH_CONDITIONS);
    const token = await task.team("Gulls");
    for (const condition of ["noterm", "proper"]) {
      await task.submit(token, "tern", FLUENT, { condition });
      await task.submit(token, "skua", PERFECT, { condition });
    }
    const mark = (by, system, primary = true) =>
      ok(`PATCH ${task.path}/teams/Gulls/systems`, by, { json: { system, primary } });
    const official = async (condition) => systemsOn(await task.board(null, `systems=primary&condition=${condition}`));
    const counted = async () => [...(await official("noterm")), ...(await official("proper"))];
    await mark(token, "tern");
    travel(2 * HOUR);
    await mark(token, "skua");
    expect(await counted()).toEqual(["tern", "skua"]);
    await mark(token, "skua", false);
    expect(await counted()).toEqual(["tern", "skua"]);
    await mark(ADMIN, "skua");
    expect(await counted()).toEqual(["skua", "skua"]);
  });
});
