/** The organiser's routes for starting, showing, closing and deleting campaigns, and for their raters' links. */
import { createRoute, z } from "@hono/zod-openapi";
import { count, desc, eq } from "drizzle-orm";
import { TaskPath } from "../../../schema/api/fields.ts";
import {
  CampaignPath,
  CampaignView,
  CloseQuery,
  DeleteQuery,
  LinkDuration,
  NewCampaign,
  RaterLink,
  RaterPath,
  ShowQuery,
  StartedCampaign,
} from "../../../schema/api/human-evaluation.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { type Campaign, campaigns, judgements, type Rater, raters } from "../../../schema/tables/human-evaluation.ts";
import { editions, testSets, versions } from "../../../schema/tables/test-sets.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import type { Services } from "../../model/services.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { boardChoiceOf, closeCampaign, deleteCampaign, hideCampaign, showCampaign } from "./board-choice.ts";
import { accessOf, issueLink } from "./links.ts";
import { CAMPAIGN, loadSample, ratersOf, requireCampaign } from "./lookup.ts";
import { startCampaign } from "./start.ts";

async function viewCampaign(services: Services, campaign: Campaign): Promise<CampaignView> {
  const { db } = services;
  const [{ systems, segments, items, uncompared = 0 }, [drawnFrom], progress, choice] = await Promise.all([
    loadSample(services, campaign),
    db
      .select({
        testSet: testSets.slug,
        version: versions.number,
        development: testSets.development,
        releasedAt: testSets.releasedAt,
      })
      .from(editions)
      .innerJoin(versions, eq(versions.id, editions.versionId))
      .innerJoin(testSets, eq(testSets.id, editions.testSetId))
      .where(eq(editions.id, campaign.editionId)),
    db
      .select({ rater: raters, judged: count(judgements.id) })
      .from(raters)
      .leftJoin(judgements, eq(judgements.raterId, raters.id))
      .where(eq(raters.campaignId, campaign.id))
      .groupBy(raters.id)
      .orderBy(raters.position),
    boardChoiceOf(db, campaign),
  ]);
  const { id, title, condition, protocol, sampling, seed, ratersPerItem } = campaign;
  return {
    id,
    title,
    testSet: drawnFrom.testSet,
    version: drawnFrom.version,
    testSetPublic: drawnFrom.development || drawnFrom.releasedAt !== null,
    condition,
    protocol,
    sampling,
    seed,
    segments: segments.length,
    passages: segments.filter(({ passage }) => passage).length,
    uncompared,
    items: items.length,
    ratersPerItem,
    judged: progress.reduce((sum, { judged }) => sum + judged, 0),
    systems,
    raters: progress.map(({ rater, judged }) => ({
      id: rater.id,
      name: rater.name,
      items: items.filter((item) => item.raters.includes(rater.position)).length,
      judged,
      access: accessOf(rater),
      expiresAt: toTime(rater.expiresAt),
    })),
    createdAt: toTime(campaign.createdAt),
    closedAt: toTime(campaign.closedAt),
    onBoard: choice.onBoard,
    offBoard: choice.offBoard,
    replaces: choice.replaces,
  };
}

export const campaignRoutes = router()
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/campaigns`,
      summary: "Start a campaign of human evaluation",
      middleware: [forOrganisers, smallBody],
      request: { params: TaskPath, body: jsonBody(NewCampaign) },
      responses: { 201: json(StartedCampaign, "The campaign, with its raters' links"), ...REFUSALS },
    }),
    async (c) => {
      const { campaign, links } = await startCampaign(c, c.req.valid("json"));
      return c.json({ ...(await viewCampaign(c.var.services, campaign)), links }, 201);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/campaigns`,
      summary: "List the campaigns, newest first",
      middleware: [forOrganisers],
      request: { params: TaskPath },
      responses: { 200: json(z.object({ campaigns: z.array(CampaignView) }), "The campaigns"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      const rows = await services.db
        .select()
        .from(campaigns)
        .where(eq(campaigns.taskId, task.id))
        .orderBy(desc(campaigns.createdAt));
      // Load the campaigns one after another, so that their samples are not all in memory at once.
      const views: CampaignView[] = [];
      for (const row of rows) views.push(await viewCampaign(services, row));
      return c.json({ campaigns: views }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: CAMPAIGN,
      summary: "A campaign, and how far each rater is",
      middleware: [forOrganisers],
      request: { params: CampaignPath },
      responses: { 200: json(CampaignView, "The campaign"), ...REFUSALS },
    }),
    async (c) => c.json(await viewCampaign(c.var.services, await requireCampaign(c)), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${CAMPAIGN}/close`,
      summary: "Close a campaign, which ends its raters' links",
      middleware: [forOrganisers],
      request: { params: CampaignPath, query: CloseQuery },
      responses: { 200: json(CampaignView, "The campaign"), ...REFUSALS },
    }),
    async (c) => {
      await closeCampaign(c, await requireCampaign(c), c.req.valid("query"));
      return c.json(await viewCampaign(c.var.services, await requireCampaign(c)), 200);
    },
  )
  .openapi(
    createRoute({
      method: "put",
      path: `${CAMPAIGN}/board`,
      summary: "Put a closed campaign's scores on its board, for all who see that",
      middleware: [forOrganisers],
      request: { params: CampaignPath, query: ShowQuery },
      responses: { 200: json(CampaignView, "The campaign"), ...REFUSALS },
    }),
    async (c) => {
      await showCampaign(c, await requireCampaign(c), c.req.valid("query"));
      return c.json(await viewCampaign(c.var.services, await requireCampaign(c)), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${CAMPAIGN}/board`,
      summary: "Take a campaign's scores off its board",
      middleware: [forOrganisers],
      request: { params: CampaignPath },
      responses: { 200: json(CampaignView, "The campaign"), ...REFUSALS },
    }),
    async (c) => {
      await hideCampaign(c, await requireCampaign(c));
      return c.json(await viewCampaign(c.var.services, await requireCampaign(c)), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: CAMPAIGN,
      summary: "Delete a campaign, with its links and judgements",
      middleware: [forOrganisers],
      request: { params: CampaignPath, query: DeleteQuery },
      responses: { 204: { description: "Deleted" }, ...REFUSALS },
    }),
    async (c) => {
      await deleteCampaign(c, await requireCampaign(c), c.req.valid("query"));
      return c.body(null, 204);
    },
  );

const LINK = `${CAMPAIGN}/raters/{rater}/link` as const;

async function findRater(c: ApiContext, idOrName: string): Promise<{ campaign: Campaign; rater: Rater }> {
  const campaign = await requireCampaign(c);
  const all = await ratersOf(c.var.services.db, campaign);
  const rater = all.find(({ id, name }) => [id, name].includes(idOrName.normalize()));
  if (!rater) throw notFound(`rater "${idOrName}" in this campaign`);
  return { campaign, rater };
}

export const raterLinkRoutes = router()
  .openapi(
    createRoute({
      method: "post",
      path: LINK,
      summary: "Replace a rater's link; their judgements stay",
      middleware: [forOrganisers, smallBody],
      request: { params: RaterPath, body: jsonBody(LinkDuration) },
      responses: { 200: json(RaterLink, "The new link"), ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const { campaign, rater } = await findRater(c, c.req.valid("param").rater);
      if (campaign.closedAt !== null)
        throw new ApiError(409, "campaign_closed", "This campaign is closed, so no link to it would work.");
      const { shown, stored } = await issueLink(c, rater, c.req.valid("json").days);
      await db.batch([
        db.update(raters).set(stored).where(eq(raters.id, rater.id)),
        ...logged(c, "rater.replace_link", { campaign: campaign.title, rater: rater.name }),
      ]);
      return c.json(shown, 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: LINK,
      summary: "Revoke a rater's link; their judgements stay",
      middleware: [forOrganisers],
      request: { params: RaterPath },
      responses: { 204: { description: "Revoked" }, ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const { campaign, rater } = await findRater(c, c.req.valid("param").rater);
      await db.batch([
        db.update(raters).set({ tokenHash: null }).where(eq(raters.id, rater.id)),
        ...logged(c, "rater.revoke_link", { campaign: campaign.title, rater: rater.name }),
      ]);
      return c.body(null, 204);
    },
  );
