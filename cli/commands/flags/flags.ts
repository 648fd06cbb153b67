import { parseResponse } from "hono/client";
import type { MarkedSegment, MarkedText } from "../../../core/analysis/marked-segment.ts";
import { alikeTable, describeNothing, flaggedTable, leadersTable, nameFlags } from "../../../core/reports/flags.ts";
import type { EvidenceView, FlagReview } from "../../../worker/api-types.ts";
import { answer, type InTask, type Printing } from "../../client/answer.ts";
import { connectAsUser, pathPart } from "../../client/connection.ts";
import { terminalTable } from "../../terminal/table.ts";
import { visible } from "../../terminal/terminal.ts";

export interface EvidenceOptions extends Printing {
  limit?: number;
}

export async function showFlags({ task, json }: InTask): Promise<void> {
  const { flags } = connectAsUser().api.tasks[":task"];
  let review: FlagReview;
  // Each call compares some more of the files that release 0.1 stored.
  do review = await parseResponse(flags.$get({ param: { task } }));
  while (review.uncompared > 0);
  const sections = [
    `Flagged\n${terminalTable(flaggedTable(review.flagged))}`,
    `Outputs that are alike\n${terminalTable(alikeTable(review.alike))}`,
    `Leaders\n${terminalTable(leadersTable(review.leaders))}`,
    "`termboard submission evidence ID` shows an output's signs and its most doubtful matches.",
  ];
  answer({ json }, review, sections.join("\n\n"));
}

/** Puts a text's only mark in double brackets. */
function bracketed({ text, marks: [{ span }] }: MarkedText): string {
  return span ? `${text.slice(0, span[0])}[[${text.slice(...span)}]]${text.slice(span[1])}` : text;
}

function describeSegment(segment: MarkedSegment, write = ({ text }: MarkedText): string => text): string[] {
  const line = (label: string, text: MarkedText): string => `    ${label.padEnd(9)}  ${visible(write(text))}`;
  return [
    line("source", segment.source),
    ...segment.references.map((text) => line("reference", text)),
    ...segment.outputs.map((text) => line("output", text)),
  ];
}

function describeEvidence({ flags, signs, doubtful }: EvidenceView): string {
  return [
    flags.length > 0 ? `Flagged for ${nameFlags(flags)}.` : "No flag stands.",
    "",
    ...signs.flatMap(({ name, finding, isMet, segments }) => [
      `${name}${isMet ? ", past its limit" : ""}: ${finding}`,
      ...segments.flatMap((segment) => [`  Segment ${segment.number}`, ...describeSegment(segment)]),
    ]),
    "",
    doubtful.length > 0 ? "The most doubtful matches:" : describeNothing({ signs }),
    ...doubtful.flatMap(({ reasons, segment }) => [
      `  Segment ${segment.number}: ${reasons.join(" ")}`,
      ...describeSegment(segment, bracketed),
    ]),
  ].join("\n");
}

export async function showEvidence(id: string, { limit, json }: EvidenceOptions): Promise<void> {
  const request = { param: { id: pathPart(id) }, query: { limit: limit?.toString() } };
  const evidence = await parseResponse(connectAsUser().api.submissions[":id"].evidence.$get(request));
  answer({ json }, evidence, describeEvidence(evidence));
}
