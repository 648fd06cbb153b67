import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readParallelText } from "../cli/commands/term-banks/parallel-text.ts";
import { installed } from "../cli/serve/installation.ts";
import { joinLines } from "../core/formats/files/lines.ts";
import { functionWordsOf } from "../core/language/language.ts";
import type { Figure } from "./figure.ts";
import { chooseWorkload } from "./workload.ts";

// How fast `termboard terms extract` is, as a whole command. See docs/performance.md.

const PAIRS = 35_000;
const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error("usage",JSON.stringify(process.resourceUsage())))';

function timeExtract(name: string, options: string[], target: { seconds: number; megabytes?: number }): Figure[] {
  const command = ["--import", REPORT_USAGE, installed("bin/termboard.js"), "terms", "extract", "--langs", "en-fr"];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [...command, ...options, "--json"], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(stderr);
  const usage: NodeJS.ResourceUsage = JSON.parse(
    stderr.slice(stderr.indexOf("usage {") + "usage".length).split("\n")[0],
  );
  return [
    { name: `${name}, time`, value: seconds, unit: "s", atMost: target.seconds },
    { name: `${name}, processor time`, value: (usage.userCPUTime + usage.systemCPUTime) / 1e6, unit: "s" },
    { name: `${name}, peak memory`, value: usage.maxRSS / 1024, unit: "MB", atMost: target.megabytes },
    { name: `${name}, candidates`, value: JSON.parse(stdout).length },
  ];
}

/**
 * Copies the sentences, and gives each copy's content words a prefix of its own. So the vocabulary grows in step
 * with the text, which is faster than in any real corpus.
 */
function enlarge(sentences: string[], language: string): string[] {
  const functionWords = new Set(functionWordsOf(language));
  return Array.from({ length: PAIRS }, (_, index) => {
    const prefix = Math.floor(index / sentences.length).toString(36);
    const sentence = sentences[index % sentences.length].replace(/\s+/g, " ");
    return sentence.replace(/\p{L}+/gu, (word) => (functionWords.has(word.toLowerCase()) ? word : prefix + word));
  });
}

export async function run(): Promise<Figure[]> {
  const root = process.env.TERMBOARD_TEST_DATA;
  const tmx = root ? join(root, "data/tico19/all.en-fr.tmx") : chooseWorkload().testSet;
  const { langs, pairs } = readParallelText({ langs: "en-fr", tmx });
  const folder = mkdtempSync(join(tmpdir(), "termboard-bench-"));
  try {
    const [source, reference] = (["source", "target"] as const).map((side) => {
      const sentences = pairs.map((pair) => pair[side]);
      writeFileSync(join(folder, side), joinLines(enlarge(sentences, langs[side])));
      return join(folder, side);
    });
    return [
      ...timeExtract(`${pairs.length} pairs`, ["--tmx", tmx], { seconds: 5 }),
      ...timeExtract(`${PAIRS} pairs`, ["--source", source, "--reference", reference], {
        seconds: 60,
        megabytes: 1000,
      }),
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
