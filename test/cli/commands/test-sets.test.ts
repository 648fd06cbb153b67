import { expect, test } from "vitest";
import { newTask, read, server, writeTestSet } from "./small-task.ts";

const FILES = writeTestSet();

test("a dry run prints the whole report, and stores nothing", async () => {
  const run = await newTask("dry");
  const { stdout } = await run(["testset", "create", "test", ...FILES, "--dry-run"]);
  expect(stdout).toMatch(
    /a dry run.*2 segments in 1 document.*Conditions +noterm, proper.*French forms are found by a dictionary/s,
  );
  expect(stdout).toMatch(/^Dropped terms:\n.*\npump +1 +all, 2 +pompe$/m);
  expect(stdout).toMatch(/^Never found:\ngasket$/m);
  expect(stdout).toMatch(/^bleu +100\.00/m);
  expect((await read("/tasks/dry")).testSets).toEqual([]);
});

test("each condition hands out its own file, and the test set can be reported, exported and deleted", async () => {
  const run = await newTask("life");
  const created = await run(["testset", "create", "test", ...FILES, "--json"]);
  const source = async (condition) =>
    (await server.api(`/tasks/life/testsets/test/source?condition=${condition}`)).text();
  expect(await source("proper")).toContain("pompe");
  expect(await source("noterm")).not.toContain("pompe");
  const report = JSON.parse((await run(["testset", "report", "test", "--json"])).stdout);
  expect(JSON.parse(created.stdout)).toEqual({ ...report, fingerprint: expect.any(String) });

  const parse = (jsonl) => jsonl.trim().split("\n").map(JSON.parse);
  const stored = await (await server.api("/tasks/life/testsets/test/export")).text();
  expect(parse((await run(["testset", "export", "test"])).stdout)).toEqual(parse(stored));

  expect(await run(["testset", "delete", "test"])).toMatchObject({ code: 0 });
  expect((await read("/tasks/life")).testSets).toEqual([]);
});
