import { readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { writeFiles } from "../files.ts";
import { runCli, scratchFolder, spawnCli, startServer } from "../server.ts";
import { fixture, programOf } from "./python.ts";

const env = { TERMBOARD_PYTHON: programOf("newest") };

// Each source word has two translations, so a model can only tell from the tags which one is wanted.
const NOUNS = { valve: ["vanne", "soupape"], seal: ["joint", "sceau"], pipe: ["tuyau", "conduite"] };
const VERBS = { Open: "Ouvrez", Close: "Fermez", Clean: "Nettoyez", Check: "Vérifiez" };
const sentences = Object.entries(VERBS).flatMap(([verb, french]) =>
  Object.entries(NOUNS).flatMap(([noun, targets]) =>
    targets.map((target) => ({
      source: `${verb} this ${noun}.`,
      tagged: `${verb} this <term_start> ${noun} <term_end> ${target} <trans_end>.`,
      target: `${french} votre ${target}.`,
    })),
  ),
);
const column = (name, times = 1) =>
  Array(times)
    .fill(sentences.map((sentence) => sentence[name]))
    .flat();
const path = writeFiles({
  "train.en": column("source", 40),
  "train.fr": column("target", 40),
  "glossary.csv": ["en,fr", ...Object.entries(NOUNS).map(([noun, targets]) => `${noun},${targets.join("|")}`)],
  "test.tagged.txt": ["", ...column("tagged")],
  "two.en": ["The house is small.", "Where is the station?"],
  "two.fr": ["La maison est petite.", "Où est la gare ?"],
});
const lines = (name) => readFileSync(path(name), "utf8").split("\n").slice(0, -1);

const base = scratchFolder();
await fixture("newest", "opus_model", { folder: base, source: column("source"), target: column("target") });

const training = (output) => [
  ...["model", "train", "--langs", "en-fr", "--source", path("train.en"), "--reference", path("train.fr")],
  ...[
    "--terms",
    path("glossary.csv"),
    "--base",
    base,
    "--epochs",
    "6",
    "--learning-rate",
    "3e-3",
    "--output",
    path(output),
  ],
];
const translate = (source, model, ...options) =>
  runCli(["model", "translate", path(source), "--model", model, "--output", path("output.fr"), ...options], env);

test("a model of OPUS-MT's kind learns to follow the tags", async () => {
  expect(await runCli(training("model"), env)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/ᚦ ᚢ ᚠ.*360\/360/s),
  });
  await translate("test.tagged.txt", path("model"));
  expect(lines("output.fr")).toEqual(["", ...column("target")]);
  await translate("test.tagged.txt", path("model"), "--ignore-terms");
  expect(new Set(lines("output.fr")).size).toBe(1 + sentences.length / 2);
});

test("a training that is stopped and resumed ends with the same weights", async () => {
  const command = spawnCli(training("resumed"), env);
  await vi.waitFor(() => expect(command.output.stderr).toContain("Training:"), { timeout: 600_000 });
  expect((await command.end("SIGINT")).stderr).toContain("The same command resumes it");
  expect((await runCli(training("resumed"), env)).stderr).toMatch(/Resuming after step [1-9]/);
  const [whole, resumed] = ["model", "resumed"].map((name) => readFileSync(path(`${name}/model.safetensors`)));
  expect(resumed.equals(whole)).toBe(true);
  expect(readdirSync(path("resumed"))).not.toContain("termboard-training");
});

test("T5 is told its task, trained and untrained", async () => {
  const t5 = "google-t5/t5-small";
  await translate("two.en", t5, "--langs", "en-fr");
  expect(lines("output.fr")[0]).toBe("La maison est petite.");
  const texts = ["--langs", "en-fr", "--source", path("two.en"), "--reference", path("two.fr")];
  await runCli(["model", "train", ...texts, "--base", t5, "--output", path("t5")], env);
  await translate("two.en", path("t5"));
  expect(lines("output.fr")).toEqual(["La maison est petite.", expect.stringContaining("la gare")]);
  expect((await translate("two.en", t5, "--langs", "en-fi")).stderr).toContain("Give --prefix");
});

test("a test set's tagged source goes through the model, and its output gets every term", async () => {
  const server = await startServer();
  await server.api("/tasks", { json: { slug: "pumps", title: "Pumps", holdout: 0 } });
  const files = writeFiles({
    en: ["Open this valve.", "Clean this pipe."],
    fr: ["Ouvrez la soupape.", "Lavez la conduite."],
  });
  const texts = ["--langs", "en-fr", "--source", files("en"), "--reference", files("fr")];
  const glossary = writeFiles({ "terms.csv": ["en,fr", "valve,soupape", "pipe,conduite"] })("terms.csv");
  const terms = ["--terms", glossary, "--condition", `proper=${glossary}`];
  await runCli(["testset", "create", "en-fr", "--task", "pumps", ...texts, ...terms], server.env);

  const board = ["--task", "pumps", "--testset", "en-fr", "--condition", "proper"];
  await runCli(["source", ...board, "--format", "tagged", "--output", path("source.txt")], server.env);
  await translate("source.txt", path("model"));
  const { stdout } = await runCli(["submit", path("output.fr"), ...board, "--system", "term-model"], server.env);
  expect(stdout).toMatch(/^term_accuracy +100/m);
});
