import { FEWEST_SHARED, SAME } from "../../base/repeated-handouts.ts";
import type { HandoutTerm } from "../../base/test-set.ts";
import type { Reading } from "../reading.ts";
import { quote } from "../wording.ts";
import { formsOf } from "./rows.ts";

/** Reads the hand-outs of a file line by line. One that repeats the line before is read, held and counted once. */
export class HandoutLines {
  readonly #reading: Reading;
  /** By condition. `json` is kept only for a long hand-out. */
  readonly #last = new Map<string, { json?: string; terms: HandoutTerm[] }>();

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  /** `parse` is called only for entries that are new. */
  read<Item>(
    condition: string,
    entries: Item[] | typeof SAME,
    line: number,
    parse: (entries: Item[]) => HandoutTerm[],
  ): HandoutTerm[] {
    const last = this.#last.get(condition);
    if (entries === SAME) {
      const message = `The terms of ${quote(condition)} are "${SAME}", but no line before has any. List them here.`;
      if (!last) this.#reading.report("invalid_field", message, line);
      // A short list is written out again when it is stored.
      else if (last.terms.length < FEWEST_SHARED) this.#reading.tally("termForms", formsOf(last.terms), line);
      return last?.terms ?? [];
    }
    const json = entries.length >= FEWEST_SHARED ? JSON.stringify(entries) : undefined;
    if (json !== undefined && json === last?.json) return last.terms;
    const terms = parse(entries);
    this.#reading.tally("termForms", formsOf(terms), line);
    this.#last.set(condition, { json, terms });
    return terms;
  }
}
