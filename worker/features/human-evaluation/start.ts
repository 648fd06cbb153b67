/** Starts a campaign: checks the organiser's plan, draws the sample, and issues the raters' links. */
import { eq } from "drizzle-orm";
import { MOST_SYSTEMS, type NewCampaign, type RaterLink } from "../../../schema/api/human-evaluation.ts";
import { type Campaign, campaigns, raters } from "../../../schema/tables/human-evaluation.ts";
import { editions, versions } from "../../../schema/tables/test-sets.ts";
import { boardOf } from "../../model/boards.ts";
import { logged } from "../../model/log.ts";
import type { ApiContext } from "../../model/router.ts";
import { isClosed } from "../../model/schedule.ts";
import { requireTestSet } from "../../model/test-sets.ts";
import { ApiError } from "../../platform/errors.ts";
import { writeFolder } from "../../platform/folders.ts";
import { newId } from "../../platform/ids.ts";
import { withCorpus } from "../analysis/corpus.ts";
import { finishOverdueBoards } from "../boards/refresh.ts";
import { isFlaggedEntry, loadSnapshot, type StoredEntry } from "../boards/snapshot.ts";
import { drawSample } from "./draw.ts";
import { issueLink } from "./links.ts";
import { SAMPLE_FILE } from "./lookup.ts";

const RATERS_PER_ITEM = 3;

function findEntry(entries: StoredEntry[], name: string): StoredEntry {
  const found = entries.filter(({ submission, team, system }) =>
    [submission, system, `${team}/${system}`].includes(name.normalize()),
  );
  if (found.length === 1) return found[0];
  throw found.length
    ? new ApiError(422, "ambiguous_system", `Several systems are called "${name}". Write TEAM/SYSTEM.`)
    : new ApiError(422, "unknown_system", `No system "${name}" is on this board.`);
}

function chooseEntries(entries: StoredEntry[], { systems, protocol }: NewCampaign): StoredEntry[] {
  const named = systems?.map((name) => findEntry(entries, name));
  const chosen = entries.filter((entry) => named?.includes(entry) ?? (entry.primary && !isFlaggedEntry(entry)));
  const least = protocol === "scores" ? 1 : 2;
  if (chosen.length >= least && chosen.length <= MOST_SYSTEMS) return chosen;
  const rule = `This protocol takes from ${least} to ${MOST_SYSTEMS} systems, not ${chosen.length}.`;
  throw new ApiError(422, "system_count", `${rule} Choose them from the board.`);
}

export async function startCampaign(
  c: ApiContext,
  plan: NewCampaign,
): Promise<{ campaign: Campaign; links: RaterLink[] }> {
  const { services, task } = c.var;
  const { db } = services;
  const { protocol, sampling, seed = newId(), ratersPerItem = Math.min(RATERS_PER_ITEM, plan.raters.length) } = plan;
  if (ratersPerItem > plan.raters.length) {
    throw new ApiError(
      422,
      "too_few_raters",
      `${ratersPerItem} raters cannot see each item if ${plan.raters.length} are named.`,
    );
  }
  await finishOverdueBoards(services, task.id);
  const set = await requireTestSet(db, task, plan.testSet);
  const early = !set.development && !isClosed(task, set);
  if (early && !plan.early) {
    const cure = "Wait for the close, or choose to start early, which is logged.";
    const secret = set.hasReferences ? "references" : "the terms";
    throw new ApiError(409, "not_closed", `Raters see ${secret}, and this test set is not closed yet. ${cure}`);
  }
  const { condition, editionId, folder: snapshot } = boardOf(set.boards, plan.condition);
  if (!editionId || !snapshot) throw new ApiError(422, "system_count", "No system is on this board yet.");
  const entries = chooseEntries((await loadSnapshot(services, snapshot)).entries, plan);
  const [{ version }] = await db
    .select({ version: versions.number })
    .from(editions)
    .innerJoin(versions, eq(versions.id, editions.versionId))
    .where(eq(editions.id, editionId));
  const design = { protocol, sampling, seed, ratersPerItem };
  const sample = await withCorpus(services, set, version, (corpus) =>
    drawSample(services, corpus, entries, {
      ...design,
      segments: plan.segments,
      wholeDocuments: plan.wholeDocuments,
      raters: plan.raters.length,
    }),
  );
  const campaign = {
    ...design,
    id: newId(),
    taskId: task.id,
    testSetId: set.id,
    editionId,
    condition,
    title: plan.title ?? `${set.title}: ${protocol}`,
    folder: await writeFolder(services, "campaigns", { [SAMPLE_FILE]: JSON.stringify(sample) }),
    createdAt: Date.now(),
    closedAt: null,
    shown: [],
  };
  const issued = await Promise.all(plan.raters.map((name) => issueLink(c, { id: newId(), name }, plan.days)));
  await db.batch([
    db.insert(campaigns).values(campaign),
    ...issued.map(({ shown: { id, name }, stored }, position) =>
      db.insert(raters).values({ id, name, campaignId: campaign.id, position, ...stored }),
    ),
    ...logged(c, early ? "campaign.start_early" : "campaign.start", {
      campaign: campaign.title,
      testSet: set.slug,
      raters: plan.raters,
    }),
  ]);
  return { campaign, links: issued.map(({ shown }) => shown) };
}
