import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, scratchFolder, sharedServer } from "../server.ts";

const TEXTS = {
  source: "Check the pump's pressure before you open the sluice.\n",
  reference: "水門を開ける前に、ポンプの圧力を確かめてください。\n",
  output: "ポンプの圧力を確かめてから水門を開けてください。\n",
};
const upload = (name) => new File([TEXTS[name]], `${name}.txt`);

const server = sharedServer();

async function call(path, options) {
  const response = await server.api(path, options);
  const body = await response.json();
  expect(response.ok, JSON.stringify(body)).toBe(true);
  return body;
}

async function scoreOnline() {
  await call("/tasks", { json: { slug: "sluices", title: "Sluices" } });
  await call("/tasks/sluices/testsets", {
    form: { slug: "en-ja", langs: "en-ja", source: upload("source"), reference: upload("reference") },
  });
  const { id } = await call("/tasks/sluices/testsets/en-ja/submissions", {
    form: { file: upload("output"), system: "reordered", team: "keepers" },
  });
  await expect.poll(async () => (await call(`/submissions/${id}`)).status, { timeout: 60_000 }).toBe("scored");
  return call(`/submissions/${id}`);
}

async function scoreOffline() {
  const folder = scratchFolder();
  const [reference, output] = ["reference", "output"].map((name) => {
    writeFileSync(join(folder, name), TEXTS[name]);
    return join(folder, name);
  });
  const { code, stdout, stderr } = await runCli([
    "score",
    "--langs",
    "en-ja",
    "--reference",
    reference,
    "--json",
    output,
  ]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout)[0];
}

test("the Worker and the CLI give the same Japanese BLEU, by MeCab's words, and no TER", async () => {
  const [online, offline] = await Promise.all([scoreOnline(), scoreOffline()]);
  // sacreBLEU 2.6.0's figure, on the text as MeCab 0.996 splits it.
  expect(offline.scores.bleu).toBeCloseTo(47.61663737, 6);
  expect(offline.signatures.bleu).toContain("tok:ja-mecab");
  expect(online.scores).toEqual(offline.scores);
  expect(Object.keys(online.scores)).not.toContain("ter");
});

test("the dictionary's licence is served beside it", async () => {
  const response = await fetch(`${server.url}/ipadic/LICENSE.txt`);
  expect(await response.text()).toContain("Nara Institute of Science");
});
