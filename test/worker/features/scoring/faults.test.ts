import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { outputsPerPass } from "../../../../worker/features/scoring/measure.ts";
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
  skipLongWaits,
  storedObjects,
  sweep,
  travel,
} from "../../installation.ts";
import {
  createTask,
  FLUENT,
  file,
  idsOn,
  LITERAL,
  PERFECT,
  SEGMENTS,
  systemsOn,
  testSetFile,
} from "../../shared-task.ts";

/** Lets every claim run out, and the sweep and the queue finish what is left. */
async function settle() {
  await drain();
  travel(7 * MINUTE);
  await sweep();
  await drain();
}

/** Fails the nth call to a binding, before it acts or after. */
function failOnce(nth, moment) {
  skipLongWaits();
  const fault = { calls: 0, struck: undefined };
  platform.step = async (name, act) => {
    if (++fault.calls !== nth) return act();
    fault.struck = name;
    if (moment === "after") await act();
    throw new Error("Network connection lost.");
  };
  return fault;
}

/** These tests repeat their work once for each call to a binding. Few segments make as many calls, and cost less. */
const FEW = 8;
const SHORT_SET = { testset: testSetFile(SEGMENTS.slice(0, FEW)) };
const SHORT_OUTPUT = FLUENT.split("\n", FEW).join("\n");

describe.each(["before", "after"])("with a binding that fails once, %s it acts", (moment) => {
  test("at any step from upload to board, the result is the same", async () => {
    silenceLogs();
    const task = await createTask({ quota: 1 }, SHORT_SET);
    await task.submit(ADMIN, "baseline", SHORT_OUTPUT);
    const [expected] = (await task.board(ADMIN)).entries;
    const struck = new Set();
    for (let nth = 1; ; nth++) {
      const token = await task.team(`Team ${nth}`);
      const fault = failOnce(nth, moment);
      const reply = await task.send(token, "tern", SHORT_OUTPUT);
      expect([reply.status, reply.body.repeat], `step ${nth}`).toEqual([202, false]);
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
    const task = await createTask({}, SHORT_SET);
    await task.submit(ADMIN, "fluent", SHORT_OUTPUT);
    for (let nth = 1, fault = { struck: true }; fault.struck; nth++) {
      const matching = nth % 2 ? "exact" : "inflected";
      fault = failOnce(nth, moment);
      expect((await task.import({ ...SHORT_SET, matching })).status, `step ${nth}`).toBe(201);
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
    // A job that is left waiting could be sent again in the middle of a later test.
    platform.outbox.push(...batch.slice(3));
    await drain();
  });

  test.each([
    ["shares a pass with the others of its batch", 0, { passes: 1, left: 0 }],
    ["goes back to the queue once its batch has made eight passes", 1, { passes: 8, left: 2 }],
  ])("%s", async (_, attempts, expected) => {
    const task = await createTask();
    for (let index = 0; index < 10; index++) await task.send(ADMIN, `system ${index}`, FLUENT, { team: "Gulls" });
    // A job that has been attempted before takes a pass of its own.
    const batch = platform.outbox.splice(0);
    await env.DB.batch(
      batch.map(({ job }) => env.DB.prepare("update jobs set attempts = ? where id = ?").bind(attempts, job)),
    );
    let reads = 0;
    platform.step = (name, act, key) => {
      if (name === "R2 get" && key.endsWith("/test-set.json")) reads++;
      return act();
    };
    expect(await deliver(batch)).toEqual([]);
    // The first read is for the outline.
    expect({ passes: reads - 1, left: platform.outbox.length }).toEqual(expected);
    await drain();
    expect((await task.board()).entries).toHaveLength(10);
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

  test.each(["our-dead-letters", "our-leftovers"])("is worked on whatever its queue is called: %s", async (queue) => {
    const task = await createTask();
    await task.send(ADMIN, "tern", FLUENT);
    expect(await deliver(platform.outbox.splice(0), queue)).toEqual([]);
    expect(systemsOn(await task.board())).toEqual(["tern"]);
  });

  test("that is lost is sent again by the sweep, and at once after a restart", async () => {
    silenceLogs();
    await settle();
    const task = await createTask();
    await task.send(ADMIN, "tern", FLUENT);
    platform.outbox.length = 0;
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
      {
        submission: id,
        team: "Gulls",
        system: "tern",
        testSet: "en-fr",
        condition: "default",
        attempts: 5,
        error: "Error: The disk is on fire",
        blocks: ["entry", "publication"],
      },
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

  /** A team's uploads of undeclared length take turns, so they could not overlap. */
  function sendWithLength({ set, token }, system, text) {
    return call(`POST ${set}/submissions`, token, {
      form: { file: file(text), system },
      headers: { "Content-Length": "9999" },
    });
  }

  test("and a new file never both get the last place, at whichever step of the retry that file comes", async () => {
    for (let moment = 0, reached = true; reached; moment++) {
      const task = await failedSubmission();
      let steps = 0;
      platform.step = async (_, act) => {
        if (steps++ === moment) {
          platform.step = undefined;
          await sendWithLength(task, "auk", LITERAL);
        }
        return act();
      };
      await sendWithLength(task, "tern", FLUENT);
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

describe("an entry that fails during a re-score", () => {
  /** Gulls' system has an earlier file too. From now on, its later one cannot be read. */
  async function rescoring({ withOthers }) {
    silenceLogs();
    const task = await createTask();
    if (withOthers) {
      await task.submit(ADMIN, "tern", LITERAL, { team: "Gulls" });
      await task.submit(ADMIN, "seal", PERFECT, { team: "Seals" });
    }
    const id = await task.submit(ADMIN, "tern", FLUENT, { team: "Gulls" });
    const folder = await env.DB.prepare("select folder from submissions where id = ?").bind(id).first("folder");
    platform.step = (_, act, key) => (key === `${folder}/lines.json` ? Promise.reject(new Error("Unreadable")) : act());
    await task.import({ matching: "exact" });
    return { ...task, id, progress: () => ok(`GET ${task.path}/scoring`, ADMIN) };
  }

  test("holds up no other, is reported with what it blocks, and comes back when it is retried", async () => {
    const task = await rescoring({ withOthers: true });
    const upload = (await task.send(ADMIN, "auk", LITERAL, { team: "Auks" })).body.id;
    for (let attempt = 1; attempt <= 3; attempt++) platform.outbox.push(...(await deliver(platform.outbox.splice(0))));
    expect((await ok(`GET /submissions/${upload}`)).status).toBe("scored");
    const board = await task.board();
    expect([board.version, systemsOn(board).sort()]).toEqual([2, ["auk", "seal"]]);
    const failure = { submission: task.id, error: "Error: Unreadable", blocks: ["entry", "publication"] };
    expect(await task.progress()).toMatchObject({ failures: [], retrying: [failure] });
    await drain();
    expect(await task.progress()).toMatchObject({ failures: [failure], retrying: [] });
    expect((await ok(`GET /submissions/${task.id}`)).error).toContain("Re-scoring failed on our side");

    platform.step = undefined;
    await ok(`POST /submissions/${task.id}/retry`, ADMIN);
    await drain();
    expect(idsOn(await task.board())).toContain(task.id);
  });

  test("leaves its board as it was where nothing else could be scored, until something can", async () => {
    const task = await rescoring({ withOthers: false });
    await drain();
    expect(await task.board()).toMatchObject({ version: 1, entries: [{ submission: task.id }] });
    expect((await task.progress()).failures).toMatchObject([{ blocks: ["board", "publication"] }]);
    await task.submit(ADMIN, "auk", LITERAL, { team: "Auks" });
    expect(await task.board()).toMatchObject({ version: 2, entries: [{ system: "auk" }] });
  });

  test("stops blocking the publication once its team is rejected", async () => {
    const task = await rescoring({ withOthers: true });
    await drain();
    await task.changeTeam("Gulls", { status: "rejected" });
    expect(await task.progress()).toMatchObject({ testSets: [{ failed: 0, settled: true }], failures: [] });
  });
});

test("the sweep queues builds and re-scores, and reads no file itself", async () => {
  await settle();
  const task = await createTask();
  await task.submit(ADMIN, "tern", FLUENT, { team: "Sweepers" });
  const other = await createTask();
  await env.DB.batch([
    env.DB.prepare("update teams set name = 'Renamed' where name = 'Sweepers'"),
    env.DB.prepare(
      "update boards set revision = revision + 1 where taskId in (select id from tasks where slug = ?)",
    ).bind(task.slug),
    env.DB.prepare(
      "update editions set engine = 'old' where testSetId in (select s.id from test_sets s, tasks t where t.id = taskId and t.slug = ?)",
    ).bind(other.slug),
  ]);
  const used = new Set();
  platform.step = (name, act) => {
    used.add(name);
    return act();
  };
  await sweep();
  expect([...used].filter((name) => ["R2 get", "R2 put"].includes(name))).toEqual([]);
  expect((await ok(`GET ${other.path}/scoring`, ADMIN)).testSets[0].outdated).toBe(true);
  await drain();
  expect((await task.board()).entries[0].team).toBe("Renamed");
  expect((await ok(`GET ${other.path}/scoring`, ADMIN)).testSets[0]).toMatchObject({ outdated: false, settled: true });
});

test("a failed query's parameters reach neither the log nor the reply", async () => {
  const logs = silenceLogs();
  platform.step = () => Promise.reject(new Error("D1 is away: SQLITE_CORRUPT"));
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
    expect.stringMatching(/^versions\/[0-9a-f]{32}\.json\.gz$/),
    "versions/layers.json",
    "versions/report.json",
    "versions/test-set.json",
  ]);
  expect(idsOn(board)).toEqual([replies.find(({ status }) => status === 202).body.id]);
});

test("long documents share a pass among few outputs, though memory has room for many", () => {
  const documents = (count) => ({ segments: Array(count).fill({ terms: [], characters: 50_000 }) });
  expect([10, 100, 300].map((count) => outputsPerPass(documents(count)))).toEqual([20, 2, 1]);
});
