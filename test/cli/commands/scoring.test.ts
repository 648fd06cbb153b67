import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { inSample, SAMPLE, writeFiles, zipOf } from "../../files.ts";
import { runCli } from "../../server.ts";

const REFERENCES = ["Ouvrez les vannes à deux mains.", "La pompe est trop bruyante."];
const segment = (source, i, term, target) =>
  JSON.stringify({ source, references: [REFERENCES[i]], terms: [{ source: term, targets: [target] }] });

const yearOf = (fr) => JSON.stringify({ en: "The pump.", fr, proper: { pump: ["pompe"] } });

const path = writeFiles({
  "documents.jsonl": REFERENCES.map(yearOf),
  "years.zip": zipOf({ "a.2015.jsonl": [yearOf("Une")], "a.2017.jsonl": [yearOf("Deux")] }),
  "dated.zip": zipOf({ "nmt.2024.txt": REFERENCES, "nmt.2025.txt": REFERENCES }),
  "test.jsonl": [
    segment("Open the valves with both hands.", 0, "valves", "vanne"),
    segment("The pump is too loud.", 1, "pump", "pompe"),
  ],
  "reference.fr": REFERENCES,
  "docs.tsv": ["manual\ta", "forum\tb"],
  "perfect.txt": REFERENCES,
  "wrong.txt": [REFERENCES[0], "La machine est trop bruyante."],
  "other/wrong.txt": ["", REFERENCES[1]],
  "short.txt": [REFERENCES[0]],
  "long.txt": [...REFERENCES, "Fin."],
  "red\u001b[31m.txt": REFERENCES,
  "source.en": ["Open the valves with both hands.", "The pump is too loud."],
  "glossary.csv": Buffer.from("en;fr\nvalve;vanne\nboth hands;à deux mains\n", "latin1"),
  "unscored.csv": ["en,fr", "both hands,deux mains", "hand,main", "pump,compresseur"],
  "packed.txt.gz": gzipSync(REFERENCES.join("\n")),
  "all.zip": zipOf({ "run/b.txt": REFERENCES, "run/a.txt": ["", REFERENCES[1]], "__MACOSX/._a.txt": ["x"] }),
  "noterm.zip": zipOf({ "a.noterm.txt": REFERENCES }),
  "huge.txt": [`${"mot ".repeat(20_000)}fin`],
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

test("--by prints a table for each slice", async () => {
  const options = ["--docs", path("docs.tsv"), "--by", "domain", "--metrics", "term_accuracy"];
  const { stdout } = await score(...TEST_SET, ...options, path("wrong.txt"));
  expect(stdout).toMatch(/domain: forum \(1 segment\)\n.*\nwrong +0\.00\n\ndomain: manual .*\n.*\nwrong +100\.00/);
});

test("a source and a glossary are scored without a reference, with intervals and renderings", async () => {
  const files = ["--source", path("source.en"), "--terms", path("unscored.csv"), "--ci", "--explain", "--json"];
  const { code, stdout, stderr } = await score(...files, path("perfect.txt"));
  const [{ scores, intervals, explanation }] = JSON.parse(stdout);
  expect([code, scores.bleu, intervals.term_accuracy.length]).toEqual([0, undefined, 2]);
  expect(explanation.terms[0]).toMatchObject({ source: "pump", right: [], omitted: 0 });
  expect(stderr).toContain("no references");
});

test("entries that are not scored are counted on stderr, and listed by --explain and --json", async () => {
  const files = ["--source", path("source.en"), "--reference", path("reference.fr"), "--terms", path("unscored.csv")];
  const { stdout, stderr } = await score(...files, "--explain", path("perfect.txt"));
  expect(stderr).toContain('not scored: 1 occurrence of 1 term, with no accepted form in the references: "pump"');
  expect(stdout).toMatch(/^hand +1 +all, 1 +inside another entry: both hands$/m);
  const [{ notScored }] = JSON.parse((await score(...files, "--json", path("perfect.txt"))).stdout);
  expect(notScored).toMatchObject([
    { source: "pump", reason: "not_in_references" },
    { source: "hand", reason: "nested" },
  ]);
});

test("a language with no word forms gets a note on stderr", async () => {
  const stderrOf = async (langs) =>
    (await runCli(["score", "--langs", langs, ...TEST_SET, path("perfect.txt")])).stderr;
  expect(await stderrOf("en-sw")).toContain("no word forms for Swahili, so only the listed forms count");
  expect(await stderrOf("en-fr")).not.toContain("listed forms");
});

test("--metrics, --matching and --tokenize reach the scorer", async () => {
  const options = ["--metrics", "BLEU, term_accuracy", "--matching", "exact", "--tokenize", "char", "--json"];
  const [{ scores, signatures }] = JSON.parse((await score(...TEST_SET, ...options, path("perfect.txt"))).stdout);
  expect(scores).toEqual({ bleu: expect.closeTo(100), term_accuracy: 50 });
  expect(signatures.bleu).toContain("tok:char");
});

test("the main six metrics are printed, with a note on how to get the others", async () => {
  const { stdout, stderr } = await score(...TEST_SET, path("perfect.txt"));
  expect(stdout.match(/^\w+/gm).join(" ")).toBe("metric bleu chrfpp ter term_accuracy coterm_flexible coterm_rigid");
  expect(stderr).toMatch(/--all prints \d+ more metrics/);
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

test("with --all, the table of several systems has every score, within 120 columns", async () => {
  const args = ["--testset", inSample("testset.jsonl"), ...SAMPLE.systems.map(({ file }) => inSample(file))];
  const [results, { stdout }] = [JSON.parse((await score(...args, "--json")).stdout), await score(...args, "--all")];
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

const scoreJson = async (...args) => JSON.parse((await score("--json", ...args)).stdout);

test("gzip and the files of a zip are scored in order, each under its system's name", async () => {
  expect(await scoreJson(...TEST_SET, path("packed.txt.gz"), path("all.zip"))).toMatchObject([
    { system: "packed", scores: { term_accuracy: 100 } },
    { system: "b", scores: { term_accuracy: 100 } },
    { system: "a", scores: { term_accuracy: 50 } },
  ]);
  expect((await score(...TEST_SET, path("noterm.zip"))).stderr).toMatch(
    /gives a condition.* that the test set does not/,
  );
});

test("a glossary is read in its --encoding, and looked for with the --matching", async () => {
  const files = ["--source", path("source.en"), "--reference", path("reference.fr"), "--terms", path("glossary.csv")];
  const termsDue = async (...options) => {
    const args = [...files, "--encoding", "windows-1252", "--explain", ...options, path("perfect.txt")];
    return (await scoreJson(...args))[0].explanation.terms.flatMap(({ right }) => right[0]?.text ?? "missed");
  };
  expect(await termsDue()).toEqual(["vanne", "à deux mains"]);
  expect(await termsDue("--matching", "exact")).toEqual(["à deux mains"]);
});

test("a server's limits do not apply", async () => {
  const [{ scores }] = await scoreJson("--reference", path("huge.txt"), "--metrics", "chrf", path("huge.txt"));
  expect(scores.chrf).toBe(100);
});

test("--ci gives intervals, and p-values against the first file, where an equal output gets 1", async () => {
  const files = ["balanced", "terse", "balanced"].map((name) => inSample(`outputs/${name}.txt`));
  const args = ["--testset", inSample("testset.jsonl"), "--metrics", "bleu,coterm_flexible", "--ci", ...files];
  const [first, worse, same] = await scoreJson(...args);
  expect([first.pValues, same.pValues]).toEqual([{}, { bleu: 1, coterm_flexible: 1 }]);
  expect(worse.pValues.bleu).toBe(1 / 1001);
  const [low, high] = worse.intervals.bleu;
  expect([low < worse.scores.bleu, worse.scores.bleu < high]).toEqual([true, true]);

  const { stdout } = await score(...args);
  expect(stdout).toContain(`${worse.scores.bleu.toFixed(2)}  [${low.toFixed(2)}, ${high.toFixed(2)}]  0.0010*`);
  expect(stdout).toContain("1.0000 ");
});

test("--ci gives a single output its intervals", async () => {
  const { stdout } = await score(...TEST_SET, "--ci", path("wrong.txt"));
  expect(stdout).toMatch(/^term_accuracy +50\.00 +\[0\.00, 100\.00\] +nrefs/m);
});

test("--explain lists each term's renderings, even when no term metric is asked for", async () => {
  const { stdout } = await score(...TEST_SET, "--metrics", "bleu", "--explain", path("wrong.txt"));
  expect(stdout).toMatch(/wrong misses 1 of 2 term occurrences.* 100\.0% of the misses/);
  expect(stdout).toMatch(/^pump +1 +0 +1 +0 +0 +wrong: "machine" ×1\nvalves +1 +1 +0 +0 +0 +right: "vanne" ×1$/m);
  expect(stdout).not.toContain("term_accuracy");
});

test("--explain says why it has nothing to list", async () => {
  const { code, stderr } = await score("--reference", path("reference.fr"), "--explain", path("wrong.txt"));
  expect([code, stderr]).toEqual([0, expect.stringMatching(/nothing to explain.*--terms/)]);
});

test("an output of terms alone is warned of stuffing", async () => {
  const segments = readFileSync(inSample("testset.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
  const lines = segments.map(({ terms = [] }) => terms.map(({ targets }) => targets[0]).join(" ") || ".");
  const args = ["--testset", inSample("testset.jsonl"), writeFiles({ "terms.txt": lines })("terms.txt")];
  expect((await scoreJson(...args))[0].warnings.map(({ code }) => code)).toContain("term_stuffing");
  expect((await score(...args)).stderr).toMatch(/^warning: terms: .*pasted/m);
});

test.each([
  ["test.jsonl", "dated.zip", ["nmt.2024", "nmt.2025"]],
  ["documents.jsonl", "years.zip", ["a"]],
])("against %s, the years in %s give the systems %j", async (testSet, zip, systems) => {
  const { stdout } = await score("--testset", path(testSet), "--json", path(zip));
  expect(JSON.parse(stdout).map(({ system }) => system)).toEqual(systems);
});
