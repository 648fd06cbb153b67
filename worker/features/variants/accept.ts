/** Checks an organiser's choice of variants and of words to rule out, and saves it in a new version of the test set. */

import { type Corpus, findTerm, type Term } from "../../../core/analysis/corpus.ts";
import { withRuledOut } from "../../../core/variants/rule-out.ts";
import {
  type AcceptedVariant,
  type AmendedTestSet,
  requireNotForbidden,
  type Variant,
  withVariants,
} from "../../../core/variants/widen.ts";
import type { Acceptance, Accepted, Choice } from "../../../schema/api/variants.ts";
import type { Version } from "../../../schema/tables/test-sets.ts";
import type { ApiContext } from "../../model/router.ts";
import { isClosed } from "../../model/schedule.ts";
import { newestVersion } from "../../model/test-sets.ts";
import { ApiError } from "../../platform/errors.ts";
import { withCorpus } from "../analysis/corpus.ts";
import { loadPreviousVersion } from "../test-sets/previous-version.ts";
import { AWAITS_RESCORE, saveVersion, staleVersion } from "../test-sets/save-version.ts";

interface Chosen {
  version: Version;
  corpus: Corpus;
  variants: Variant[];
  ruledOut: Variant[];
  /** This is the test set as the choice would make it. */
  amended: AmendedTestSet;
}

export function requireTerm(corpus: Corpus, name: string): Term {
  const term = findTerm(corpus, name);
  if (!term) throw new ApiError(422, "unknown_term", `This test set has no term "${name}".`);
  return term;
}

export function viewVariant({ term, form }: Variant): Accepted["variants"][number] {
  return { term: term.id, source: term.source, form };
}

/** Works on what the organiser chose, if it was chosen on the newest version. */
export async function withChoice<Result>(
  { var: { services, set } }: ApiContext,
  choice: Choice,
  work: (chosen: Chosen) => Promise<Result>,
): Promise<Result> {
  if (!choice.variants?.length && !choice.ruledOut?.length) {
    throw new ApiError(400, "invalid_request", "variants: Choose at least one, or words to rule out in `ruledOut`.");
  }
  const version = await newestVersion(services.db, set);
  if (version.number !== choice.version) throw staleVersion(choice.version, version.number);
  return withCorpus(services, set, version.number, (corpus) => {
    const [variants, ruledOut] = [choice.variants, choice.ruledOut].map((picks = []) =>
      picks.map(({ term, form }) => ({ term: requireTerm(corpus, term), form })),
    );
    for (const variant of variants) requireNotForbidden(corpus, variant);
    const amended = withRuledOut(withVariants(corpus.testSet, variants), ruledOut);
    return work({ version, corpus, variants, ruledOut, amended });
  });
}

const asStored = ({ term, form }: Variant): AcceptedVariant => ({ source: term.source, form });

const asLogged = (chosen: Variant[]): string[] | undefined =>
  chosen.length > 0 ? chosen.map(({ term, form }) => `${term.source} → ${form}`) : undefined;

/** Makes a version with the choice. The hand-outs are stored apart from versions, and stay as they are. */
export function acceptVariants(c: ApiContext, acceptance: Acceptance): Promise<Accepted> {
  const { services, task, set } = c.var;
  return withChoice(c, acceptance, async ({ version, variants, ruledOut, amended: { testSet } }) => {
    const closed = isClosed(task, set);
    if (closed && !acceptance.label) {
      throw new ApiError(422, "label_needed", "The test set is closed, so give a label that says why it is re-scored.");
    }
    const label = closed ? acceptance.label : undefined;
    const { report: earlier, layers } = await loadPreviousVersion(services, set, version);
    const { format, warnings, droppedTerms, skippedTerms, neverFound } = earlier;
    const { report } = await saveVersion(c, {
      set,
      previous: version,
      read: {
        testSet,
        format,
        warnings: warnings.filter(({ code }) => code !== AWAITS_RESCORE.code),
        findings: { dropped: [], neverFound: [] },
      },
      inherited: { droppedTerms, skippedTerms, neverFound },
      settings: version.settings,
      layers: {
        ...layers,
        variants: [...layers.variants, ...variants.map(asStored)],
        ruledOut: [...layers.ruledOut, ...ruledOut.map(asStored)],
      },
      label,
      action: variants.length > 0 ? "test_set.accept_variants" : "test_set.rule_out",
      details: { variants: asLogged(variants), ruledOut: asLogged(ruledOut), label },
    });
    return { version: report.version, variants: variants.map(viewVariant), ruledOut: ruledOut.map(viewVariant) };
  });
}
