import { detach } from "../../base/detach.ts";
import { MAX_PROBLEMS, type Problem, Refusal, type Warning } from "../../base/refusal.ts";
import type { Langs, Side } from "../../base/test-set.ts";
import { count, quote } from "../../base/wording.ts";
import { isCompoundFile, isZip } from "./archives.ts";
import { decodeFile, type InputFile } from "./input-file.ts";
import { LanguageChoice } from "./language-choice.ts";
import { LIMITS, type Limits } from "./limits.ts";

const TALLIED = { termForms: "target form", termTags: "term tag" };

/**
 * One file while it is read: its text, the languages and limits that apply, and the problems and warnings so far. It
 * never changes the file that it was given. It holds the bytes until it has decoded them, and the text until it is
 * closed.
 */
export class Reading {
  readonly name: string;
  readonly langs: Langs;
  readonly limits: Limits;
  readonly languages: Record<Side, LanguageChoice> = {
    source: new LanguageChoice(this, "source"),
    target: new LanguageChoice(this, "target"),
  };
  readonly flawed = new FlawedEntries();
  readonly #warnings: Warning[] = [];
  readonly #problems: Problem[] = [];
  readonly #tallies = { termForms: 0, termTags: 0 };
  readonly #encoding?: string;
  /** This holds the file at first, then its text, and nothing after `close`. */
  #content?: InputFile | string;

  constructor(file: InputFile, langs: Langs, limits: Limits, encoding?: string) {
    this.name = file.name;
    this.#content = file;
    this.#encoding = encoding;
    this.langs = langs;
    this.limits = limits;
  }

  /** The text is decoded on first use, since a workbook has none. */
  get text(): string {
    if (this.#content === undefined) throw new Error(`${this.name} was read after it had been closed.`);
    if (typeof this.#content !== "string") this.#content = decodeFile(this.#content, this.limits, this.#encoding);
    return this.#content;
  }

  /** Gives the file itself if it is a zip or an old Excel workbook, neither of which can be read as text. */
  get workbook(): InputFile | undefined {
    const file = this.#content;
    return typeof file === "object" && (isZip(file) || isCompoundFile(file)) ? file : undefined;
  }

  /**
   * Frees the content. Whoever made the reading may call this, and problems and warnings can still be noted afterwards.
   */
  close(): void {
    this.#content = undefined;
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

  /** Call this before parsing a record, since parsing can take many times its size. */
  checkRecordLength(length: number, line?: number): void {
    if (length <= this.limits.recordCharacters) return;
    const message = `The segment passes the limit of ${count(this.limits.recordCharacters, "character")}, markup included. Check that it ends where it should.`;
    this.refuse("segment_too_long", message, line);
  }

  /** Refuses a file with CRs and no LF, which would otherwise pass for a single segment. */
  checkLineEnds(): void {
    if (this.text.includes("\n") || !this.text.trim().includes("\r")) return;
    this.refuse("line_ends", "The lines end in a lone CR. Save the file with LF or CRLF line ends.");
  }

  /** Adds to a count that is limited over the whole file. */
  tally(kind: keyof typeof TALLIED, amount: number, line?: number): void {
    this.#tallies[kind] += amount;
    if (this.#tallies[kind] <= this.limits[kind]) return;
    const limit = count(this.limits[kind], TALLIED[kind]);
    this.refuse("too_many_terms", `The file passes the limit of ${limit}. Split the test set.`, line);
  }
}

const MOST_NAMED = 200;

/** Each flaw has a description, a cure, and the code of the refusal in case the file has no other entry. */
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
  /** The name is already in quotes. */
  name: string;
  line?: number;
}

/**
 * The entries that were left out of a glossary, a term list or a hand-out. A flawed entry never costs the whole file.
 */
class FlawedEntries {
  readonly #byFlaw = new Map<Flaw, { total: number; named: Named[] }>();

  /** The entry is named by the first of its texts that is not blank. */
  add(flaw: Flaw, texts: readonly unknown[], line?: number): void {
    const found = this.#byFlaw.get(flaw) ?? { total: 0, named: [] };
    this.#byFlaw.set(flaw, found);
    if (++found.total > MOST_NAMED) return;
    const text = texts.find((each): each is string => typeof each === "string" && each.trim() !== "");
    found.named.push({ name: text === undefined ? "a blank entry" : detach(quote(text.trim())), line });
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
