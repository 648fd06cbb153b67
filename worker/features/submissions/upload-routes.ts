import { createRoute } from "@hono/zod-openapi";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { IdPath, SetPath, TaskPath } from "../../../schema/api/fields.ts";
import {
  Check,
  CheckReport,
  NewSubmission,
  NewZip,
  Receipt,
  ZipCheckReport,
  ZipReceipt,
} from "../../../schema/api/submissions.ts";
import { boardOf } from "../../model/boards.ts";
import { loadOutput } from "../../model/output-files.ts";
import { forParticipants, requireOwnerOrOrganiser, requireSource } from "../../model/policy.ts";
import { rateLimit, upload } from "../../model/request-limits.ts";
import { formBody, json, REFUSALS, router, SET, TASK } from "../../model/router.ts";
import { loadSource } from "../../model/test-set-files.ts";
import { conditionsOf, requireTestSet } from "../../model/test-sets.ts";
import { testSetsInVisit } from "../../model/visit.ts";
import { ApiError } from "../../platform/errors.ts";
import { inputFile } from "../../platform/forms.ts";
import { accept } from "./accept.ts";
import { checklistOf } from "./checklist.ts";
import { checkChoices, planUploads, reportOf } from "./plan.ts";
import { knownTeam, senderFor, senderOf } from "./sender.ts";
import { checkTerms } from "./term-check.ts";
import { checkFile, checkZip, refusalToOpen } from "./uploads.ts";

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
      // Load the test set again, because it may have been released while the body was on its way. The team that
      // `senderOf` will need goes in the same call to D1.
      const [set] = await Promise.all([requireTestSet(services.db, task, c.var.set.slug), knownTeam(c, form.team)]);
      const board = boardOf(set.boards, form.condition);
      requireSource(actor, task, set, [board.condition]);
      const file = await checkFile(inputFile(form.file), await loadSource(services, set), form.encoding);
      const { sender, warnings } = await senderOf(c, form.team);
      const { receipts } = await accept(services, sender, [{ ...file, set, board, system: form.system }]);
      const [receipt] = receipts;
      receipt.warnings.push(...warnings);
      return receipt.repeat ? c.json(receipt, 200) : c.json(receipt, 202);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${SET}/check`,
      summary: "Ask what submitting an output would do, for free",
      middleware: [forParticipants, rateLimit("CHECKS"), upload(LIMITS.fileBytes)],
      request: { params: SetPath, body: formBody(Check) },
      responses: { 200: json(CheckReport, "The file would be accepted"), ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task } = c.var;
      const { condition, system, ...form } = c.req.valid("form");
      const set = await requireTestSet(services.db, task, c.var.set.slug);
      const boards = condition === undefined ? set.boards : [boardOf(set.boards, condition)];
      requireSource(actor, task, set, conditionsOf({ ...set, boards }));
      const input = inputFile(form.file);
      const file = await checkFile(input, await loadSource(services, set), form.encoding);
      const { sender, warnings } = await senderOf(c, form.team, { isCheck: true });
      const open = boards.filter((board) => !refusalToOpen(c, set, board.condition));
      const report = await checkChoices(
        services,
        sender,
        open.map((board) => ({ ...file, set, board, system })),
      );
      const board = boardOf(open, report.condition);
      const [terms] = await checkTerms(c, [{ set, board, unpack: () => input }], form.encoding);
      return c.json({ format: file.format, ...report, terms, warnings: [...report.warnings, ...warnings] }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/submissions/{id}/reinstate",
      summary: "Send a stored file again as it was read, which reinstates it, and retries it if its scoring failed",
      middleware: [forParticipants],
      request: { params: IdPath },
      responses: { 200: json(Receipt, "The receipt of a repeat"), ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task } = c.var;
      const { submission, system, team, set, board } = c.var.submission;
      requireOwnerOrOrganiser(actor, task, team.id);
      requireSource(actor, task, set, [board.condition]);
      const { id, fileName, sha256, warnings } = submission;
      const file = { id, fileName, sha256, warnings, output: () => loadOutput(services, submission) };
      const sender = senderFor(c, team, Date.now());
      const { receipts } = await accept(services, sender, [{ ...file, set, board, system: system.name }]);
      const [receipt] = receipts;
      if (receipt.outcome === "repeat" && receipt.warnings.some(({ code }) => code === "frozen")) {
        throw new ApiError(403, "frozen", "Entries are frozen since the close, so this one cannot be reinstated.");
      }
      return c.json(receipt, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/submissions`,
      summary: "Submit a zip of outputs, or one file, by their names; if one is refused, none is stored",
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
      const form = c.req.valid("form");
      const [uploads] = await Promise.all([checkZip(c, form), knownTeam(c, form.team)]);
      const { sender, warnings } = await senderOf(c, form.team);
      const { receipts, sent } = await accept(services, sender, uploads);
      const sets = await testSetsInVisit(services, task.slug);
      const reply = { receipts, checklist: checklistOf(task, sender.team, sets, sent), warnings };
      return receipts.every(({ repeat }) => repeat) ? c.json(reply, 200) : c.json(reply, 202);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/check`,
      summary: "Ask what submitting outputs by their names would do, for free",
      middleware: [forParticipants, rateLimit("CHECKS"), upload(LIMITS.zipBytes)],
      request: { params: TaskPath, body: formBody(NewZip) },
      responses: { 200: json(ZipCheckReport, "Every file would be accepted"), ...REFUSALS },
    }),
    async (c) => {
      const form = c.req.valid("form");
      const uploads = await checkZip(c, form);
      const { sender, warnings } = await senderOf(c, form.team, { isCheck: true });
      const plans = await planUploads(c.var.services, sender, uploads);
      const terms = await checkTerms(c, uploads, form.encoding);
      const files = plans.map((plan, index) => {
        const { fileName, set, system, format } = plan.upload;
        return { ...reportOf(sender, plan), file: fileName, testSet: set.slug, system, format, terms: terms[index] };
      });
      return c.json({ files, warnings }, 200);
    },
  );
