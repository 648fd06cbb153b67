import { env } from "cloudflare:workers";
import { beforeAll, expect, test } from "vitest";
import { PairSet } from "../../../../worker/features/boards/snapshot.ts";
import { ADMIN, call, drain, ok, platform, silenceLogs, skipLongWaits } from "../../installation.ts";
import {
  createTask,
  FLUENT,
  file,
  LITERAL,
  PERFECT,
  SEGMENTS,
  systemsOn,
  testSetFile,
  WITH_CONDITIONS,
} from "../../shared-task.ts";

const COPIES = 249;

/** Stands in for hundreds of uploads: each copy of a scored submission has a team, a system and a result of its own. */
async function multiply(id) {
  const { folder } = await env.DB.prepare("select folder from jobs where submissionId = ?").bind(id).first();
  const resamples = await (await env.OBJECTS.get(`${folder}/resamples`)).bytes();
  const copies = [...Array(COPIES).keys()];
  await Promise.all(copies.map((copy) => env.OBJECTS.put(`${folder}${copy}/resamples`, resamples)));
  const from =
    "from submissions s, systems y, teams t, jobs j, json_each(?2) n where s.id = ?1 and y.id = s.systemId and t.id = y.teamId and j.submissionId = s.id";
  const inserts = [
    "teams (id, taskId, name, nameKey, status, createdAt) select s.id || n.value, taskId, s.id || n.value, s.id || n.value, t.status, 0",
    "systems (id, teamId, name) select s.id || n.value, s.id || n.value, y.name",
    "submissions (id, boardId, systemId, sha256, fileName, folder, warnings, arrivedAt, selectedAt) select s.id || n.value, boardId, s.id || n.value, sha256, fileName, s.folder, warnings, 1, 1",
    "jobs (submissionId, editionId, status, dueAt, folder, summary) select s.id || n.value, editionId, j.status, 0, j.folder || n.value, summary",
  ];
  await env.DB.batch(
    inserts.map((insert) => env.DB.prepare(`insert into ${insert} ${from}`).bind(id, JSON.stringify(copies))),
  );
}

// Every call in these tests is held to D1's and the queue's limits in production.
test("a board of 500 systems is built, read, listed, re-scored and published inside the production limits", async () => {
  const withoutTerms = { testset: testSetFile(SEGMENTS.map((segment) => ({ ...segment, terms: [] }))) };
  const task = await createTask({}, withoutTerms);
  await multiply(await task.submit(ADMIN, "fluent", FLUENT, { team: "Gulls" }));
  await multiply(await task.submit(ADMIN, "literal", LITERAL, { team: "Seals" }));
  let reads = 0;
  platform.step = (name, act, key) => {
    if (name === "R2 get" && key.endsWith("/resamples")) reads++;
    return act();
  };
  await task.submit(ADMIN, "perfect", PERFECT);
  platform.step = undefined;
  // Half of the entries are new. Each is read at most twice, and the overall board takes over the tests.
  expect(reads).toBeLessThan(2 * 501);

  for (const { entries } of [await task.board(), await ok(`GET ${task.path}/overall`)]) {
    const places = Object.groupBy(entries, ({ system, rankRange }) => `${system} ${rankRange.join("–")}`);
    expect(Object.entries(places).map(([place, { length }]) => [place, length])).toEqual([
      ["perfect 1–1", 1],
      ["fluent 2–251", 250],
      ["literal 252–501", 250],
    ]);
  }
  expect((await ok(`GET ${task.path}/teams`, ADMIN)).teams).toHaveLength(501);
  const listed = (query) => ok(`GET ${task.path}/submissions?${query}`, ADMIN);
  const { submissions } = await listed("limit=5");
  expect(await listed("offset=3&limit=2")).toEqual({ submissions: submissions.slice(3), more: true });
  expect(await ok(`GET ${task.path}/submissions?offset=400`, ADMIN)).toMatchObject({
    submissions: { length: 101 },
    more: false,
  });
  // The copies have no fingerprints, as if release 0.1 had stored them, and each call reads 200.
  const review = () => ok(`GET ${task.path}/flags`, ADMIN);
  expect([(await review()).uncompared, (await review()).uncompared]).toEqual([298, 98]);
  expect((await review()).alike.map(({ outputs }) => outputs.length)).toEqual([250, 250]);

  await ok(`POST ${task.set}/release`, ADMIN);
  await ok(`POST ${task.path}/publications`, ADMIN);
  expect((await ok(`GET ${task.path}/publications/1`)).boards[0].entries).toHaveLength(501);

  await task.import({ ...withoutTerms, tokenize: "intl" });
  await ok(`POST ${task.path}/rescore`, ADMIN, { json: { label: "Another tokenizer" } });
  expect(platform.outbox.splice(8)).toHaveLength(493);
  await drain();
  expect(await task.board()).toMatchObject({ version: 1, entries: { length: 501 } });
});

test.each([0, 1, 4, 7, 19, 20])("the pairs of 20 entries are copied to a board that entry %i has left", (gone) => {
  const all = [...Array(20).keys()];
  const differ = (a, b) => a !== b && (a * b + a + b) % 3 > 0;
  const former = PairSet.empty(all.length);
  for (const a of all) for (const b of all) if (differ(a, b)) former.add(a, b);
  const indices = all.filter((index) => index !== gone);
  const [copied, expected] = [PairSet.empty(22), PairSet.empty(22)];
  copied.addFrom(PairSet.unpack(former.pack()), indices);
  for (const a of indices.keys())
    for (const b of indices.keys()) if (differ(indices[a], indices[b])) expected.add(a, b);
  expect(copied.pack()).toBe(expected.pack());
});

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
  // The queue works only while the call waits for it.
  skipLongWaits(drain);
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
