import { disposable, type InputFile } from "../../core/formats/input-file.ts";
import { LIMITS } from "../../core/formats/limits.ts";
import { termSharer } from "../../core/formats/shared-terms.ts";
import { readTestSet, type TestSetRead } from "../../core/formats/test-set.ts";
import { formatLangs, parseLangs } from "../../core/languages.ts";
import type { Warning } from "../../core/refusal.ts";
import { packCondition } from "../../core/repeated-handouts.ts";
import type { ScoringSettings } from "../../core/scoring/scorer.ts";
import { allSegments, type Source, type TestSet } from "../../core/test-set.ts";
import { defaultTokenizer } from "../../core/tokenizers/registry.ts";
import type { NewTestSet } from "../../schema/api/test-sets.ts";
import type { TestSetRow } from "../../schema/tables/test-sets.ts";
import { inputFile } from "../http/files.ts";
import { ApiError } from "../http/problems.ts";
import type { Services } from "../services.ts";
import { loadConditions, loadSource } from "./texts.ts";

/** A new version keeps the `previous` settings that the form leaves out. */
export function readUpload(
  form: NewTestSet,
  previous?: ScoringSettings,
): { read: TestSetRead; settings: ScoringSettings } {
  const langs = parseLangs(form.langs);
  const settings = {
    matching: form.matching ?? previous?.matching ?? "inflected",
    tokenizer: form.tokenize ?? previous?.tokenizer ?? defaultTokenizer(langs.target),
  };
  if (form.handout?.some((file, index) => file && !form.condition?.[index])) {
    throw new ApiError(
      400,
      "invalid_request",
      "handout: Each needs a `condition` field that names it, in the same order.",
    );
  }
  const given = (file: File): InputFile => disposable(inputFile(file));
  const optional = (file: File | undefined): InputFile | undefined => file && given(file);
  const conditions = (form.condition ?? []).flatMap((name, index) =>
    name ? { name, file: form.handout?.[index] } : [],
  );
  const files = {
    langs,
    testset: optional(form.testset),
    source: optional(form.source),
    references: (form.reference ?? []).filter((file) => file !== undefined).map(given),
    terms: optional(form.terms),
    docs: optional(form.docs),
    conditions: conditions.map(({ name, file }) => ({ name, terms: optional(file) })),
  };
  const read = readTestSet(files, { limits: LIMITS, matching: settings.matching, encoding: form.encoding });
  read.testSet.segments.forEach(termSharer());
  return { read, settings };
}

function isSameSource(stored: Source, sent: Source): boolean {
  const [before, after] = [allSegments(stored), allSegments(sent)];
  return (
    formatLangs(stored.langs) === formatLangs(sent.langs) &&
    before.length === after.length &&
    JSON.stringify(stored.unscored) === JSON.stringify(sent.unscored) &&
    before.every(
      ({ id, doc, source }, index) =>
        after[index].id === id && after[index].doc === doc && after[index].source === source,
    )
  );
}

const HANDOUTS_KEPT: Warning = {
  code: "handouts_kept",
  message: "Conditions and their hand-outs are fixed at the first import, so those of this upload were left out.",
};

/** Submissions translate the source, so a new version cannot change it. Nor does it change the hand-outs. */
export async function checkAgainstStored(
  services: Services,
  set: TestSetRow,
  form: NewTestSet,
  testSet: TestSet,
): Promise<Warning[]> {
  const cure = "Use another slug, or delete this test set if it has no submissions.";
  if (!isSameSource(await loadSource(services, set), testSet)) {
    const rule = `A new version of "${set.slug}" must keep its languages, source, ids and documents.`;
    throw new ApiError(409, "source_changed", `${rule} ${cure}`);
  }
  for (const flag of ["development", "overall"] as const) {
    if ((form[flag] ?? set[flag]) === set[flag] || (flag === "overall" && set.development)) continue;
    throw new ApiError(409, "kind_changed", `"${set.slug}" was made with ${flag}=${set[flag]}. ${cure}`);
  }
  const [stored, sent] = [await loadConditions(services, set), testSet.conditions].map((conditions) =>
    JSON.stringify(conditions.map(packCondition)),
  );
  return stored === sent ? [] : [HANDOUTS_KEPT];
}
