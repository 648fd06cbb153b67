import { createRoute } from "@hono/zod-openapi";
import { LIMITS } from "../../core/formats/limits.ts";
import { readOutput } from "../../core/formats/output.ts";
import { SetPath } from "../../schema/api/fields.ts";
import { Check, CheckReport, NewSubmission, Receipt } from "../../schema/api/submissions.ts";
import { forParticipants, requireSource } from "../access/policy.ts";
import { upload } from "../http/bodies.ts";
import { inputFile } from "../http/files.ts";
import { rateLimit } from "../http/rate-limit.ts";
import { formBody, json, REFUSALS, router, SET } from "../http/router.ts";
import { boardOf, conditionsOf, requireTestSet } from "../test-sets/lookup.ts";
import { loadSource } from "../test-sets/texts.ts";
import { accept } from "./accept.ts";
import { checkFile } from "./delivery.ts";
import { senderOf } from "./sender.ts";

export const uploadRoutes = router()
  .openapi(
    createRoute({
      method: "post",
      path: `${SET}/submissions`,
      summary: "Submit an output",
      middleware: [forParticipants, upload(LIMITS.fileBytes)],
      request: { params: SetPath, body: formBody(NewSubmission) },
      responses: {
        200: json(Receipt, "A repeat: the same file was sent before, and is the system's entry again"),
        202: json(Receipt, "Stored, and waiting to be scored"),
        ...REFUSALS,
      },
    }),
    async (c) => {
      const { services, actor, task } = c.var;
      const form = c.req.valid("form");
      // Read again, because the test set may have been released while the body was on its way.
      const set = await requireTestSet(services.db, task, c.var.set.slug);
      const board = boardOf(set.boards, form.condition);
      requireSource(actor, task, set, [board.condition]);
      const address = { set, board, system: form.system };
      const delivery = await checkFile(address, inputFile(form.file), await loadSource(services, set), form.encoding);
      const { sender, warnings } = await senderOf(c, form.team);
      const [receipt] = await accept(services, sender, [delivery]);
      receipt.warnings.push(...warnings);
      return receipt.repeat ? c.json(receipt, 200) : c.json(receipt, 202);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${SET}/check`,
      summary: "Check an output for free, against the source alone",
      middleware: [forParticipants, rateLimit("CHECKS"), upload(LIMITS.fileBytes)],
      request: { params: SetPath, body: formBody(Check) },
      responses: { 200: json(CheckReport, "The file would be accepted"), ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task, set } = c.var;
      const { file, condition, encoding } = c.req.valid("form");
      requireSource(actor, task, set, condition ? [boardOf(set.boards, condition).condition] : conditionsOf(set));
      const { lines, format, warnings } = readOutput(inputFile(file), await loadSource(services, set), {
        encoding,
      });
      return c.json({ format, segments: lines.length, warnings }, 200);
    },
  );
