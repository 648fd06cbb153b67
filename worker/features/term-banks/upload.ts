/** Reads an upload of candidates, and stores them in a term bank. */
import { sql } from "drizzle-orm";
import { Refusal } from "../../../core/base/refusal.ts";
import type { Span } from "../../../core/base/test-set.ts";
import { decodeFile, type InputFile } from "../../../core/formats/files/input-file.ts";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { type Candidate, MOST_EXAMPLES } from "../../../core/term-banks/bank.ts";
import { NewCandidate } from "../../../schema/api/term-banks.ts";
import { candidates, type TermBank } from "../../../schema/tables/term-banks.ts";
import type { Database } from "../../platform/database.ts";
import { sha256 } from "../../platform/ids.ts";

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Gives all of the file's candidates, or refuses the file and names the first faulty one. */
export function readCandidateFile(file: InputFile): Candidate[] {
  const refusal = (code: string, message: string): Refusal => new Refusal({ code, message, file: file.name });
  const list = parsed(decodeFile(file, LIMITS));
  if (!Array.isArray(list) || list.length === 0) {
    throw refusal(
      "no_candidates",
      "The file is no list of candidates. Give what `termboard terms extract --json` prints.",
    );
  }
  return list.map((item: unknown, index) => {
    const result = NewCandidate.safeParse(item);
    if (result.success) return result.data;
    const [{ path, message }] = result.error.issues;
    throw refusal("invalid_candidate", `${[`Candidate ${index + 1}`, ...path].join(", ")}: ${message}`);
  });
}

const MOST_FORMS = 10;
/** A stored example keeps `CONTEXT` characters on each side of its term, and `LONGEST_TERM` of the term itself. */
const [CONTEXT, LONGEST_TERM] = [160, 500];
/** D1 allows a statement 100 parameters of 2 MB, so rows travel as one JSON text, of up to 3 bytes a character. */
const CHARACTERS_PER_STATEMENT = 400_000;

function excerpt(text: string, [start, end]: Span): [text: string, span: Span] {
  const [from, stop] = [Math.max(0, start - CONTEXT), Math.min(end, start + LONGEST_TERM)];
  const before = (from > 0 ? "…" : "") + text.slice(from, start);
  const rest = text.slice(start, stop + CONTEXT) + (stop + CONTEXT < text.length ? "…" : "");
  return [(before + rest).toWellFormed(), [before.length, before.length + stop - start]];
}

async function rowOf(candidate: Candidate, seed: string): Promise<string> {
  const hash = await sha256(JSON.stringify([seed, candidate.source, candidate.target]));
  return JSON.stringify({
    ...candidate,
    draw: Number.parseInt(hash.slice(0, 12), 16),
    sourceForms: candidate.sourceForms.slice(0, MOST_FORMS),
    targetForms: candidate.targetForms.slice(0, MOST_FORMS),
    examples: candidate.examples.slice(0, MOST_EXAMPLES).map((example) => {
      const [source, sourceSpan] = excerpt(example.source, example.sourceSpan);
      const [target, targetSpan] = excerpt(example.target, example.targetSpan);
      return { source, target, sourceSpan, targetSpan };
    }),
  });
}

function upsert(db: Database, bank: TermBank, rows: string[]): Promise<unknown> {
  return db.run(sql`
    insert into ${candidates} (bankId, source, target, frequency, q, dice, draw, sourceForms, targetForms, examples)
    select ${bank.id}, value ->> 'source', value ->> 'target', value ->> 'frequency', value ->> 'q', value ->> 'dice',
      value ->> 'draw', value -> 'sourceForms', value -> 'targetForms', value -> 'examples'
    from json_each(${`[${rows.join()}]`}) where true
    on conflict (bankId, source, target) do update set
      frequency = excluded.frequency, q = excluded.q, dice = excluded.dice,
      sourceForms = coalesce(nullif(excluded.sourceForms, '[]'), sourceForms),
      targetForms = coalesce(nullif(excluded.targetForms, '[]'), targetForms),
      examples = coalesce(nullif(excluded.examples, '[]'), examples)`);
}

/** A pair that is there already gets the new figures. It keeps its decision, and what the new upload leaves out. */
export async function storeCandidates(db: Database, bank: TermBank, sent: readonly Candidate[]): Promise<void> {
  const rows: string[] = [];
  let characters = 0;
  for (const [index, candidate] of sent.entries()) {
    const row = await rowOf(candidate, bank.seed);
    rows.push(row);
    characters += row.length;
    if (characters < CHARACTERS_PER_STATEMENT && index < sent.length - 1) continue;
    await upsert(db, bank, rows.splice(0));
    characters = 0;
  }
}
