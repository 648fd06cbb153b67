import { createRoute, z } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { BANK_WRITERS } from "../../../core/term-banks/concepts.ts";
import { TaskPath } from "../../../schema/api/fields.ts";
import {
  Application,
  BankEstimate,
  BankExportQuery,
  BankPath,
  BankView,
  CandidateFile,
  CandidatePage,
  CandidatePath,
  CandidateQuery,
  CandidateView,
  Concepts,
  DecisionRequest,
  EstimateQuery,
  NewBank,
  NewCandidates,
  Received,
} from "../../../schema/api/term-banks.ts";
import { ImportReport } from "../../../schema/api/test-sets.ts";
import { candidates, termBanks } from "../../../schema/tables/term-banks.ts";
import { langsOf } from "../../../schema/tables/test-sets.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers } from "../../model/policy.ts";
import { limitBody, smallBody, upload } from "../../model/request-limits.ts";
import { download, FILE, formBody, json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import { ApiError } from "../../platform/errors.ts";
import { inputFile } from "../../platform/forms.ts";
import { applyBank } from "./apply.ts";
import { bankForUpload, findOrCreateBank, loadConcepts, requireBank, viewBank } from "./banks.ts";
import { decide, estimateBank, listCandidates } from "./review.ts";
import { readCandidateFile, storeCandidates } from "./upload.ts";

const BANK = `${TASK}/termbanks/{bank}` as const;

const STORED = { 200: json(Received, "Stored; pairs that were there keep their decisions"), ...REFUSALS };

export const termBankRoutes = router()
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/termbanks`,
      summary: "Create a term bank",
      middleware: [forOrganisers, smallBody],
      request: { params: TaskPath, body: jsonBody(NewBank) },
      responses: { 200: json(BankView, "It exists already"), 201: json(BankView, "Created"), ...REFUSALS },
    }),
    async (c) => {
      const { bank, created } = await findOrCreateBank(c, c.req.valid("json"));
      const view = await viewBank(c.var.services.db, bank);
      return created ? c.json(view, 201) : c.json(view, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/termbanks`,
      summary: "List the term banks, and how far each is reviewed",
      middleware: [forOrganisers],
      request: { params: TaskPath },
      responses: { 200: json(z.object({ termBanks: z.array(BankView) }), "The term banks"), ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const banks = await db
        .select()
        .from(termBanks)
        .where(eq(termBanks.taskId, c.var.task.id))
        .orderBy(termBanks.slug);
      return c.json({ termBanks: await Promise.all(banks.map((bank) => viewBank(db, bank))) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${BANK}/estimate`,
      summary: "Estimate precision and yield from the reviewed random sample",
      middleware: [forOrganisers],
      request: { params: BankPath, query: EstimateQuery },
      responses: { 200: json(BankEstimate, "The estimate"), ...REFUSALS },
    }),
    async (c) => c.json(await estimateBank(c.var.services.db, await requireBank(c), c.req.valid("query").q), 200),
  )
  .openapi(
    createRoute({
      method: "delete",
      path: BANK,
      summary: "Delete a term bank, with its candidates and decisions",
      middleware: [forOrganisers],
      request: { params: BankPath },
      responses: { 204: { description: "Deleted" }, ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const bank = await requireBank(c);
      await db.batch([
        db.delete(candidates).where(eq(candidates.bankId, bank.id)),
        db.delete(termBanks).where(eq(termBanks.id, bank.id)),
        ...logged(c, "term_bank.delete", { termBank: bank.slug }),
      ]);
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${BANK}/candidates`,
      summary: "Add candidates to a term bank",
      middleware: [forOrganisers, limitBody(LIMITS.fileBytes)],
      request: { params: BankPath, body: jsonBody(NewCandidates) },
      responses: STORED,
    }),
    async (c) => {
      const { candidates, langs } = c.req.valid("json");
      await storeCandidates(c.var.services.db, await bankForUpload(c, langs), candidates);
      return c.json({ received: candidates.length }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${BANK}/import`,
      summary: "Add a file of candidates to a term bank",
      middleware: [forOrganisers, upload(LIMITS.fileBytes)],
      request: { params: BankPath, body: formBody(CandidateFile) },
      responses: STORED,
    }),
    async (c) => {
      const { file, langs } = c.req.valid("form");
      const candidates = readCandidateFile(inputFile(file));
      await storeCandidates(c.var.services.db, await bankForUpload(c, langs), candidates);
      return c.json({ received: candidates.length }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${BANK}/candidates`,
      summary: "List candidates, by Q or in the random order",
      middleware: [forOrganisers],
      request: { params: BankPath, query: CandidateQuery },
      responses: { 200: json(CandidatePage, "A page of candidates"), ...REFUSALS },
    }),
    async (c) => c.json(await listCandidates(c.var.services.db, await requireBank(c), c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "put",
      path: `${BANK}/candidates/{candidate}/decision`,
      summary: "Decide on a candidate, or take the decision back",
      middleware: [forOrganisers, smallBody],
      request: { params: CandidatePath, body: jsonBody(DecisionRequest) },
      responses: { 200: json(CandidateView, "Saved"), ...REFUSALS },
    }),
    async (c) => {
      const { actor, services } = c.var;
      const { reviewer, ...decision } = c.req.valid("json");
      if (reviewer !== undefined && !(actor.role === "organiser" && actor.name === reviewer)) {
        const detail = `The decision is by "${reviewer}", but the token or cookie is someone else's. Nothing was saved.`;
        throw new ApiError(409, "other_reader", detail);
      }
      return c.json(await decide(services.db, await requireBank(c), c.req.valid("param").candidate, decision), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${BANK}/concepts`,
      summary: "List the approved terms, grouped under concepts",
      middleware: [forOrganisers],
      request: { params: BankPath },
      responses: { 200: json(Concepts, "The concepts"), ...REFUSALS },
    }),
    async (c) => c.json({ concepts: await loadConcepts(c.var.services.db, await requireBank(c)) }, 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${BANK}/export`,
      summary: "Download a term bank as CSV or TBX",
      middleware: [forOrganisers],
      request: { params: BankPath, query: BankExportQuery },
      responses: { 200: FILE, ...REFUSALS },
    }),
    async (c) => {
      const bank = await requireBank(c);
      const { format } = c.req.valid("query");
      const { write, mediaType } = BANK_WRITERS[format];
      const concepts = await loadConcepts(c.var.services.db, bank);
      return download(write(concepts, langsOf(bank)), `${bank.slug}.${format}`, mediaType);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${BANK}/apply`,
      summary: "Annotate a test set with a term bank, as a new version",
      middleware: [forOrganisers, smallBody],
      request: { params: BankPath, body: jsonBody(Application) },
      responses: {
        200: json(ImportReport, "A dry run, or there was nothing to add: nothing was stored"),
        201: json(ImportReport, "The new version"),
        ...REFUSALS,
      },
    }),
    async (c) => {
      const { testset, dryRun } = c.req.valid("json");
      const { report, stored } = await applyBank(c, await requireBank(c), testset, dryRun);
      return stored ? c.json(report, 201) : c.json(report, 200);
    },
  );
