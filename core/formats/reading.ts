import { MAX_PROBLEMS, type Problem, Refusal, type Warning } from "../base/refusal.ts";
import type { Langs } from "../base/test-set.ts";
import { FlawedEntries } from "./flawed-entries.ts";
import { decodeFile, type InputFile } from "./input-file.ts";
import type { Limits } from "./limits.ts";
import { count } from "./wording.ts";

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
