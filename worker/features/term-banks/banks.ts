import { and, count, eq } from "drizzle-orm";
import { tagOf } from "../../../core/base/test-set.ts";
import { formatLangs, parseLangs } from "../../../core/language/codes.ts";
import { pairsFit } from "../../../core/language/regions.ts";
import type { CandidateVerdict } from "../../../core/term-banks/bank.ts";
import { type Concept, groupConcepts } from "../../../core/term-banks/concepts.ts";
import { type BankView, NewBank } from "../../../schema/api/term-banks.ts";
import { candidates, type TermBank, termBanks } from "../../../schema/tables/term-banks.ts";
import { langsOf } from "../../../schema/tables/test-sets.ts";
import { logged } from "../../model/log.ts";
import type { ApiContext } from "../../model/router.ts";
import type { Database } from "../../platform/database.ts";
import { ApiError, invalidRequest, notFound } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";

function findBank({ var: { services, task } }: ApiContext, slug: string): Promise<TermBank | undefined> {
  return services.db
    .select()
    .from(termBanks)
    .where(and(eq(termBanks.taskId, task.id), eq(termBanks.slug, slug)))
    .get();
}

/** Gives the bank that the path names. Call this after the guard, since even a bank's name is hidden. */
export async function requireBank(c: ApiContext): Promise<TermBank> {
  const slug = c.req.param("bank") ?? "";
  const bank = await findBank(c, slug);
  if (!bank) throw notFound(`term bank "${slug}" in the task "${c.var.task.slug}"`);
  return bank;
}

export async function findOrCreateBank(c: ApiContext, wanted: NewBank): Promise<{ bank: TermBank; created: boolean }> {
  const { slug, seed = newId() } = wanted;
  const langs = parseLangs(wanted.langs);
  const existing = await findBank(c, slug);
  if (existing) {
    const own = formatLangs(langsOf(existing));
    if (pairsFit(langsOf(existing), langs)) return { bank: existing, created: false };
    throw new ApiError(409, "wrong_language", `The term bank "${slug}" is for ${own}. Choose another slug.`);
  }
  const { db } = c.var.services;
  const pair = { sourceLang: tagOf(langs, "source"), targetLang: tagOf(langs, "target") };
  const bank = { id: newId(), taskId: c.var.task.id, slug, ...pair, seed, createdAt: Date.now() };
  await db.batch([db.insert(termBanks).values(bank), ...logged(c, "term_bank.create", { termBank: slug })]);
  return { bank, created: true };
}

/**
 * Gives the bank that the path names, and creates it if languages are given. Read the candidates before calling this,
 * so that a refused upload creates no bank.
 */
export async function bankForUpload(c: ApiContext, langs: string | undefined): Promise<TermBank> {
  if (langs === undefined) return requireBank(c);
  const wanted = NewBank.safeParse({ slug: c.req.param("bank"), langs });
  if (!wanted.success) throw invalidRequest(wanted.error);
  return (await findOrCreateBank(c, wanted.data)).bank;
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
  return groupConcepts(pairs, langsOf(bank).source);
}
