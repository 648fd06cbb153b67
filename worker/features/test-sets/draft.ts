/** Drafts a version of a test set. The first is made of the uploaded files, and a later one also of the one before. */

import { jsonPieces } from "../../../core/base/json-pieces.ts";
import type { Warning } from "../../../core/base/refusal.ts";
import { packCondition } from "../../../core/base/repeated-handouts.ts";
import type { Condition, Labelled, Langs, Occurrence, TestSet } from "../../../core/base/test-set.ts";
import { count, quote } from "../../../core/base/wording.ts";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import type { Reading } from "../../../core/formats/files/reading.ts";
import {
  withEarlierLabels,
  withEarlierTermLabels,
  withLabels,
  withoutLabels,
} from "../../../core/formats/segments/labels.ts";
import { setAsideUnscored } from "../../../core/formats/segments/rows.ts";
import { termSharer } from "../../../core/formats/shared-terms.ts";
import { declaresNoCondition, emptyHandoutWarnings } from "../../../core/formats/terms/conditions.ts";
import { addTerms, hasTerms, type Terms } from "../../../core/formats/terms/terms.ts";
import {
  joinUnannotated,
  type TestSetFiles,
  type TestSetRead,
  TestSetReader,
  type Texts,
} from "../../../core/formats/test-set.ts";
import { formatLangs, parseLangs } from "../../../core/language/codes.ts";
import type { Languages } from "../../../core/language/language.ts";
import { pairsFit } from "../../../core/language/regions.ts";
import { defaultTokenizer } from "../../../core/language/tokenizers.ts";
import type { ScoringSettings } from "../../../core/metrics/metric.ts";
import { type UnannotatedTerms, withWordsDueOnce } from "../../../core/terms/annotate.ts";
import { type Matchers, matchersFor } from "../../../core/terms/matcher.ts";
import { moveTags } from "../../../core/terms/move-tags.ts";
import { ruleOutAll } from "../../../core/variants/rule-out.ts";
import { Widener } from "../../../core/variants/widen.ts";
import type { NewTestSet } from "../../../schema/api/test-sets.ts";
import { langsOf } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { loadConditions, loadSource, scanVersion } from "../../model/test-set-files.ts";
import { ApiError } from "../../platform/errors.ts";
import { takeFile } from "../../platform/forms.ts";
import { sha256OfPieces } from "../../platform/ids.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { HOW_TO_CHANGE, placeReferences, readCorrection, readDocumentLabels, sourceChanged } from "./correction.ts";
import { type Layer, type Layers, packLayer, unpackLayer } from "./layers.ts";
import { handoutWarningsOf, type PreviousVersion } from "./previous-version.ts";

export interface VersionDraft {
  read: TestSetRead;
  settings: ScoringSettings;
  layers: Layers;
}

/** Moves the files out of the form, so that each can be freed once it has been read. */
function takeFiles(form: NewTestSet, langs: Langs): TestSetFiles {
  if (form.handout?.some((file, index) => file && !form.condition?.[index])) {
    throw new ApiError(
      400,
      "invalid_request",
      "handout: Each needs a `condition` field that names it, in the same order.",
    );
  }
  const optional = (file: File | undefined): InputFile | undefined => file && takeFile(file);
  return {
    langs,
    testset: optional(form.testset),
    source: optional(form.source),
    references: (form.reference ?? []).filter((file) => file !== undefined).map(takeFile),
    terms: optional(form.terms),
    docs: optional(form.docs),
    conditions: (form.condition ?? []).flatMap((name, index) =>
      name ? { name, terms: optional(form.handout?.[index]) } : [],
    ),
  };
}

/** A draft while it is put together. Each step replaces its test set, so that no earlier one stays in memory. */
class DraftBuilder {
  readonly reader: TestSetReader;
  readonly settings: ScoringSettings;
  readonly layers: Layers;
  testSet: TestSet;
  format = "";
  readonly #unannotated: UnannotatedTerms[] = [];
  readonly #widener: Widener;
  readonly #matchers: Matchers;

  constructor(form: NewTestSet, langs: Langs, languages: Languages, layers: Layers, earlier?: ScoringSettings) {
    this.reader = new TestSetReader(takeFiles(form, langs), { encoding: form.encoding });
    this.settings = {
      matching: form.matching ?? earlier?.matching ?? "inflected",
      tokenizer: form.tokenize ?? earlier?.tokenizer ?? defaultTokenizer(langs.target),
    };
    this.#matchers = matchersFor(languages, this.settings.matching);
    this.layers = layers;
    this.testSet = { langs, segments: [], conditions: [] };
    this.#widener = new Widener(layers.variants, langs);
  }

  add(terms: Terms, reading: Reading): void {
    const { testSet, unannotated } = addTerms(this.testSet, terms, reading, {
      matchers: this.#matchers,
      widen: (found, segment) => this.#widener.widen(found, this.layers.corrected[segment] ?? 0),
      // A layer whose glossary was not kept can only lose occurrences, so only the corrected segments are checked
      // again.
      isSettled: (segment) => terms.kind === "found" && !(segment in this.layers.corrected),
    });
    this.testSet = testSet;
    this.#unannotated.push(unannotated);
  }

  /** Makes the annotations that came with the texts the first layer. */
  async addOwn({ glossaries, reading }: Pick<Texts, "glossaries" | "reading">): Promise<void> {
    if (!glossaries && !hasTerms(this.testSet)) return;
    const terms: Terms = glossaries
      ? { kind: "glossaries", entries: glossaries }
      : { kind: "list", occurrences: this.testSet.segments.map((segment) => segment.terms) };
    if (glossaries) this.add(terms, reading);
    else this.testSet = withWordsDueOnce(this.testSet, this.#matchers.source);
    this.layers.annotations = await packLayer(reading.name, terms);
  }

  /** Adds a layer that is kept from the previous version. */
  async addKept(layer: Layer): Promise<void> {
    this.add(await unpackLayer(layer), this.reader.readingForStored(layer.name));
  }

  /** Adds the file of terms that was sent, or else the one that the previous version had. */
  async addTermsFile(): Promise<void> {
    const sent = this.reader.readTerms(this.testSet);
    if (!sent) return this.layers.terms && this.addKept(this.layers.terms);
    this.add(sent.terms, sent.reading);
    this.layers.terms = await packLayer(sent.reading.name, sent.terms);
  }

  addConditions(): void {
    this.testSet = this.reader.withConditions(this.testSet, this.#matchers.source);
  }

  finish(warnings: Warning[]): VersionDraft {
    const { settings, layers, format } = this;
    const testSet = this.reader.withLabelsInLimits(ruleOutAll(this.#widener.widenAll(this.testSet), layers.ruledOut));
    this.reader.requireSomethingToScore(testSet);
    testSet.segments.forEach(termSharer());
    const all = [...this.reader.warnings(testSet, this.#matchers), ...warnings];
    return { settings, layers, read: { testSet, format, warnings: all, findings: joinUnannotated(this.#unannotated) } };
  }
}

function addFirstTexts(builder: DraftBuilder): Promise<void> {
  const { reader } = builder;
  const { testSet, format, ...own } = reader.readTexts();
  builder.testSet = setAsideUnscored(reader.withDocuments(testSet));
  builder.format = format;
  return builder.addOwn(own);
}

export async function readFirstVersion(services: Services, form: NewTestSet, langs: Langs): Promise<VersionDraft> {
  const builder = new DraftBuilder(form, langs, await loadLanguages(services, langs), {
    banks: [],
    variants: [],
    ruledOut: [],
    corrected: {},
  });
  await addFirstTexts(builder);
  await builder.addTermsFile();
  builder.addConditions();
  // A condition with a file has been warned of already, if the file gave no term.
  const withFile = builder.reader.files.conditions?.flatMap(({ name, terms }) => (terms ? name : []));
  return builder.finish(emptyHandoutWarnings(builder.testSet.conditions, withFile));
}

function requireSameKind(form: NewTestSet, previous: PreviousVersion, langs: Langs): void {
  const { set } = previous;
  if (form.langs !== undefined && !pairsFit(parseLangs(form.langs), langs)) {
    throw sourceChanged(previous, `The test set's languages are ${formatLangs(langs)}.`);
  }
  if ((form.development ?? set.development) !== set.development) {
    throw new ApiError(
      409,
      "kind_changed",
      `"${set.slug}" was made with development=${set.development}. ${HOW_TO_CHANGE}`,
    );
  }
  for (const field of ["overall", "track"] as const) {
    if ((form[field] ?? set[field]) === set[field] || (field === "overall" && set.development)) continue;
    const cure = "A new version keeps that. Change it on the test set's page, or with `termboard testset update`.";
    throw new ApiError(409, "kind_changed", `"${set.slug}" has ${field}=${set[field] ?? "none"}. ${cure}`);
  }
}

const HANDOUTS_KEPT: Warning = {
  code: "handouts_kept",
  message: "Conditions and their hand-outs are fixed at the first import, so those of this upload were left out.",
};

/** Warns if the upload has a condition that differs from the stored ones. It may name some of them, or none. */
async function compareConditions(services: Services, { set }: PreviousVersion, sent: Condition[]): Promise<Warning[]> {
  if (declaresNoCondition(sent)) return [];
  const hashesOf = (conditions: Condition[]): Promise<string[]> =>
    Promise.all(conditions.map((condition) => sha256OfPieces(jsonPieces(packCondition(condition)))));
  const stored = await hashesOf(await loadConditions(services, set));
  return (await hashesOf(sent)).every((hash) => stored.includes(hash)) ? [] : [HANDOUTS_KEPT];
}

/** Puts the texts together, with their own annotations, and gives the remarks on them. */
async function addNextTexts(
  services: Services,
  builder: DraftBuilder,
  form: NewTestSet,
  previous: PreviousVersion,
): Promise<Warning[]> {
  const { layers } = builder;
  const loadListed = async (): Promise<Occurrence[][]> => {
    const terms = layers.annotations?.kind === "list" ? await unpackLayer(layers.annotations) : undefined;
    return terms?.kind === "list" ? terms.occurrences : [];
  };
  const ofDocuments = await readDocumentLabels(services, previous, builder.reader);
  const sent = await readCorrection(services, previous, builder.reader, loadListed);
  if (sent) builder.testSet = sent.testSet;
  else {
    const { segments, ...source } = await loadSource(services, previous.set);
    builder.testSet = { ...source, segments: segments.map((segment) => ({ ...segment, references: [], terms: [] })) };
    builder.testSet.conditions = [];
  }
  builder.format = sent?.format ?? previous.report.format;

  const dropsOthers = form.drop?.includes("references") ?? false;
  if (dropsOthers && !sent) throw new ApiError(422, "missing_reference", "To drop references, send those that stay.");
  const isSent = (form.reference ?? []).map((file) => file !== undefined);
  const places = sent && !form.testset ? placeReferences(previous, isSent, sent.widths, dropsOthers) : undefined;
  // The annotations belong to the first reference, so the tags of another file do not replace them.
  const keepsFirst = places !== undefined && places[0] === undefined;
  const bringsOwn = sent && !keepsFirst && (sent.glossaries !== undefined || hasTerms(sent.testSet));
  const listed = bringsOwn ? [] : await loadListed();
  const { segments } = builder.testSet;
  for (const [index, { labels }] of ofDocuments?.entries() ?? []) segments[index] = withLabels(segments[index], labels);
  // A label that was sent replaces the previous one of its name everywhere, and the others stay.
  const sentItems = segments.values().flatMap((segment): Labelled[] => [segment, ...segment.terms]);
  const sentNames = new Set(sentItems.flatMap(({ labels = {} }) => Object.keys(labels)));
  const dropsLabels = form.drop?.includes("labels") ?? false;
  const isReplaced = (name: string): boolean => dropsLabels || sentNames.has(name);
  let lostTags = 0;
  const tagsIn = (terms: Occurrence[]): number => terms.filter(({ referenceSpan }) => referenceSpan).length;
  await scanVersion(services, previous.version, (earlier, index) => {
    const segment = withEarlierLabels(segments[index], earlier, isReplaced);
    segments[index] = segment;
    const before = earlier.references;
    const given = sent ? segment.references : before;
    const after = places?.map((from, place) => (from === undefined ? before[place] : given[from])) ?? given;
    segment.references = after;
    if (earlier.sentences && !segment.sentences) {
      const { sentences } = earlier;
      segment.sentences = after[0] === before[0] ? sentences : sentences.map(({ reference, ...rest }) => rest);
    }
    if (JSON.stringify(after) !== JSON.stringify(before)) {
      layers.corrected[index] = layers.variants.length;
    }
    if (bringsOwn) {
      segment.terms = withEarlierTermLabels(segment.terms, earlier.terms, isReplaced);
      return;
    }
    const kept = (listed[index] ?? []).map((occurrence) => (dropsLabels ? withoutLabels(occurrence) : occurrence));
    segment.terms = before.length === 0 || after[0] === before[0] ? kept : moveTags(kept, before[0], after[0]);
    lostTags += tagsIn(kept) - tagsIn(segment.terms);
  });
  requireRoom(builder.testSet, places);

  if (bringsOwn) await builder.addOwn(sent);
  else if (layers.annotations?.kind === "list") {
    const occurrences = builder.testSet.segments.map(({ terms }) => terms);
    layers.annotations = await packLayer(layers.annotations.name, { kind: "list", occurrences });
  } else if (layers.annotations) await builder.addKept(layers.annotations);

  const message = `The correction changes the tagged words of ${count(lostTags, "occurrence")}. Such a term is still due, in its listed forms.`;
  return [...(sent?.remarks ?? []), ...(lostTags > 0 ? [{ code: "tags_lost", message }] : [])];
}

/** The reader has checked the size of the files, but not of the stored texts that join them. */
function requireRoom({ segments }: TestSet, places: unknown[] | undefined): void {
  if (!places) return;
  const encoder = new TextEncoder();
  const bytes = segments.reduce(
    (sum, { source, references }) => sum + encoder.encode(source + references.join("")).length,
    0,
  );
  if (bytes <= LIMITS.textBytes && places.length <= LIMITS.referenceFiles) return;
  const limit = `${count(LIMITS.textBytes, "byte")} or ${count(LIMITS.referenceFiles, "reference")}`;
  const detail = `With the source and the references that stay, the test set passes the limit of ${limit}. Leave out a reference.`;
  throw new ApiError(422, "test_set_too_large", detail);
}

const GLOSSARY_UNKNOWN: Warning = {
  code: "glossary_unknown",
  message:
    "An earlier release imported this test set, and did not keep its glossary. Its occurrences stay unless a corrected segment lacks them, and none is looked for anew. For that, send the glossary along, or apply the term bank again.",
};

/** Drafts a later version. `remarks` are warnings about this upload, which are not stored in the version's report. */
export async function readNextVersion(
  services: Services,
  form: NewTestSet,
  previous: PreviousVersion,
): Promise<VersionDraft & { remarks: Warning[] }> {
  const { set, version, layers: before } = previous;
  const langs = langsOf(set);
  requireSameKind(form, previous, langs);
  const drop = new Set(form.drop);
  const layers: Layers = {
    annotations: drop.has("annotations") ? undefined : before.annotations,
    terms: drop.has("terms") ? undefined : before.terms,
    banks: drop.has("banks") ? [] : before.banks,
    variants: drop.has("variants") ? [] : before.variants,
    ruledOut: drop.has("ruled-out") ? [] : before.ruledOut,
    corrected: Object.fromEntries(
      Object.entries(before.corrected).map(([index, known]) => [index, drop.has("variants") ? 0 : known]),
    ),
  };
  // Where the test set has no region, the upload may name one, to choose among those of its own files.
  const ofFiles = { ...(form.langs !== undefined && parseLangs(form.langs)), ...langs };
  const builder = new DraftBuilder(form, ofFiles, await loadLanguages(services, langs), layers, version.settings);
  const remarks = await addNextTexts(services, builder, form, previous);
  builder.testSet.langs = langs;
  // Compare the conditions and drop them first, so that a hand-out and a glossary are not in memory together.
  builder.addConditions();
  remarks.push(...(await compareConditions(services, previous, builder.testSet.conditions)));
  builder.testSet.conditions = set.boards.map(({ condition }) => ({ name: condition, handout: [] }));
  await builder.addTermsFile();
  for (const bank of layers.banks) await builder.addKept(bank);

  const isAskedAnew =
    form.testset || form.reference?.some(Boolean) || builder.settings.matching !== version.settings.matching;
  if (isAskedAnew && [layers.annotations, layers.terms, ...layers.banks].some((layer) => layer?.kind === "found")) {
    remarks.push(GLOSSARY_UNKNOWN);
  }
  if (form.title !== undefined && form.title !== set.title) {
    remarks.push({
      code: "title_kept",
      message: `A new version keeps the title ${quote(set.title)}. Retitle the test set to change it.`,
    });
  }
  return { ...builder.finish(handoutWarningsOf(previous.report)), remarks };
}
