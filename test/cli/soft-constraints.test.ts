import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { runCli } from "../server.ts";
import { writeFiles } from "./files.ts";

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

test("aligned phrases get their commonest target, and pairs without one can be dropped from both files", async () => {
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
