import { eq, lte, sql } from "drizzle-orm";
import { type AssignedItem, assignedItems, swapSides } from "../../../core/human-evaluation/items.ts";
import type { Judgement, Sample } from "../../../core/human-evaluation/sample.ts";
import type { RatingItem } from "../../../schema/api/human-evaluation.ts";
import { campaigns, judgements } from "../../../schema/tables/human-evaluation.ts";
import type { ApiContext } from "../../model/router.ts";
import type { Database } from "../../platform/database.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { campaignClosed, type LinkHolder, requireRater } from "./links.ts";
import { loadSample } from "./lookup.ts";

/** One rater's share of a campaign, and what they may see of it. */

export interface OpenAssignment extends LinkHolder {
  sample: Sample;
  turns: AssignedItem[];
  /** By the item's id. */
  saved: Map<number, Judgement>;
}

export async function openAssignment(c: ApiContext): Promise<OpenAssignment> {
  const { services } = c.var;
  const holder = await requireRater(c);
  const { campaign, rater } = holder;
  const [sample, rows] = await Promise.all([
    loadSample(services, campaign),
    services.db
      .select({ item: judgements.item, value: judgements.value })
      .from(judgements)
      .where(eq(judgements.raterId, rater.id)),
  ]);
  const turns = assignedItems(sample.items, campaign.seed, rater.position);
  return { ...holder, sample, turns, saved: new Map(rows.map(({ item, value }) => [item, value])) };
}

export function requireTurn({ turns, saved }: OpenAssignment, number: number): AssignedItem {
  const turn = turns.at(number - 1);
  if (!turn) throw notFound(`item ${number} among your ${turns.length}`);
  if (turn.item.kind === "terms" && turns.some(({ item }) => item.kind === "comparison" && !saved.has(item.id))) {
    throw new ApiError(409, "comparisons_first", "The terms are shown once all your comparisons are saved.");
  }
  return turn;
}

/** A rater who has worked with the terms could no longer compare without them. */
export function isFinal({ saved }: OpenAssignment, { item }: AssignedItem): boolean {
  return item.kind === "comparison" && saved.values().some(({ kind }) => kind === "terms");
}

/** The matcher's verdicts are left out too, since raters are the check on them. */
export function viewItem(assignment: OpenAssignment, turn: AssignedItem): RatingItem {
  const { sample, saved } = assignment;
  const { item, swapped } = turn;
  const { source, references, outputs, occurrences, concealed = [], passage } = sample.segments[item.segment];
  const writers = item.outputs.map(({ submissions }) =>
    sample.systems.findIndex(({ submission }) => submission === submissions[0]),
  );
  const stored = saved.get(item.id);
  const common = { passage: passage !== undefined, judgement: stored ? swapSides(stored, turn) : null };
  if (item.kind === "comparison") {
    const [a, b] = (swapped ? writers.toReversed() : writers).map((writer) => concealed[writer]);
    return { kind: item.kind, source: source.text, a, b, final: isFinal(assignment, turn), ...common };
  }
  const terms = occurrences.map(({ source, targets }) => ({ source, targets }));
  return { kind: item.kind, source, references, output: outputs[writers[0]].text, terms, ...common };
}

/**
 * The campaign being open is a condition of the write, since its close may put the scores on the board. So is the stored
 * judgement being no newer, since a device that was offline sends its answers late.
 */
export async function saveJudgement(
  db: Database,
  { campaign, rater }: LinkHolder,
  { item }: AssignedItem,
  value: Judgement,
  givenAt?: number,
): Promise<void> {
  const savedAt = Math.min(givenAt ?? Infinity, Date.now());
  const isNoNewer = givenAt === undefined ? undefined : lte(judgements.savedAt, savedAt);
  const saved = await db
    .insert(judgements)
    .select(
      sql`select null, ${rater.id}, ${item.id}, ${JSON.stringify(value)}, ${savedAt} from ${campaigns}
        where ${campaigns.id} = ${campaign.id} and ${campaigns.closedAt} is null`,
    )
    .onConflictDoUpdate({
      target: [judgements.raterId, judgements.item],
      set: { value, savedAt },
      setWhere: isNoNewer,
    });
  if (saved.meta.changes > 0) return;
  const now = await db.select().from(campaigns).where(eq(campaigns.id, campaign.id)).get();
  if (now?.closedAt !== null) throw campaignClosed();
  throw new ApiError(409, "newer_judgement", "This item was answered again later, and that answer stays.");
}
