import { parseResponse } from "hono/client";
import { count } from "../../../core/base/wording.ts";
import {
  describeRules,
  describeTrial,
  EARLIER_MATCHER,
  EXACT_MATCHING,
  inflectionsTable,
  listedFormsNote,
  matchedWordsTable,
  STEMS_KEY,
} from "../../../core/reports/word-forms.ts";
import type { TermView, Trial } from "../../../worker/api-types.ts";
import { answer, type InTask } from "../../client/answer.ts";
import { connectAsAnyone, pathPart } from "../../client/connection.ts";
import { table, terminalTable } from "../../terminal/table.ts";

export interface TermOptions extends InTask {
  condition?: string;
  try?: string;
}

function describeTerm(term: TermView): string {
  const { source, occurrences, version, forms, inflections, matched, ruledOut } = term;
  const summary = [
    ["Term", `${source}, due ${count(occurrences, "time")} in version ${version}`],
    [
      "Accepted",
      forms.map(({ text, preferred }) => (preferred ? `${text} (preferred)` : text)).join(", ") ||
        "any that is not forbidden",
    ],
    ...(term.forbidden ? [["Forbidden", term.forbidden.join(", ")]] : []),
    ...describeRules(term).map((rule) => ["Rule", rule]),
    ["Ruled out", ruledOut.join(", ") || "none"],
  ];
  const hasStems = inflections.some((row) => row.forms.some((form) => form.endsWith("-")));
  return [
    table(summary),
    term.matching === "exact" ? EXACT_MATCHING : listedFormsNote(term.signatures),
    inflections.length > 0 && terminalTable(inflectionsTable(inflections)),
    hasStems && STEMS_KEY,
    `In ${count(term.pooled - matched.leftOut, "output")} under the condition ${term.condition}:\n${terminalTable(matchedWordsTable(matched.items))}`,
    matched.total > matched.items.length && `These are the ${matched.items.length} most frequent of ${matched.total}.`,
    !term.byPresentMatcher && EARLIER_MATCHER,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function describeResults({ sentence, results, occurrences, byPresentMatcher }: Trial): string {
  const lines = results.flatMap((result) => {
    const verdict = describeTrial(result, occurrences);
    if (!result.match) return verdict;
    const { span, text } = result.match;
    return [verdict, `  ${sentence.slice(0, span[0])}[${text}]${sentence.slice(span[1])}`];
  });
  return [...lines, ...(byPresentMatcher ? [] : [EARLIER_MATCHER])].join("\n");
}

export async function showTerm(set: string, term: string, options: TermOptions): Promise<void> {
  const { task, condition, try: sentence } = options;
  const calls = connectAsAnyone().api.tasks[":task"].testsets[":set"].terms[":term"];
  const param = { task, set, term: pathPart(term) };
  if (sentence === undefined) {
    const view = await parseResponse(calls.$get({ param, query: { condition } }));
    return answer(options, view, describeTerm(view));
  }
  const trial = await parseResponse(calls.trial.$get({ param, query: { condition, sentence } }));
  answer(options, trial, describeResults(trial));
}
