import { expect, test } from "vitest";
import { runCli } from "../server.ts";
import { inSample, SAMPLE, writeFiles } from "./files.ts";

const REFERENCES = ["Ouvrez les vannes à deux mains.", "La pompe est trop bruyante."];
const segment = (source, i, term, target) =>
  JSON.stringify({ source, references: [REFERENCES[i]], terms: [{ source: term, targets: [target] }] });

const path = writeFiles({
  "test.jsonl": [
    segment("Open the valves with both hands.", 0, "valves", "vanne"),
    segment("The pump is too loud.", 1, "pump", "pompe"),
  ],
  "reference.fr": REFERENCES,
  "perfect.txt": REFERENCES,
  "wrong.txt": [REFERENCES[0], "La machine est trop bruyante."],
  "other/wrong.txt": ["", REFERENCES[1]],
  "short.txt": [REFERENCES[0]],
  "long.txt": [...REFERENCES, "Fin."],
  "red\u001b[31m.txt": REFERENCES,
  "reference.ja": ["私は毎朝ポンプを点検します。"],
});

const score = (...args) => runCli(["score", "--langs", "en-fr", ...args]);
const TEST_SET = ["--testset", path("test.jsonl")];

test("--json gives each file's system, scores, signatures and warnings, in the order of the files", async () => {
  const { code, stdout } = await score(...TEST_SET, "--json", path("wrong.txt"), path("perfect.txt"));
  const [wrong, perfect] = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(Object.keys(wrong)).toEqual(["system", "scores", "signatures", "warnings"]);
  expect(wrong).toMatchObject({ system: "wrong", scores: { term_accuracy: 50 }, warnings: [] });
  expect(perfect).toMatchObject({ system: "perfect", scores: { chrf: 100, ter: 0, term_accuracy: 100 } });
  expect(perfect.signatures.bleu).toContain("tok:13a");
});

test("--metrics, --matching and --tokenize reach the scorer", async () => {
  const options = ["--metrics", "BLEU, term_accuracy", "--matching", "exact", "--tokenize", "char", "--json"];
  const [{ scores, signatures }] = JSON.parse((await score(...TEST_SET, ...options, path("perfect.txt"))).stdout);
  expect(scores).toEqual({ bleu: expect.closeTo(100), term_accuracy: 50 });
  expect(signatures.bleu).toContain("tok:char");
});

test("references alone give the generic metrics, and the reason why the rest are absent", async () => {
  const references = ["--reference", path("reference.fr"), "--reference", path("wrong.txt")];
  const { code, stdout, stderr } = await score(...references, path("wrong.txt"));
  expect(code).toBe(0);
  expect(stdout).toMatch(/^bleu +100\.00 +nrefs:2/m);
  expect(stdout).not.toContain("term_accuracy");
  expect(stderr).toMatch(/absent: term_accuracy, .*\n.*no term annotations/);
});

test("Japanese finds its dictionary in the build", async () => {
  const file = path("reference.ja");
  const { stdout } = await runCli(["score", "--langs", "en-ja", "--reference", file, "--metrics", "bleu", file]);
  expect(stdout).toMatch(/^bleu +100\.00 .*tok:ja-mecab/m);
});

test("the table of several systems has every score, within 120 columns", async () => {
  const args = ["--testset", inSample("testset.jsonl"), ...SAMPLE.systems.map(({ file }) => inSample(file))];
  const [results, { stdout }] = [JSON.parse((await score(...args, "--json")).stdout), await score(...args)];
  const [tables, signatures] = stdout.split(/^metric +signature$/m);
  const rows = tables.split("\n").filter((row) => row.startsWith(results[0].system));
  expect(rows.flatMap((row) => row.split(/ +/).slice(1))).toEqual(
    Object.values(results[0].scores).map((score) => score.toFixed(2)),
  );
  expect(Math.max(...tables.split("\n").map((row) => row.length))).toBeLessThanOrEqual(120);
  expect(signatures).toContain(results[0].signatures.chrfpp);
});

test("files of one name are told apart by their paths, in the table and in warnings", async () => {
  const { stdout, stderr } = await score(...TEST_SET, path("wrong.txt"), path("other/wrong.txt"));
  expect(stdout).toContain(path("other/wrong.txt"));
  expect(stderr).toContain(`warning: ${path("other/wrong.txt")}: `);
});

test("every bad file is refused in one run, and nothing is scored", async () => {
  const { code, stdout, stderr } = await score(...TEST_SET, path("short.txt"), path("perfect.txt"), path("long.txt"));
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(/short\.txt.*1 segment.*2 segments.*\n.*long\.txt.*3 segments/);
});

test.each([
  ["missing.txt", "it does not exist"],
  ["other", "it is a folder"],
])("%s gets one sentence", async (name, cause) => {
  const stderr = `error: Cannot read ${path(name)}: ${cause}.\n`;
  expect(await score(...TEST_SET, path(name))).toEqual({ code: 1, stdout: "", stderr });
});

test("a file's name cannot steer the terminal", async () => {
  const { stdout } = await score(...TEST_SET, path("red\u001b[31m.txt"), path("perfect.txt"));
  expect(stdout).toContain("red\\u001b[31m");
  expect(stdout).not.toContain("\u001b");
});
