import { createRoute, z } from "@hono/zod-openapi";
import { and, desc, eq, lt } from "drizzle-orm";
import { TaskPath } from "../../../schema/api/fields.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { LogEntryView } from "../../../schema/api/tasks.ts";
import { logEntries } from "../../../schema/tables/tasks.ts";
import { json, REFUSALS, router, TASK } from "../../platform/http/router.ts";
import { forOrganisers } from "../access/policy.ts";

const LOG_PAGE = 200;

export const logRoutes = router().openapi(
  createRoute({
    method: "get",
    path: `${TASK}/log`,
    summary: `Read what the organisers did, newest first, ${LOG_PAGE} entries at a time`,
    middleware: [forOrganisers],
    request: {
      params: TaskPath,
      query: z.object({ before: z.coerce.number().int().optional().describe("An entry's id.") }),
    },
    responses: { 200: json(z.object({ entries: z.array(LogEntryView) }), "The log"), ...REFUSALS },
  }),
  async (c) => {
    const { before } = c.req.valid("query");
    const rows = await c.var.services.db
      .select()
      .from(logEntries)
      .where(and(eq(logEntries.taskId, c.var.task.id), before === undefined ? undefined : lt(logEntries.id, before)))
      .orderBy(desc(logEntries.id))
      .limit(LOG_PAGE);
    return c.json({ entries: rows.map(({ taskId, at, ...entry }) => ({ ...entry, at: toTime(at) })) }, 200);
  },
);
