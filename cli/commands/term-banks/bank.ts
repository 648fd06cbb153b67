/**
 * The commands' calls to a term bank on a server: uploading candidates, exporting it, and applying it to a test set.
 */

import { parseResponse } from "hono/client";
import type { Langs } from "../../../core/base/test-set.ts";
import { count } from "../../../core/base/wording.ts";
import { formatLangs, parseLangs } from "../../../core/language/codes.ts";
import { pairsFit } from "../../../core/language/regions.ts";
import {
  type BankFormat,
  CANDIDATES_PER_CALL,
  type Candidate,
  TERM_CHARACTERS,
} from "../../../core/term-banks/bank.ts";
import { type InTask, type Saving, saveDownload } from "../../client/answer.ts";
import { connectAsUser } from "../../client/connection.ts";
import { withProgressBar } from "../../terminal/progress-bar.ts";
import { Failure, note, printJson } from "../../terminal/terminal.ts";
import { printReport } from "../test-sets/report.ts";

/** Examples can be whole paragraphs. At 3 bytes a character, this keeps well within the server's limit. */
const CHARACTERS_PER_CALL = 2_000_000;

type Upload = (candidates: Candidate[]) => Promise<void>;

/**
 * Refuses a wrong token, task or term bank before the long work of extracting. A new bank is created only when its
 * first candidates arrive.
 */
export async function prepareUpload(task: string, pair: Langs, bank = formatLangs(pair)): Promise<Upload> {
  const langs = formatLangs(pair);
  const { termbanks } = connectAsUser().api.tasks[":task"];
  const { termBanks } = await parseResponse(termbanks.$get({ param: { task } }));
  const other = termBanks.find((existing) => existing.slug === bank && !pairsFit(parseLangs(existing.langs), pair));
  if (other) throw new Failure(`The term bank "${bank}" is for ${other.langs}. Name another with --bank.`);
  return async (found) => {
    const all = found.filter(fitsBank);
    if (all.length < found.length) {
      const leftOut = count(found.length - all.length, "candidate");
      note(`warning: Not uploaded, for having more than ${TERM_CHARACTERS} characters on a side: ${leftOut}.`);
    }
    if (all.length === 0) return;
    await withProgressBar("Uploading", all.length, async (bar) => {
      for (const candidates of batchesOf(all)) {
        await termbanks[":bank"].candidates.$post({ param: { task, bank }, json: { langs, candidates } });
        bar.increment(candidates.length);
      }
    });
    note(`They are in the term bank ${bank} of ${task}, ready for review.`);
  };
}

/** Leave out a candidate that is too long: the server would refuse its batch, after it had stored those before. */
function fitsBank({ source, target, sourceForms, targetForms }: Candidate): boolean {
  return [source, target, ...sourceForms, ...targetForms].every(({ length }) => length <= TERM_CHARACTERS);
}

function* batchesOf(candidates: Candidate[]): Generator<Candidate[]> {
  const batch: Candidate[] = [];
  let characters = 0;
  for (const candidate of candidates) {
    batch.push(candidate);
    characters += JSON.stringify(candidate).length;
    if (batch.length < CANDIDATES_PER_CALL && characters < CHARACTERS_PER_CALL) continue;
    yield batch.splice(0);
    characters = 0;
  }
  if (batch.length > 0) yield batch;
}

export interface ExportOptions extends InTask, Saving {
  format: BankFormat;
}

export interface ApplyOptions extends InTask {
  testset: string;
  dryRun?: boolean;
}

export async function exportBank(bank: string, options: ExportOptions): Promise<void> {
  const { task, format } = options;
  const { termbanks } = connectAsUser().api.tasks[":task"];
  await saveDownload(await termbanks[":bank"].export.$get({ param: { task, bank }, query: { format } }), options);
  const { termBanks } = await parseResponse(termbanks.$get({ param: { task } }));
  if (termBanks.find(({ slug }) => slug === bank)?.verdicts.term !== 0) return;
  note(`warning: The export has no terms, since no candidate of ${bank} is approved yet. Review them on the site.`);
}

export async function applyBank(bank: string, { task, testset, dryRun, json }: ApplyOptions): Promise<void> {
  const calls = connectAsUser().api.tasks[":task"].termbanks[":bank"];
  const response = await calls.apply.$post({ param: { task, bank }, json: { testset, dryRun } });
  const report = await parseResponse(response);
  if (json) return printJson(report);
  const state = dryRun ? " (a dry run: nothing was stored)" : response.status === 201 ? "" : " (unchanged)";
  printReport(report, [["Test set", `${report.slug}, version ${report.version}${state}`]]);
}
