import { createRoute } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import { LinkDuration, RaterLink, RaterPath } from "../../../schema/api/human-evaluation.ts";
import { type Campaign, type Rater, raters } from "../../../schema/tables/human-evaluation.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router } from "../../model/router.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { issueLink } from "./links.ts";
import { CAMPAIGN, ratersOf, requireCampaign } from "./lookup.ts";

const LINK = `${CAMPAIGN}/raters/{rater}/link` as const;

async function findRater(c: ApiContext, idOrName: string): Promise<{ campaign: Campaign; rater: Rater }> {
  const campaign = await requireCampaign(c);
  const all = await ratersOf(c.var.services.db, campaign);
  const rater = all.find(({ id, name }) => [id, name].includes(idOrName.normalize()));
  if (!rater) throw notFound(`rater "${idOrName}" in this campaign`);
  return { campaign, rater };
}

export const raterRoutes = router()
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
