import { createRoute } from "@hono/zod-openapi";
import { SetPath } from "../../../schema/api/fields.ts";
import {
  Acceptance,
  Accepted,
  PreviewRequest,
  VariantList,
  VariantPreview,
  VariantsQuery,
} from "../../../schema/api/variants.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { json, jsonBody, REFUSALS, router, SET } from "../../model/router.ts";
import { acceptVariants } from "./accept.ts";
import { listVariants } from "./list.ts";
import { previewVariants } from "./preview.ts";

export const variantRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/variants`,
      summary: "List the wrong renderings of all systems by Q-value, as candidates for accepted variants",
      middleware: [forOrganisers],
      request: { params: SetPath, query: VariantsQuery },
      responses: { 200: json(VariantList, "A page of candidates"), ...REFUSALS },
    }),
    async (c) => c.json(await listVariants(c.var.services, c.var.set, c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${SET}/variants/preview`,
      summary: "See what accepting variants or ruling out false matches would do to a board, and store nothing",
      middleware: [forOrganisers, smallBody],
      request: { params: SetPath, body: jsonBody(PreviewRequest) },
      responses: { 200: json(VariantPreview, "Each system's score and rank, before and after"), ...REFUSALS },
    }),
    async (c) => c.json(await previewVariants(c, c.req.valid("json")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${SET}/variants`,
      summary: "Accept variants or rule out false matches, in a new version of the test set, and re-score it",
      middleware: [forOrganisers, smallBody],
      request: { params: SetPath, body: jsonBody(Acceptance) },
      responses: { 201: json(Accepted, "The new version"), ...REFUSALS },
    }),
    async (c) => c.json(await acceptVariants(c, c.req.valid("json")), 201),
  );
