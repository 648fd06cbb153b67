import { and, eq, isNull, sql } from "drizzle-orm";
import type { InputFile } from "../../../../core/formats/files/input-file.ts";
import { LIMITS } from "../../../../core/formats/files/limits.ts";
import { Reading } from "../../../../core/formats/files/reading.ts";
import type { RaterJudgement } from "../../../../core/human-evaluation/answers.ts";
import { readJudgements } from "../../../../core/human-evaluation/judgements-csv.ts";
import type { JudgementsImport } from "../../../../schema/api/human-evaluation.ts";
import { type Campaign, campaigns, judgements, raters } from "../../../../schema/tables/human-evaluation.ts";
import { logged } from "../../../model/log.ts";
import type { ApiContext } from "../../../model/router.ts";
import type { Database, Statement } from "../../../platform/database.ts";
import { ApiError } from "../../../platform/errors.ts";
import { loadRatings } from "./ratings.ts";

/** Keeps the one parameter that holds them well below D1's 2 MB. */
const ROWS_PER_STATEMENT = 2000;
/** A table of judgements is in no language. */
const NO_LANGS = { source: "und", target: "und" };

const closed = (): ApiError =>
  new ApiError(409, "campaign_closed", "The campaign is closed, so its judgements no longer change.");

/**
 * If a rater has saved one of these items since they were read, and `replace` is off, the unique index fails the
 * whole batch. If the campaign has been closed, the missing rater does.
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

export async function importJudgements(
  c: ApiContext,
  campaign: Campaign,
  { file, replace, encoding }: { file: InputFile; replace: boolean; encoding?: string },
): Promise<JudgementsImport> {
  if (campaign.closedAt !== null) throw closed();
  const { services } = c.var;
  const reading = new Reading(file, NO_LANGS, LIMITS, encoding);
  const { added, replaced, ...rest } = readJudgements(reading, await loadRatings(services, campaign), replace);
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
