import { withVariants } from "../../../core/variants/widen.ts";
import type { Acceptance, Accepted } from "../../../schema/api/variants.ts";
import type { ApiContext } from "../../model/router.ts";
import { isClosed } from "../../model/schedule.ts";
import { ApiError } from "../../platform/errors.ts";
import { loadPresent } from "../test-sets/present.ts";
import { AWAITS_RESCORE, saveVersion } from "../test-sets/save-version.ts";
import { viewVariant, withChoice } from "./choice.ts";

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
    const { report: earlier, layers } = await loadPresent(services, set, version);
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
