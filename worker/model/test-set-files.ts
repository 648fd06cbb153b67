/** A test set in R2. Source, hand-outs and references are stored apart, so that a call loads only what it may use. */

import { jsonPieces } from "../../core/base/json-pieces.ts";
import { type PackedCondition, packCondition, unpackCondition } from "../../core/base/repeated-handouts.ts";
import {
  type Condition,
  type Segment,
  type Source,
  sourceOf,
  type TestSet,
  type UnscoredSegment,
} from "../../core/base/test-set.ts";
import { termSharer } from "../../core/formats/shared-terms.ts";
import { type Outline, OutlineBuilder } from "../../core/metrics/outline.ts";
import type { ImportReport } from "../../schema/api/test-sets.ts";
import { langsOf, type TestSetRow, type Version } from "../../schema/tables/test-sets.ts";
import { Cache } from "../platform/cache.ts";
import { readJson, readLongJson, streamItems, writeFolder } from "../platform/folders.ts";
import type { Services } from "./services.ts";

const outlines = new Cache<Outline>(({ segments }) =>
  segments.reduce((sum, { terms }) => sum + 80 + 40 * terms.length, 0),
);

function withoutHandouts<Texts extends Source>(texts: Texts): Texts {
  return { ...texts, conditions: texts.conditions.map(({ name }) => ({ name, handout: [] })) };
}

export function storeSource(services: Services, testSet: TestSet): Promise<string> {
  return writeFolder(services, "sources", {
    "source.json": jsonPieces(withoutHandouts(sourceOf(testSet))),
    "conditions.json": jsonPieces(testSet.conditions.map(packCondition)),
  });
}

export function storeVersion(
  services: Services,
  testSet: TestSet,
  report: ImportReport,
  layerFiles: Record<string, string | Uint8Array>,
): Promise<string> {
  return writeFolder(services, "versions", {
    ...layerFiles,
    "test-set.json": jsonPieces(withoutHandouts(testSet)),
    "report.json": jsonPieces(report),
  });
}

/** The source comes without its hand-outs, which `loadConditions` gives. */
export function loadSource(services: Services, set: TestSetRow): Promise<Source> {
  return readLongJson(services, set.folder, "source.json");
}

export async function loadConditions(services: Services, set: TestSetRow): Promise<Condition[]> {
  const stored: PackedCondition[] = await readLongJson(services, set.folder, "conditions.json");
  return stored.map(unpackCondition);
}

/** A version comes without its hand-outs, which `loadConditions` gives. */
export function loadVersion(services: Services, version: Version): Promise<TestSet> {
  const share = termSharer();
  return readLongJson(services, version.folder, "test-set.json", (item: Segment | UnscoredSegment | Condition) => {
    if ("terms" in item) share(item);
  });
}

/** Gives a version's scored segments in turn, so that it is never in memory whole. */
export async function* streamSegments(services: Services, version: Version): AsyncGenerator<Segment> {
  const items = streamItems<Segment | UnscoredSegment | Condition>(services, version.folder, "test-set.json");
  for await (const item of items) if ("terms" in item) yield item;
}

/** Shows `visit` each of a version's scored segments, with its index. */
export async function scanVersion(
  services: Services,
  version: Version,
  visit: (segment: Segment, index: number) => void,
): Promise<void> {
  let index = 0;
  for await (const segment of streamSegments(services, version)) visit(segment, index++);
}

export function loadOutline(services: Services, set: TestSetRow, version: Version): Promise<Outline> {
  return outlines.getOrLoad(version.folder, async () => {
    const builder = new OutlineBuilder(langsOf(set));
    await scanVersion(services, version, (segment) => builder.add(segment));
    return builder.outline;
  });
}

type StoredReport = Omit<ImportReport, "wordForms"> & Partial<Pick<ImportReport, "wordForms">>;

/** A report without `wordForms` is from a release that had Snowball's stemmers and nothing else. */
export async function loadReport(services: Services, version: Version): Promise<ImportReport> {
  const report: StoredReport = await readJson(services, version.folder, "report.json");
  const { source, target } = report.hasStemmer;
  return { wordForms: { source: source ? "snowball" : "none", target: target ? "snowball" : "none" }, ...report };
}
