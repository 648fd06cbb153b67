import { escapeUTF8 } from "entities";
import type { Langs } from "../base/test-set.ts";
import { writeCsv } from "../formats/containers/write-csv.ts";
import type { BankFormat } from "./bank-formats.ts";
import type { Concept } from "./concepts.ts";

function toCsv(concepts: readonly Concept[], langs: Langs): string {
  const rows = concepts.flatMap(({ sources, targets, preferred = "" }, index) =>
    sources.map((source) => [source, targets.join("|"), preferred, index + 1]),
  );
  return writeCsv([[langs.source, langs.target, "preferred", "concept"], ...rows]);
}

function languageSection(language: string, terms: string[], preferred?: string): string[] {
  const status = (term: string): string =>
    `<termNote type="administrativeStatus">${term === preferred ? "preferred" : "admitted"}Term-admn-sts</termNote>`;
  return [
    `        <langSec xml:lang="${language}">`,
    ...terms.map((term) => `          <termSec><term>${escapeUTF8(term)}</term>${status(term)}</termSec>`),
    "        </langSec>",
  ];
}

/** TBX-Basic, version 3 (ISO 30042:2019). */
function toTbx(concepts: readonly Concept[], langs: Langs): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<tbx type="TBX-Basic" style="dca" xml:lang="${langs.source}" xmlns="urn:iso:std:iso:30042:ed-2">`,
    "  <tbxHeader><fileDesc><sourceDesc><p>A term bank from Termboard</p></sourceDesc></fileDesc></tbxHeader>",
    "  <text>",
    "    <body>",
    ...concepts.flatMap(({ sources, targets, preferred }, index) => [
      `      <conceptEntry id="c${index + 1}">`,
      ...languageSection(langs.source, sources),
      ...languageSection(langs.target, targets, preferred),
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
