import { createRoute } from "@hono/zod-openapi";
import { LIMITS } from "../../../../core/formats/files/limits.ts";
import { writeJudgements } from "../../../../core/human-evaluation/judgements-csv.ts";
import {
  CampaignPath,
  CampaignResults,
  JudgementsImport,
  JudgementsQuery,
  JudgementsUpload,
} from "../../../../schema/api/human-evaluation.ts";
import { forOrganisers } from "../../../model/policy.ts";
import { upload } from "../../../model/request-limits.ts";
import { download, FILE, formBody, json, REFUSALS, router } from "../../../model/router.ts";
import { inputFile } from "../../../platform/forms.ts";
import { CAMPAIGN, requireCampaign } from "../lookup.ts";
import { importJudgements } from "./import.ts";
import { loadRatings } from "./ratings.ts";
import { viewResults } from "./view.ts";

export const campaignResultRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${CAMPAIGN}/results`,
      summary: "Get a campaign's scores, its raters' agreement, and each metric's correlation with them",
      middleware: [forOrganisers],
      request: { params: CampaignPath },
      responses: { 200: json(CampaignResults, "The results so far"), ...REFUSALS },
    }),
    async (c) => c.json(await viewResults(c.var.services, await requireCampaign(c)), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${CAMPAIGN}/judgements`,
      summary: "Download a campaign's judgements as CSV",
      middleware: [forOrganisers],
      request: { params: CampaignPath, query: JudgementsQuery },
      responses: { 200: FILE, ...REFUSALS },
    }),
    async (c) => {
      const campaign = await requireCampaign(c);
      const csv = writeJudgements(await loadRatings(c.var.services, campaign), c.req.valid("query").full ?? false);
      return download(csv, `judgements-${campaign.id}.csv`, "text/csv; charset=utf-8");
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${CAMPAIGN}/judgements`,
      summary: "Import judgements from CSV, all or none",
      middleware: [forOrganisers, upload(LIMITS.fileBytes)],
      request: { params: CampaignPath, body: formBody(JudgementsUpload) },
      responses: { 200: json(JudgementsImport, "What was stored"), ...REFUSALS },
    }),
    async (c) => {
      const { file, replace = false, encoding } = c.req.valid("form");
      const sent = { file: inputFile(file), replace, encoding };
      return c.json(await importJudgements(c, await requireCampaign(c), sent), 200);
    },
  );
