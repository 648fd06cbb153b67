import { type Corpus, findTerm, type Term } from "../../../core/analysis/corpus.ts";
import { type Variant, withVariants } from "../../../core/variants/widen.ts";
import type { Acceptance, Accepted, Choice } from "../../../schema/api/variants.ts";
import type { Version } from "../../../schema/tables/test-sets.ts";
import type { ApiContext } from "../../model/router.ts";
import { isClosed } from "../../model/schedule.ts";
import { newestVersion } from "../../model/test-sets.ts";
import { ApiError } from "../../platform/errors.ts";
import { withCorpus } from "../analysis/corpus.ts";
import { loadPreviousVersion } from "../test-sets/previous-version.ts";
import { AWAITS_RESCORE, saveVersion, staleVersion } from "../test-sets/save-version.ts";

/** Checks an organiser's choice of variants, and accepts them in a new version of the test set. */

interface Chosen {
  version: Version;
  corpus: Corpus;
  variants: Variant[];
}

export function requireTerm(corpus: Corpus, name: string): Term {
  const term = findTerm(corpus, name);
  if (!term) throw new ApiError(422, "unknown_term", `This test set has no term "${name}".`);
  return term;
}

export function viewVariant({ term, form }: Variant): Accepted["variants"][number] {
  return { term: term.id, source: term.source, form };
}

/** Works on the variants that the organiser chose, if they were chosen on the newest version. */
export async function withChoice<Result>(
  { var: { services, set } }: ApiContext,
  choice: Choice,
  work: (chosen: Chosen) => Promise<Result>,
): Promise<Result> {
  const version = await newestVersion(services.db, set);
  if (version.number !== choice.version) throw staleVersion(choice.version, version.number);
  return withCorpus(services, set, version.number, (corpus) => {
    const variants = choice.variants.map(({ term, form }) => ({ term: requireTerm(corpus, term), form }));
    return work({ version, corpus, variants });
  });
}

/** Makes a version that accepts the variants. The hand-outs are stored apart from versions, and stay as they are. */
export function acceptVariants(c: ApiContext, acceptance: Acceptance): Promise<Accepted> {
  const { services, task, set } = c.var;
  return withChoice(c, acceptance, async ({ version, corpus, variants }) => {
    const { testSet } = withVariants(corpus.testSet, variants);
    const closed = isClosed(task, set);
    if (closed && !acceptance.label) {
      throw new ApiError(422, "label_needed", "The test set is closed, so give a label that says why it is re-scored.");
    }
    const label = closed ? acceptance.label : undefined;
    const { report: earlier, layers } = await loadPreviousVersion(services, set, version);
    const { format, warnings, droppedTerms, neverFound } = earlier;
    const accepted = variants.map(({ term, form }) => ({ source: term.source, form }));
    const { report } = await saveVersion(c, {
      set,
      previous: version,
      read: {
        testSet,
        format,
        warnings: warnings.filter(({ code }) => code !== AWAITS_RESCORE.code),
        findings: { dropped: [], neverFound: [] },
      },
      inherited: { droppedTerms, neverFound },
      settings: version.settings,
      layers: { ...layers, variants: [...layers.variants, ...accepted] },
      label,
      action: "test_set.accept_variants",
      details: { variants: variants.map(({ term, form }) => `${term.source} → ${form}`), label },
    });
    return { version: report.version, variants: variants.map(viewVariant) };
  });
}
