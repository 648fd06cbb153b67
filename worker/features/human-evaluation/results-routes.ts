/** The routes for a campaign's results, and for exporting and importing its judgements. */
import { createRoute } from "@hono/zod-openapi";
import { and, eq, isNull, sql } from "drizzle-orm";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import type { RaterJudgement } from "../../../core/human-evaluation/answers.ts";
import { readJudgements, writeJudgements } from "../../../core/human-evaluation/judgements-csv.ts";
import {
  CampaignPath,
  CampaignResults,
  JudgementsImport,
  JudgementsQuery,
  JudgementsUpload,
} from "../../../schema/api/human-evaluation.ts";
import { type Campaign, campaigns, judgements, raters } from "../../../schema/tables/human-evaluation.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers } from "../../model/policy.ts";
import { upload } from "../../model/request-limits.ts";
import { type ApiContext, download, FILE, formBody, json, REFUSALS, router } from "../../model/router.ts";
import type { Database, Statement } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";
import { inputFile } from "../../platform/forms.ts";
import { CAMPAIGN, loadJudgedCampaign, requireCampaign } from "./lookup.ts";
import { viewResults } from "./results.ts";

/** A statement's rows travel as one JSON parameter, which must stay well below D1's 2 MB. */
const ROWS_PER_STATEMENT = 2000;
/** A table of judgements is in no language. */
const NO_LANGS = { source: "und", target: "und" };

const closed = (): ApiError =>
  new ApiError(409, "campaign_closed", "The campaign is closed, so its judgements no longer change.");

/**
 * Two races fail the whole batch. If a rater has saved one of these items meanwhile and `replace` is off, the insert
 * breaks the unique index. If the campaign has been closed meanwhile, the rater's id is null, which breaks NOT NULL.
 */
function store(db: Database, { id }: Campaign, rows: RaterJudgement[], replace: boolean): Statement {
  const rater = db
    .select({ id: raters.id })
    .from(raters)
    .innerJoin(campaigns, eq(campaigns.id, raters.campaignId))
    .where(and(eq(campaigns.id, id), isNull(campaigns.closedAt), eq(raters.position, sql`given.value ->> 'rater'`)));
  const insert = db
    .insert(judgements)
    .select(
      sql`select null, ${rater}, given.value ->> 'item', given.value -> 'value', ${Date.now()} from json_each(${JSON.stringify(rows)}) as given where true`,
    );
  const set = { value: sql`excluded.value`, savedAt: sql`excluded."savedAt"` };
  return replace ? insert.onConflictDoUpdate({ target: [judgements.raterId, judgements.item], set }) : insert;
}

async function importJudgements(
  c: ApiContext,
  campaign: Campaign,
  { file, replace, encoding }: { file: InputFile; replace: boolean; encoding?: string },
): Promise<JudgementsImport> {
  if (campaign.closedAt !== null) throw closed();
  const { services } = c.var;
  const reading = new Reading(file, NO_LANGS, LIMITS, encoding);
  const { added, replaced, ...rest } = readJudgements(reading, await loadJudgedCampaign(services, campaign), replace);
  const counts = { added: added.length, replaced: replaced.length };
  const rows = [...added, ...replaced];
  const [first, ...others] = Array.from({ length: Math.ceil(rows.length / ROWS_PER_STATEMENT) }, (_, part) =>
    store(services.db, campaign, rows.slice(part * ROWS_PER_STATEMENT, (part + 1) * ROWS_PER_STATEMENT), replace),
  );
  if (!first) return { ...counts, ...rest };
  const entry = logged(c, "campaign.import_judgements", { campaign: campaign.title, file: file.name, ...counts });
  await services.db.batch([first, ...others, ...entry]).catch((error: unknown) => {
    if (String(error).includes("NOT NULL constraint")) throw closed();
    if (!String(error).includes("UNIQUE constraint")) throw error;
    const detail = "A rater judged one of these items during the import, so nothing was stored. Send the file again.";
    throw new ApiError(409, "conflicting_judgement", detail);
  });
  return { ...counts, ...rest };
}

export const campaignResultRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${CAMPAIGN}/results`,
      summary: "Get a campaign's scores, its raters' agreement, and each metric's correlation with them",
      middleware: [forOrganisers],
      request: { params: CampaignPath },
      responses: { 200: json(CampaignResults, "The results so far"), ...REFUSALS },
    }),
    async (c) => c.json(await viewResults(c.var.services, await requireCampaign(c)), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${CAMPAIGN}/judgements`,
      summary: "Download a campaign's judgements as CSV",
      middleware: [forOrganisers],
      request: { params: CampaignPath, query: JudgementsQuery },
      responses: { 200: FILE, ...REFUSALS },
    }),
    async (c) => {
      const campaign = await requireCampaign(c);
      const csv = writeJudgements(
        await loadJudgedCampaign(c.var.services, campaign),
        c.req.valid("query").full ?? false,
      );
      return download(csv, `judgements-${campaign.id}.csv`, "text/csv; charset=utf-8");
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${CAMPAIGN}/judgements`,
      summary: "Import judgements from CSV, all or none",
      middleware: [forOrganisers, upload(LIMITS.fileBytes)],
      request: { params: CampaignPath, body: formBody(JudgementsUpload) },
      responses: { 200: json(JudgementsImport, "What was stored"), ...REFUSALS },
    }),
    async (c) => {
      const { file, replace = false, encoding } = c.req.valid("form");
      const sent = { file: inputFile(file), replace, encoding };
      return c.json(await importJudgements(c, await requireCampaign(c), sent), 200);
    },
  );
