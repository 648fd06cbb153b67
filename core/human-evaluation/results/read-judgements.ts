import type { Reading } from "../../formats/reading.ts";
import { listSome, quote } from "../../formats/wording.ts";
import type { Judgement } from "../campaigns/judgement.ts";
import { type Item, misfitOf } from "../campaigns/sample.ts";
import type { Given, Ratings } from "./answers.ts";
import { type JudgementRow, judgementRows } from "./judgement-rows.ts";
import { readAnswer, wholeNumber } from "./read-answer.ts";
import { ANSWER_COLUMNS, answerCells, nameAuthors } from "./write-judgements.ts";

export interface Imported {
  added: Given[];
  replaced: Given[];
  /** How many are stored already, just as they are. */
  unchanged: number;
  /** The rows with no answer. */
  blank: number;
}

const plain = (text: string): string => text.normalize().replace(/\s+/g, " ").trim();
const written = (value: Judgement): string => answerCells(value).filter(Boolean).join(" ");

/** A spreadsheet may keep the apostrophe that made a cell text, or drop it. */
function findText(cell: string, texts: readonly string[]): number {
  const known = texts.map(plain);
  const unmarked = known.indexOf(plain(cell.replace(/^'/, "")));
  return unmarked === -1 ? known.indexOf(plain(cell)) : unmarked;
}

/** Every campaign numbers its items from 0, so only these columns can show that a row is another's. */
function strangeColumn({ cell }: JudgementRow, ratings: Ratings, item: Item): string | undefined {
  const { number } = ratings.segments[item.segment];
  const segment = cell("segment");
  if (segment && wholeNumber(segment) !== number) return `is of segment ${number}, not ${quote(segment)}`;
  for (const [side, column] of (["systems_a", "systems_b"] as const).entries()) {
    const [named, authors] = [cell(column), nameAuthors(ratings, item, side)];
    if (named && findText(named, [authors]) === -1) return `has ${quote(authors)} as ${column}, not ${quote(named)}`;
  }
  return undefined;
}

function readRow(row: JudgementRow, ratings: Ratings): Given | string {
  const [name = "", id = ""] = [row.cell("rater"), row.cell("item")];
  const rater = findText(name, ratings.raters);
  if (rater === -1) return `The campaign has no rater ${quote(name)}. It has ${listSome(ratings.raters.map(quote))}.`;
  const item: Item | undefined = ratings.items[wholeNumber(id) ?? -1];
  if (!item) return `The campaign has no item ${quote(id)}. They run from 0 to ${ratings.items.length - 1}.`;
  const strange = strangeColumn(row, ratings, item);
  if (strange) return `Item ${item.id} ${strange}. Check that the file is of this campaign.`;
  if (!item.raters.includes(rater)) return `Item ${item.id} was not given to ${quote(name)}.`;
  const value = readAnswer(row, item);
  return typeof value === "string" ? value : (misfitOf(ratings, item, value) ?? { rater, item: item.id, value });
}

/** Refuses the whole file for any bad row. A judgement that differs from a stored one is bad, unless `replace`. */
export function readJudgements(reading: Reading, ratings: Ratings, replace: boolean): Imported {
  const stored = new Map(ratings.judgements.map(({ rater, item, value }) => [`${rater} ${item}`, written(value)]));
  const seen = new Map<string, { line: number; answer: string }>();
  const rows = judgementRows(reading);
  const answered = rows.filter(({ cell }) => ANSWER_COLUMNS.some(cell));
  const imported: Imported = { added: [], replaced: [], unchanged: 0, blank: rows.length - answered.length };
  for (const row of answered) {
    const given = readRow(row, ratings);
    if (typeof given === "string") {
      reading.report("invalid_judgement", given, row.line);
      continue;
    }
    const [key, answer] = [`${given.rater} ${given.item}`, written(given.value)];
    const [earlier, before] = [seen.get(key), stored.get(key)];
    const whose = `${quote(ratings.raters[given.rater])} judged item ${given.item}`;
    if (earlier) {
      const message = `${whose} differently on line ${earlier.line}. Keep one of the two rows.`;
      if (earlier.answer !== answer) reading.report("conflicting_judgement", message, row.line);
      continue;
    }
    seen.set(key, { line: row.line, answer });
    if (before === undefined) imported.added.push(given);
    else if (before === answer) imported.unchanged++;
    else if (replace) imported.replaced.push(given);
    else {
      const message = `${whose} as ${quote(before)}, and this row says ${quote(answer)}. Remove the row, or choose to replace stored judgements.`;
      reading.report("conflicting_judgement", message, row.line);
    }
  }
  reading.refuseIfReported();
  return imported;
}
