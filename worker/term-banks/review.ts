import { and, desc, eq, isNull, or, type SQL, sql } from "drizzle-orm";
import type { CandidateQuery, CandidateView, Decision } from "../../schema/api/term-banks.ts";
import { type CandidateRow, candidates, type TermBank } from "../../schema/tables/term-banks.ts";
import { ApiError, notFound } from "../http/problems.ts";
import type { Database } from "../storage/database.ts";

const PAGE_SIZE = 20;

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

function holding(search: string): SQL {
  const { source, target, editedSource, editedTarget, synonymOf } = candidates;
  const wordings = [source, target, editedSource, editedTarget, synonymOf];
  // `like` would take % as a wildcard, and D1 limits its patterns to 50 bytes.
  const tests = wordings.map((column) => sql`instr(lower(${column}), lower(${search}))`);
  return sql`(${sql.join(tests, sql` or `)})`;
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
  const column = candidates[key];
  const start = from === undefined ? undefined : await requireCandidate(db, bank, from);
  const wanted = and(
    only && (only === "unreviewed" ? isNull(candidates.verdict) : eq(candidates.verdict, only)),
    search ? holding(search) : undefined,
  );
  const rows = await db
    .select()
    .from(candidates)
    .where(
      and(
        eq(candidates.bankId, bank.id),
        wanted && or(wanted, start && eq(candidates.id, start.id)),
        start && sql`${column} <= ${start[key]} and (${column} < ${start[key]} or ${candidates.id} >= ${start.id})`,
      ),
    )
    .orderBy(desc(column), candidates.id)
    .limit(PAGE_SIZE + 1);
  return { candidates: rows.slice(0, PAGE_SIZE).map(viewCandidate), next: rows.at(PAGE_SIZE)?.id ?? null };
}

/** Replaces the whole decision, so that sending the earlier one again is an undo. */
export async function decide(db: Database, bank: TermBank, id: number, decision: Decision): Promise<CandidateView> {
  const row = await requireCandidate(db, bank, id);
  const { verdict, source = row.source, target = row.target, synonymOf = null, preferred } = decision;
  if (verdict === "term" && target.includes("|")) {
    throw new ApiError(422, "invalid_term", "A glossary divides forms with |, so edit it out of the target first.");
  }
  const changes = {
    verdict,
    editedSource: source === row.source ? null : source,
    editedTarget: target === row.target ? null : target,
    synonymOf,
    preferredAt: preferred ? (row.preferredAt ?? Date.now()) : null,
  };
  await db.update(candidates).set(changes).where(eq(candidates.id, id));
  return viewCandidate({ ...row, ...changes });
}
