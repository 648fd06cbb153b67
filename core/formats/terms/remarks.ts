/** Collects what a glossary's reader ignored, changed or had to guess, and words one warning for each kind. */
import { quote } from "../../base/wording.ts";
import type { Reading } from "../files/reading.ts";

const AS_WRITTEN = "Write a|b for several forms, and put a form in “quotation marks” to keep it as it is.";

/** The keys are the warnings' codes. */
const KINDS = {
  columns_ignored: { most: 50, says: "These columns were ignored", cure: "" },
  fields_ignored: { most: 50, says: "These fields were ignored", cure: "" },
  unknown_status: {
    most: 20,
    says: "These values are not understood, so their terms count as accepted, with no rule",
    cure: "Write preferred, admitted or forbidden for a status, and yes or no for a flag.",
  },
  terms_rewritten: {
    most: 10,
    says: "These terms were split, or lost a note or their punctuation",
    cure: AS_WRITTEN,
  },
  ambiguous_terms: { most: 10, says: "These terms can be read in more than one way", cure: AS_WRITTEN },
};

export type RemarkKind = keyof typeof KINDS;

/** Further remarks of a kind are not counted, since each one that is counted takes memory. */
const MOST_COUNTED = 1000;

export class Remarks {
  readonly #byKind = new Map<RemarkKind, Map<string, string>>();

  /** Notes a text of the file, once. `detail` follows it in the warning, and says where it stands or how it was read. */
  add(kind: RemarkKind, text: string, detail = ""): void {
    const remarks = this.#byKind.get(kind) ?? new Map<string, string>();
    this.#byKind.set(kind, remarks);
    if (remarks.size === MOST_COUNTED) return;
    const name = quote(text.trim());
    if (!remarks.has(name)) remarks.set(name, `${name} ${detail}`.trim());
  }

  warn(reading: Reading): void {
    for (const [kind, remarks] of this.#byKind) {
      const { most, says, cure } = KINDS[kind];
      const named = [...remarks.values()].slice(0, most);
      const atLeast = remarks.size === MOST_COUNTED ? "at least " : "";
      if (remarks.size > most) named.push(`and ${atLeast}${remarks.size - most} more`);
      // The copy does not keep the file's whole text in memory, as a slice of it would.
      reading.warn(kind, structuredClone(`${says}: ${named.join("; ")}. ${cure}`.trim()));
    }
  }
}
