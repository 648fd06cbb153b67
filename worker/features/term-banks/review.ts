/** The review of a term bank: listing candidates, saving decisions, and estimating precision from those. */
import { and, desc, eq, isNotNull, isNull, or, type SQL, sql } from "drizzle-orm";
import { textSearch } from "../../../core/analysis/search.ts";
import { estimateThresholds, precisionCurves, type Sampled, thresholdsOf } from "../../../core/term-banks/estimate.ts";
import type {
  BankEstimate,
  CandidateQuery,
  CandidateView,
  Decision,
  DecisionRequest,
} from "../../../schema/api/term-banks.ts";
import { type CandidateRow, candidates, type TermBank } from "../../../schema/tables/term-banks.ts";
import { among, type Database } from "../../platform/database.ts";
import { ApiError, notFound } from "../../platform/errors.ts";

const PAGE_SIZE = 20;
const SEARCHED_AT_ONCE = 5000;

function viewCandidate(row: CandidateRow): CandidateView {
  const { bankId, draw, verdict, editedSource, editedTarget, synonymOf, preferredAt, ...extracted } = row;
  const wording = { source: editedSource ?? row.source, target: editedTarget ?? row.target };
  const decision = { verdict, ...wording, synonymOf: synonymOf ?? undefined, preferred: preferredAt !== null };
  return { ...extracted, decision };
}

async function requireCandidate(db: Database, bank: TermBank, id: number): Promise<CandidateRow> {
  const row = await db
    .select()
    .from(candidates)
    .where(and(eq(candidates.id, id), eq(candidates.bankId, bank.id)))
    .get();
  if (!row) throw notFound(`candidate ${id} in the term bank "${bank.slug}"`);
  return row;
}

type SortKey = "q" | "draw";

/** Selects this candidate and those that come after it in the order of `key`. */
function startingAt(key: SortKey, { id, value }: { id: number; value: number }): SQL {
  return sql`${candidates[key]} <= ${value} and (${candidates[key]} < ${value} or ${candidates.id} >= ${id})`;
}

/**
 * Finds enough candidates with this text for a page and the start of the next. The search is not done in SQL, since
 * SQLite ignores case only in ASCII.
 */
async function searchIds(db: Database, text: string, key: SortKey, listed: SQL | undefined): Promise<number[]> {
  const { id, source, target, editedSource, editedTarget, synonymOf } = candidates;
  const wordings = sql<string>`concat_ws(char(10), ${source}, ${target}, ${editedSource}, ${editedTarget}, ${synonymOf})`;
  const hasText = textSearch(text);
  const found: number[] = [];
  let rest: SQL | undefined;
  do {
    const rows = await db
      .select({ id, value: candidates[key], wordings })
      .from(candidates)
      .where(and(listed, rest))
      .orderBy(desc(candidates[key]), id)
      .limit(SEARCHED_AT_ONCE + 1);
    for (const row of rows.slice(0, SEARCHED_AT_ONCE)) if (hasText([row.wordings])) found.push(row.id);
    const next = rows.at(SEARCHED_AT_ONCE);
    rest = next && startingAt(key, next);
  } while (rest && found.length <= PAGE_SIZE);
  return found.slice(0, PAGE_SIZE + 1);
}

/**
 * Pages start at a candidate and not at an offset, so none is skipped when those before it get their decisions.
 * That candidate is listed whatever the filter, so that a page can show the decision that was just made.
 */
export async function listCandidates(
  db: Database,
  bank: TermBank,
  { order, only, search, from }: CandidateQuery,
): Promise<{ candidates: CandidateView[]; next: number | null }> {
  const key = order === "random" ? "draw" : "q";
  const start = from === undefined ? undefined : await requireCandidate(db, bank, from);
  const ahead = and(eq(candidates.bankId, bank.id), start && startingAt(key, { id: start.id, value: start[key] }));
  const marked = only && (only === "unreviewed" ? isNull(candidates.verdict) : eq(candidates.verdict, only));
  const wanted = search ? among(candidates.id, await searchIds(db, search, key, and(ahead, marked))) : marked;
  const rows = await db
    .select()
    .from(candidates)
    .where(and(ahead, wanted && or(wanted, start && eq(candidates.id, start.id))))
    .orderBy(desc(candidates[key]), candidates.id)
    .limit(PAGE_SIZE + 1);
  return { candidates: rows.slice(0, PAGE_SIZE).map(viewCandidate), next: rows.at(PAGE_SIZE)?.id ?? null };
}

type DecisionColumns = Pick<CandidateRow, "verdict" | "editedSource" | "editedTarget" | "synonymOf" | "preferredAt">;

function columnsOf(row: CandidateRow, decision: Decision): DecisionColumns {
  const { verdict, source = row.source, target = row.target, synonymOf = null, preferred } = decision;
  return {
    verdict,
    editedSource: source === row.source ? null : source,
    editedTarget: target === row.target ? null : target,
    synonymOf,
    preferredAt: preferred ? (row.preferredAt ?? Date.now()) : null,
  };
}

function stillHas({ preferredAt, ...rest }: DecisionColumns): SQL | undefined {
  const names = ["verdict", "editedSource", "editedTarget", "synonymOf"] as const;
  const preferred = preferredAt === null ? isNull(candidates.preferredAt) : isNotNull(candidates.preferredAt);
  return and(preferred, ...names.map((name) => sql`${candidates[name]} is ${rest[name]}`));
}

/** Replaces the whole decision, so that sending the earlier one again is an undo. */
export async function decide(
  db: Database,
  bank: TermBank,
  id: number,
  { before, ...decision }: DecisionRequest,
): Promise<CandidateView> {
  const row = await requireCandidate(db, bank, id);
  if (decision.verdict === "term" && (decision.target ?? row.target).includes("|")) {
    throw new ApiError(422, "invalid_term", "A glossary divides forms with |, so edit it out of the target first.");
  }
  const [{ meta }, [saved]] = await db.batch([
    db
      .update(candidates)
      .set(columnsOf(row, decision))
      .where(and(eq(candidates.id, id), before && stillHas(columnsOf(row, before)))),
    db.select().from(candidates).where(eq(candidates.id, id)),
  ]);
  if (meta.changes > 0) return viewCandidate(saved);
  const cause = `The decision on "${row.source}" was changed after you saw it, so yours was not saved.`;
  throw new ApiError(409, "changed_meanwhile", `${cause} Look at it, and decide again if you still mean it.`);
}

/**
 * The sample ends at the first unreviewed candidate of the random order. Those beyond it were chosen for review,
 * mostly for their high Q, and would flatter the estimate.
 */
export async function estimateBank(db: Database, bank: TermBank, asked?: number[]): Promise<BankEstimate> {
  const { q, dice, frequency, verdict, draw } = candidates;
  const inBank = eq(candidates.bankId, bank.id);
  const firstGap = sql`select coalesce(max(draw), -1) from ${candidates} where bankId = ${bank.id} and verdict is null`;
  const [reviewed, levels] = await db.batch([
    db
      .select({ q, dice, frequency, verdict })
      .from(candidates)
      .where(and(inBank, sql`${draw} > (${firstGap})`)),
    db.select({ q, size: sql<number>`count(*)` }).from(candidates).where(inBank).groupBy(q),
  ]);
  const sample = reviewed.map((row): Sampled => ({ ...row, approved: row.verdict === "term" }));
  return {
    sampled: sample.length,
    approved: sample.filter(({ approved }) => approved).length,
    curves: precisionCurves(sample),
    thresholds: estimateThresholds(thresholdsOf(levels, asked), sample),
  };
}
