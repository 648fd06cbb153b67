// A script stands in for Python here. test/models has the same commands with PyTorch.
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { writeFiles } from "../../files.ts";
import { runCli } from "../../server.ts";

const DESCRIPTION = { type: "t5", translates: true, prefixes: { translation_en_to_fr: "fr: " }, symbols: [..."ᚠᚢᚦᚨ"] };
const path = writeFiles({
  python: [
    "#!/bin/sh",
    `for word; do case $word in --input=*) input=\${word#*=};; --output=*) output=\${word#*=};; esac; done`,
    "case $2 in",
    `  describe) echo '${JSON.stringify(DESCRIPTION)}' > "$output";;`,
    '  train) [ -z "$INTERRUPTED" ];;',
    '  translate) sed s/valve/VALVE/ "$input" > "$output";;',
    "esac",
  ],
  "train.en": ["Open the valves.", "The ᚨ valve", "Don't test!", ""],
  "train.fr": ["Ouvrez les vannes.", "La vanne ᚨ", "Ne testez pas !", "Vide"],
  "test.en": ["don 't test !"],
  "glossary.csv": ["en,fr", "valve,vanne"],
  "tagged.txt": ["A <term_start> valve <term_end> vanne <trans_end>.", "", "B"],
  "own-tags.txt": ["A ᚦ valve ᚢ vanne ᚠ."],
});
chmodSync(path("python"), 0o755);
const env = { TERMBOARD_PYTHON: path("python") };
const train = (output, ...options) => [
  ...["model", "train", "--langs", "en-fr", "--source", path("train.en"), "--reference", path("train.fr")],
  ...["--terms", path("glossary.csv"), "--exclude", path("test.en"), "--output", output, ...options],
];
const TRANSLATE = ["model", "translate", path("tagged.txt"), "--model", path("model"), "--output", path("output.fr")];

test("a training resumes only as it began, and only a finished model translates", async () => {
  const { stderr } = await runCli(train(path("model")), { ...env, INTERRUPTED: "1" });
  expect(stderr).toMatch(/1 pair whose source is in.*1 pair with a side that is blank.*The same command resumes it/s);
  const epoch = path("model/termboard-training/epoch-2.jsonl");
  expect(
    readFileSync(epoch, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual([
    ["fr: Open the ᚦ valves ᚢ vanne ᚠ.", "Ouvrez les vannes."],
    ["fr: The ᚨ ᚦ valve ᚢ vanne ᚠ", "La vanne ᚨ"],
  ]);
  expect((await runCli(TRANSLATE, env)).stderr).toContain("is not finished");
  expect((await runCli(train(path("model"), "--batch-size", "2"), env)).stderr).toContain(
    "whose --batch-size was different",
  );

  expect((await runCli(train(path("model")), env)).code).toBe(0);
  expect(existsSync(epoch)).toBe(false);
  expect(JSON.parse(readFileSync(path("model/termboard.json"), "utf8")).base).toBe("Helsinki-NLP/opus-mt-en-fr");
  await runCli(TRANSLATE, env);
  expect(readFileSync(path("output.fr"), "utf8")).toBe("fr: A VALVE vanne .\n\nfr: B\n");

  const withOwnTags = await runCli(TRANSLATE.with(2, path("own-tags.txt")), env);
  expect(withOwnTags.stderr).toMatch(/^Translated 1 segment with 1 term/);
  expect(readFileSync(path("output.fr"), "utf8")).toBe("fr: A VALVE vanne .\n");
  expect(await runCli([...TRANSLATE, "--prefix", "de:"], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('was trained with the prefix "fr:"'),
  });
});

test("a folder with other files in it is left alone", async () => {
  expect(await runCli(train(path()), env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("new or empty folder"),
  });
});
