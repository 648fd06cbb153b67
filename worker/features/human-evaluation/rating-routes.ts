import { createRoute } from "@hono/zod-openapi";
import { swapSides } from "../../../core/human-evaluation/items.ts";
import { judgementSchema, whyInvalid } from "../../../core/human-evaluation/sample.ts";
import { formatLangs } from "../../../core/language/codes.ts";
import { Assignment, ItemPath, RatingItem, SaveQuery } from "../../../schema/api/human-evaluation.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { smallBody } from "../../model/request-limits.ts";
import { json, jsonBody, REFUSALS, router } from "../../model/router.ts";
import { ApiError } from "../../platform/errors.ts";
import { isFinal, openAssignment, requireTurn, saveJudgement, viewItem } from "./assignment.ts";
import { RATER_HEADER } from "./links.ts";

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
      const { rater, langs, turns, saved } = await openAssignment(c);
      const items = turns.map(({ item }) => ({ kind: item.kind, judged: saved.has(item.id) }));
      const { id, name, expiresAt } = rater;
      const times = { expiresAt: toTime(expiresAt), now: toTime(Date.now()) };
      return c.json({ rater: { id, name }, langs: formatLangs(langs), ...times, items }, 200);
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
      const assignment = await openAssignment(c);
      return c.json(viewItem(assignment, requireTurn(assignment, c.req.valid("param").number)), 200);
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
      const assignment = await openAssignment(c);
      const turn = requireTurn(assignment, c.req.valid("param").number);
      const value = swapSides(c.req.valid("json"), turn);
      const misfit = whyInvalid(assignment.sample, turn.item, value);
      if (misfit) throw new ApiError(422, "wrong_judgement", misfit);
      if (isFinal(assignment, turn)) {
        throw new ApiError(409, "comparisons_final", "Comparisons cannot be changed once you have judged terms.");
      }
      const { givenAt } = c.req.valid("query");
      await saveJudgement(c.var.services.db, assignment, turn, value, givenAt ? Date.parse(givenAt) : undefined);
      return c.body(null, 204);
    },
  );
