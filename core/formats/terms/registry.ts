import type { Reading } from "../reading.ts";
import { automotiveList } from "./automotive-list.ts";
import { csvGlossary } from "./csv-glossary.ts";
import { jsonGlossary } from "./json-glossary.ts";
import { tbxGlossary } from "./tbx-glossary.ts";
import type { TermFormat } from "./term-format.ts";
import { wmt23List } from "./wmt23-list.ts";
import { xlsxGlossary } from "./xlsx-glossary.ts";

/** A file is in the first of these that recognises it. XLSX leads, since the others take the file for text. */
const TERM_FORMATS: TermFormat[] = [xlsxGlossary, tbxGlossary, wmt23List, jsonGlossary, automotiveList, csvGlossary];

export function termFormatOf(reading: Reading): TermFormat {
  const message =
    "The file's format cannot be told. Give a glossary as CSV, TSV, XLSX, TBX or JSON, or a term list with a line for each segment, as WMT23 and the Automotive Test Suite write it.";
  return TERM_FORMATS.find((format) => format.recognises(reading)) ?? reading.refuse("unknown_format", message);
}
