import { parseResponse } from "hono/client";
import { describeLostInReferences, forecastTable, variantCandidatesTable } from "../../../core/reports/variants.ts";
import type { VariantList, VariantPreview } from "../../../worker/api-types.ts";
import { answer, type InTask } from "../../client/answer.ts";
import { connectAsUser } from "../../client/connection.ts";
import { terminalTable } from "../../terminal/table.ts";
import { Failure } from "../../terminal/terminal.ts";

export interface VariantPick {
  term: string;
  form: string;
}

export interface VariantOptions extends InTask {
  search?: string;
  page?: string;
  preview?: VariantPick[];
  previewRuleOut?: VariantPick[];
  metric?: string;
  condition?: string;
  official?: boolean;
  final?: boolean;
  accept?: VariantPick[];
  ruleOut?: VariantPick[];
  label?: string;
  basedOn?: number;
}

function describeList({ version, pooled, teams, page, pages, behind, exact, candidates }: VariantList): string {
  return [
    `Version ${version}; outputs: ${pooled}; teams: ${teams}; page ${page} of ${pages}`,
    behind.length ? `Left out until they are scored on this version: ${behind.join(", ")}` : [],
    exact ? [] : "The rarest renderings were forgotten, so the counts are lower bounds.",
    terminalTable(variantCandidatesTable(candidates)),
  ]
    .flat()
    .join("\n");
}

function describePreview({ version, condition, metric, scope, variants, ruledOut, entries }: VariantPreview): string {
  const preferred = variants
    .filter((variant) => variant.preferred)
    .map(({ form, source }) => `"${form}" would become the preferred form of "${source}".`);
  const inReferences = ruledOut.filter((words) => words.inReferences > 0).map(describeLostInReferences);
  const heading = `A preview on version ${version}, by ${metric} (condition ${condition}, ${scope} scores). Nothing was stored.`;
  return [heading, ...preferred, ...inReferences, terminalTable(forecastTable(entries))].join("\n");
}

export async function runVariants(set: string, options: VariantOptions): Promise<void> {
  const { task, preview, previewRuleOut, accept, ruleOut, metric, condition, label } = options;
  const isSaving = accept !== undefined || ruleOut !== undefined;
  if (isSaving && (preview || previewRuleOut)) {
    throw new Failure("Give either --preview and --preview-rule-out, or --accept and --rule-out.");
  }
  const { variants: calls, report } = connectAsUser().api.tasks[":task"].testsets[":set"];
  const param = { task, set };
  const [variants, ruledOut] = [preview ?? accept, previewRuleOut ?? ruleOut];
  if (!variants && !ruledOut) {
    const list = await parseResponse(calls.$get({ param, query: { q: options.search, page: options.page } }));
    return answer(options, list, describeList(list));
  }
  const version = options.basedOn ?? (await parseResponse(report.$get({ param }))).version;
  if (isSaving) {
    const saved = await parseResponse(calls.$post({ param, json: { version, variants, ruledOut, label } }));
    const changes = Object.entries({ accepts: saved.variants, "rules out": saved.ruledOut })
      .filter(([, picks]) => picks.length > 0)
      .map(([verb, picks]) => `${verb} ${picks.map(({ form, source }) => `"${form}" for "${source}"`).join(", ")}`);
    return answer(
      options,
      saved,
      `Version ${saved.version} of ${set} ${changes.join(", and ")}. Re-scoring has begun.`,
    );
  }
  const systems = options.official ? "primary" : undefined;
  const scope = options.final ? "final" : undefined;
  const foreseen = await parseResponse(
    calls.preview.$post({ param, json: { version, variants, ruledOut, metric, condition, systems, scope } }),
  );
  answer(options, foreseen, describePreview(foreseen));
}
