import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { writeFiles } from "../../files.ts";
import { runCli, sharedServer } from "../../server.ts";

/** More than one call can upload. */
const PARTS = Array.from({ length: 501 }, (_, index) => `part${index}`);
const inCorpus = writeFiles({
  en: ["the valve", "untranslated", "valve", ...PARTS],
  fr: ["la vanne", "", "vanne", ...PARTS],
  short: ["0-0"],
  links: ["0-0 1-1", "", "0-0", ...PARTS.map(() => "0-0")],
});
const EXTRACT = ["terms", "extract", "--langs", "en-fr", "--source", inCorpus("en"), "--reference", inCorpus("fr")];

test("the JSON has the figures, and progress goes to stderr", async () => {
  const { stdout, stderr } = await runCli([...EXTRACT, "--alignments", inCorpus("links"), "--json"]);
  expect(JSON.parse(stdout)).toEqual([{ source: "valve", target: "vanne", frequency: 2, q: 1, dice: 1 }]);
  expect(stderr).toMatch(/100\/100.*1 candidate from 504 sentence pairs/s);
});

test("a task gets nothing from a refused run, and otherwise every candidate, though the table shows only the best", async () => {
  const server = sharedServer();
  await server.api("/tasks", { json: { slug: "extracted", title: "Pumps" } });
  const env = { ...server.env, TERMBOARD_TOKEN: server.adminToken };
  const args = [...EXTRACT, "--alignments", inCorpus("links"), "--min-frequency", "1", "--task", "extracted"];
  const refused = await runCli([...EXTRACT, "--alignments", inCorpus("short"), "--task", "extracted"], env);
  expect([refused.code, await (await server.api("/tasks/extracted/termbanks")).json()]).toEqual([1, { termBanks: [] }]);
  const { stdout } = await runCli(args, env);
  expect(stdout).toMatch(/^1\.00 +1\.00 +2 +valve +vanne$/m);
  expect(stdout.trimEnd().split("\n")).toHaveLength(51);
  expect(await (await server.api("/tasks/extracted/termbanks")).text()).toContain('"candidates":502');
  const exported = await runCli(["terms", "export", "en-fr", "--task", "extracted", "--output", inCorpus("csv")], env);
  expect(exported).toMatchObject({ code: 0, stderr: expect.stringContaining("no candidate of en-fr is approved") });
});

const SOURCE = "valves\r\nthe valve!\r\n\r\nᚦ\u2028or\rso\r\nvalve";
const path = writeFiles({
  "train.en.gz": gzipSync(SOURCE),
  "train.fr": ["vannes", "la vanne !", "", "ou", "vanne"],
  "short.fr": ["vannes"],
  "long.fr": ["vannes", "la vanne !", "", "ou", "vanne", "", "encore"],
  "links.txt": ["0-0", "0-0 1-1", "", "", "0-0", "", " "],
  "glossary.csv": ["en,fr", "valve,vanne"],
  "vocab.yml": ["ᚠ: 0", "ᚢ: 1", "ᚦ: 2", "ᚨ: 3"],
  "test.en": ["red valve", "red pump", "big pump", "big valve"],
  "test.fr": ["vanne rouge", "pompe rouge", "grande pompe", "grande vanne"],
});
const read = (name) => readFileSync(path(name), "utf8");
const annotate = (name, reference, ...options) =>
  runCli([
    ...["terms", "annotate", "--langs", "en-fr", "--source", path("train.en.gz"), "--reference", path(reference)],
    ...["--output-source", path(`${name}.en`), "--output-target", path(`${name}.fr`), ...options],
  ]);

test("a glossary's terms get a vocabulary's unused symbols, and the rest of the source stays as it was", async () => {
  const { stdout } = await annotate("a", "train.fr", "--terms", path("glossary.csv"), "--vocab", path("vocab.yml"));
  expect(stdout).toContain("never uses: ᚨ ᚢ ᚠ");
  expect(read("a.en")).toBe(SOURCE.replace(/valves?/g, "ᚨ $& ᚢ vanne ᚠ"));
  expect(read("a.fr")).toBe(read("train.fr"));
});

test("aligned phrases get their target's lemma, and pairs without one can be dropped from both files", async () => {
  await annotate("b", "train.fr", "--alignments", path("links.txt"), "--tags", "[ = ]", "--only-annotated");
  expect(read("b.en")).toBe("[ valves = vanne ]\r\nthe [ valve = vanne ]!\r\n[ valve = vanne ]");
  expect(read("b.fr").trimEnd()).toBe("vannes\nla vanne !\nvanne");
});

test.each([
  ["short.fr", "a1 b2 c3", /short.fr ends after 1 line/],
  ["long.fr", "a1 b2 c3", /train.en.gz ends after 5 lines, and .*long.fr goes on/],
  ["train.fr", "ᚦ b2 c3", /train.en.gz, line 4: The line holds the tag "ᚦ"/],
])("a run with %s and the tags %s says what is wrong, and leaves no file", async (reference, tags, message) => {
  const { stderr } = await annotate("failed", reference, "--terms", path("glossary.csv"), "--tags", tags);
  expect(stderr).toMatch(message);
  expect(readdirSync(dirname(path("train.fr"))).join()).not.toContain("failed");
});

test("a test set of pseudo-terms loads, and its reference has every term", async () => {
  const files = ["--source", path("test.en"), "--reference", path("test.fr"), "--output", path("pseudo.jsonl")];
  await runCli(["terms", "testset", "--langs", "en-fr", ...files]);
  const scoring = ["--testset", path("pseudo.jsonl"), "--metrics", "term_accuracy", path("test.fr")];
  expect((await runCli(["score", "--langs", "en-fr", ...scoring])).stdout).toContain("100.0");
});
