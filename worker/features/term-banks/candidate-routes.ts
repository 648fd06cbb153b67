import { createRoute } from "@hono/zod-openapi";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import {
  BankPath,
  CandidateFile,
  CandidatePage,
  CandidatePath,
  CandidateQuery,
  CandidateView,
  DecisionRequest,
  NewCandidates,
  Received,
} from "../../../schema/api/term-banks.ts";
import { forOrganisers } from "../../model/policy.ts";
import { limitBody, smallBody, upload } from "../../model/request-limits.ts";
import { formBody, json, jsonBody, REFUSALS, router } from "../../model/router.ts";
import { ApiError } from "../../platform/errors.ts";
import { inputFile } from "../../platform/forms.ts";
import { BANK, bankForUpload, requireBank } from "./banks.ts";
import { readCandidateFile } from "./candidate-file.ts";
import { decide, listCandidates } from "./review.ts";
import { storeCandidates } from "./store-candidates.ts";

const STORED = { 200: json(Received, "Stored; pairs that were there keep their decisions"), ...REFUSALS };

export const candidateRoutes = router()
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
  );
