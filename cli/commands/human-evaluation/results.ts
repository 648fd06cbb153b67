import { parseResponse } from "hono/client";
import { count } from "../../../core/base/wording.ts";
import { QUESTION_LABELS } from "../../../core/human-evaluation/answers.ts";
import type { Correlations, Figure } from "../../../core/human-evaluation/figure.ts";
import type { CampaignResults } from "../../../worker/api-types.ts";
import { answer, type InTask, listing, type Saving, saveDownload } from "../../client/answer.ts";
import { connectAsUser, pathPart } from "../../client/connection.ts";
import { uploadFile } from "../../terminal/files.ts";
import { formatScore } from "../../terminal/scores.ts";

function describeQuestion(answered: CampaignResults["questions"][number]): string {
  const { question, finding, systems, pairs, metrics, terms, agreement } = answered;
  const reasons = new Set<string>();
  const written = ({ value, reason }: Figure): string => {
    if (reason) reasons.add(`Undefined: ${reason}`);
    return value?.toFixed(3) ?? "undefined";
  };
  const correlations = {
    Kendall: ({ kendall }: Correlations) => written(kendall),
    Pearson: ({ pearson }: Correlations) => written(pearson),
    Spearman: ({ spearman }: Correlations) => written(spearman),
  };
  const nameOf = (id: string): string => {
    const { system, team } = systems.find(({ submission }) => submission === id) ?? {};
    return system === team ? `${system}` : `${system} (${team})`;
  };
  const parts = [
    `${QUESTION_LABELS[question].name}: ${finding.headline} ${finding.detail}`,
    listing(
      systems,
      {
        system: ({ submission }) => nameOf(submission),
        score: ({ score }) => (score === null ? "not rated" : formatScore(score)),
        "95% interval": ({ interval }) => interval?.map((bound) => formatScore(bound)).join("–") ?? "undefined",
        segments: ({ segments }) => segments,
      },
      "",
    ),
    listing(
      pairs.flatMap(({ tally, ...pair }) => (tally ? { ...pair, ...tally } : [])),
      {
        system: ({ first }) => nameOf(first),
        against: ({ second }) => nameOf(second),
        wins: ({ wins }) => wins,
        ties: ({ ties }) => ties,
        losses: ({ losses }) => losses,
        p: ({ p }) => (p.value !== null && p.value < 0.001 ? "< 0.001" : written(p)),
      },
      "",
    ),
    listing(
      metrics,
      {
        "over systems": ({ metric }) => metric,
        ...correlations,
        "pairs agreed": ({ agreed, separated }) => `${agreed} of ${separated}`,
      },
      "",
    ),
    listing(
      terms,
      { "over terms": ({ metric }) => metric, rater: ({ rater }) => rater ?? "mean of all", ...correlations },
      "",
    ),
    `Fleiss's κ: ${written(agreement.fleiss)}`,
    listing(
      agreement.pairs,
      {
        rater: ({ first }) => first,
        with: ({ second }) => second,
        "Cohen's κ": ({ cohen }) => written(cohen),
        MCC: ({ mcc }) => written(mcc),
        ...correlations,
      },
      "",
    ),
  ];
  return [...parts, [...reasons].join("\n")].filter(Boolean).join("\n\n");
}

function describeResults(results: CampaignResults): string {
  const { title, testSet, version, condition, judgements, due, questions } = results;
  const heading = `${title}: ${testSet} version ${version}, condition ${condition}; ${judgements} of ${due} judgements`;
  return [heading, ...(judgements ? questions.map(describeQuestion) : [])].join("\n\n");
}

export interface ExportOptions extends InTask, Saving {
  full?: boolean;
}

export interface ImportOptions extends InTask {
  replace?: boolean;
  encoding?: string;
}

const paramOf = (id: string, { task }: InTask): { task: string; campaign: string } => ({
  task,
  campaign: pathPart(id),
});

export async function showResults(id: string, options: InTask): Promise<void> {
  const calls = connectAsUser().api.tasks[":task"].campaigns[":campaign"];
  const results = await parseResponse(calls.results.$get({ param: paramOf(id, options) }));
  answer(options, results, describeResults(results));
}

export async function exportJudgements(id: string, options: ExportOptions): Promise<void> {
  const calls = connectAsUser().api.tasks[":task"].campaigns[":campaign"];
  const query = { full: String(options.full ?? false) };
  await saveDownload(await calls.judgements.$get({ param: paramOf(id, options), query }), options);
}

export async function importJudgements(id: string, path: string, options: ImportOptions): Promise<void> {
  const calls = connectAsUser().api.tasks[":task"].campaigns[":campaign"];
  const form = { file: uploadFile(path), replace: String(options.replace ?? false), encoding: options.encoding ?? "" };
  const stored = await parseResponse(calls.judgements.$post({ param: paramOf(id, options), form }));
  const { added, replaced, unchanged, blank } = stored;
  const text = `Added ${count(added, "judgement")}. Replaced: ${replaced}. Stored already: ${unchanged}. Rows with no answer: ${blank}.`;
  answer(options, stored, text);
}
