/**
 * Imports a test set or a new version of one: it reads a draft, compares it with the previous version, and saves it.
 */
import { DEFAULT_CONDITION, tagOf } from "../../../core/base/test-set.ts";
import { count, listSome, quote } from "../../../core/base/wording.ts";
import { SOURCE_FORMATS, type SourceFormat } from "../../../core/formats/source-export.ts";
import type { TestSetRead } from "../../../core/formats/test-set.ts";
import { languageNames, parseLangs } from "../../../core/language/codes.ts";
import type { ImportResult, NewTestSet, VersionChanges } from "../../../schema/api/test-sets.ts";
import type { TestSetRow } from "../../../schema/tables/test-sets.ts";
import { requireStaysClosed } from "../../model/consequences.ts";
import type { ApiContext } from "../../model/router.ts";
import { findTestSet, type LoadedTestSet, newestVersion } from "../../model/test-sets.ts";
import { requireDeclared } from "../../model/tracks.ts";
import { emptyCaches } from "../../platform/cache.ts";
import { ApiError } from "../../platform/errors.ts";
import { newId, randomHex } from "../../platform/ids.ts";
import { compareVersions } from "./changes.ts";
import { readFirstVersion, readNextVersion } from "./draft.ts";
import { forecastBoards } from "./forecast.ts";
import { loadPreviousVersion } from "./previous-version.ts";
import { saveVersion, staleVersion } from "./save-version.ts";

interface Imported {
  result: ImportResult;
  stored: boolean;
}

/** Teams get plain text, unless that has no room for the hand-outs or for a segment's line breaks. */
function defaultSourceFormat({ testSet: { conditions, segments }, format }: TestSetRead): SourceFormat {
  const isPlain = conditions[0].name === DEFAULT_CONDITION && !segments.some(({ source }) => source.includes("\n"));
  if (isPlain) return "text";
  return SOURCE_FORMATS.find((name) => name === format && ["wmt25", "wmt26"].includes(name)) ?? "jsonl";
}

function newRow(taskId: string, form: NewTestSet, read: TestSetRead): Omit<TestSetRow, "folder"> {
  const { langs, segments } = read.testSet;
  return {
    id: newId(),
    taskId,
    slug: form.slug,
    title: form.title ?? languageNames(langs).join("–"),
    sourceLang: tagOf(langs, "source"),
    targetLang: tagOf(langs, "target"),
    sourceFormat: defaultSourceFormat(read),
    development: form.development ?? false,
    overall: !form.development && (form.overall ?? true),
    track: form.track ?? null,
    segments: segments.length,
    documents: new Set(segments.map(({ doc }) => doc)).size,
    holdoutSeed: randomHex(16),
    releasedAt: null,
    createdAt: Date.now(),
  };
}

async function importFirst(c: ApiContext, form: NewTestSet): Promise<Imported> {
  if (form.langs === undefined) {
    const cause = `There is no test set "${form.slug}" yet, and a first import needs its languages, such as en-fr.`;
    throw new ApiError(400, "invalid_request", `langs: ${cause} For a new version, check the slug.`);
  }
  const { services, task } = c.var;
  if (form.track !== undefined) requireDeclared(task, form.track);
  if (!form.development) await requireStaysClosed(services.db, task, { ...task, allReleased: false });
  const draft = await readFirstVersion(c.var.services, form, parseLangs(form.langs));
  const { report, fingerprint, stored } = await saveVersion(c, {
    ...draft,
    set: newRow(task.id, form, draft.read),
    previous: undefined,
    dryRun: form.dryRun,
    check: ({ fingerprint }) => requirePreviewed(form, fingerprint),
    action: "test_set.import",
    details: { track: form.track },
  });
  return { result: { ...report, fingerprint }, stored };
}

function requirePreviewed({ previewed }: NewTestSet, fingerprint: string): void {
  if (previewed === undefined || previewed === fingerprint) return;
  const cause = "These files and settings are not those that were previewed, so nothing was stored.";
  throw new ApiError(409, "not_previewed", `${cause} Send the same ones, or preview these.`);
}

function lossRefusal({ from, losses, lostTerms, lostVariants }: Omit<VersionChanges, "isNew" | "terms">): ApiError {
  const terms = losses.items.filter(({ isGone }) => isGone).map(({ source }) => quote(source));
  const variants = lostVariants.items.map(({ source, form }) => `${quote(form)} for ${quote(source)}`);
  const lost = [
    lostTerms > 0 ? `${count(lostTerms, "term")} (${listSome(terms)})` : [],
    lostVariants.total > 0 ? `${count(lostVariants.total, "accepted variant")} (${listSome(variants)})` : [],
  ];
  const cause = `This would lose ${lost.flat().join(" and ")} of version ${from}, so nothing was stored.`;
  return new ApiError(409, "would_lose_terms", `${cause} Check the files, or allow the loss if you mean it.`);
}

async function importNext(c: ApiContext, form: NewTestSet, set: LoadedTestSet): Promise<Imported> {
  const { services } = c.var;
  const newest = await newestVersion(services.db, set);
  if ((form.basedOn ?? newest.number) !== newest.number) throw staleVersion(form.basedOn ?? 0, newest.number);
  const previous = await loadPreviousVersion(services, set, newest);
  const { remarks, ...draft } = await readNextVersion(services, form, previous);
  const changes = await compareVersions(services, previous, draft, form.drop ?? []);
  const [glossary, sent] = [previous.layers.terms, draft.layers.terms];
  const { report, fingerprint, isChanged, stored } = await saveVersion(c, {
    ...draft,
    set,
    previous: newest,
    hasNewGlossary: glossary?.kind === "glossary" && sent !== undefined && sent.hash !== glossary.hash,
    dryRun: form.dryRun,
    check({ fingerprint }) {
      requirePreviewed(form, fingerprint);
      if (changes.needsConsent && !form.allowLoss && !form.dryRun) throw lossRefusal(changes);
    },
    action: "test_set.import",
    details: {
      lostTerms: changes.lostTerms || undefined,
      lostVariants: changes.lostVariants.total || undefined,
    },
  });
  const { testSet } = draft.read;
  // Drop the unannotated terms before the forecast scores anything: they can take as much memory as the annotations.
  draft.read.findings = { dropped: [], neverFound: [] };
  const result: ImportResult = {
    ...report,
    warnings: [...remarks, ...report.warnings],
    fingerprint,
    changes: { ...changes, isNew: isChanged, terms: { before: previous.report.terms, after: report.terms } },
    forecast: form.dryRun && isChanged ? await forecastBoards(c, set, testSet, report) : undefined,
  };
  return { result, stored };
}

/** Reads an upload as a new test set, or as a new version of the one with its slug. */
export async function importTestSet(c: ApiContext, form: NewTestSet): Promise<Imported> {
  // An import can take over 90 MB, even of a small file, since it annotates the whole test set.
  emptyCaches();
  const existing = await findTestSet(c.var.services.db, c.var.task, form.slug);
  return existing ? importNext(c, form, existing) : importFirst(c, form);
}
