import { createRoute, z } from "@hono/zod-openapi";
import { and, eq } from "drizzle-orm";
import { TaskPath } from "../../../schema/api/fields.ts";
import { NewPublication, PublicationView, PublishedResults } from "../../../schema/api/publications.ts";
import { publications } from "../../../schema/tables/boards.ts";
import { smallBody } from "../../platform/http/bodies.ts";
import { notFound } from "../../platform/http/problems.ts";
import { json, jsonBody, REFUSALS, router, TASK } from "../../platform/http/router.ts";
import { forOrganisers } from "../access/policy.ts";
import { loadPublished, publish, viewPublication } from "./publish.ts";

export const publicationRoutes = router()
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/publications`,
      summary: "Freeze the official rankings of a closed task at a permanent URL",
      middleware: [forOrganisers, smallBody],
      request: { params: TaskPath, body: { ...jsonBody(NewPublication), required: false } },
      responses: { 201: json(PublicationView, "Published"), ...REFUSALS },
    }),
    async (c) => c.json(await publish(c, c.req.valid("json")), 201),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/publications`,
      summary: "List a task's published results",
      request: { params: TaskPath },
      responses: { 200: json(z.object({ publications: z.array(PublicationView) }), "Oldest first"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      const rows = await services.db
        .select()
        .from(publications)
        .where(eq(publications.taskId, task.id))
        .orderBy(publications.number);
      return c.json({ publications: rows.map((row) => viewPublication(task, row)) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/publications/{number}`,
      summary: "Read published results, which never change",
      request: { params: TaskPath.extend({ number: z.coerce.number().int() }) },
      responses: { 200: json(PublishedResults, "The results"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      const { number } = c.req.valid("param");
      const publication = await services.db
        .select()
        .from(publications)
        .where(and(eq(publications.taskId, task.id), eq(publications.number, number)))
        .get();
      if (!publication) throw notFound(`publication ${number} of this task`);
      return c.json(await loadPublished(services, task, publication), 200);
    },
  );
