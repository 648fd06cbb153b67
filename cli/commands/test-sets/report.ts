/** Prints a test set's import report, with what a new version changes and how the boards would move. */

import { count, listSome } from "../../../core/base/wording.ts";
import {
  lackingTermsTable,
  lostTermsTable,
  notScoredTable,
  referenceScoresTable,
} from "../../../core/reports/import-report.ts";
import { metricLabel } from "../../../core/reports/labels.ts";
import { forecastTable } from "../../../core/reports/variants.ts";
import { describeWordForms } from "../../../core/reports/word-forms.ts";
import type { ImportReport, ImportResult } from "../../../worker/api-types.ts";
import { describeAbsent, noteWarnings } from "../../terminal/scores.ts";
import { table, terminalTable } from "../../terminal/table.ts";
import { print } from "../../terminal/terminal.ts";

const MOST_SHOWN = 10;

type LackingTerms = ImportReport["droppedTerms"];

function countLacking({ total, occurrences }: LackingTerms, fate: string): string {
  if (total === 0) return "none";
  return `${count(occurrences, "occurrence")} of ${count(total, "term")} that the references lack; ${fate}`;
}

function skippedRows({ skippedTerms }: ImportReport): string[][] {
  if (!skippedTerms?.total) return [];
  return [["Skipped", `${count(skippedTerms.occurrences, "occurrence")} of glossary entries; not scored`]];
}

function summaryRows(report: ImportReport): string[][] {
  const { segments, documents, references, neverFound, signatures } = report;
  return [
    ["Read as", `${report.format}, ${report.langs}`],
    ["Text", `${count(segments, "segment")} in ${count(documents, "document")}, ${count(references, "reference")}`],
    ["Conditions", report.conditions.join(", ")],
    ["Terms", `${report.terms}, with ${count(report.occurrences, "occurrence")}`],
    ["Dropped", countLacking(report.droppedTerms, "not scored")],
    ...skippedRows(report),
    ["Unattested", countLacking(report.unattestedTerms, "scored all the same")],
    ["Never found", neverFound.total === 0 ? "none" : `${count(neverFound.total, "glossary term")}, in no segment`],
    ["Word forms", describeWordForms(report)],
    ...["bleu", "term_accuracy"]
      .filter((id) => id in signatures)
      .map((id, index) => [index === 0 ? "Signatures" : "", `${id} ${signatures[id]}`]),
  ];
}

function section(title: string, total: number, body: string): string[] {
  if (total === 0) return [];
  return [`${title}${total > MOST_SHOWN ? ` (${MOST_SHOWN} of ${total}; --json has more)` : ""}:\n${body}`];
}

function lackingSection(title: string, { total, items }: LackingTerms): string[] {
  return section(title, total, terminalTable(lackingTermsTable(items.slice(0, MOST_SHOWN))));
}

function skippedSection({ skippedTerms }: ImportReport): string[] {
  const { total = 0, items = [] } = skippedTerms ?? {};
  return section("Skipped terms", total, terminalTable(notScoredTable(items.slice(0, MOST_SHOWN))));
}

function changeSections({ changes }: Partial<ImportResult>): string[] {
  if (!changes) return [];
  if (!changes.isNew) {
    const hasKept = changes.keptVariants + changes.keptRuledOut + changes.keptBanks.length > 0;
    return hasKept
      ? [
          "Accepted variants, ruled-out words and term banks stay even where the files lack them, unless --drop names them.",
        ]
      : [];
  }
  const { corrected, references, terms, occurrences, losses, lostVariants, keptVariants, keptBanks } = changes;
  const { before, after } = changes.settings;
  const step = (from: unknown, to: unknown): string => (from === to ? `${to}, as before` : `${from} → ${to}`);
  const keptAndLost = (kept: number, { total, items }: typeof lostVariants): string =>
    `${kept} kept, ${total} lost${total > 0 ? ` (${listSome(items.map(({ source, form }) => `${source}=${form}`))})` : ""}`;
  const summary = [
    ["References", `${step(references.before, references.after)}; corrected in ${count(corrected.total, "segment")}`],
    ["Terms", `${step(terms.before, terms.after)}; ${changes.lostTerms} no longer scored`],
    ["Occurrences", `${occurrences.lost} lost, ${occurrences.gained} gained`],
    ["Variants", keptAndLost(keptVariants, lostVariants)],
    ["Ruled out", keptAndLost(changes.keptRuledOut, changes.lostRuledOut)],
    ["Term banks", keptBanks.join(", ") || "none"],
    [
      "Settings",
      `matching ${step(before.matching, after.matching)}; tokenizer ${step(before.tokenizer, after.tokenizer)}`,
    ],
  ];
  return [
    `Changes from version ${changes.from}:\n${table(summary)}`,
    ...section("Losses", losses.total, terminalTable(lostTermsTable(losses.items.slice(0, MOST_SHOWN)))),
  ];
}

function forecastSections({ forecast = [] }: Partial<ImportResult>): string[] {
  return forecast.flatMap(({ condition, scope, metric, isComplete, entries }) => {
    if (!isComplete) return `The outputs under ${condition} are too long to forecast.`;
    if (entries.length === 0) return [];
    const by = metric.before === metric.after ? metric.after : `${metric.after}, in place of ${metric.before}`;
    const body = terminalTable(forecastTable(entries));
    return `How the board would move (condition ${condition}, ${scope} scores), by ${by}:\n${body}`;
  });
}

/** `heading` is the first rows of the summary: what became of the test set. */
export function printReport(report: ImportReport & Partial<ImportResult>, heading: string[][]): void {
  const { neverFound, referenceScores, signatures } = report;
  // A metric may apply although the reference has no score in it.
  const scores = { ...referenceScoresTable(referenceScores), rows: Object.keys(signatures).map(metricLabel) };
  const sections = [
    table([...heading, ...summaryRows(report)]),
    ...lackingSection("Dropped terms", report.droppedTerms),
    ...skippedSection(report),
    ...lackingSection("Unattested terms", report.unattestedTerms),
    ...section("Never found", neverFound.total, table([[neverFound.items.slice(0, MOST_SHOWN).join("; ")]])),
    report.references === 0
      ? `The metrics that apply: ${Object.keys(signatures).join(", ")}`
      : `The metrics that apply, with the first reference scored as a system:\n${terminalTable(scores)}`,
    ...describeAbsent(report.absent).map((text) => `Not applicable: ${text}`),
    ...changeSections(report),
    ...forecastSections(report),
  ];
  print(sections.join("\n\n"));
  noteWarnings(report.warnings);
}
