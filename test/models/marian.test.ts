import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inSample, writeFiles } from "../files.ts";
import { runCli } from "../server.ts";
import { fixture, programOf } from "./python.ts";

const page = readFileSync(join(import.meta.dirname, "../../docs/terminology.md"), "utf8");
const [continued, fresh] = Array.from(page.matchAll(/^```sh\n([^`]*^marian [^`]*)```/gm), ([, block]) => block);

const segments = readFileSync(inSample("testset.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const texts = { source: segments.map(({ source }) => source), target: segments.map(({ references }) => references[0]) };
const path = writeFiles({ "train.en": texts.source, "train.fr": texts.target });

const TINY =
  "--cpu-threads 1 --workspace 256 --dim-emb 16 --enc-depth 1 --dec-depth 1 --transformer-heads 2 --transformer-dim-ffn 32";
const ENCODE = `import sys, sentencepiece as s; m = s.SentencePieceProcessor(sys.argv[2])
for line in sys.stdin: print(*m.encode(line, out_type=str))`;

/** PyPI has Marian and SentencePiece under other names. Gives the log. */
function follow(script, options = "") {
  const programs = `marian() { "$MARIAN" train "$@" ${TINY} ${options} 2>&1; }; spm_encode() { "$PYTHON" -c "$ENCODE" "$@"; }`;
  const env = { ...process.env, MARIAN: programOf("newest", "pymarian"), PYTHON: programOf("newest"), ENCODE };
  return execFileSync("bash", ["-ec", `${programs}\n${script}`], { cwd: path(), env, encoding: "utf8" });
}

async function annotate(...options) {
  const texts = ["--source", path("train.en"), "--reference", path("train.fr")];
  const outputs = ["--output-source", path("tagged.en"), "--output-target", path("tagged.fr")];
  const { stdout } = await runCli([
    "terms",
    "annotate",
    "--langs",
    "en-fr",
    ...texts,
    ...outputs,
    "--json",
    ...options,
  ]);
  return JSON.parse(stdout).tags;
}

test("the manual's commands continue a model's training on every pair, with each tag as one symbol", async () => {
  await fixture("newest", "opus_vocabulary", { folder: path(), ...texts });
  follow(`spm_encode --model source.spm < train.en > sp.en; spm_encode --model target.spm < train.fr > sp.fr
    marian --model base.npz --type transformer --vocabs vocab.yml vocab.yml --train-sets sp.en sp.fr --after 1e`);
  const tags = await annotate("--vocab", path("vocab.yml"));
  const log = follow(continued);
  expect(log).toContain("Loading model from terms.npz");
  expect(log).toMatch(/Seen 100 samples/);
  expect(readFileSync(path("tagged.sp.en"), "utf8").split(/\s/)).toEqual(expect.arrayContaining(tags));
  expect(readFileSync(path("terms.npz")).equals(readFileSync(path("base.npz")))).toBe(false);
});

test("the manual's command for a new model reserves the default tags", async () => {
  const tags = await annotate();
  expect(follow(fresh, "--dim-vocabs 400 400")).toContain("Training finished");
  const [pieces] = await fixture("newest", "pieces", { model: path("joint.spm"), lines: [`a ${tags.join(" b ")}.`] });
  expect(pieces).toEqual(expect.arrayContaining(tags));
});
