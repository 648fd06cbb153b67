import { createRoute, z } from "@hono/zod-openapi";
import { desc, eq } from "drizzle-orm";
import { TaskPath } from "../../../schema/api/fields.ts";
import {
  CampaignPath,
  CampaignView,
  CloseQuery,
  DeleteQuery,
  NewCampaign,
  ShowQuery,
  StartedCampaign,
} from "../../../schema/api/human-evaluation.ts";
import { campaigns } from "../../../schema/tables/human-evaluation.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import { closeCampaign, deleteCampaign, hideCampaign, showCampaign } from "./board-choice.ts";
import { CAMPAIGN, requireCampaign } from "./lookup.ts";
import { startCampaign } from "./start.ts";
import { viewCampaign } from "./view.ts";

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
      // One after another, so that only one sample is in memory.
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
