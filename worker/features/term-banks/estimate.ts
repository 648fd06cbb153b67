import { and, eq, sql } from "drizzle-orm";
import { estimateThresholds, precisionCurves, type Sampled, thresholdsOf } from "../../../core/term-banks/estimate.ts";
import type { BankEstimate } from "../../../schema/api/term-banks.ts";
import { candidates, type TermBank } from "../../../schema/tables/term-banks.ts";
import type { Database } from "../../platform/database.ts";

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
