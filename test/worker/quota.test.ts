import { expect, test } from "vitest";
import { ADMIN, HOUR, inTime, ok, travel } from "./installation.ts";
import { createTask, FLUENT, output, WITH_CONDITIONS } from "./shared-task.ts";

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
