/** The inputs on which `termboard score` and sacreBLEU are compared as whole commands. */
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { listWmt25 } from "../cli/commands/import/wmt25-folder.ts";
import { joinLines } from "../core/formats/files/lines.ts";
import type { TokenizerName } from "../core/language/tokenizers.ts";
import { splitOnWhiteSpace } from "../core/language/white-space.ts";
import type { Texts } from "./job.ts";
import { chooseWorkload, readTexts, readTico19, readWorkload, type Workload } from "./workload.ts";

export interface CommandInput {
  name: string;
  /** These name the languages and the files to `termboard score`. */
  args: string[];
  texts: Texts;
  hasTer: boolean;
  tokenizer: TokenizerName;
  /** The least ratio that is wanted. */
  atLeast?: number;
}

const TARGETS: Record<string, number> = { "en-de": 20, "en-ru": 14 };
const SHORT = { meanWords: 8, atLeast: 14 };

export function writeLines(folder: string, name: string, lines: string[]): string {
  writeFileSync(join(folder, name), joinLines(lines.map((line) => line.replaceAll("\n", " "))));
  return join(folder, name);
}

function ofBoard(name: string, workload: Workload, atLeast?: number): CommandInput {
  const { langs, testSet, outputs } = workload;
  const isChinese = langs.endsWith("zh");
  return {
    name,
    args: ["--langs", langs, "--testset", testSet, ...outputs],
    texts: readWorkload(workload),
    hasTer: !isChinese,
    tokenizer: isChinese ? "zh" : "13a",
    atLeast,
  };
}

/** Gives each board that translates from English. Of one that joins several years, it gives the first. */
function wmt25Boards(root: string): CommandInput[] {
  const { testSets, outputs } = listWmt25(join(root, "data/wmt25"));
  return testSets
    .filter(({ langs }) => langs.startsWith("en-"))
    .map(({ slug, langs, paths: [testSet] }) => {
      const own = outputs.filter(({ set }) => set === slug).map(({ paths }) => paths[0]);
      return ofBoard(`WMT25 ${langs}, ${own.length} outputs`, { langs, testSet, outputs: own }, TARGETS[langs]);
    });
}

/** Gives the indices of the shortest segments, as many as keep their mean under the limit. */
function shortSegmentsOf({ testSet }: Texts): Set<number> {
  const lengths = testSet.segments.map(({ references }) => splitOnWhiteSpace(references[0]).length);
  const chosen = new Set<number>();
  let words = 0;
  for (const index of [...lengths.keys()].sort((a, b) => lengths[a] - lengths[b])) {
    words += lengths[index];
    if (words >= SHORT.meanWords * (chosen.size + 1)) break;
    chosen.add(index);
  }
  return chosen;
}

const LATIN = "abcdefghijklmnopqrstuvwxyzäöü";
const CYRILLIC = "абцдефгхийклмнопщрстувшжызэёю";

function inCyrillic(text: string): string {
  const [from, to] = [LATIN, CYRILLIC].map((letters) => letters + letters.toUpperCase());
  return Array.from(text, (letter) => to[from.indexOf(letter)] ?? letter).join("");
}

/** Stands in for a board of short segments: the German one's short segments, as they are or in Cyrillic letters. */
function shortBoard(folder: string, target: "de" | "ru"): CommandInput {
  const german = chooseWorkload();
  const chosen = shortSegmentsOf(readWorkload({ ...german, outputs: [] }));
  function shorten(path: string): string {
    const lines = readFileSync(path, "utf8").trim().split("\n");
    const rewritten = lines
      .filter((_, index) => chosen.has(index))
      .map((line) => {
        const { de, ...rest } = JSON.parse(line);
        return JSON.stringify({ ...rest, [target]: target === "ru" ? inCyrillic(de) : de });
      });
    return writeLines(folder, `${target}-${basename(path)}`, rewritten);
  }
  const workload = { langs: `en-${target}`, testSet: shorten(german.testSet), outputs: german.outputs.map(shorten) };
  const name = `${chosen.size} short segments of en-de${target === "ru" ? " in Cyrillic" : ""}`;
  return ofBoard(name, workload, SHORT.atLeast);
}

/** BLEU counts characters here, since sacreBLEU comes without MeCab. */
function japanese(root: string): CommandInput {
  const path = (name: string): string => join(root, "data/wmt24-en-ja", name);
  const [reference, outputs] = [path("reference.txt"), globSync(path("systems/*")).sort()];
  const references = [{ name: reference, bytes: readFileSync(reference) }];
  return {
    name: `WMT24 en-ja, ${outputs.length} outputs`,
    args: ["--langs", "en-ja", "--reference", reference, ...outputs],
    texts: readTexts({ langs: { source: "en", target: "ja" }, references }, outputs),
    hasTer: false,
    tokenizer: "char",
  };
}

function everydayCall(folder: string, texts: Texts): CommandInput {
  const references = texts.testSet.segments.map((segment) => segment.references[0]);
  const files = [writeLines(folder, "reference.fr", references), writeLines(folder, "output.fr", texts.outputs[0])];
  const args = ["--langs", "en-fr", "--reference", ...files];
  return { name: "One TICO-19 output", args, texts, hasTer: false, tokenizer: "13a", atLeast: 3 };
}

/** Writes the files that it makes into the folder. */
export function commandInputs(folder: string): CommandInput[] {
  const [root, tico19] = [process.env.TERMBOARD_TEST_DATA, readTico19()];
  if (!root || !tico19) return [ofBoard("The sample task", chooseWorkload())];
  const short = [shortBoard(folder, "de"), shortBoard(folder, "ru")];
  return [everydayCall(folder, tico19), ...wmt25Boards(root), ...short, japanese(root)];
}
