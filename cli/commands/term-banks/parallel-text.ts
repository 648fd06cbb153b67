import { allSegments, type Langs } from "../../../core/base/test-set.ts";
import { NO_LIMITS } from "../../../core/formats/limits.ts";
import { readTestSet } from "../../../core/formats/test-set.ts";
import { parseLangs } from "../../../core/language/codes.ts";
import type { SentencePair } from "../../../core/term-banks/aligned-phrases.ts";
import { installedLanguages } from "../../serve/installation.ts";
import { openTestSet } from "../../terminal/files.ts";
import { note } from "../../terminal/terminal.ts";
import type { ParallelTextOptions } from "./parallel-text-options.ts";

export interface ParallelText {
  langs: Langs;
  /** One for each line or unit. A line with no translation has an empty target. */
  pairs: SentencePair[];
}

const ABOUT_SCORING = new Set(["unscored_segments", "empty_references", "decomposed_references"]);

export function readParallelText({ langs: pair, source, reference, tmx }: ParallelTextOptions): ParallelText {
  const langs = parseLangs(pair);
  const paths = {
    langs: pair,
    testset: tmx === undefined ? undefined : [tmx],
    source,
    reference: reference === undefined ? [] : [reference],
  };
  const { testSet, warnings } = readTestSet({ langs, ...openTestSet(paths) }, installedLanguages(langs), {
    limits: NO_LIMITS,
  });
  for (const { code, message } of warnings) if (!ABOUT_SCORING.has(code)) note(`warning: ${message}`);
  const pairs = allSegments(testSet).map((segment) => ({
    source: segment.source,
    target: "references" in segment ? segment.references[0] : "",
  }));
  return { langs, pairs };
}
