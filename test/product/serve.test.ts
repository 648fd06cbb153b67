import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { runCli, scratchFolder, startServer } from "../server.ts";
import { childrenOf, survivorsOf } from "../server-internals.ts";

const read = async (server, path) => (await server.api(path)).json();
const SAMPLE = readFileSync("sample/testset.jsonl", "utf8").trim().split("\n");
const CORRECTED = new File([SAMPLE.map((line) => `${JSON.parse(line).references[0]} !`).join("\n")], "corrected.fr");

test("tasks, scores and the organiser's own token survive a restart, and the sample is not loaded over its corrections", async () => {
  const paths = [
    "/tasks",
    "/tasks/sample/testsets/en-fr/leaderboard",
    "/tasks/sample/submissions",
    "/tasks/sample/log",
  ];
  const first = await startServer({ sample: true, adminToken: "" });
  const file = join(first.data, "admin-token");
  const token = readFileSync(file, "utf8").trim();
  const snapshot = (server) => Promise.all(paths.map(async (path) => (await server.api(path, { token })).json()));
  const set = "/tasks/sample/testsets/en-fr";
  const get = async (path) => (await first.api(path, { token })).json();
  const [{ term, form }] = (await get(`${set}/variants`)).candidates;
  await first.api(`${set}/variants`, { token, json: { version: 1, variants: [{ term, form }] } });
  await first.api("/tasks/sample/testsets", { token, form: { slug: "en-fr", reference: CORRECTED } });
  await vi.waitFor(async () => expect((await get(`${set}/leaderboard`)).version).toBe(3), { timeout: 60_000 });
  const before = await snapshot(first);
  expect(before[2].submissions.map(({ status }) => status)).toEqual(Array(6).fill("scored"));
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const children = childrenOf(first);
  const { code, stdout, stderr } = await first.stop();
  expect(code).toBe(0);
  expect(stderr).toContain(file);
  expect(stdout + stderr).not.toContain(token);
  await vi.waitFor(() => expect(survivorsOf(children)).toEqual([]), { timeout: 30_000 });

  const second = await startServer({ sample: true, adminToken: "", data: first.data });
  expect(await snapshot(second)).toEqual(before);
  expect(second.output.stderr).not.toContain("warning");
});

test("a second server is refused the folder and the port, and neither stays taken after a kill", async () => {
  const first = await startServer();
  const { port } = new URL(first.url);
  expect(await runCli(["serve", "--port", "0", "--data", first.data])).toEqual({
    code: 1,
    stdout: "",
    stderr: `error: Another server is already using ${first.data}. Stop it, or choose another folder with --data.\n`,
  });
  expect(await runCli(["serve", "--port", port, "--data", scratchFolder()])).toEqual({
    code: 1,
    stdout: "",
    stderr: `error: Cannot listen on port ${port}: it is in use. Choose another with --port.\n`,
  });
  expect((await first.api("/tasks", { json: { slug: "kept", title: "Kept" } })).status).toBe(201);

  await first.kill();
  const second = await startServer({ data: first.data, port });
  expect((await read(second, "/tasks/kept")).title).toBe("Kept");
});
