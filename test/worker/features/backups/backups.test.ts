// The moments that matter to a backup, which only a queue under the test's control can give.
import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { declareForTask, likeness } from "../../external-scorer.ts";
import { ADMIN, call, drain, ok, platform, refusal, storedObjects } from "../../installation.ts";
import { createTask, FLUENT, file, LITERAL, PERFECT, SEGMENTS, systemsOn, testSetFile } from "../../shared-task.ts";

const tableNames = async () => (await ok("GET /backup", ADMIN)).tables.map(({ name }) => name);

/** Leaves the files, which the CLI's test carries across. */
async function emptyDatabase(tables) {
  await env.DB.batch(tables.toReversed().map((name) => env.DB.prepare(`delete from ${name}`)));
  platform.outbox.length = 0;
}

beforeEach(async () => emptyDatabase(await tableNames()));

/** `meanwhile` runs between the backup's start and the reading of its large tables. */
async function backUp(meanwhile) {
  const backup = await ok("GET /backup", ADMIN);
  await meanwhile?.();
  for (const { name, pages, through } of backup.tables) {
    for (let after = 0; through !== null && after !== null; ) {
      const page = await ok(`GET /backup/tables/${name}?after=${after}&through=${through}`, ADMIN);
      if (page.rows.length) pages.push(page.rows);
      after = page.after;
    }
  }
  await emptyDatabase(backup.tables.map(({ name }) => name));
  return backup;
}

async function sendRows({ id, format, tables }) {
  for (const { name, pages } of tables) {
    for (const rows of pages) await ok(`PUT /restore/${id}/tables/${name}?format=${format}`, ADMIN, { json: { rows } });
  }
}

async function restore(backup) {
  await sendRows(backup);
  await ok(`POST /restore/${backup.id}/finish`, ADMIN);
}

test("a backup has every table but the sweep's own, each after those that it refers to", async () => {
  const names = await tableNames();
  const { results } = await env.DB.prepare("select name, sql from sqlite_master where type = 'table'").all();
  const ours = results.filter(
    ({ name }) => !/^(sqlite_|_cf_|d1_|loose_folders$|form_replies$|write_marks$)/.test(name),
  );
  expect(names.toSorted()).toEqual(ours.map(({ name }) => name).sort());
  for (const { name, sql } of ours) {
    for (const [, parent] of sql.matchAll(/REFERENCES `(\w+)`/g)) {
      expect(names.indexOf(parent), `${name} refers to ${parent}`).toBeLessThanOrEqual(names.indexOf(name));
    }
  }
});

test("submissions that were waiting, or being scored, are scored after a restore", async () => {
  const task = await createTask();
  await task.send(ADMIN, "running", FLUENT);
  await env.DB.prepare("update jobs set status = 'running', attempts = 1, dueAt = 9e12").run();
  await task.send(ADMIN, "waiting", PERFECT);
  await restore(await backUp());
  expect(systemsOn(await task.board())).toEqual([]);
  await drain();
  expect(systemsOn(await task.board())).toEqual(["waiting", "running"]);
});

test("a submission that was scored during the backup is on its board, and later uploads are left out", async () => {
  const task = await createTask();
  const { id } = (await task.send(ADMIN, "early", FLUENT)).body;
  await restore(await backUp(async () => task.submit(await task.team("Newcomers"), "later", PERFECT)));
  expect(systemsOn(await task.board())).toEqual(["early"]);
  expect((await ok(`GET ${task.path}/submissions`, ADMIN)).submissions).toMatchObject([{ id, status: "scored" }]);
});

test("a new version during the backup loses no waiting submission", async () => {
  const task = await createTask();
  await task.submit(ADMIN, "scored", LITERAL);
  await task.send(ADMIN, "waiting", PERFECT);
  await restore(await backUp(() => task.import({ matching: "exact" }).then(drain)));
  await drain();
  const board = await task.board();
  expect([board.version, systemsOn(board).sort()]).toEqual([1, ["scored", "waiting"]]);
});

test("tables of several pages come back whole", async () => {
  const task = await createTask();
  const numbers = "with recursive n(i) as (select 1 union all select i + 1 from n where i < 450)";
  await env.DB.batch([
    env.DB.prepare(`${numbers} insert into organisers select i, id, 'Chair ' || i, i from n, tasks`),
    env.DB.prepare(`${numbers} insert into log_entries select null, id, i, 'Chair', 'note', '{}' from n, tasks`),
  ]);
  const dump = () =>
    Promise.all(["organisers", "log_entries"].map((name) => env.DB.prepare(`select * from ${name}`).raw()));
  const before = await dump();
  await restore(await backUp());
  expect(await dump()).toEqual(before);
  expect((await ok(`GET ${task.path}/organisers`, ADMIN)).organisers).toHaveLength(450);
});

test("an unfinished restore shows nothing, and takes neither a backup nor another restore", async () => {
  const task = await createTask();
  const id = await task.submit(ADMIN, "tern", FLUENT);
  const backup = await backUp();
  await sendRows(backup);
  for (const path of [task.path, `/submissions/${id}`]) expect((await call(`GET ${path}`, ADMIN)).status).toBe(404);
  expect(await refusal("GET /backup", ADMIN)).toEqual([409, "restoring"]);
  const sendFile = (query) => refusal(`PUT /restore/another/files/a/b/c?${query}`, ADMIN, { body: "text" });
  expect(await sendFile(`format=${backup.format}`)).toEqual([409, "not_empty"]);
  expect(await sendFile("format=999")).toEqual([422, "backup_format"]);
  expect(await storedObjects()).not.toContain("a/b/c");
  await restore(backup);
  expect(systemsOn(await task.board())).toEqual(["tern"]);
});

test("a bundle is restored but for the files that are there, and comes back with the same bytes", async () => {
  await env.OBJECTS.put("bundled/a/there", "as it was");
  const contents = { "bundled/a/there": "another", "bundled/a/empty": "", "bundled/b/lines": "\r\n--\n\0é\r\n" };
  const form = Object.fromEntries(Object.entries(contents).map(([key, text]) => [key, new File([text], "file")]));
  await ok("PUT /restore/b/bundle?format=1", ADMIN, { form });
  const { body, headers } = await call("POST /backup/bundle", ADMIN, { json: { keys: Object.keys(form) } });
  const read = [...(await new Response(body, { headers }).formData())].map(async ([key, file]) => [
    key,
    await file.text(),
  ]);
  expect(Object.fromEntries(await Promise.all(read))).toEqual({ ...contents, "bundled/a/there": "as it was" });
});

test("a bundle is refused whole if it is too large, or names a file wrongly", async () => {
  const large = new File([new Uint8Array(3_000_000)], "file");
  const restoring = (form) => refusal("PUT /restore/b/bundle?format=1", ADMIN, { form });
  expect(await restoring({ "large/a/1": large, "large/a/2": large })).toEqual([413, "file_too_large"]);
  expect(await restoring({ "large/a/1": large, "../a/2": file("text") })).toEqual([400, "invalid_request"]);
  const saving = (...keys) => refusal("POST /backup/bundle", ADMIN, { json: { keys } });
  expect(await saving("large/a/1")).toEqual([404, "not_found"]);
  for (const key of ["large/a/1", "large/a/2"]) await env.OBJECTS.put(key, large);
  expect(await saving("large/a/1", "large/a/2")).toEqual([413, "file_too_large"]);
});

test("an external metric comes back with its values and its token, which waits for the restore to finish", async () => {
  const task = await createTask();
  await task.submit(ADMIN, "scored", FLUENT);
  const waiting = await task.submit(ADMIN, "waiting", PERFECT);
  const scorer = await declareForTask(task);
  await scorer.run(likeness, 1);
  const before = await task.board(ADMIN, "metric=comet");
  const backup = await backUp();
  await sendRows(backup);
  expect(await refusal("GET /scorer", scorer.token)).toEqual([401, "invalid_token"]);
  await restore(backup);
  expect(await task.board(ADMIN, "metric=comet")).toEqual(before);
  expect((await scorer.take()).submission).toBe(waiting);
});

test("a rater's link and judgements outlive a restore", async () => {
  const task = await createTask();
  await task.submit(ADMIN, "fluent", FLUENT);
  const plan = { testSet: "en-fr", protocol: "scores", raters: ["R1"], early: true };
  const { links } = await ok(`POST ${task.path}/campaigns`, ADMIN, { json: plan });
  const headers = { "X-Rater-Token": new URL(links[0].link).hash.slice(1) };
  const json = { kind: "scores", overall: 4, rigid: 2, flexible: 3 };
  await ok("PUT /rating/items/2", null, { headers, json });
  const backup = await backUp();
  await sendRows(backup);
  expect(await refusal("GET /rating", null, { headers })).toEqual([401, "invalid_token"]);
  await restore(backup);
  expect((await ok("GET /rating/items/2", null, { headers })).judgement).toEqual(json);
});

test("tracks, primaries, handed-out files, labels, clearances and fingerprints outlive a restore", async () => {
  const task = await createTask({ conditionDescriptions: [{ name: "default", description: "Ours." }] });
  const json = { slug: "docs", metric: "term_accuracy", weighting: "directions" };
  await ok(`POST ${task.path}/tracks`, ADMIN, { json });
  const labelled = SEGMENTS.map((segment, index) => ({ ...segment, labels: { domain: index < 20 ? "sea" : "port" } }));
  const law = await task.addTestSet("law", { track: "docs", testset: testSetFile(labelled) });
  await ok(`POST ${law.set}/handouts`, ADMIN, { form: { file: file("Un quai.", "samples.txt") } });
  const gulls = await task.team("Gulls");
  await law.submit(gulls, "marked", FLUENT);
  await law.submit(ADMIN, "twin", FLUENT);
  const copy = await law.submit(gulls, "copy", SEGMENTS.map(({ source }) => source).join("\n"));
  const { flags } = await ok(`GET /submissions/${copy}`, ADMIN);
  await ok(`PATCH /submissions/${copy}`, ADMIN, { json: { clearedFlags: flags } });
  const mark = (system) => ({ json: { system, primary: true, track: "docs" } });
  await ok(`PATCH ${task.path}/teams/me/systems`, gulls, mark("marked"));

  const paths = ["", "/findings?track=docs&systems=primary", "/flags", "/testsets/law/slices", "/handouts"];
  const read = () => Promise.all(paths.map((path) => ok(`GET ${task.path}${path}`, ADMIN)));
  const before = await read();
  expect([flags.length > 0, ...before.slice(1, 4)]).toMatchObject([
    true,
    { entries: [{ system: "marked" }, { system: "twin" }] },
    { flagged: [], alike: [{ identical: true }] },
    { by: "domain" },
  ]);
  await restore(await backUp());
  expect(await env.DB.prepare("select count(fingerprint) as n from submissions").first("n")).toBe(3);
  expect(await read()).toEqual(before);
  expect(await ok(`GET ${law.set}/handouts/samples.txt`, gulls)).toBe("Un quai.");
  // These calls compare the stored JSON with what they read, so the restore must have written it alike.
  await ok(`PATCH ${task.path}/tracks/docs`, ADMIN, { json: { title: "Documents" } });
  await ok(`PATCH ${task.path}/teams/me/systems`, gulls, mark("copy"));
});
