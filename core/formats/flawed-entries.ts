/** A flaw in one entry of a glossary, a term list or a hand-out costs that entry, and never the file. */
import type { Problem, Warning } from "../base/refusal.ts";
import { LIMITS } from "./limits.ts";
import { count, quote } from "./wording.ts";

const MOST_NAMED = 200;

/** For each flaw: what such an entry has, the cure, and the code of the refusal if the file has no other entry. */
const FLAWS = {
  incomplete: { has: "no source or no accepted target", cure: "Give both.", code: "empty_glossary" },
  notText: {
    has: "a source or a target that is not text",
    cure: "Give a string, or a list of strings for several targets.",
    code: "invalid_term",
  },
  tooLong: {
    has: `a form of more than ${count(LIMITS.termCharacters, "character")}`,
    cure: "Check that no closing quote is missing.",
    code: "term_too_long",
  },
  extraCells: {
    has: "more cells than the table has columns",
    cure: "Put a term with a comma or a semicolon in quotes, and write a|b for several accepted forms.",
    code: "invalid_table",
  },
  openQuote: {
    has: "a cell that begins with a quote and does not end with one",
    cure: 'Close it, and write a quote inside it twice, as in "a ""b"" c".',
    code: "invalid_table",
  },
  openTags: { has: "incomplete tags", cure: "Write <b> source term <t> target <\\t>.", code: "invalid_term" },
};

export type Flaw = keyof typeof FLAWS;

interface Named {
  /** Quoted for a message. */
  name: string;
  line?: number;
}

/** The entries of one file that were left out. */
export class FlawedEntries {
  readonly #byFlaw = new Map<Flaw, { total: number; named: Named[] }>();

  /** The entry is named by the first of its texts that is not blank. */
  add(flaw: Flaw, texts: readonly unknown[], line?: number): void {
    const found = this.#byFlaw.get(flaw) ?? { total: 0, named: [] };
    this.#byFlaw.set(flaw, found);
    if (++found.total > MOST_NAMED) return;
    const text = texts.find((each): each is string => typeof each === "string" && each.trim() !== "");
    // The copy does not keep the file's whole text in memory, as a slice of it would.
    found.named.push({ name: text === undefined ? "a blank entry" : structuredClone(quote(text.trim())), line });
  }

  warnings(file: string): Warning[] {
    return Array.from(this.#byFlaw, ([flaw, { total, named }]) => {
      const places = Array.from(
        Map.groupBy(named, ({ line }) => line),
        ([line, entries]) => entries.map(({ name }) => name).join(", ") + (line ? ` on line ${line}` : ""),
      );
      if (total > named.length) places.push(`and ${total - named.length} more`);
      const { has, cure } = FLAWS[flaw];
      const message = `${file}: Left out ${count(total, "term")} with ${has}: ${places.join("; ")}. ${cure}`;
      return { code: "incomplete_entries", message };
    });
  }

  /** Says why a file has no entry left, unless its entries are merely incomplete. */
  firstProblem(): Problem | undefined {
    const found = this.#byFlaw.entries().find(([flaw]) => flaw !== "incomplete");
    if (!found) return undefined;
    const { has, cure, code } = FLAWS[found[0]];
    const [{ name, line }] = found[1].named;
    return { code, message: `The file has no entry that can be used: ${name} has ${has}. ${cure}`, line };
  }
}
