import { createRoute } from "@hono/zod-openapi";
import { BoardChoice } from "../../../schema/api/boards.ts";
import {
  Agreement,
  Comparison,
  ComparisonQuery,
  Disagreement,
  DisagreementQuery,
  Effect,
  EffectQuery,
} from "../../../schema/api/comparisons.ts";
import { SetPath } from "../../../schema/api/fields.ts";
import { json, REFUSALS, router, SET } from "../../platform/http/router.ts";
import { sightOf } from "../access/policy.ts";
import { callerIsCurrent, chooseBoard, UNCHANGED } from "../boards/board-request.ts";
import { openViewing } from "../boards/viewing.ts";
import { compare } from "./comparison.ts";
import { viewAgreement, viewDisagreement } from "./disagreement.ts";
import { usualTarget, viewEffect } from "./effect.ts";

export const comparisonRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/disagreement`,
      summary: "See where a generic metric and a term metric order the systems differently",
      request: { params: SetPath, query: DisagreementQuery },
      responses: { 200: json(Disagreement, "The disagreement"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const query = c.req.valid("query");
      const { board, sight } = chooseBoard(c, query);
      if (await callerIsCurrent(c, [board], sight)) return c.body(null, 304);
      return c.json(
        viewDisagreement(await openViewing(c.var.services, c.var.task, board, sight, query.systems), query),
        200,
      );
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/agreement`,
      summary: "See how far each two metrics agree on the order of the systems",
      request: { params: SetPath, query: BoardChoice },
      responses: { 200: json(Agreement, "The matrix of Kendall's τ"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const query = c.req.valid("query");
      const { board, sight } = chooseBoard(c, query);
      if (await callerIsCurrent(c, [board], sight)) return c.body(null, 304);
      return c.json(viewAgreement(await openViewing(c.var.services, c.var.task, board, sight, query.systems)), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/effect`,
      summary: "See what each system gains from being given the terms",
      request: { params: SetPath, query: EffectQuery },
      responses: { 200: json(Effect, "Each system's scores and gains"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      const query = c.req.valid("query");
      const { board, sight } = chooseBoard(c, { condition: query.to ?? usualTarget(set), scope: query.scope });
      if (await callerIsCurrent(c, set.boards, sight)) return c.body(null, 304);
      const [target, ...others] = await Promise.all(
        [board, ...set.boards.filter((other) => other !== board)].map((each) =>
          openViewing(services, task, each, sight, query.systems),
        ),
      );
      return c.json(await viewEffect(services, target, others, query), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/comparison`,
      summary: "Test the differences between two submissions",
      request: { params: SetPath, query: ComparisonQuery },
      responses: { 200: json(Comparison, "Each difference, with its p-value"), ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task, set } = c.var;
      const query = c.req.valid("query");
      return c.json(await compare(services, set, sightOf(actor, task, [set], query.scope), query), 200);
    },
  );
