import { spawnSync } from "node:child_process";
import Papa from "papaparse";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { presentPython } from "../../bench/contenders.ts";
import { runCli, sharedServer, spawnCli } from "../server.ts";
import { expectAccessible } from "../site/accessibility.ts";
import { describeInBrowser, openAs } from "../site/browser.ts";
import { createTask, OUTPUTS } from "../site/task.ts";
import { skipSuite } from "../skip.ts";

const MISSING = "no sacreBLEU on PATH or in .sacrebleu, and TERMBOARD_SACREBLEU_PYTHON does not name a Python with it";
const python = presentPython();
if (!python && process.env.CI) throw new Error(`CI must run a real outside command, but there is ${MISSING}.`);

const SET = ["--task", "external", "--testset", "en-fr"];
const NAME = "<i>chrF</i> & 100%";
const server = sharedServer();
let task = null;
let env = null;
let submission = null;

const node = (script) => [process.execPath, "--eval", script];
const score = (command, metric = "outside") => runCli(["scorer", "--metric", metric, "--", ...command], env);
const board = async (query = "") => (await server.api(`/tasks/external/testsets/en-fr/leaderboard${query}`)).json();
async function read(path) {
  const response = await fetch(server.url + path);
  expect(response.status, path).toBe(200);
  return response.text();
}

beforeAll(async () => {
  task = await createTask(server, "external");
  submission = await task.submit("fluent", OUTPUTS.fluent);
  await task.submit("literal", OUTPUTS.literal);
  const declaration = [
    "outside",
    "--task",
    "external",
    "--name",
    NAME,
    "--kind",
    "generic",
    "--signature",
    "chrf|sentence",
  ];
  const { stdout, stderr, code } = await runCli(["metric", "create", ...declaration], server.env);
  expect(code, stderr).toBe(0);
  env = { ...server.env, TERMBOARD_TOKEN: stdout.trim() };
});

it("shows a system with no value as pending, and leaves its cell empty in CSV", async () => {
  expect((await runCli(["board", ...SET], server.env)).stdout).toMatch(/outside[\s\S]*literal.*pending/);
  for (const path of [task.board, `${task.board}?metric=outside`, `${task.board}?generic=outside`, submission]) {
    expect(await read(path), path).toContain(">pending<");
  }
  const { data } = Papa.parse(await read(`${task.board}?download=board.csv`), { header: true });
  expect(data[0]).toMatchObject({ system: "literal", outside: "", outside_low: "" });
});

it("refuses a wrong count, a failing command and another metric's token, and gives each lease back", async () => {
  for (const [command, cause, metric] of [
    [node("console.log('1\\n2\\n3')"), "ends after line 3, but there are 4 segments"],
    [node("console.log('1\\n2\\n3\\n4'); process.exitCode = 3"), "failed with exit code 3"],
    [["no such program; true"], "it does not exist"],
    [node(""), 'is for the metric outside, not for "comet"', "comet"],
  ]) {
    expect(await score(command, metric)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  }
  expect((await board()).entries.map(({ pending }) => pending)).toEqual([["outside"], ["outside"]]);
});

it("keeps the token from the command, and ends the command when it is stopped", async () => {
  const command = node("console.error('token:', process.env.TERMBOARD_TOKEN); setTimeout(() => {}, 600_000)");
  const watcher = spawnCli(["scorer", "--metric", "outside", "--watch", "--", ...command], env);
  await vi.waitFor(() => expect(watcher.output.stderr).toContain("token: undefined"), { timeout: 60_000 });
  // The command shares stderr, so this waits for its end too.
  expect((await watcher.end("SIGTERM")).code).toBe(0);
});

it("keeps one command running for all submissions, and warns of a submission with nothing to count", async () => {
  const json = { id: "rate", name: "Rate", kind: "term", higherIsBetter: true, signature: "wmt25" };
  const { token } = await (await server.api("/tasks/external/external-metrics", { json })).json();
  const command = [
    "sh",
    "-c",
    'echo Loaded. >&2; exec "$0" dist/adapters/wmt25-success-rate.js absent',
    process.execPath,
  ];
  const { code, stderr } = await runCli(["scorer", "--metric", "rate", "--keep-running", "--", ...command], {
    ...env,
    TERMBOARD_TOKEN: token,
  });
  const said = stderr.match(/Loaded|counts are 0/g);
  expect([code, said], stderr).toEqual([0, ["Loaded", "counts are 0", "counts are 0"]]);
});

const describeWithSacrebleu = python ? describe : (name) => skipSuite(name, MISSING);

describeWithSacrebleu("with sacreBLEU as the command", () => {
  it("puts the mean of its sentence-level chrF on the board", async () => {
    const { code, stdout, stderr } = await score([python, "adapters/sentence_chrf.py"]);
    expect(code, stderr).toBe(0);
    expect(stdout.match(/Scored/g)).toHaveLength(2);

    const mean = `import json, statistics, sys, sacrebleu
outputs, references = json.load(sys.stdin)
print(statistics.mean(sacrebleu.sentence_chrf(o, [r]).score for o, r in zip(outputs, references)))`;
    const input = JSON.stringify([OUTPUTS.fluent, OUTPUTS.perfect]);
    const expected = Number(spawnSync(python, ["-c", mean], { input, encoding: "utf8" }).stdout);
    await vi.waitFor(async () => expect((await board()).entries.flatMap(({ pending }) => pending)).toEqual([]), 60_000);
    const [first] = (await board("?metric=outside")).entries;
    expect(first).toMatchObject({ system: "fluent", rank: 1, scores: { outside: expect.closeTo(expected, 4) } });
  });

  it("names the metric on each page and picture, as text and with no link to an explanation", async () => {
    await task.release();
    await server.api("/tasks/external", { method: "PATCH", json: { metric: "outside" } });
    const published = await server.api("/tasks/external/publications", { json: { label: "Final" } });
    const views = ["", "/disagreement?generic=outside", "/effect?generic=outside", "/compare?metric=outside"];
    const segments = `${submission}/segments`;
    const picture = `${task.board}/disagreement?generic=outside&download=scores.svg`;
    for (const path of [
      ...views.map((view) => task.board + view),
      picture,
      "/tasks/external",
      submission,
      segments,
      (await published.json()).url,
    ]) {
      const page = await read(path);
      expect(page, path).toMatch(/(&lt;|&#60;)i(&gt;|&#62;)chrF/);
      expect(page, path).not.toContain("/metrics/outside");
    }
    const firstRow = async (path) =>
      Papa.parse(await read(path), { header: true, delimiter: ",", dynamicTyping: true }).data[0];
    const value = expect.any(Number);
    expect(await firstRow(`${segments}?download=segments.csv`)).toMatchObject({ score_outside: value });
    expect(await firstRow(`${task.board}/compare?metric=outside&download=segments.csv`)).toMatchObject({
      a_score_outside: value,
      b_score_outside: value,
    });
  });
});

describeInBrowser("the organiser's tab", () => {
  it("declares a metric, shows its token once in a command, revokes the token and removes the metric", async () => {
    const page = await openAs(server, server.adminToken, "/organise/external/external-metrics");
    await page.getByLabel("Id", { exact: true }).fill("comet");
    await page.getByLabel("Name").fill("COMET");
    await page.getByLabel("Signature").fill("wmt22-comet-da");
    await page.getByRole("button", { name: "Declare the metric" }).click();
    const [, token] = (await page.getByText("scorer --metric comet").textContent()).match(/TERMBOARD_TOKEN=(\S+)/);
    expect((await server.api("/scorer", { token })).status).toBe(200);
    await expectAccessible(page);

    await page.getByRole("link", { name: "Revoke token of COMET" }).click();
    await page.getByRole("button", { name: "Revoke the token" }).click();
    await page.getByText("no longer works").waitFor();
    expect(await page.content()).not.toContain(token);
    expect((await server.api("/scorer", { token })).status).toBe(401);

    await page.getByRole("link", { name: "Remove COMET" }).click();
    await page.getByRole("button", { name: "Remove the metric" }).click();
    await page.getByText("is removed").waitFor();
    expect(await page.getByRole("row", { name: /COMET/ }).count()).toBe(0);
  });
});
