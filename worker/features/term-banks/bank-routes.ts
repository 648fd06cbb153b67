import { createRoute, z } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import { TaskPath } from "../../../schema/api/fields.ts";
import { BankEstimate, BankPath, BankView, EstimateQuery, NewBank } from "../../../schema/api/term-banks.ts";
import { candidates, termBanks } from "../../../schema/tables/term-banks.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import { BANK, findOrCreateBank, requireBank, viewBank } from "./banks.ts";
import { estimateBank } from "./estimate.ts";

export const bankRoutes = router()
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
  );
