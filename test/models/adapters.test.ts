import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../files.ts";
import { describeRealData, realPath } from "../real-data.ts";
import { runCli, scratchFolder, startServer } from "../server.ts";
import { adapter, fixture, programOf } from "./python.ts";

const server = await startServer();
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
let tasks = 0;

async function termboard(args, env) {
  const { code, stdout, stderr } = await runCli(args, { ...server.env, ...env });
  expect(code, stderr).toBe(0);
  return { stdout, stderr };
}

/** Takes outputs through a server, the external scorer and an adapter. Gives the board's scores, and the adapter's log. */
async function onBoard({ source, references, outputs }, command, ...scorerOptions) {
  const path = writeFiles({
    source,
    ...(references && { references }),
    "terms.csv": ["en,de", "valve,Ventil"],
    ...outputs,
  });
  const task = `task-${++tasks}`;
  const set = ["--task", task, "--testset", "en-de"];
  await server.api("/tasks", { json: { slug: task, title: "Models", holdout: 0 } });
  const files = references ? ["--reference", path("references")] : ["--terms", path("terms.csv")];
  await termboard([
    "testset",
    "create",
    "en-de",
    "--task",
    task,
    "--langs",
    "en-de",
    "--source",
    path("source"),
    ...files,
  ]);
  for (const system of Object.keys(outputs)) await termboard(["submit", path(system), ...set, "--system", system]);
  const declaration = [
    "neural",
    ...set,
    "--name",
    "Neural",
    "--signature",
    "x100",
    ...(references ? [] : ["--reference-free"]),
  ];
  const token = (await termboard(["metric", "create", ...declaration])).stdout.trim();
  const { stderr } = await termboard(["scorer", "--metric", "neural", ...scorerOptions, "--", ...command], {
    TERMBOARD_TOKEN: token,
  });
  const scores = async () => {
    const { entries } = await (await server.api(`/tasks/${task}/testsets/en-de/leaderboard`)).json();
    return Object.fromEntries(entries.map(({ system, scores }) => [system, scores.neural]));
  };
  await expect.poll(async () => Object.values(await scores()), { timeout: 60_000 }).not.toContain(undefined);
  return { scores: await scores(), log: stderr };
}

const SMALL = {
  source: ["Open the valve.", "The pump is loud.", "Wait for a minute."],
  references: ["Öffnen Sie das Ventil.", "Die Pumpe ist laut.", "Warten Sie eine Minute."],
  outputs: {
    whole: ["Öffne das Ventil.", "Die Pumpe macht Lärm.", "Warte eine Minute."],
    gap: ["Mach das Ventil auf.", "", "Eine Minute warten."],
  },
};

const BERT = "bert-base-multilingual-cased";
const BERTSCORE = [programOf("newest"), adapter("bertscore_f1.py")];

/** The library crashes on an empty line, which by its own rule scores 0. */
async function bertScoreOf(lines, references) {
  const filled = [...lines.keys()].filter((index) => lines[index].trim());
  const pick = (texts) => filled.map((index) => texts[index]);
  const values = await fixture("newest", "bertscore", {
    model: BERT,
    outputs: pick(lines),
    references: pick(references),
  });
  return (100 * mean(values) * filled.length) / lines.length;
}

test("BERTScore gives an empty line 0, and loads the target language's model once", async () => {
  const { scores, log } = await onBoard(SMALL, BERTSCORE, "--keep-running");
  expect(scores.gap).toBeCloseTo(await bertScoreOf(SMALL.outputs.gap, SMALL.references), 4);
  expect(scores.whole).toBeGreaterThan(scores.gap);
  expect(log.match(/signature: \S+/g)).toEqual([expect.stringContaining(`${BERT}_L9`)]);
});

describeRealData("BERTScore on WMT25 English–German", () => {
  const read = (path) =>
    readFileSync(realPath("data/wmt25/ranking", path), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const side = (rows, name) => rows.map((row) => row[name].replace(/\s+/g, " "));

  test("equals the library, called directly", async () => {
    const rows = read("references/track1/full_data.ende.jsonl");
    const references = side(rows, "de");
    const laniqo = side(read("submissions/track1/laniqo/laniqo.ende.proper.jsonl"), "de");
    const { scores } = await onBoard({ source: side(rows, "en"), references, outputs: { laniqo } }, BERTSCORE);
    const direct = await bertScoreOf(laniqo, references);
    console.log(`BERTScore is ${scores.laniqo} on the board, and ${direct} by the library.`);
    expect(scores.laniqo).toBeCloseTo(direct, 4);
  });
});

describe("COMET, with untrained checkpoints on xlm-roberta-base", () => {
  test.each([
    ["regression_metric", SMALL.references],
    ["referenceless_regression_metric", undefined],
  ])("a %s gives the scores that the model gave before it was saved", async (kind, references) => {
    const folder = scratchFolder();
    const samples = Object.values(SMALL.outputs).flatMap((lines) =>
      lines.map((mt, index) => ({ src: SMALL.source[index], mt, ref: references?.[index] })),
    );
    const direct = await fixture("comet", "comet_checkpoint", { folder, kind, samples });
    const command = [programOf("comet"), adapter("comet_scores.py"), "--model", join(folder, "checkpoints/model.ckpt")];
    const { scores } = await onBoard({ ...SMALL, references }, command, "--keep-running");
    expect(scores.whole).toBeCloseTo(100 * mean(direct.slice(0, 3)), 3);
    expect(scores.gap).toBeCloseTo(100 * mean(direct.slice(3)), 3);
    expect(scores.whole).not.toBeCloseTo(scores.gap, 2);
  });
});
