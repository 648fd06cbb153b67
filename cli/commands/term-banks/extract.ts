import { count, listSome } from "../../../core/base/wording.ts";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import { languageName } from "../../../core/language/codes.ts";
import { functionWordsOf } from "../../../core/language/language.ts";
import { type Column, fields } from "../../../core/reports/table.ts";
import { LONGEST_SENTENCE, readPharaoh } from "../../../core/term-banks/aligned-phrases.ts";
import type { Candidate } from "../../../core/term-banks/bank.ts";
import { extractCandidates } from "../../../core/term-banks/extract.ts";
import type { Printing } from "../../client/answer.ts";
import { installedLanguages } from "../../serve/installation.ts";
import { inputFile } from "../../terminal/files.ts";
import { terminalTable } from "../../terminal/table.ts";
import { note, print, printJson } from "../../terminal/terminal.ts";
import { runWithProgress } from "./aligning.ts";
import { prepareUpload } from "./bank.ts";
import { type ParallelText, type ParallelTextOptions, readParallelText } from "./parallel-text.ts";

export interface ExtractCommandOptions extends ParallelTextOptions, Printing {
  alignments?: string;
  minFrequency: number;
  maxWords?: number;
  limit?: number;
  task?: string;
  bank?: string;
}

/** The table shows this many candidates, unless --limit asks for more. */
const TABLE_ROWS = 50;

export async function extract(options: ExtractCommandOptions): Promise<void> {
  const text = readParallelText(options);
  const upload = options.task ? await prepareUpload(options.task, text.langs, options.bank) : undefined;
  const candidates = await findCandidates(text, options);
  const found = `${count(candidates.length, "candidate")} from ${count(text.pairs.length, "sentence pair")}.`;
  const isTooStrict = candidates.length === 0 && options.minFrequency > 1;
  note(isTooStrict ? `${found} With --min-frequency 1, pairs that were aligned once are listed too.` : found);
  if (options.json)
    printJson(candidates.map(({ source, target, frequency, q, dice }) => ({ source, target, frequency, q, dice })));
  else if (candidates.length > 0) printTable(candidates, options.limit ?? TABLE_ROWS);
  if (candidates.length > 0) await upload?.(candidates);
}

async function findCandidates({ langs, pairs }: ParallelText, options: ExtractCommandOptions): Promise<Candidate[]> {
  const { alignments, minFrequency, maxWords: mostWords, limit } = options;
  const links =
    alignments === undefined ? undefined : readPharaoh(new Reading(inputFile(alignments), langs, NO_LIMITS), pairs);
  for (const language of [langs.source, langs.target].filter((code) => functionWordsOf(code).length === 0)) {
    note(
      `warning: There is no list of function words for ${languageName(language)}, so phrases may begin or end with one.`,
    );
  }
  const tooLong: number[] = [];
  const onTooLong = (index: number): void => void tooLong.push(index + 1);
  const candidates = await runWithProgress("Extracting", (onProgress) =>
    extractCandidates(pairs, installedLanguages(langs), {
      links,
      minFrequency,
      mostWords,
      limit,
      onProgress,
      onTooLong,
    }),
  );
  if (tooLong.length > 0) {
    note(
      `warning: Left out for having more than ${LONGEST_SENTENCE} words on a side: ${count(tooLong.length, "pair")} (${listSome(tooLong)}). Split the text into sentences or paragraphs.`,
    );
  }
  return candidates;
}

function printTable(candidates: Candidate[], mostRows: number): void {
  const columns: Column<Candidate>[] = [
    { id: "q", title: "Q", decimals: 2, cell: ({ q }) => q },
    { id: "dice", title: "Dice", decimals: 2, cell: ({ dice }) => dice },
    ...fields({ frequency: "Frequency", source: "Source", target: "Target" }),
  ];
  print(terminalTable({ columns, rows: candidates.slice(0, mostRows) }));
  if (candidates.length > mostRows) note(`These are the first ${mostRows}. For more, add --limit or --json.`);
}
