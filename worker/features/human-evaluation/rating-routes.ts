/** The routes that the rater's page calls. They show one rater's share of a campaign, and save their judgements. */

import { createRoute } from "@hono/zod-openapi";
import { eq, lte, sql } from "drizzle-orm";
import { type AssignedItem, assignedItems, swapSides } from "../../../core/human-evaluation/items.ts";
import {
  authorsOf,
  type Judgement,
  judgementSchema,
  type Sample,
  whyInvalid,
} from "../../../core/human-evaluation/sample.ts";
import { formatLangs } from "../../../core/language/codes.ts";
import { Assignment, ItemPath, RatingItem, SaveQuery } from "../../../schema/api/human-evaluation.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { campaigns, judgements } from "../../../schema/tables/human-evaluation.ts";
import { langsOf } from "../../../schema/tables/test-sets.ts";
import { smallBody } from "../../model/request-limits.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router } from "../../model/router.ts";
import type { Database } from "../../platform/database.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { campaignClosed, RATER_HEADER, requireRater, type SignedInRater } from "./links.ts";
import { loadSample } from "./lookup.ts";

interface LoadedAssignment extends SignedInRater {
  sample: Sample;
  items: AssignedItem[];
  /** The rater's stored judgements, by the item's id. */
  saved: Map<number, Judgement>;
}

async function loadAssignment(c: ApiContext): Promise<LoadedAssignment> {
  const { services } = c.var;
  const signedIn = await requireRater(c);
  const { campaign, rater } = signedIn;
  const [sample, rows] = await Promise.all([
    loadSample(services, campaign),
    services.db
      .select({ item: judgements.item, value: judgements.value })
      .from(judgements)
      .where(eq(judgements.raterId, rater.id)),
  ]);
  const items = assignedItems(sample.items, campaign.seed, rater.position);
  return { ...signedIn, sample, items, saved: new Map(rows.map(({ item, value }) => [item, value])) };
}

function requireItem({ items, saved }: LoadedAssignment, number: number): AssignedItem {
  const assigned = items.at(number - 1);
  if (!assigned) throw notFound(`item ${number} among your ${items.length}`);
  if (assigned.item.kind === "terms" && items.some(({ item }) => item.kind === "comparison" && !saved.has(item.id))) {
    throw new ApiError(409, "comparisons_first", "The terms are shown once all your comparisons are saved.");
  }
  return assigned;
}

/**
 * The first term check makes comparisons final, since a rater who has seen the terms can no longer compare without
 * them.
 */
function isFinal({ saved }: LoadedAssignment, { item }: AssignedItem): boolean {
  return item.kind === "comparison" && saved.values().some(({ kind }) => kind === "terms");
}

/**
 * Leaves out who wrote an output. It also leaves out the matcher's outcomes, since the raters are the check on those.
 */
function viewItem(assignment: LoadedAssignment, assigned: AssignedItem): RatingItem {
  const { sample, saved } = assignment;
  const { item, swapped } = assigned;
  const { source, references, outputs, occurrences, concealed = [], passage } = sample.segments[item.segment];
  const writers = item.outputs.map((_, side) => authorsOf(sample, item, side)[0]);
  const stored = saved.get(item.id);
  const common = { passage: passage !== undefined, judgement: stored ? swapSides(stored, assigned) : null };
  if (item.kind === "comparison") {
    const [a, b] = (swapped ? writers.toReversed() : writers).map((writer) => concealed[writer]);
    return { kind: item.kind, source: source.text, a, b, final: isFinal(assignment, assigned), ...common };
  }
  const terms = occurrences.map(({ source, targets }) => ({ source, targets }));
  return { kind: item.kind, source, references, output: outputs[writers[0]].text, terms, ...common };
}

/**
 * The statement writes only while the campaign is open, since closing it may put the scores on the board. It also
 * leaves a newer judgement in place, since a device that was offline sends its answers late.
 */
async function saveJudgement(
  db: Database,
  { campaign, rater }: SignedInRater,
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

const description = `For a rater, who sends what follows the # of their link as the header ${RATER_HEADER}.`;

export const ratingRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/rating",
      summary: "A rater's items, and which of them are judged",
      description,
      responses: { 200: json(Assignment, "The assignment"), ...REFUSALS },
    }),
    async (c) => {
      const { rater, langs, items: assigned, saved } = await loadAssignment(c);
      const items = assigned.map(({ item }) => ({ kind: item.kind, judged: saved.has(item.id) }));
      const { id, name, expiresAt } = rater;
      const times = { expiresAt: toTime(expiresAt), now: toTime(Date.now()) };
      return c.json({ rater: { id, name }, langs: formatLangs(langsOf(langs)), ...times, items }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/rating/items/{number}",
      summary: "One of a rater's items",
      description,
      request: { params: ItemPath },
      responses: { 200: json(RatingItem, "The item"), ...REFUSALS },
    }),
    async (c) => {
      const assignment = await loadAssignment(c);
      return c.json(viewItem(assignment, requireItem(assignment, c.req.valid("param").number)), 200);
    },
  )
  .openapi(
    createRoute({
      method: "put",
      path: "/rating/items/{number}",
      summary: "Save or correct a judgement",
      description,
      middleware: [smallBody],
      request: { params: ItemPath, query: SaveQuery, body: jsonBody(judgementSchema) },
      responses: { 204: { description: "Saved" }, ...REFUSALS },
    }),
    async (c) => {
      const assignment = await loadAssignment(c);
      const assigned = requireItem(assignment, c.req.valid("param").number);
      const value = swapSides(c.req.valid("json"), assigned);
      const problem = whyInvalid(assignment.sample, assigned.item, value);
      if (problem) throw new ApiError(422, "wrong_judgement", problem);
      if (isFinal(assignment, assigned)) {
        throw new ApiError(409, "comparisons_final", "Comparisons cannot be changed once you have judged terms.");
      }
      const { givenAt } = c.req.valid("query");
      await saveJudgement(c.var.services.db, assignment, assigned, value, givenAt ? Date.parse(givenAt) : undefined);
      return c.body(null, 204);
    },
  );
