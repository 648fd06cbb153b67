import { createRoute } from "@hono/zod-openapi";
import {
  Attribution,
  AttributionQuery,
  SegmentList,
  SegmentsQuery,
  TermList,
  TermPath,
  TermQuery,
  TermsQuery,
  TermView,
  Trial,
  TrialQuery,
} from "../../../schema/api/analysis.ts";
import { IdPath, SetPath } from "../../../schema/api/fields.ts";
import { boardOf } from "../../model/boards.ts";
import { forAnalysis, forAnalysisOfSubmission, visibilityOf } from "../../model/policy.ts";
import { type ApiContext, json, REFUSALS, router, SET } from "../../model/router.ts";
import { viewAttribution } from "./attribution.ts";
import { type BoardOutputs, loadBoardOutputs } from "./outcomes.ts";
import { listSegments } from "./segments.ts";
import { listTerms, viewTerm } from "./terms.ts";
import { tryTerm } from "./word-forms.ts";

function chosenBoard(
  { var: { services, set } }: ApiContext,
  condition = set.boards[0].condition,
): Promise<BoardOutputs> {
  return loadBoardOutputs(services, set, boardOf(set.boards, condition));
}

export const analysisRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/terms`,
      summary: "List the terms, with what a board's systems made of each",
      middleware: [forAnalysis],
      request: { params: SetPath, query: TermsQuery },
      responses: { 200: json(TermList, "A page of terms"), ...REFUSALS },
    }),
    async (c) => {
      const query = c.req.valid("query");
      return c.json(await listTerms(c.var.services, await chosenBoard(c, query.condition), query), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/terms/{term}`,
      summary: "See how a term was rendered, by system and by document",
      middleware: [forAnalysis],
      request: { params: TermPath, query: TermQuery },
      responses: { 200: json(TermView, "The term"), ...REFUSALS },
    }),
    async (c) => {
      const { condition, submission } = c.req.valid("query");
      const board = await chosenBoard(c, condition);
      return c.json(await viewTerm(c.var.services, board, c.req.valid("param").term, submission), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/terms/{term}/trial`,
      summary: "Try a sentence against a term, with the matcher and the settings that score",
      middleware: [forAnalysis],
      request: { params: TermPath, query: TrialQuery },
      responses: { 200: json(Trial, "Whether it matches, how and where"), ...REFUSALS },
    }),
    async (c) => {
      const { condition, sentence } = c.req.valid("query");
      const board = await chosenBoard(c, condition);
      return c.json(await tryTerm(c.var.services, board, c.req.valid("param").term, sentence), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/attribution`,
      summary: "Find the terms and the segments behind the difference between two submissions",
      middleware: [forAnalysis],
      request: { params: SetPath, query: AttributionQuery },
      responses: {
        200: json(Attribution, "Those that add most to it, then those that take most from it"),
        ...REFUSALS,
      },
    }),
    async (c) => {
      const { services, actor, task, set } = c.var;
      const query = c.req.valid("query");
      return c.json(await viewAttribution(services, set, visibilityOf(actor, task, [set], query.scope), query), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/submissions/{id}/segments",
      summary: "Read a submission's segments, with the terms marked",
      middleware: [forAnalysisOfSubmission],
      request: { params: IdPath, query: SegmentsQuery },
      responses: { 200: json(SegmentList, "A page of segments"), ...REFUSALS },
    }),
    async (c) => c.json(await listSegments(c.var.services, c.var.submission, c.req.valid("query")), 200),
  );
