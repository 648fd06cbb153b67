import { writeCsv } from "../../formats/containers/write-csv.ts";
import type { Judgement } from "../campaigns/judgement.ts";
import type { Item, Sample } from "../campaigns/sample.ts";
import { authorsOf, type Ratings } from "./answers.ts";

export const ANSWER_COLUMNS = ["overall", "rigid", "flexible", "better", "correct"] as const;
export const ITEM_COLUMNS = ["rater", "item", "kind", "segment", "systems_a", "systems_b"] as const;
const TEXT_COLUMNS = ["source", "output_a", "output_b", "terms"];

/** A spreadsheet would run a formula, and make 7 of "007" or a date of "3-4". One apostrophe comes off on import. */
const asText = (name: string): string => (/^['=+\-@.\d]|^(true|false)$/i.test(name) ? `'${name}` : name);

/** Those that wrote one of an item's outputs; empty for the second output of an item that has one. */
export function nameAuthors(sample: Sample, item: Item, side: number): string {
  const authors = item.outputs[side] ? authorsOf(sample, item, side).map((system) => sample.systems[system]) : [];
  return authors.map(({ system, team }) => `${system} (${team})`).join(" + ");
}

export function answerCells(value?: Judgement): (string | number | null)[] {
  return [
    ...(value?.kind === "scores" ? [value.overall, value.rigid, value.flexible] : [null, null, null]),
    value?.kind === "comparison" ? value.better : null,
    value?.kind === "terms" ? value.correct.map((correct) => (correct ? "yes" : "no")).join(" ") : null,
  ];
}

function textCells(sample: Sample, item: Item): string[] {
  const { source, outputs, concealed, occurrences } = sample.segments[item.segment];
  const texts = [0, 1].map((side) => {
    if (!item.outputs[side]) return "";
    const [author] = authorsOf(sample, item, side);
    return item.kind === "comparison" && concealed ? concealed[author].join("[…]") : outputs[author].text;
  });
  return [source.text, ...texts, occurrences.map((occurrence) => occurrence.source).join(" | ")];
}

/** A row for each judgement. With `full`, also one for each that is still due, and the texts. */
export function writeJudgements(ratings: Ratings, full: boolean): string {
  const given = new Map(ratings.judgements.map(({ rater, item, value }) => [`${rater} ${item}`, value]));
  const rows = ratings.items.flatMap((item) =>
    item.raters
      .filter((rater) => full || given.has(`${rater} ${item.id}`))
      .map((rater) => [
        ...[asText(ratings.raters[rater]), item.id, item.kind, ratings.segments[item.segment].number],
        ...[0, 1].map((side) => nameAuthors(ratings, item, side)),
        ...answerCells(given.get(`${rater} ${item.id}`)),
        ...(full ? textCells(ratings, item) : []),
      ]),
  );
  // Without the byte order mark, Excel garbles every name that is not ASCII.
  return `\uFEFF${writeCsv([[...ITEM_COLUMNS, ...ANSWER_COLUMNS, ...(full ? TEXT_COLUMNS : [])], ...rows])}`;
}
