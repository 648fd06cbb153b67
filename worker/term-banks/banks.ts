import { and, count, eq } from "drizzle-orm";
import { formatLangs } from "../../core/languages.ts";
import { type Concept, groupConcepts } from "../../core/termbank/concepts.ts";
import type { CandidateVerdict } from "../../core/termbank/decision.ts";
import type { Langs } from "../../core/test-set.ts";
import type { BankView } from "../../schema/api/term-banks.ts";
import { candidates, type TermBank, termBanks } from "../../schema/tables/term-banks.ts";
import { notFound } from "../http/problems.ts";
import { type ApiContext, TASK } from "../http/router.ts";
import type { Database } from "../storage/database.ts";

export const BANK = `${TASK}/termbanks/{bank}` as const;

export const langsOf = (bank: TermBank): Langs => ({ source: bank.sourceLang, target: bank.targetLang });

export function findBank({ var: { services, task } }: ApiContext, slug: string): Promise<TermBank | undefined> {
  return services.db
    .select()
    .from(termBanks)
    .where(and(eq(termBanks.taskId, task.id), eq(termBanks.slug, slug)))
    .get();
}

/** The one that the path names. Ask after the guard, since even a bank's name is hidden. */
export async function requireBank(c: ApiContext): Promise<TermBank> {
  const slug = c.req.param("bank") ?? "";
  const bank = await findBank(c, slug);
  if (!bank) throw notFound(`term bank "${slug}" in the task "${c.var.task.slug}"`);
  return bank;
}

export async function viewBank(db: Database, bank: TermBank): Promise<BankView> {
  const groups = await db
    .select({ verdict: candidates.verdict, size: count() })
    .from(candidates)
    .where(eq(candidates.bankId, bank.id))
    .groupBy(candidates.verdict);
  const marked = (verdict: CandidateVerdict): number => groups.find((group) => group.verdict === verdict)?.size ?? 0;
  return {
    slug: bank.slug,
    langs: formatLangs(langsOf(bank)),
    seed: bank.seed,
    candidates: groups.reduce((sum, { size }) => sum + size, 0),
    verdicts: { term: marked("term"), general: marked("general"), wrong: marked("wrong") },
  };
}

export async function loadConcepts(db: Database, bank: TermBank): Promise<Concept[]> {
  const { source, target, editedSource, editedTarget, synonymOf, preferredAt } = candidates;
  const rows = await db
    .select({ source, target, editedSource, editedTarget, synonymOf, preferredAt })
    .from(candidates)
    .where(and(eq(candidates.bankId, bank.id), eq(candidates.verdict, "term")))
    .orderBy(candidates.id);
  const pairs = rows.map((row) => ({
    ...row,
    source: row.editedSource ?? row.source,
    target: row.editedTarget ?? row.target,
  }));
  return groupConcepts(pairs, bank.sourceLang);
}
