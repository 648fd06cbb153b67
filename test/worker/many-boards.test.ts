import { beforeAll, expect, test } from "vitest";
import { ADMIN, call, drain, ok, platform, silenceLogs } from "./installation.ts";
import { createTask, FLUENT, file, systemsOn, WITH_CONDITIONS } from "./shared-task.ts";

const CONDITIONS = ["proper", "random", "noterm"];
const LINES = 2;
const firstLines = (text) => `${text.split("\n").slice(0, LINES).join("\n")}\n`;

const sets = [];

// Twenty test sets with three conditions each make sixty boards, which is more than one call can rebuild.
beforeAll(async () => {
  const testset = file(firstLines(await WITH_CONDITIONS.testset.text()), WITH_CONDITIONS.testset.name);
  const task = await createTask({}, { testset });
  sets.push(task);
  while (sets.length < 20) sets.push(await task.addTestSet(`set-${sets.length}`, { testset }));
  for (const set of sets) {
    for (const condition of CONDITIONS) await set.send(ADMIN, "tern", firstLines(FLUENT), { team: "Gulls", condition });
  }
  await drain();
});

const boardPaths = () =>
  CONDITIONS.flatMap((condition) =>
    [`${sets[0].path}/overall`, ...sets.map(({ set }) => `${set}/leaderboard`)].map(
      (path) => `${path}?condition=${condition}`,
    ),
  );

test("a rejected team is gone from every board when the call returns, also for a reader who has the old one", async () => {
  const [task] = sets;
  const tags = [];
  for (const path of boardPaths()) {
    const { headers, body } = await call(`GET ${path}`);
    expect(systemsOn(body)).toEqual(["tern"]);
    tags.push(headers.get("ETag"));
  }
  await task.changeTeam("Gulls", { status: "rejected" });
  for (const [index, path] of boardPaths().entries()) {
    const { status, body } = await call(`GET ${path}`, undefined, { headers: { "If-None-Match": tags[index] } });
    expect([status, body.entries, body.incomplete ?? []], path).toEqual([200, [], []]);
  }
  await drain();
});

test("results can be published right after a change to every board", async () => {
  const [task] = sets;
  for (const { set } of sets) await ok(`POST ${set}/release`, ADMIN);
  await task.changeTeam("Gulls", { status: "approved" });
  await ok(`POST ${task.path}/publications`, ADMIN);
  const { boards, overall } = await ok(`GET ${task.path}/publications/1`);
  expect([...boards, ...overall].flatMap(systemsOn)).toHaveLength(63);
  await drain();
});

test("an entry that is hidden while its board cannot be built is not shown either", async () => {
  silenceLogs();
  const small = await createTask();
  const id = await small.submit(ADMIN, "tern", FLUENT);
  platform.step = (name, act) => (name === "R2 put" ? Promise.reject(new Error("The bucket is full")) : act());
  await ok(`PATCH /submissions/${id}`, ADMIN, { json: { hiddenReason: "It used the references" } });
  platform.step = undefined;
  expect([(await ok(`GET ${small.path}/overall`)).entries, (await small.board()).entries]).toEqual([[], []]);
});
