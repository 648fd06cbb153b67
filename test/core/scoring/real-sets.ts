import { readdirSync } from "node:fs";
import { readOutput } from "../../../core/formats/output.ts";
import { readTestSet } from "../../../library/index.ts";
import { realFile, realJson, realPath } from "../../real-data.ts";

export function tico19() {
  const { testSet } = readTestSet({
    langs: { source: "en", target: "fr" },
    source: realFile("data/tico19/dev.en-fr.en.sgm"),
    references: [realFile("data/tico19/dev.en-fr.fr.sgm")],
  });
  return { testSet, fairseq: readOutput(realFile("data/tico19/fairseq.sgm"), testSet).lines };
}

/** Reads WMT25's track 1 from English into a language, with each submission's official scores. */
export function wmt25(target) {
  const { testSet } = readTestSet({
    langs: { source: "en", target },
    testset: realFile(`data/wmt25/ranking/references/track1/full_data.en${target}.jsonl`),
  });
  const official = realJson("data/wmt25/ranking/metric_track1/track1_score_dict.json")[target];
  const folder = "data/wmt25/ranking/submissions/track1";
  const submissions = readdirSync(realPath(folder), { recursive: true })
    .filter((path) => path.includes(`.en${target}.`))
    .map((path) => {
      const file = realFile(folder, path);
      const [system, condition] = file.name.replace(/\.jsonl$/, "").split(`.en${target}.`);
      return { name: file.name, official: official[condition][system], lines: readOutput(file, testSet).lines };
    });
  return { testSet, submissions };
}
