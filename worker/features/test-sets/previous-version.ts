/**
 * The version that a new one starts from. Release 0.1 stored no layers, so for its versions they are worked out here:
 * the log says which variants and term banks came after the last upload, and that upload's report says what it was made
 * from.
 */
import { and, eq, gte, inArray, sql } from "drizzle-orm";
import * as z from "zod";
import type { Warning } from "../../../core/base/refusal.ts";
import type { Occurrence } from "../../../core/base/test-set.ts";
import { termSharer } from "../../../core/formats/shared-terms.ts";
import type { FoundTerm } from "../../../core/terms/glossary.ts";
import { type AcceptedVariant, Widener } from "../../../core/variants/widen.ts";
import type { ImportReport } from "../../../schema/api/test-sets.ts";
import { logEntries } from "../../../schema/tables/tasks.ts";
import { langsOf, type Version, versions } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { loadReport, scanVersion } from "../../model/test-set-files.ts";
import type { LoadedTestSet } from "../../model/test-sets.ts";
import { type Layer, type Layers, loadLayers, packLayer } from "./layers.ts";

export interface PreviousVersion {
  set: LoadedTestSet;
  version: Version;
  report: ImportReport;
  layers: Layers;
}

export async function loadPreviousVersion(
  services: Services,
  set: LoadedTestSet,
  version: Version,
): Promise<PreviousVersion> {
  const [report, layers] = await Promise.all([loadReport(services, version), loadLayers(services, version)]);
  return { set, version, report, layers: layers ?? (await recoverLayers(services, set, version)) };
}

/** The hand-outs never change, so the warnings about them hold for every later version. */
export function handoutWarningsOf({ warnings }: ImportReport): Warning[] {
  return warnings.filter(({ code }) => code === "empty_handout");
}

// Working out the layers of a version that release 0.1 stored

const LoggedChange = z.object({ version: z.number(), variants: z.array(z.string()).default([]) });
const ARROW = " → ";
const FORMATS_WITH_ANNOTATIONS = ["jsonl", "sgml", "wmt25", "wmt26"];

/** Lists the versions that were made by accepting variants or by applying a term bank. */
async function loadLoggedChanges({ db }: Services, set: LoadedTestSet): Promise<z.infer<typeof LoggedChange>[]> {
  const rows = await db
    .select({ details: logEntries.details })
    .from(logEntries)
    .where(
      and(
        eq(logEntries.taskId, set.taskId),
        inArray(logEntries.action, ["test_set.accept_variants", "term_bank.apply"]),
        eq(sql`json_extract(${logEntries.details}, '$.testSet')`, set.slug),
        // A test set that was deleted may have had the same slug.
        gte(logEntries.at, set.createdAt),
      ),
    )
    .orderBy(logEntries.id);
  return rows.map(({ details }) => LoggedChange.parse(details));
}

/**
 * The log joins a term and its form with an arrow, which either may hold too. So this gives every way to split them.
 */
function possibleVariants(logged: string): AcceptedVariant[] {
  const parts = logged.split(ARROW);
  return parts
    .slice(1)
    .map((_, index) => ({ source: parts.slice(0, index + 1).join(ARROW), form: parts.slice(index + 1).join(ARROW) }));
}

function isFound(occurrence: Occurrence): occurrence is FoundTerm {
  return occurrence.sourceSpan !== undefined && occurrence.referenceSpan === undefined;
}

async function layerOf(name: string, lists: Occurrence[][], isOfGlossary: boolean): Promise<Layer | undefined> {
  if (lists.every(({ length }) => length === 0)) return undefined;
  if (!isOfGlossary || !lists.every((list) => list.every(isFound))) {
    return packLayer(name, { kind: "list", occurrences: lists });
  }
  return packLayer(name, { kind: "found", occurrences: lists.map((list) => list.filter(isFound)) });
}

/** Where nothing shows that a file of terms was sent, the annotations count as the test set's own. */
async function splitUpload(
  lists: Occurrence[][],
  report: ImportReport,
): Promise<Pick<Layers, "annotations" | "terms">> {
  const { format, warnings, droppedTerms, neverFound, unattestedTerms } = report;
  const [own, file] = ["the test set", "the file of terms"];
  if (!FORMATS_WITH_ANNOTATIONS.includes(format)) {
    return { terms: await layerOf(file, lists, unattestedTerms.total === 0) };
  }
  // WMT25's documents bring glossaries of their own.
  const isWmt25 = format === "wmt25";
  const hasGlossary =
    warnings.some(({ code }) => code === "terms_added") || (!isWmt25 && droppedTerms.total + neverFound.total > 0);
  if (!hasGlossary) return { annotations: await layerOf(own, lists, isWmt25) };
  // A glossary's occurrences follow the others.
  const firstFound = lists.map((list) => list.findLastIndex((occurrence) => !isFound(occurrence)) + 1);
  const annotated = lists.map((list, index) => list.slice(0, firstFound[index]));
  const found = lists.map((list, index) => list.slice(firstFound[index]));
  return {
    annotations: await layerOf(own, annotated, false),
    terms: await layerOf(file, found, unattestedTerms.total === 0 || annotated.some(({ length }) => length > 0)),
  };
}

async function recoverLayers(services: Services, set: LoadedTestSet, newest: Version): Promise<Layers> {
  const changes = await loadLoggedChanges(services, set);
  let number = newest.number;
  while (number > 1 && changes.some(({ version }) => version === number)) number--;
  const [upload] = await services.db
    .select()
    .from(versions)
    .where(and(eq(versions.testSetId, set.id), eq(versions.number, number)));
  const share = termSharer();
  const uploaded: Occurrence[][] = [];
  await scanVersion(services, upload, (segment) => {
    share(segment);
    uploaded.push(segment.terms);
  });

  // An upload may have dropped a variant since it was accepted, so only those that are still there count.
  const logged = [...new Set(changes.flatMap(({ variants }) => variants))].flatMap(possibleVariants);
  const widener = new Widener(logged, langsOf(set));
  const inForce = new Set<number>();
  const ofBanks: Occurrence[][] = [];
  await scanVersion(services, newest, ({ terms }, index) => {
    const narrowed = terms.map((occurrence) => {
      const accepted = widener.acceptedBy(occurrence);
      for (const position of accepted) inForce.add(position);
      const isListed = (form: string, place: number): boolean =>
        place === 0 || form === occurrence.preferred || !accepted.some((position) => logged[position].form === form);
      return { ...occurrence, targets: occurrence.targets.filter(isListed) };
    });
    // A term bank's occurrences follow those of the upload.
    const added = narrowed.slice(uploaded[index].length);
    share({ terms: added });
    ofBanks.push(added);
  });
  const banks = await layerOf("applied earlier", ofBanks, true);
  return {
    ...(await splitUpload(uploaded, await loadReport(services, upload))),
    banks: banks ? [banks] : [],
    variants: logged.filter((_, position) => inForce.has(position)),
    ruledOut: [],
    corrected: {},
  };
}
