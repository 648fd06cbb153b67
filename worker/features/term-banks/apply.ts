import type { TestSet } from "../../../core/base/test-set.ts";
import { count } from "../../../core/base/wording.ts";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import { addTerms, readTerms } from "../../../core/formats/terms/terms.ts";
import { formatLangs } from "../../../core/language/codes.ts";
import { pairsFit } from "../../../core/language/regions.ts";
import { BANK_WRITERS } from "../../../core/term-banks/concepts.ts";
import { matchersFor } from "../../../core/terms/matcher.ts";
import { ruleOutAll } from "../../../core/variants/rule-out.ts";
import { Widener } from "../../../core/variants/widen.ts";
import type { TermBank } from "../../../schema/tables/term-banks.ts";
import { langsOf } from "../../../schema/tables/test-sets.ts";
import type { ApiContext } from "../../model/router.ts";
import { loadVersion } from "../../model/test-set-files.ts";
import { newestVersion, requireTestSet } from "../../model/test-sets.ts";
import { emptyCaches } from "../../platform/cache.ts";
import { ApiError } from "../../platform/errors.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { packLayer } from "../test-sets/layers.ts";
import { handoutWarningsOf, loadPreviousVersion } from "../test-sets/previous-version.ts";
import { type Saved, saveVersion } from "../test-sets/save-version.ts";
import { loadConcepts } from "./banks.ts";

const occurrencesIn = ({ segments }: TestSet): number => segments.reduce((sum, { terms }) => sum + terms.length, 0);

/** Adds the bank's terms to the newest version. They go in as a glossary's file does, and so under the same limits. */
export async function applyBank(c: ApiContext, bank: TermBank, slug: string, dryRun?: boolean): Promise<Saved> {
  const { services, task } = c.var;
  const set = await requireTestSet(services.db, task, slug);
  if (!pairsFit(langsOf(set), langsOf(bank))) {
    const detail = `The term bank is for ${formatLangs(langsOf(bank))}, and the test set for ${formatLangs(langsOf(set))}.`;
    throw new ApiError(422, "wrong_language", detail);
  }
  const concepts = await loadConcepts(services.db, bank);
  if (concepts.length === 0) {
    throw new ApiError(422, "empty_glossary", "The term bank has no terms yet. Mark some candidates as terms first.");
  }
  // Annotating the whole test set takes as much memory as importing it.
  emptyCaches();
  const previous = await newestVersion(services.db, set);
  const { settings } = previous;
  const { layers: earlier, report } = await loadPreviousVersion(services, set, previous);
  const before = await loadVersion(services, previous);
  const bytes = new TextEncoder().encode(BANK_WRITERS.csv.write(concepts, before.langs));
  const reading = new Reading({ name: bank.slug, bytes }, before.langs, LIMITS);
  const terms = readTerms(before, reading);
  reading.close();
  const { corrected, variants, banks } = earlier;
  const widener = new Widener(variants, before.langs);
  const { unannotated, testSet: annotated } = addTerms(before, terms, reading, {
    matchers: matchersFor(await loadLanguages(services, before.langs), settings.matching),
    widen: (found, segment) => widener.widen(found, corrected[segment] ?? 0),
  });
  const testSet = ruleOutAll(widener.widenAll(annotated), earlier.ruledOut);
  const layers = { ...earlier, banks: [...banks, await packLayer(bank.slug, terms)] };
  const [kept, all] = [before, testSet].map(occurrencesIn);
  const message = `The term bank adds ${count(all - kept, "occurrence")} to the ${kept.toLocaleString("en")} of version ${previous.number}. Those stay as they are, with their accepted forms, and so do the hand-outs.`;
  const warnings = [
    { code: "terms_added", message },
    ...reading.warnings.filter(({ code }) => code !== "terms_added"),
    ...handoutWarningsOf(report),
  ];
  const read = { testSet, format: report.format, findings: unannotated, warnings };
  return saveVersion(c, { set, previous, read, settings, layers, dryRun, action: "term_bank.apply" });
}
