import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { inSample, SAMPLE } from "../files.ts";
import { formOf, startServer } from "../server.ts";
import { childrenOf, queryState, survivorsOf } from "../server-internals.ts";

const UPLOADS = SAMPLE.systems.length;
/** Long enough for a kill to land inside a job. */
const REPEATS = 3;
/** Less than the minute after which a lost message is sent again, let alone the six that a claim lasts. */
const RECOVERY_MS = 55_000;

const repeated = (name, change = (text) => text) =>
  new File([change(readFileSync(inSample(name), "utf8")).repeat(REPEATS)], name);
const withoutIds = (text) =>
  text.replace(/.+/g, (line) => JSON.stringify({ ...JSON.parse(line), id: undefined, doc: undefined }));

/** Makes a request whose last byte never comes. It declares its length, or the team's other uploads would wait for it. */
async function unfinished(form) {
  const whole = new Response(formOf(form));
  const headers = Object.fromEntries(whole.headers);
  const bytes = await whole.bytes();
  const body = new ReadableStream({ start: (controller) => controller.enqueue(bytes.subarray(0, -1)) });
  return { body, headers: { ...headers, "content-length": String(bytes.length) }, method: "POST", duplex: "half" };
}

let server = null;
let expected = [];

const read = async (path) => (await server.api(path)).json();

async function createTask(slug) {
  const path = `/tasks/${slug}`;
  await server.api("/tasks", { json: { slug, title: slug, quota: UPLOADS } });
  await server.api(`${path}/testsets`, {
    form: { slug: "s", langs: "en-fr", testset: repeated("testset.jsonl", withoutIds) },
  });
  const { token } = await (await server.api(`${path}/teams`, { json: { name: "Gulls" } })).json();

  /** Gives the receipt, or nothing where the server died first. */
  async function send(index, isHeldUp) {
    const form = { system: `system-${index}`, file: repeated(SAMPLE.systems[index].file) };
    try {
      const response = await server.api(`${path}/testsets/s/submissions`, {
        token,
        ...(isHeldUp ? await unfinished(form) : { form }),
      });
      return response.status === 502 ? undefined : { http: response.status, ...(await response.json()) };
    } catch {
      return undefined;
    }
  }

  return {
    sendAll: ({ heldUp } = {}) => Array.from({ length: UPLOADS }, (_, index) => send(index, index === heldUp)),
    jobs: () =>
      queryState(
        server,
        "d1",
        `SELECT jobs.* FROM jobs JOIN submissions ON submissions.id = submissionId JOIN boards ON boards.id = boardId
         JOIN tasks ON tasks.id = taskId WHERE tasks.slug = '${slug}'`,
      ),
    async settledEntries() {
      const isSettled = async () => expect((await read(`${path}/scoring`)).testSets[0].settled).toBe(true);
      await vi.waitFor(isSettled, { timeout: RECOVERY_MS, interval: 100 });
      return (await read(`${path}/testsets/s/leaderboard`)).entries;
    },
  };
}

const results = (entries) =>
  entries.map(({ system, rank, rankRange, scores, intervals }) => ({ system, rank, rankRange, scores, intervals }));

beforeAll(async () => {
  server = await startServer();
  const task = await createTask("undisturbed");
  await Promise.all(task.sendAll());
  expected = results(await task.settledEntries());
  expect(expected).toHaveLength(UPLOADS);
});

/** Each moment waits for its time to kill, and says how to tell afterwards that the kill came in time. */
const MOMENTS = {
  uploads: {
    // However late the kill comes, this one is still on its way.
    heldUp: 0,
    reach: (_, sending) => Promise.race(sending),
    wasHit: (receipts) => receipts.includes(undefined),
  },
  scoring: {
    async reach(task, sending) {
      await Promise.all(sending);
      const statuses = () => task.jobs().map(({ status }) => status);
      const midway = expect.arrayContaining(["done", "running"]);
      await vi.waitFor(() => expect(statuses()).toEqual(midway), { timeout: RECOVERY_MS, interval: 2 });
    },
    wasHit: (_, jobs) => jobs.some(({ status }) => status !== "done"),
  },
};

describe.each([
  ["Node and workerd are", "both"],
  ["Node alone is", "node"],
])("when %s killed", (_, victims) => {
  test.each(Object.keys(MOMENTS))("during %s, each file that got a 202 is scored exactly once", async (moment) => {
    const task = await createTask(`${victims}-${moment}`);
    const children = childrenOf(server);
    expect(children, "workerd and its watchdog").toHaveLength(2);

    const sending = task.sendAll(MOMENTS[moment]);
    await MOMENTS[moment].reach(task, sending);
    // The children go first: once Node is gone, their ids are no longer sure to be theirs.
    if (victims === "both") for (const pid of children) process.kill(pid, "SIGKILL");
    await server.kill();
    const receipts = await Promise.all(sending);
    await vi.waitFor(() => expect(survivorsOf(children)).toEqual([]), { timeout: 30_000 });
    const atCrash = task.jobs();

    server = await startServer({ data: server.data });
    expect(MOMENTS[moment].wasHit(receipts, atCrash), "the kill came in time").toBe(true);
    const accepted = receipts.filter(Boolean);
    expect(new Set(accepted.map(({ http }) => http))).toEqual(new Set([202]));
    const onBoard = (await task.settledEntries()).map(({ submission }) => submission);
    expect(onBoard).toEqual(expect.arrayContaining(accepted.map(({ id }) => id)));

    // The quota has room for each file once, so this also shows that an upload that was cut off cost nothing.
    const resent = await Promise.all(task.sendAll());
    for (const { id, system } of accepted) expect(resent).toContainEqual(expect.objectContaining({ id, system }));
    expect(results(await task.settledEntries())).toEqual(expected);

    const jobs = task.jobs();
    expect(jobs.map(({ submissionId }) => submissionId).sort()).toEqual(resent.map(({ id }) => id).sort());
    for (const job of jobs) {
      const before = atCrash.find(({ id }) => id === job.id);
      if (before?.status === "done") expect(job).toEqual(before);
      else expect(job).toMatchObject({ status: "done", attempts: (before?.attempts ?? 0) + 1 });
    }
  });
});
