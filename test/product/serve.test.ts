import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { inSample, SAMPLE } from "../cli/files.ts";
import { runCli, scratchFolder, startServer } from "../server.ts";
import { queryState } from "./state.ts";

const read = async (server, path) => (await server.api(path)).json();

function livingProcesses() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

const childrenOf = (server) => livingProcesses().filter(({ parent }) => parent === server.pid);
const survivorsOf = (children) => livingProcesses().filter(({ pid }) => children.some((child) => child.pid === pid));

test("tasks, scores and the organiser's own token survive a restart, and the sample is not loaded twice", async () => {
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

test("when Node is killed its workerd ends, and the next start scores what was waiting", async () => {
  const repeated = (name, change = (text) => text) =>
    new File([change(readFileSync(inSample(name), "utf8")).repeat(10)], name);
  const withoutIds = (text) =>
    text.replace(/.+/g, (line) => JSON.stringify({ ...JSON.parse(line), id: undefined, doc: undefined }));
  const first = await startServer();
  await first.api("/tasks", { json: { slug: "t", title: "T" } });
  await first.api("/tasks/t/testsets", {
    form: { slug: "s", langs: "en-fr", testset: repeated("testset.jsonl", withoutIds) },
  });
  const children = childrenOf(first);
  expect(children, "workerd and its watchdog").toHaveLength(2);

  const send = ({ system, file }) =>
    first.api("/tasks/t/testsets/s/submissions", { form: { system, file: repeated(file) } });
  const statuses = (await Promise.all(SAMPLE.systems.map(send))).map(({ status }) => status);
  await first.kill();
  expect(statuses).toEqual(Array(6).fill(202));
  await vi.waitFor(() => expect(survivorsOf(children)).toEqual([]), { timeout: 30_000 });
  expect(queryState(first, "d1", "SELECT 1 FROM jobs WHERE status != 'done'")).not.toEqual([]);

  const second = await startServer({ data: first.data });
  const board = () => read(second, "/tasks/t/testsets/s/leaderboard");
  await vi.waitFor(async () => expect((await board()).entries).toHaveLength(6), { timeout: 90_000, interval: 250 });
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
