/**
 * Works out what a new version changes. The previous one is read a segment at a time, so the two are never in memory
 * together.
 */

import type { Occurrence, Segment, TestSet } from "../../../core/base/test-set.ts";
import { listingOf } from "../../../core/formats/import-report.ts";
import { foldedKey } from "../../../core/language/language.ts";
import type { RuledOutWords } from "../../../core/variants/rule-out.ts";
import { Widener } from "../../../core/variants/widen.ts";
import type { NewTestSet, VersionChanges } from "../../../schema/api/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { scanVersion } from "../../model/test-set-files.ts";
import type { VersionDraft } from "./draft.ts";
import type { PreviousVersion } from "./previous-version.ts";

const MOST_FORMS = 10;

type Loss = VersionChanges["losses"]["items"][number];

/** Counts the occurrences and the accepted forms that each term loses, segment by segment. */
class Losses {
  readonly occurrences = { lost: 0, gained: 0 };
  readonly #byTerm = new Map<string, Loss>();
  readonly #langs: TestSet["langs"];

  constructor(langs: TestSet["langs"]) {
    this.#langs = langs;
  }

  compare(before: Occurrence[], after: Occurrence[]): void {
    if (JSON.stringify(before) === JSON.stringify(after)) return;
    const now = Map.groupBy(after, (occurrence) => this.#termOf(occurrence));
    let kept = 0;
    for (const [term, was] of Map.groupBy(before, (occurrence) => this.#termOf(occurrence))) {
      const is = now.get(term) ?? [];
      const keyOf = (form: string): string => foldedKey(form, this.#langs.target);
      const accepted = new Set(is.flatMap(({ targets }) => targets.map(keyOf)));
      const forms =
        is.length === 0 ? [] : was.flatMap(({ targets }) => targets.filter((form) => !accepted.has(keyOf(form))));
      const lost = Math.max(0, was.length - is.length);
      kept += was.length - lost;
      if (lost === 0 && forms.length === 0) continue;
      const loss = this.#byTerm.get(term) ?? { source: was[0].source, occurrences: 0, isGone: true, forms: [] };
      loss.occurrences += lost;
      loss.forms = [...new Set([...loss.forms, ...forms])].slice(0, MOST_FORMS);
      this.#byTerm.set(term, loss);
    }
    this.occurrences.lost += before.length - kept;
    this.occurrences.gained += after.length - kept;
  }

  /** The terms that lose anything, with the gravest first. `segments` are all those of the new version. */
  list(segments: Segment[]): Loss[] {
    if (this.#byTerm.size === 0) return [];
    for (const { terms } of segments) {
      for (const occurrence of terms) {
        const loss = this.#byTerm.get(this.#termOf(occurrence));
        if (loss) loss.isGone = false;
      }
    }
    return [...this.#byTerm.values()].sort(
      (a, b) => Number(b.isGone) - Number(a.isGone) || b.occurrences - a.occurrences,
    );
  }

  #termOf({ source }: Occurrence): string {
    return foldedKey(source, this.#langs.source);
  }
}

/** Notes each term's ruled-out words once, under a key that is equal in every version. */
function noteRuledOut(noted: Map<string, RuledOutWords>, terms: Occurrence[], langs: TestSet["langs"]): void {
  for (const { source, ruledOut = [] } of terms) {
    for (const form of ruledOut) {
      noted.set(`${foldedKey(source, langs.source)}\n${foldedKey(form, langs.target)}`, { source, form });
    }
  }
}

export async function compareVersions(
  services: Services,
  { version, report, layers: earlier }: PreviousVersion,
  { read: { testSet }, settings, layers }: VersionDraft,
  drop: NonNullable<NewTestSet["drop"]>,
): Promise<Omit<VersionChanges, "isNew" | "terms">> {
  const { segments, langs } = testSet;
  const losses = new Losses(langs);
  const widener = new Widener(earlier.variants, langs);
  const variants = { before: new Set<number>(), after: new Set<number>() };
  const ruledOut = { before: new Map<string, RuledOutWords>(), after: new Map<string, RuledOutWords>() };
  const corrected: Segment[] = [];
  await scanVersion(services, version, (before, index) => {
    const after = segments[index];
    if (JSON.stringify(before.references) !== JSON.stringify(after.references)) corrected.push(after);
    losses.compare(before.terms, after.terms);
    for (const position of before.terms.flatMap((each) => widener.acceptedBy(each))) variants.before.add(position);
    for (const position of after.terms.flatMap((each) => widener.acceptedBy(each))) variants.after.add(position);
    noteRuledOut(ruledOut.before, before.terms, langs);
    noteRuledOut(ruledOut.after, after.terms, langs);
  });
  const listed = losses.list(segments);
  const lostTerms = listed.filter(({ isGone }) => isGone).length;
  const lostVariants = [...variants.before.difference(variants.after)].map((position) => earlier.variants[position]);
  const lostRuledOut = [...ruledOut.before].flatMap(([key, words]) => (ruledOut.after.has(key) ? [] : words));
  // Whoever drops a layer means to lose its terms, and the variants of those.
  const dropsTerms = drop.some((part) => part === "terms" || part === "banks" || part === "annotations");
  return {
    from: version.number,
    corrected: listingOf(corrected.map(({ doc, id }) => ({ doc, id }))),
    references: { before: report.references, after: segments[0].references.length },
    settings: { before: version.settings, after: settings },
    occurrences: losses.occurrences,
    losses: listingOf(listed),
    lostTerms,
    lostVariants: listingOf(lostVariants),
    keptVariants: variants.after.size,
    lostRuledOut: listingOf(lostRuledOut),
    keptRuledOut: ruledOut.before.size - lostRuledOut.length,
    keptBanks: [...new Set(layers.banks.map(({ name }) => name))],
    needsConsent: !dropsTerms && (lostTerms > 0 || (lostVariants.length > 0 && !drop.includes("variants"))),
  };
}
