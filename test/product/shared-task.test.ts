import { expect, test } from "vitest";
import { inSample, SAMPLE, writeFiles } from "../files.ts";
import { runCli, sharedServer } from "../server.ts";

const TEST_SET = ["--langs", "en-fr", "--testset", inSample("testset.jsonl")];
const OUTPUT = inSample("outputs/balanced.txt");

const server = sharedServer();

const read = async (path, token) => (await server.api(path, { token })).json();

async function succeed(args, token = server.adminToken) {
  const { code, stdout, stderr } = await runCli(args, { ...server.env, TERMBOARD_TOKEN: token });
  expect(code, stderr).toBe(0);
  return stdout;
}

/** A task with the sample's test set as `test`, and one team, whose token it gives. */
async function setUp(task, ...settings) {
  await succeed(["task", "create", task, "--title", "A task", ...settings]);
  await succeed(["testset", "create", "test", "--task", task, ...TEST_SET]);
  return (await succeed(["team", "create", "Team A", "--task", task])).trim();
}

// Node and workerd can differ in the last bit of Math.exp, and so of BLEU.
const toTenDecimals = (scores) =>
  Object.fromEntries(Object.entries(scores).map(([id, score]) => [id, expect.closeTo(score, 10)]));

const submission = (task, ...rest) => ["submit", "--task", task, "--testset", "test", "--system", "mine", ...rest];

test("the CLI and the Worker give the same numbers and signatures for the sample", async () => {
  const files = SAMPLE.systems.map(({ file }) => inSample(file));
  const offline = JSON.parse(await succeed(["score", ...TEST_SET, "--json", ...files]));
  const { entries, signatures } = await read("/tasks/sample/testsets/en-fr/leaderboard", null);
  expect(entries).toHaveLength(6);
  for (const [index, { team, system, description }] of SAMPLE.systems.entries()) {
    const entry = entries.find((entry) => entry.system === system);
    expect(entry).toMatchObject({ team, description });
    expect(entry.scores).toEqual(toTenDecimals(offline[index].scores));
    expect(signatures).toEqual(offline[index].signatures);
  }
});

test("they also agree on plain files with two references and other settings", async () => {
  const references = ["terse", "glossary-strict"].flatMap((name) => ["--reference", inSample(`outputs/${name}.txt`)]);
  const options = ["--langs", "en-fr", ...references, "--tokenize", "intl"];
  await succeed(["task", "create", "plain", "--title", "Plain files"]);
  await succeed(["testset", "create", "test", "--task", "plain", ...options]);
  const online = JSON.parse(await succeed(submission("plain", "--team", "Team B", "--json", OUTPUT)));
  const [{ scores, signatures }] = JSON.parse(await succeed(["score", ...options, "--json", OUTPUT]));
  expect(online).toMatchObject({ team: "Team B", status: "scored" });
  expect([online.scores, online.signatures]).toEqual([toTenDecimals(scores), signatures]);
  expect(signatures.bleu).toMatch(/nrefs:2.*tok:intl/);
});

test("an organiser goes from files to a released task, and a team from a check to its scores", async () => {
  const token = await setUp("whole", "--quota", "3", "--metric", "term_accuracy");
  expect(await succeed(submission("whole", "--check", OUTPUT), token)).toContain("would be accepted: 100 segments");

  const first = await succeed(submission("whole", OUTPUT), token);
  const { metric, entries } = await read("/tasks/whole/testsets/test/leaderboard", null);
  expect(metric).toBe("term_accuracy");
  expect(first).toMatch(new RegExp(`^Submission +${entries[0].submission}$`, "m"));
  expect(first).toMatch(new RegExp(`^term_accuracy +${entries[0].scores.term_accuracy.toFixed(2)} `, "m"));
  expect(first).toContain("2 of 3 left");
  expect(first.match(/^[a-z_\d]+ +\d/gm)).toHaveLength(6);
  const again = await succeed(submission("whole", "--metrics", "wo2", OUTPUT), token);
  expect(again).toMatch(/sent before.*2 of 3 left/s);
  expect(again.match(/^[a-z_\d]+(?= +\d)/gm)).toEqual(["term_accuracy", "wo2"]);

  const release = ["testset", "release", "test", "--task", "whole"];
  expect((await runCli(release, { ...server.env, TERMBOARD_TOKEN: token })).code).toBe(1);
  expect((await read("/tasks/whole/testsets/test")).state).toBe("hidden");
  await succeed(release);
  expect((await read("/tasks/whole/testsets/test")).state).toBe("released");
});

test("the import report counts the test set, and says when nothing changed", async () => {
  await setUp("report");
  const again = ["testset", "create", "test", "--task", "report", ...TEST_SET];
  expect(await succeed(again)).toMatch(/version 1 \(unchanged\).*100 segments in 5 documents.*25, with 138 occ/s);
  expect(JSON.parse(await succeed([...again, "--matching", "exact", "--json"]))).toMatchObject({ version: 2 });
});

test("a file with the wrong number of segments is refused with both counts, and nothing is stored", async () => {
  const token = await setUp("refusal");
  const short = writeFiles({ "short.txt": ["Une ligne.", "Une autre."] })("short.txt");
  const refused = await runCli(submission("refusal", short), { ...server.env, TERMBOARD_TOKEN: token });
  expect(refused).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(/2 segments.*100 segments/) });
  expect((await read("/tasks/refusal/submissions")).submissions).toEqual([]);
});

test("in a blind task a team gets its receipt and no score", async () => {
  const token = await setUp("no-scores", "--blind", "--closes-at", "2999-01-01 AoE");
  const stdout = await succeed(submission("no-scores", OUTPUT), token);
  expect(stdout).toContain("9 of 10 left");
  expect(stdout).not.toContain("bleu");
});
