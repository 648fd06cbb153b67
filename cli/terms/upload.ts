import { formatLangs } from "../../core/languages.ts";
import { CANDIDATES_PER_CALL, type Candidate } from "../../core/termbank/candidate.ts";
import type { Langs } from "../../core/test-set.ts";
import { connectAsUser } from "../client/connection.ts";
import { withProgressBar } from "../progress-bar.ts";
import { note } from "../terminal.ts";

/** Examples can be whole paragraphs. At 3 bytes a character, this keeps well within the server's limit. */
const CHARACTERS_PER_CALL = 2_000_000;

export type Upload = (candidates: Candidate[]) => Promise<void>;

/** Makes the term bank at once, so that a wrong token or task is refused before the long work. */
export async function openBank(task: string, langs: Langs, bank = formatLangs(langs)): Promise<Upload> {
  const { termbanks } = connectAsUser().api.tasks[":task"];
  await termbanks.$post({ param: { task }, json: { slug: bank, langs: formatLangs(langs) } });
  return async (all) => {
    await withProgressBar("Uploading", all.length, async (bar) => {
      for (const candidates of batchesOf(all)) {
        await termbanks[":bank"].candidates.$post({ param: { task, bank }, json: { candidates } });
        bar.increment(candidates.length);
      }
    });
    note(`They are in the term bank ${bank} of ${task}, ready for review.`);
  };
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
