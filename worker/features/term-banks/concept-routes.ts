import { createRoute } from "@hono/zod-openapi";
import { BANK_WRITERS } from "../../../core/term-banks/concepts.ts";
import { Application, BankExportQuery, BankPath, Concepts } from "../../../schema/api/term-banks.ts";
import { ImportReport } from "../../../schema/api/test-sets.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { FILE, json, jsonBody, REFUSALS, router } from "../../model/router.ts";
import { download } from "../../platform/files.ts";
import { applyBank } from "./apply.ts";
import { BANK, langsOf, loadConcepts, requireBank } from "./banks.ts";

export const conceptRoutes = router()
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
