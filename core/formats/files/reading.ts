import { MAX_PROBLEMS, type Problem, Refusal, type Warning } from "../../base/refusal.ts";
import type { Langs } from "../../base/test-set.ts";
import { count, quote } from "../../base/wording.ts";
import { decodeFile, type InputFile } from "./input-file.ts";
import { LIMITS, type Limits } from "./limits.ts";

const NO_BYTES = new Uint8Array();
const TALLIED = { termForms: "target form", termTags: "term tag" };

/** One file while it is read: its text, what is expected of it, and what has been found wrong so far. */
export class Reading {
  readonly name: string;
  readonly file: InputFile;
  readonly langs: Langs;
  readonly limits: Limits;
  readonly flawed = new FlawedEntries();
  readonly #warnings: Warning[] = [];
  readonly #problems: Problem[] = [];
  readonly #tallies = { termForms: 0, termTags: 0 };
  readonly #encoding?: string;
  #text?: string;

  constructor(file: InputFile, langs: Langs, limits: Limits, encoding?: string) {
    this.name = file.name;
    this.file = file;
    this.#encoding = encoding;
    this.langs = langs;
    this.limits = limits;
  }

  /** Decoded on first use, since a workbook is no text. */
  get text(): string {
    this.#text ??= decodeFile(this.file, this.limits, this.#encoding);
    if (this.file.isDisposable) this.file.bytes = NO_BYTES;
    return this.#text;
  }

  /** For when all of it has been read. The text of a disposable file cannot be had again. */
  dropText(): void {
    this.#text = undefined;
  }

  /** Notes a problem and reads on, until the list is full. */
  report(code: string, message: string, line?: number): void {
    if (this.#problems.length === MAX_PROBLEMS - 1) this.refuse(code, message, line);
    this.#problems.push({ code, message, file: this.name, line });
  }

  /** Stops at a problem after which there is no point in reading on. */
  refuse(code: string, message: string, line?: number): never {
    throw new Refusal([...this.#problems, { code, message, file: this.name, line }]);
  }

  refuseIfReported(): void {
    if (this.#problems.length > 0) throw new Refusal(this.#problems);
  }

  get warnings(): Warning[] {
    return [...this.#warnings, ...this.flawed.warnings(this.name)];
  }

  /** Keeps the first warning of each kind. */
  warn(code: string, message: string): void {
    if (this.#warnings.some((warning) => warning.code === code)) return;
    this.#warnings.push({ code, message: `${this.name}: ${message}` });
  }

  /** To be called before a record is parsed, since parsing can take many times its size. */
  checkRecordLength(length: number, line?: number): void {
    if (length <= this.limits.recordCharacters) return;
    const message = `The segment passes the limit of ${count(this.limits.recordCharacters, "character")}, markup included. Check that it ends where it should.`;
    this.refuse("segment_too_long", message, line);
  }

  /** Adds to a count that is limited over the whole file. */
  tally(kind: keyof typeof TALLIED, amount: number, line?: number): void {
    this.#tallies[kind] += amount;
    if (this.#tallies[kind] <= this.limits[kind]) return;
    const limit = count(this.limits[kind], TALLIED[kind]);
    this.refuse("too_many_terms", `The file passes the limit of ${limit}. Split the test set.`, line);
  }
}

/** A flaw in one entry of a glossary, a term list or a hand-out costs that entry, and never the file. */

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
