import { type Corpus, type IndexedVersion, indexVersion } from "../../../core/analysis/corpus.ts";
import type { TestSetRow } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { loadVersion } from "../../model/test-set-files.ts";
import { versionInVisit } from "../../model/visit.ts";
import { Cache } from "../../platform/cache.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { driveRead, Gate } from "../../platform/pacing.ts";

const BYTES_PER_OCCURRENCE = 300;
const indexed = new Cache<IndexedVersion>(
  // Sentences repeat the texts and the terms of their segments.
  ({ testSet, characters, occurrences }) =>
    (testSet.segments.some(({ sentences }) => sentences) ? 2 : 1) *
    (2 * characters + BYTES_PER_OCCURRENCE * occurrences),
);

/** The capacity is in segments. It admits four small test sets at once, or one of the largest and a small one. */
const inWork = new Gate({ capacity: 40_000 });
const LEAST_WEIGHT = 10_000;

async function loadCorpus(services: Services, set: TestSetRow, number: number): Promise<Corpus> {
  const version = await versionInVisit(services, set.id, number);
  const kept = await indexed.getOrLoad(version.folder, async () =>
    driveRead(indexVersion(await loadVersion(services, version), version.settings)),
  );
  return { ...kept, languages: await loadLanguages(services, kept.testSet.langs) };
}

/** Waits until the isolate has room for a version of a test set, and for what is read along with it. */
export function withCorpus<Result>(
  services: Services,
  set: TestSetRow,
  version: number,
  work: (corpus: Corpus) => Promise<Result>,
): Promise<Result> {
  return inWork.pass(Math.max(set.segments, LEAST_WEIGHT), async () => work(await loadCorpus(services, set, version)));
}
