import { describe, expect, test } from "vitest";
import { ADMIN, call, ok, refusal } from "../../installation.ts";
import { createTask, FLUENT, systemsOn } from "../../shared-task.ts";

const register = (task, name) => call(`POST ${task.path}/registrations`, undefined, { json: { name } });

describe("registration", () => {
  test("waits for the organiser's approval by default", async () => {
    const task = await createTask();
    const { token, status } = (await register(task, "Gulls")).body;
    expect(status).toBe("pending");
    expect(await refusal(`GET ${task.set}/source`, token)).toEqual([403, "team_pending"]);
    expect((await task.send(token, "tern", FLUENT)).status).toBe(403);
    await task.changeTeam("Gulls", { status: "approved" });
    expect((await task.send(token, "tern", FLUENT)).status).toBe(202);
  });

  test("can be open, or by invitation", async () => {
    expect((await register(await createTask({ registration: "open" }), "Gulls")).body.status).toBe("approved");
    expect((await register(await createTask({ registration: "invitation" }), "Gulls")).body.code).toBe("by_invitation");
  });

  test.each(["gulls", "ＧＵＬＬＳ", "Gu\u200blls", "Me", "baselines"])(
    "refuses the name %j, which passes for another",
    async (name) => {
      const task = await createTask();
      await task.team("Gulls");
      expect((await register(task, name)).body.code).toBe("name_taken");
    },
  );

  test("cannot make a team a baseline or approve it", async () => {
    const { path } = await createTask();
    for (const extra of [{ baseline: true }, { status: "approved" }]) {
      expect((await call(`POST ${path}/registrations`, undefined, { json: { name: "Gulls", ...extra } })).status).toBe(
        400,
      );
    }
  });

  test("that is turned down later takes the team off the boards", async () => {
    const task = await createTask();
    await task.submit(await task.team("Gulls"), "tern", FLUENT);
    await task.changeTeam("Gulls", { status: "rejected" });
    expect(systemsOn(await task.board())).toEqual([]);
  });
});

test("a team says whether it has a token", async () => {
  const task = await createTask();
  await Promise.all(["Gulls", "Seals"].map(task.team));
  await ok(`DELETE ${task.path}/teams/Gulls/token`, ADMIN);
  expect((await task.changeTeam("Gulls", { status: "approved" })).hasToken).toBe(false);
  expect((await ok(`GET ${task.path}/teams`, ADMIN)).teams.map(({ hasToken }) => hasToken)).toEqual([false, true]);
});
