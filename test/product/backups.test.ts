import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { inSample } from "../files.ts";
import { runCli, scratchFolder, spawnCli, startServer } from "../server.ts";
import { queryState } from "../server-internals.ts";

const folder = scratchFolder();
const FILE = join(folder, "backup.zip");

let [source, target, tokens, before] = [];

const read = async (server, path, options) => (await server.api(path, options)).json();
const upload = (name) => new File([readFileSync(inSample(name))], name);
const submit = (server, system, token, task = "live") =>
  read(server, `/tasks/${task}/testsets/test/submissions`, {
    token,
    form: { system, file: upload(`outputs/${system}.txt`) },
  });
const settle = (server, task = "live") => runCli(["task", "progress", task, "--wait"], server.env);

/** All that each kind of caller can read. */
async function everything(server) {
  const boards = ["past/testsets/test", "live/testsets/test"].flatMap((set) => [
    `${set}/leaderboard`,
    `${set}/leaderboard?systems=primary`,
    `${set}/export`,
    `${set}/handouts/README.md`,
  ]);
  const paths = [
    ...boards,
    "past/publications/1",
    "live",
    ...["overall", "log", "teams", "submissions"].map((call) => `live/${call}`),
  ];
  const seen = {};
  for (const [caller, token] of Object.entries({ visitor: null, installation: server.adminToken, ...tokens })) {
    for (const path of paths) seen[`${caller} ${path}`] = await (await server.api(`/tasks/${path}`, { token })).text();
  }
  return seen;
}

/** Stands before a server. `passes` is awaited for each request, and says whether it gets through. */
async function relayTo(server, passes) {
  const relay = createServer(async (incoming, response) => {
    const { url, method, headers } = incoming;
    if (!(await passes(url))) return response.destroy();
    incoming.pipe(
      request(server.url + url, { method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  return { ...server.env, TERMBOARD_URL: `http://127.0.0.1:${relay.address().port}` };
}

/** For `relayTo`: the first request whose address has each of these parts is dropped. */
function droppingOnce(...parts) {
  const left = new Set(parts);
  return (url) => !parts.some((part) => url.includes(part) && left.delete(part));
}

beforeAll(async () => {
  [source, target] = await Promise.all([startServer(), startServer({ adminToken: "another-installation's-token" })]);
  for (const slug of ["past", "live"]) {
    await source.api("/tasks", { json: { slug, title: "A task", closesAt: "2999-01-01 AoE", pseudonyms: true } });
    await source.api(`/tasks/${slug}/testsets`, {
      form: { slug: "test", langs: "en-fr", testset: upload("testset.jsonl") },
    });
    expect(
      (await source.api(`/tasks/${slug}/testsets/test/handouts`, { form: { file: upload("README.md") } })).ok,
    ).toBe(true);
  }
  const add = async (kind, name) => (await read(source, `/tasks/live/${kind}`, { json: { name } })).token;
  tokens = { team: await add("teams", "Gulls"), organiser: await add("organisers", "Chair") };
  for (const system of ["terse", "balanced"]) {
    await submit(source, system, tokens.team);
    await submit(source, system, source.adminToken, "past");
  }
  await Promise.all([settle(source), settle(source, "past")]);
  await source.api("/tasks/past/testsets/test/release", { method: "POST" });
  expect((await source.api("/tasks/past/publications", { json: {} })).status).toBe(201);
  before = await everything(source);
});

test("a backup is a zip for its owner alone, with only the files that its rows point to", async () => {
  const calls = [];
  const env = await relayTo(source, async (url) => {
    calls.push(url);
    if (url.includes("/tables/submissions")) await submit(source, "glossary-strict", tokens.team);
    return true;
  });
  const { code, stdout, stderr } = await runCli(["backup", FILE, "--json"], env);
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout).rows).toMatchObject({ tasks: 2, submissions: 4 });
  expect([readdirSync(folder), statSync(FILE).mode & 0o777]).toEqual([["backup.zip"], 0o600]);
  const names = Object.keys(unzipSync(readFileSync(FILE)));
  expect(names.filter((name) => /^files\/submissions\/.*\/file$/.test(name))).toHaveLength(4);
  expect(names.filter((name) => name.endsWith("snapshot.json"))).toHaveLength(4);
  expect(calls.filter((url) => /bundle|files\//.test(url))).toEqual(["/api/v1/backup/bundle"]);
});

test("a backup outlasts dropped connections", async () => {
  const env = await relayTo(source, droppingOnce("/tables/", "/bundle"));
  const { code, stderr } = await runCli(["backup", join(scratchFolder(), "backup.zip")], env);
  expect([code, stderr]).toEqual([0, expect.stringContaining("Trying again")]);
});

test("a backup that fails or is interrupted leaves the earlier one as it was", async () => {
  const earlier = readFileSync(FILE);
  expect((await runCli(["backup", FILE], await relayTo(source, (url) => !url.includes("/bundle")))).code).toBe(1);
  const interrupted = spawnCli(
    ["backup", FILE],
    await relayTo(source, () => interrupted.end("SIGINT").then(() => false)),
  );
  await interrupted.done;
  expect(readdirSync(folder)).toEqual(["backup.zip"]);
  expect(readFileSync(FILE).equals(earlier)).toBe(true);
});

test("a folder is neither written over nor read as a backup", async () => {
  for (const command of ["backup", "restore"]) {
    expect((await runCli([command, folder], source.env)).stderr).toContain("it is not a file");
  }
});

const text = (content) => new TextEncoder().encode(content);

test.each([
  ["cut off", (zip) => zip.subarray(0, -100), "it is cut off"],
  ["empty", () => "", "is no zip"],
  ["another zip", () => zipSync({ "output.txt": text("Bonjour") }), "it lacks backup.json"],
  ["another program's backup", () => zipSync({ "backup.json": text("{}") }), "not Termboard's"],
  ["damaged", (zip) => zip.fill(7, zip.length >> 1, (zip.length >> 1) + 200), "is damaged"],
])("a file that is %s is refused, and changes nothing", async (_, spoil, cause) => {
  const spoilt = join(scratchFolder(), "spoilt.zip");
  writeFileSync(spoilt, spoil(readFileSync(FILE)));
  const calls = [];
  const refused = await runCli(["restore", spoilt], await relayTo(target, (url) => calls.push(url)));
  expect([refused, calls]).toEqual([{ code: 1, stdout: "", stderr: expect.stringContaining(cause) }, []]);
});

test("an installation that has tasks takes no restore", async () => {
  expect(await runCli(["restore", FILE], source.env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Restore into an empty one"),
  });
});

test("an interrupted restore is run again, and then every board, token and published result is as it was", async () => {
  const cutOff = await runCli(["restore", FILE], await relayTo(target, (url) => !url.includes("/tables/jobs")));
  expect(cutOff).toMatchObject({ code: 1, stderr: expect.stringContaining("Run the same command again") });
  expect(await read(target, "/tasks")).toEqual({ tasks: [] });

  const { code, stdout, stderr } = await runCli(
    ["restore", FILE],
    await relayTo(target, droppingOnce("/bundle", "/tables/", "/finish")),
  );
  expect(code, stderr).toBe(0);
  expect(stdout).toContain("Restored 2 tasks with 4 submissions");
  expect(JSON.parse(before["team live/submissions"]).submissions).toHaveLength(2);
  expect(await everything(target)).toEqual(before);
  expect(queryState(target, "d1", "pragma foreign_key_check")).toEqual([]);
});

test("the restored installation takes new uploads, and ranks them among the old", async () => {
  await submit(target, "glossary-strict", tokens.team);
  await Promise.all([settle(source), settle(target)]);
  const ranking = async (server) =>
    (await read(server, "/tasks/live/testsets/test/leaderboard")).entries.map(
      ({ submission, arrivedAt, ...entry }) => entry,
    );
  expect(await ranking(target)).toHaveLength(3);
  expect(await ranking(target)).toEqual(await ranking(source));
});
