import type { HandoutTerm, Source } from "../../test-set.ts";
import type { Reading } from "../reading.ts";
import { count } from "../wording.ts";

export function requireSource(reading: Reading, { segments }: Source): void {
  if (segments.some(({ source }) => source !== "")) return;
  reading.refuse("missing_source", "A glossary's terms are looked for in the source. Give the source too (--source).");
}

/** A small glossary can stand in a long source any number of times, so what is found has a limit of its own. */
export function occurrenceLimit(reading: Reading): (found: readonly HandoutTerm[]) => void {
  let forms = 0;
  return (found) => {
    for (const { targets } of found) forms += targets.length;
    if (forms <= reading.limits.termForms) return;
    const message = `What the glossary finds in the source passes the limit of ${count(reading.limits.termForms, "target form")}. Take everyday words out of the glossary, or split the test set.`;
    reading.refuse("too_many_terms", message);
  };
}
