import { expect, test } from "vitest";
import { writeFiles, zipOf } from "../../files.ts";
import { runCli } from "../../server.ts";
import { newTask, REFERENCES, read, server, writeTestSet } from "./small-task.ts";

const FILES = writeTestSet();
const OTHER = ["Ouvrez le robinet à deux mains.", REFERENCES[1]];

const path = writeFiles({
  "gpt-4.1.txt": REFERENCES,
  "good.zip": zipOf({ "run/a.test.proper.txt": REFERENCES, "run/b.test.proper.txt": OTHER }),
  "bad.zip": zipOf({ "a.test.proper.txt": REFERENCES, "a.test.noterm.txt": [REFERENCES[0]] }),
});

/** A task with a test set of two conditions, and a function that submits to it as a team. */
async function newTeam(task) {
  const run = await newTask(task);
  await run(["testset", "create", "test", ...FILES]);
  const { token } = await (await server.api(`/tasks/${task}/teams`, { json: { name: "Team A" } })).json();
  return (zip, ...options) => run(["submit", path(zip), ...options], token);
}

test("a zip gets a receipt and scores for each file, and a checklist; sent again it costs nothing", async () => {
  const submit = await newTeam("zip");
  const { code, stdout } = await submit("good.zip");
  const { submissions } = await read("/tasks/zip/submissions");
  expect([code, submissions.length]).toEqual([0, 2]);
  for (const { id, system, file } of submissions) {
    expect(stdout).toMatch(new RegExp(`^test +proper +${system} +${id} +new .* ${file.sha256}$`, "m"));
  }
  expect(stdout).toMatch(/^a \(test, proper\) +100\.00/m);
  expect(stdout).toMatch(/1 of 2 filled\n.*\ntest +noterm .* MISSING .*\ntest +proper .* \w, \w +8 of 10\n$/);

  expect(JSON.parse((await submit("good.zip", "--testset", "test", "--json")).stdout)).toMatchObject({
    receipts: [100, 0].map((accuracy) => ({ repeat: true, scores: { term_accuracy: accuracy } })),
    checklist: [{ filled: false }, { filled: true, quota: { left: 8 } }],
  });
});

test("a check foresees that a withdrawn file would be reinstated, which its id does too", async () => {
  const submit = await newTeam("again");
  const { receipts } = JSON.parse((await submit("good.zip", "--json")).stdout);
  const { id } = receipts[0];
  await server.api(`/submissions/${id}/withdraw`, { method: "POST" });
  expect((await submit("good.zip", "--check")).stdout).toMatch(/reinstated for free.*costs nothing/s);
  expect((await runCli(["submission", "reinstate", id], server.env)).stdout).toContain("reinstated for free");
  expect((await read(`/submissions/${id}`)).withdrawn).toBe(false);
});

test("a check, a bad file and an option that contradicts a name all store nothing of a zip", async () => {
  const submit = await newTeam("none");
  const checked = await submit("good.zip", "--check");
  expect(checked.stdout).toMatch(/would be accepted: 2 outputs.*Not in this zip:\ntest +noterm\n$/s);
  expect(checked.stdout).toMatch(/b\.test\.proper\.txt: It lacks 2 of the 2 .*\n.*\n +1 +valve +1 of 1 +vanne\n/);
  const refusal = (pattern) => ({ code: 1, stdout: "", stderr: expect.stringMatching(pattern) });
  expect(await submit("bad.zip")).toEqual(refusal(/a\.test\.noterm\.txt.*1 segment/));
  expect(await submit("good.zip", "--system", "a")).toEqual(refusal(/b\.test\.proper\.txt.*"b" for --system/));
  expect((await submit("gpt-4.1.txt", "--testset", "test")).stderr).toMatch(/--system is required/);
  expect((await read("/tasks/none/submissions")).submissions).toEqual([]);
});
