import { createRoute } from "@hono/zod-openapi";
import { IdPath, TaskPath } from "../../../schema/api/fields.ts";
import { EvidenceQuery, EvidenceView, FlagReview } from "../../../schema/api/flags.ts";
import { forOrganisers } from "../../model/policy.ts";
import { json, REFUSALS, router, TASK } from "../../model/router.ts";
import { viewEvidence } from "./evidence.ts";
import { reviewTask } from "./review.ts";

export const flagRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/flags`,
      summary: "List the flagged outputs, each board's leaders, and the outputs that are alike",
      middleware: [forOrganisers],
      request: { params: TaskPath },
      responses: { 200: json(FlagReview, "What to look at before publishing"), ...REFUSALS },
    }),
    async (c) => c.json(await reviewTask(c), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/submissions/{id}/evidence",
      summary: "See why a submission is flagged or not, and its most doubtful matches",
      middleware: [forOrganisers],
      request: { params: IdPath, query: EvidenceQuery },
      responses: { 200: json(EvidenceView, "The evidence"), ...REFUSALS },
    }),
    async (c) => c.json(await viewEvidence(c.var.services, c.var.submission, c.req.valid("query").limit), 200),
  );
