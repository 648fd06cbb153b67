import { createRoute } from "@hono/zod-openapi";
import { ENGINE } from "../../core/metrics/registry.ts";
import {
  Agreement,
  BoardChoice,
  BoardQuery,
  Comparison,
  ComparisonQuery,
  Disagreement,
  DisagreementQuery,
  Effect,
  EffectQuery,
  Leaderboard,
  LeaderboardQuery,
  Overall,
  VersionList,
} from "../../schema/api/boards.ts";
import { SetPath, TaskPath } from "../../schema/api/fields.ts";
import { toTime } from "../../schema/api/instant.ts";
import type { Board } from "../../schema/tables/boards.ts";
import { type Sight, seesEdition, sightOf } from "../access/policy.ts";
import { notFound } from "../http/problems.ts";
import { type ApiContext, json, REFUSALS, router, SET, TASK } from "../http/router.ts";
import { sha256 } from "../storage/ids.ts";
import { boardOf, testSetsOf } from "../test-sets/lookup.ts";
import { compare } from "./comparison.ts";
import { viewAgreement, viewDisagreement } from "./disagreement.ts";
import { earlierEdition, versionsOf, viewEarlierBoard } from "./earlier.ts";
import { usualTarget, viewEffect } from "./effect.ts";
import { viewLeaderboard, viewOverall } from "./ranking.ts";
import { openViewing, overallBoardsOf, setsBehind } from "./viewing.ts";

const UNCHANGED = { 304: { description: "The same as the ETag in If-None-Match" } };

/** Sets the ETag, and says whether the caller has it. The same revision looks different under another policy. */
async function callerIsCurrent(c: ApiContext, boards: Board[], sight: Sight): Promise<boolean> {
  const view = await sha256(JSON.stringify([boards.map(({ id }) => id), sight, c.var.task.metric, ENGINE]));
  const tag = `"${boards.map(({ builtRevision }) => builtRevision).join(".")}-${view.slice(0, 12)}"`;
  c.header("ETag", `W/${tag}`);
  c.header("Cache-Control", "private, no-cache");
  return c.req.header("If-None-Match")?.includes(tag) ?? false;
}

function chooseBoard(c: ApiContext, query: Pick<BoardQuery, "condition" | "scope">): { board: Board; sight: Sight } {
  const { actor, task, set } = c.var;
  return {
    board: boardOf(set.boards, query.condition ?? set.boards[0].condition),
    sight: sightOf(actor, task, [set], query.scope),
  };
}

export const boardRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/leaderboard`,
      summary: "Read a board",
      request: { params: SetPath, query: LeaderboardQuery },
      responses: { 200: json(Leaderboard, "The board"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      const query = c.req.valid("query");
      const { board, sight } = chooseBoard(c, query);
      const edition = await earlierEdition(c, { set, board }, query.version);
      if (await callerIsCurrent(c, [board], sight)) return c.body(null, 304);
      const viewing = await openViewing(services, task, board, sight, query.systems);
      if (!edition) return c.json(viewLeaderboard(viewing, query.metric), 200);
      return c.json(await viewEarlierBoard(services, { board, edition }, viewing, query.metric), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/versions`,
      summary: "List the versions of a test set that a board has scores on",
      request: { params: SetPath, query: BoardChoice.pick({ condition: true }) },
      responses: { 200: json(VersionList, "The versions"), ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task, set } = c.var;
      const scored = await versionsOf(services.db, set, chooseBoard(c, c.req.valid("query")).board);
      const versions = scored
        .filter((row) => row === scored.at(-1) || seesEdition(actor, task, set, row.edition))
        .map(({ version, createdAt, edition }) => ({ version, createdAt: toTime(createdAt), label: edition.label }));
      return c.json({ versions }, 200);
    },
  )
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
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/overall`,
      summary: "Read the ranking across a task's test sets",
      request: { params: TaskPath, query: BoardQuery },
      responses: { 200: json(Overall, "The overall ranking"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task } = c.var;
      const query = c.req.valid("query");
      const choices = await overallBoardsOf(services.db, task);
      if (!choices.length) throw notFound("overall ranking until the task has a test set that counts towards one");
      const board = boardOf(choices, query.condition ?? choices[0].condition);
      const sight = sightOf(actor, task, setsBehind(board, await testSetsOf(services.db, task)), query.scope);
      if (await callerIsCurrent(c, [board], sight)) return c.body(null, 304);
      return c.json(viewOverall(await openViewing(services, task, board, sight, query.systems), query.metric), 200);
    },
  );
