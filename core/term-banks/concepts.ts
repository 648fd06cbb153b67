/** Groups a term bank's approved pairs into concepts, and writes those as CSV or TBX. */

import { escapeUTF8 } from "entities";
import { type Langs, tagOf } from "../base/test-set.ts";
import { writeCsv } from "../formats/files/table.ts";
import { protectTerm } from "../formats/terms/notation.ts";
import { glossaryKey } from "../terms/glossary.ts";
import type { BankFormat } from "./bank.ts";

/** This is a pair that was marked as a term, as the organiser worded it. */
interface ApprovedPair {
  source: string;
  target: string;
  /** This names another source term, of which this pair's source is a synonym. */
  synonymOf: string | null;
  /** This is the time at which its target was picked as the preferred form. */
  preferredAt: number | null;
}

/** Each target is accepted for each source. */
export interface Concept {
  sources: string[];
  /** The preferred one comes first. */
  targets: string[];
  preferred?: string;
}

/**
 * Pairs share a concept if they share a source, or if the organiser called their sources synonyms. A shared target
 * is not enough: "avocat" does not make a lawyer an avocado. The latest pick of a preferred form holds.
 */
export function groupConcepts(pairs: readonly ApprovedPair[], language: string): Concept[] {
  const joined = new Map<string, string>();
  const conceptOf = (source: string): string => {
    let key = glossaryKey(source, language);
    for (let next = joined.get(key); next !== undefined; next = joined.get(key)) key = next;
    return key;
  };
  for (const { source, synonymOf } of pairs) {
    if (synonymOf === null) continue;
    const [own, other] = [conceptOf(source), conceptOf(synonymOf)];
    if (own !== other) joined.set(own, other);
  }
  const groups = Map.groupBy(pairs, ({ source }) => conceptOf(source));
  return Array.from(groups.values(), conceptFrom).sort((a, b) => a.sources[0].localeCompare(b.sources[0], "en"));
}

function conceptFrom(pairs: ApprovedPair[]): Concept {
  const latest = pairs.reduce((best, pair) => ((pair.preferredAt ?? 0) > (best.preferredAt ?? 0) ? pair : best));
  return {
    sources: [...new Set(pairs.flatMap(({ source, synonymOf }) => [synonymOf ?? source, source]))],
    targets: [...new Set([latest, ...pairs].map(({ target }) => target))],
    ...(latest.preferredAt !== null && { preferred: latest.target }),
  };
}

function toCsv(concepts: readonly Concept[], langs: Langs): string {
  const rows = concepts.flatMap(({ sources, targets, preferred = "" }, index) =>
    sources.map((source) => [
      protectTerm(source),
      targets.map(protectTerm).join("|"),
      preferred && protectTerm(preferred),
      index + 1,
    ]),
  );
  return writeCsv([[tagOf(langs, "source"), tagOf(langs, "target"), "preferred", "concept"], ...rows]);
}

function languageSection(language: string, terms: string[], preferred?: string): string[] {
  const status = (term: string): string =>
    `<termNote type="administrativeStatus">${term === preferred ? "preferred" : "admitted"}Term-admn-sts</termNote>`;
  return [
    `        <langSec xml:lang="${language}">`,
    ...terms.map((term) => `          <termSec><term>${escapeUTF8(protectTerm(term))}</term>${status(term)}</termSec>`),
    "        </langSec>",
  ];
}

/** Writes TBX-Basic, version 3 (ISO 30042:2019). */
function toTbx(concepts: readonly Concept[], langs: Langs): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<tbx type="TBX-Basic" style="dca" xml:lang="${tagOf(langs, "source")}" xmlns="urn:iso:std:iso:30042:ed-2">`,
    "  <tbxHeader><fileDesc><sourceDesc><p>A term bank from Termboard</p></sourceDesc></fileDesc></tbxHeader>",
    "  <text>",
    "    <body>",
    ...concepts.flatMap(({ sources, targets, preferred }, index) => [
      `      <conceptEntry id="c${index + 1}">`,
      ...languageSection(tagOf(langs, "source"), sources),
      ...languageSection(tagOf(langs, "target"), targets, preferred),
      "      </conceptEntry>",
    ]),
    "    </body>",
    "  </text>",
    "</tbx>\n",
  ].join("\n");
}

export const BANK_WRITERS: Record<BankFormat, { mediaType: string; write: typeof toCsv }> = {
  csv: { mediaType: "text/csv; charset=utf-8", write: toCsv },
  tbx: { mediaType: "application/x-tbx+xml", write: toTbx },
};
