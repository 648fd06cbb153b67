import { type Corpus, findTerm, type Term } from "../../../core/analysis/corpus.ts";
import type { Variant } from "../../../core/variants/widen.ts";
import type { Accepted, Choice } from "../../../schema/api/variants.ts";
import type { Version } from "../../../schema/tables/test-sets.ts";
import type { ApiContext } from "../../model/router.ts";
import { newestVersion } from "../../model/test-sets.ts";
import { ApiError } from "../../platform/errors.ts";
import { withCorpus } from "../analysis/corpus.ts";
import { staleVersion } from "../test-sets/save-version.ts";

export interface Chosen {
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
