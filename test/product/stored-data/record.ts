/** Fills an installation with something of every kind, and keeps it with the answers that it gave. */
import { globSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, vi } from "vitest";
import { runCli, startServer } from "../../server.ts";
import { outputFile, testSetFile } from "../who-sees-what/world.ts";

const FAR = "2099-01-01T00:00Z";
const ENDED = "/tasks/ended";
const LIVE = "/tasks/live";

/** JSON is parsed, so that a later release may add fields. */
export async function answerOf(server, { path, token }) {
  const response = await server.api(path, { token });
  expect(response.status, path).toBe(200);
  return response.headers.get("Content-Type") === "application/json" ? response.json() : response.text();
}

export const settled = (server, task) =>
  vi.waitFor(
    async () => {
      const { testSets } = await answerOf(server, { path: `${task}/scoring` });
      expect(testSets).toMatchObject([{ settled: true, failed: 0 }]);
    },
    { timeout: 60_000, interval: 200 },
  );

async function fillTask(server, call, task) {
  const set = `${task}/testsets/main`;
  await call("/tasks", { json: { slug: task.split("/").at(-1), title: "Harbour", closesAt: FAR } });
  const importSet = (reference) =>
    call(`${task}/testsets`, { form: { slug: "main", langs: "en-fr", testset: testSetFile(reference) } });
  await importSet("sud");
  const team = await call(`${task}/teams`, { json: { name: "Gulls" } });
  const organiser = await call(`${task}/organisers`, { json: { name: "Chair" } });
  const a = await call(`${set}/submissions`, {
    token: team.token,
    form: { system: "tern", file: outputFile("balise") },
  });
  const b = await call(`${set}/submissions`, { form: { system: "baseline", file: outputFile("bouée", " nord") } });
  await settled(server, task);
  await importSet("nord");
  await settled(server, task);
  const reads = [
    ...["source?format=jsonl", "export", "holdout", "report"].map((part) => ({ path: `${set}/${part}` })),
    { path: `/submissions/${a.id}/file`, token: team.token },
    { path: `${task}/teams/me`, token: team.token },
    { path: `${task}/log`, token: organiser.token },
  ];
  return { set, team, a: a.id, b: b.id, reads };
}

async function addExternalMetric(call, set) {
  const metric = { id: "length", name: "Length", kind: "generic", higherIsBetter: true, signature: "characters" };
  const { token } = await call(`${set}/external-metrics`, { json: { ...metric, expiresAt: FAR } });
  for (const _ of ["tern", "baseline"]) {
    const { lease, segments } = await call("/scorer/leases", { method: "POST", token });
    const scores = segments.map(({ output }) => output.length);
    await call(`/scorer/leases/${lease}/scores`, { method: "PUT", token, json: { scores } });
  }
  return [{ path: "/scorer", token }];
}

async function addTermBank(call) {
  const bank = `${ENDED}/termbanks/harbour`;
  await call(`${ENDED}/termbanks`, { json: { slug: "harbour", langs: "en-fr" } });
  await call(`${bank}/candidates`, {
    json: { candidates: [{ source: "channel", target: "chenal", frequency: 40, q: 20, dice: 1 }] },
  });
  const [{ id }] = (await call(`${bank}/candidates`)).candidates;
  await call(`${bank}/candidates/${id}/decision`, { method: "PUT", json: { verdict: "term", preferred: true } });
  return [{ path: `${bank}/candidates` }, { path: `${bank}/concepts` }];
}

/** The judgements are scripted. */
async function addCampaign(call) {
  const plan = { testSet: "main", protocol: "scores", segments: 2, raters: ["Script"] };
  const { id, links, items } = await call(`${ENDED}/campaigns`, { json: plan });
  const headers = { "X-Rater-Token": new URL(links[0].link).hash.slice(1) };
  for (let item = 1; item <= items; item++) {
    const json = { kind: "scores", overall: item, rigid: 3, flexible: 4 };
    await call(`/rating/items/${item}`, { method: "PUT", token: null, headers, json });
  }
  await call(`${ENDED}/campaigns/${id}/close`, { method: "POST" });
  return [{ path: `${ENDED}/campaigns/${id}/judgements?full=true` }];
}

export async function record(folder) {
  const server = await startServer();
  async function call(path, options) {
    const response = await server.api(path, options);
    const body = await response.json().catch(() => ({}));
    expect(response.ok, `${path}: ${body.detail}`).toBe(true);
    return body;
  }
  const live = await fillTask(server, call, LIVE);
  const { set, a, b, ...ended } = await fillTask(server, call, ENDED);
  await call(`${set}/release`, { method: "POST" });
  const extras = [await addExternalMetric(call, set), await addTermBank(call), await addCampaign(call)].flat();
  await call(`${ENDED}/publications`, { method: "POST" });
  // A running task is re-scored when a metric changes, so only the closed one must keep its numbers.
  const results = ["leaderboard", "leaderboard?version=1", `comparison?a=${a}&b=${b}`, "terms"]
    .map((part) => `${set}/${part}`)
    .concat(`${ENDED}/overall`, `${ENDED}/publications/1`, `/submissions/${a}/segments`)
    .map((path) => ({ path }));

  const reads = [];
  for (const read of [...live.reads, ...ended.reads, ...extras, ...results]) {
    reads.push({ ...read, answer: await answerOf(server, read) });
  }
  mkdirSync(folder);
  expect((await runCli(["backup", join(folder, "backup.zip")], server.env)).code).toBe(0);
  await server.stop();
  const stored = globSync("{d1,r2}/**", { cwd: server.data }).filter((path) =>
    statSync(join(server.data, path)).isFile(),
  );
  const files = Object.fromEntries(stored.map((path) => [path, readFileSync(join(server.data, path))]));
  writeFileSync(join(folder, "data-folder.zip"), zipSync(files, { level: 9 }));
  const answers = { live: { task: LIVE, set: live.set, token: live.team.token }, reads };
  writeFileSync(join(folder, "answers.json"), `${JSON.stringify(answers)}\n`);
}
