import type { Reading } from "../reading.ts";
import { automotiveList } from "./automotive-list.ts";
import type { TermFormat } from "./term-format.ts";
import { wmt23List } from "./wmt23-list.ts";

/** A file is in the first of these that recognises it. */
const TERM_FORMATS: TermFormat[] = [wmt23List, automotiveList];

export function termFormatOf(reading: Reading): TermFormat {
  const message =
    "The file's format cannot be told. Give a glossary as CSV, TSV, XLSX, TBX or JSON, or a term list with a line for each segment, as WMT23 and the Automotive Test Suite write it.";
  return TERM_FORMATS.find((format) => format.recognises(reading)) ?? reading.refuse("unknown_format", message);
}
