import { createRoute, z } from "@hono/zod-openapi";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { TaskPath } from "../../../schema/api/fields.ts";
import { Checklist, NewZip, ZipCheckReport, ZipReceipt } from "../../../schema/api/submissions.ts";
import { TeamPath } from "../../../schema/api/teams.ts";
import { forParticipants } from "../../model/policy.ts";
import { rateLimit, upload } from "../../model/request-limits.ts";
import { formBody, json, REFUSALS, router, TASK } from "../../model/router.ts";
import { requireTeam } from "../../model/teams.ts";
import { accept } from "./accept.ts";
import { forecastOf } from "./check.ts";
import { checklistOf } from "./checklist.ts";
import { checkZip } from "./delivery.ts";
import { planFor } from "./plan.ts";
import { senderOf } from "./sender.ts";

export const zipRoutes = router()
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/submissions`,
      summary: "Submit a zip of outputs; if one is refused, none is stored",
      middleware: [forParticipants, upload(LIMITS.zipBytes)],
      request: { params: TaskPath, body: formBody(NewZip) },
      responses: {
        200: json(ZipReceipt, "Every file is a repeat"),
        202: json(ZipReceipt, "Stored, and waiting to be scored"),
        ...REFUSALS,
      },
    }),
    async (c) => {
      const { services, task } = c.var;
      const { file, team, encoding } = c.req.valid("form");
      const deliveries = await checkZip(c, file, encoding);
      const { sender, warnings } = await senderOf(c, team);
      const receipts = await accept(services, sender, deliveries);
      const reply = { receipts, checklist: await checklistOf(services.db, task, sender.team), warnings };
      return receipts.every(({ repeat }) => repeat) ? c.json(reply, 200) : c.json(reply, 202);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/check`,
      summary: "Ask what submitting a zip of outputs would do, for free",
      middleware: [forParticipants, rateLimit("CHECKS"), upload(LIMITS.zipBytes)],
      request: { params: TaskPath, body: formBody(NewZip) },
      responses: { 200: json(ZipCheckReport, "Every file would be accepted"), ...REFUSALS },
    }),
    async (c) => {
      const { file, team, encoding } = c.req.valid("form");
      const deliveries = await checkZip(c, file, encoding);
      const { sender, warnings } = await senderOf(c, team, { isCheck: true });
      const steps = await planFor(c.var.services, sender, deliveries);
      const files = deliveries.map(({ fileName, set, system, format }, index) => ({
        ...forecastOf(sender, steps[index]),
        ...{ file: fileName, testSet: set.slug, system, format },
      }));
      return c.json({ files, warnings }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/teams/{team}/checklist`,
      summary: "See which test sets and conditions a team has filled, with its dates and quota for each",
      request: { params: TeamPath },
      responses: { 200: json(z.object({ checklist: Checklist }), "The checklist"), ...REFUSALS },
    }),
    async (c) => {
      const team = await requireTeam(c, c.req.valid("param").team);
      return c.json({ checklist: await checklistOf(c.var.services.db, c.var.task, team) }, 200);
    },
  );
