import { METRIC_VERSIONS } from "../../../core/metrics/registry.ts";
import type { BoardQuery } from "../../../schema/api/boards.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import type { ApiContext } from "../../platform/http/router.ts";
import { sha256 } from "../../platform/storage/ids.ts";
import { type Sight, sightOf } from "../access/policy.ts";
import { boardOf } from "../test-sets/lookup.ts";

export const UNCHANGED = { 304: { description: "The same as the ETag in If-None-Match" } };

/** Sets the ETag, and says whether the caller has it. The same revision looks different under another policy. */
export async function callerIsCurrent(c: ApiContext, boards: Board[], sight: Sight): Promise<boolean> {
  const view = await sha256(JSON.stringify([boards.map(({ id }) => id), sight, c.var.task.metric, METRIC_VERSIONS]));
  const revisions = boards.map(({ builtRevision, dueRevision }) => Math.max(builtRevision, dueRevision));
  const tag = `"${revisions.join(".")}-${view.slice(0, 12)}"`;
  c.header("ETag", `W/${tag}`);
  c.header("Cache-Control", "private, no-cache");
  return c.req.header("If-None-Match")?.includes(tag) ?? false;
}

export function chooseBoard(
  c: ApiContext,
  query: Pick<BoardQuery, "condition" | "scope">,
): { board: Board; sight: Sight } {
  const { actor, task, set } = c.var;
  return {
    board: boardOf(set.boards, query.condition ?? set.boards[0].condition),
    sight: sightOf(actor, task, [set], query.scope),
  };
}
