import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import {
  ADMIN,
  call,
  deliver,
  drain,
  HOUR,
  MINUTE,
  ok,
  platform,
  refusal,
  silenceLogs,
  storedObjects,
  sweep,
  travel,
} from "./installation.ts";
import { createTask, FLUENT, idsOn, LITERAL, PERFECT, systemsOn } from "./shared-task.ts";

/** Lets every claim run out, and the sweep and the queue finish what is left. */
async function settle() {
  await drain();
  travel(7 * MINUTE);
  await sweep();
  await drain();
}

/** Fails the nth call to a binding, before it acts or after. */
function failOnce(nth, moment) {
  const fault = { calls: 0, struck: undefined };
  platform.step = async (name, act) => {
    if (++fault.calls !== nth) return act();
    fault.struck = name;
    if (moment === "after") await act();
    throw new Error("A passing fault");
  };
  return fault;
}

describe.each(["before", "after"])("with a binding that fails once, %s it acts", (moment) => {
  test("at any step from upload to board, the result is the same", async () => {
    silenceLogs();
    const task = await createTask({ quota: 1 });
    await task.submit(ADMIN, "baseline", FLUENT);
    const [expected] = (await task.board(ADMIN)).entries;
    const struck = new Set();
    for (let nth = 1; ; nth++) {
      const token = await task.team(`Team ${nth}`);
      const fault = failOnce(nth, moment);
      let reply = await task.send(token, "tern", FLUENT);
      if (reply.status === 500) reply = await task.send(token, "tern", FLUENT);
      await drain();
      platform.step = undefined;
      if (!fault.struck) break;
      struck.add(fault.struck);
      await settle();

      const context = `step ${nth}, ${fault.struck}`;
      const { submissions } = await ok(`GET ${task.path}/submissions`, token);
      expect(submissions, context).toMatchObject([{ id: reply.body.id, status: "scored" }]);
      for (const { entries } of [await task.board(ADMIN), await ok(`GET ${task.path}/overall`, ADMIN)]) {
        const found = entries.filter(({ submission }) => submission === reply.body.id);
        expect(found, context).toMatchObject([
          { scores: expected.scores, intervals: expected.intervals, rankRange: [1, 2] },
        ]);
      }
      await ok(`POST /submissions/${reply.body.id}/withdraw`, token);
    }
    expect([...struck].sort()).toEqual(["D1", "R2 get", "R2 put", "queue"]);
  });

  test("at any step of a new version, the board ends on that version", async () => {
    silenceLogs();
    const task = await createTask();
    await task.submit(ADMIN, "fluent", FLUENT);
    for (let nth = 1, fault = { struck: true }; fault.struck; nth++) {
      const matching = nth % 2 ? "exact" : "inflected";
      fault = failOnce(nth, moment);
      if ((await task.import({ matching })).status === 500) await task.import({ matching });
      await drain();
      platform.step = undefined;
      await settle();
      expect(await task.board(), `step ${nth}`).toMatchObject({
        version: nth + 1,
        entries: [{ system: "fluent", rank: 1 }],
      });
    }
  });
});

describe("a message", () => {
  function countResults() {
    const results = [];
    platform.step = (name, act, key) => {
      if (name === "R2 put" && key.endsWith("/measurement")) results.push(key);
      return act();
    };
    return results;
  }

  test("gives the same scores in a batch as alone, even beside an output that cannot be read", async () => {
    silenceLogs();
    const task = await createTask();
    const outputs = [FLUENT, LITERAL, PERFECT];
    for (const [index, output] of outputs.entries()) await task.submit(ADMIN, `alone ${index}`, output);
    for (const [index, output] of outputs.entries()) await task.send(ADMIN, `together ${index}`, output);
    const stored = new Set(await storedObjects());
    await task.send(ADMIN, "unreadable", FLUENT);
    await env.OBJECTS.delete((await storedObjects()).filter((key) => !stored.has(key)));

    const batch = platform.outbox.splice(0);
    expect(await deliver(batch)).toEqual(batch.slice(3));
    const { entries } = await task.board(ADMIN);
    const scoresOf = (how) =>
      outputs.map((_, index) => entries.find(({ system }) => system === `${how} ${index}`).scores);
    expect(scoresOf("together")).toEqual(scoresOf("alone"));
  });

  test("that is repeated, at once or later, is scored once", async () => {
    const task = await createTask();
    const { id } = (await task.send(ADMIN, "tern", FLUENT)).body;
    const [message] = platform.outbox.splice(0);
    const results = countResults();
    await Promise.all([deliver([message, message]), deliver([message])]);
    const board = await task.board();
    await deliver([message, { job: 987_654_321 }]);
    expect([results.length, idsOn(board)]).toEqual([1, [id]]);
    expect(await task.board()).toEqual(board);
  });

  test("that comes late does not displace a later upload", async () => {
    const task = await createTask();
    const earlier = (await task.send(ADMIN, "tern", FLUENT)).body.id;
    const held = platform.outbox.splice(0);
    const later = await task.submit(ADMIN, "tern", LITERAL);
    await deliver(held);
    expect([(await ok(`GET /submissions/${earlier}`)).status, idsOn(await task.board())]).toEqual(["scored", [later]]);
  });

  test("that is lost or dead is sent again by the sweep, and at once after a restart", async () => {
    silenceLogs();
    const task = await createTask();
    await task.send(ADMIN, "tern", FLUENT);
    await deliver(platform.outbox.splice(0), "termboard-dead-letters");
    await sweep();
    expect(platform.outbox).toEqual([]);
    await settle();
    await task.send(ADMIN, "auk", PERFECT);
    platform.outbox.length = 0;
    await sweep("@reboot");
    await drain();
    expect(systemsOn(await task.board())).toEqual(["auk", "tern"]);
  });
});

describe("a job that always fails", () => {
  async function failedSubmission() {
    const logs = silenceLogs();
    const task = await createTask({ quota: 1 });
    const token = await task.team("Gulls");
    platform.step = (name, act, key) =>
      name === "R2 get" && key.endsWith("lines.json") ? Promise.reject(new Error("The disk is on fire")) : act();
    const id = await task.submit(token, "tern", FLUENT);
    platform.step = undefined;
    return { ...task, token, id, logs };
  }

  test("ends as failed, with a reason for the organiser alone, who can retry it", async () => {
    const { path, id, token } = await failedSubmission();
    expect(await ok(`GET /submissions/${id}`, ADMIN)).toMatchObject({
      status: "failed",
      scores: {},
      error: "Error: The disk is on fire",
    });
    expect((await ok(`GET /submissions/${id}`, token)).error).not.toContain("disk");
    expect((await ok(`GET ${path}/scoring`, ADMIN)).failures).toEqual([
      { submission: id, attempts: 5, error: "Error: The disk is on fire" },
    ]);
    await ok(`POST /submissions/${id}/retry`, ADMIN);
    await drain();
    expect(await ok(`GET /submissions/${id}`, token)).toMatchObject({ status: "scored", error: null });
    expect(await refusal(`POST /submissions/${id}/retry`, ADMIN)).toEqual([409, "not_failed"]);
  });

  test("is retried by sending the file again", async () => {
    const task = await failedSubmission();
    expect(await task.submit(task.token, "tern", FLUENT)).toBe(task.id);
    expect(systemsOn(await task.board())).toEqual(["tern"]);
  });

  test("gives its place in the quota back, and cannot be retried once another file has taken it", async () => {
    const task = await failedSubmission();
    await task.submit(task.token, "auk", LITERAL);
    expect((await task.send(task.token, "tern", FLUENT)).body.code).toBe("quota_exceeded");
    await drain();
    expect(systemsOn(await task.board())).toEqual(["auk"]);
  });

  test("and a new file never both get the last place, at whichever step of the retry that file comes", async () => {
    for (let moment = 0, reached = true; reached; moment++) {
      const task = await failedSubmission();
      let steps = 0;
      platform.step = async (_, act) => {
        if (steps++ === moment) {
          platform.step = undefined;
          // Uploads of undeclared length take turns, until the first one's lease runs out.
          travel(MINUTE);
          await task.send(task.token, "auk", LITERAL);
        }
        return act();
      };
      await task.send(task.token, "tern", FLUENT);
      reached = steps > moment;
      platform.step = undefined;
      await drain();
      expect((await task.board()).entries, `step ${moment}`).toHaveLength(1);
    }
  });

  test("by killing its consumer ends as failed too", async () => {
    const task = await createTask();
    const { id } = (await task.send(ADMIN, "tern", FLUENT)).body;
    platform.outbox.length = 0;
    await env.DB.prepare("update jobs set status = 'running', attempts = 5 where submissionId = ?").bind(id).run();
    await settle();
    expect(await ok(`GET /submissions/${id}`, ADMIN)).toMatchObject({
      status: "failed",
      error: expect.stringContaining("cut off"),
    });
  });
});

test("a failed query's parameters reach neither the log nor the reply", async () => {
  const logs = silenceLogs();
  platform.step = () => Promise.reject(new Error("D1 is away"));
  const { status, body } = await call("GET /tasks/a-secret-parameter");
  expect([status, body.code]).toEqual([500, "internal_error"]);
  expect(logs.mock.calls.join()).toContain("D1 is away");
  expect(logs.mock.calls.join() + body.detail).not.toContain("a-secret-parameter");
});

test("the sweep deletes the files that nothing points to, and no others", async () => {
  silenceLogs();
  travel(2 * HOUR);
  while (await env.DB.prepare("select 1 from loose_folders").first()) await sweep();
  const before = new Set(await storedObjects());
  const task = await createTask({ quota: 1 });
  const token = await task.team("Gulls");
  const replies = await Promise.all([FLUENT, LITERAL, PERFECT].map((text) => task.send(token, "tern", text)));
  await drain();
  const board = await task.board();
  travel(2 * HOUR);
  await sweep();
  const added = (await storedObjects()).filter((key) => !before.has(key)).map((key) => key.replace(/\/\w+\//, "/"));
  expect(added.sort()).toEqual([
    "boards/snapshot.json",
    "boards/snapshot.json",
    "results/measurement",
    "results/resamples",
    "sources/conditions.json",
    "sources/source.json",
    "submissions/file",
    "submissions/lines.json",
    "versions/report.json",
    "versions/test-set.json",
  ]);
  expect(idsOn(board)).toEqual([replies.find(({ status }) => status === 202).body.id]);
});
