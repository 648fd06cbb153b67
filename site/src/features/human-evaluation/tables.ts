import { QUESTION_LABELS } from "../../../../core/human-evaluation/answers.ts";
import type { Figure } from "../../../../core/human-evaluation/figure.ts";
import type { CampaignResults } from "../../../../worker/api-types.ts";
import type { Cell, Column, DataTable } from "../../ui/downloads/data-table.ts";

export type Answered = CampaignResults["questions"][number];

/** The column that says why a row's null figures are undefined. */
export const WHY = "why_undefined";

const whole = (id: string, title: string): Column => ({ id, title, decimals: 0 });
const fine = (id: string, title: string): Column => ({ id, title, decimals: 2 });
const CORRELATIONS = [fine("kendall", "Kendall’s τ"), fine("pearson", "Pearson’s r"), fine("spearman", "Spearman’s ρ")];

function cellsOf(figures: Record<string, Figure>): Record<string, Cell> {
  const reasons = new Set(Object.values(figures).flatMap(({ reason }) => reason ?? []));
  const values = Object.entries(figures).map(([id, { value }]) => [id, value]);
  return { ...Object.fromEntries(values), [WHY]: [...reasons].join(" ") };
}

type Part = "systems" | "pairs" | "metrics" | "terms" | "raters";

export function resultTables(results: CampaignResults, answered: Answered): Record<Part, DataTable> {
  const { question, systems, pairs, metrics, terms, agreement } = answered;
  const source = `${QUESTION_LABELS[question].name} in ${results.title}: ${results.testSet} version ${results.version}, condition ${results.condition}, ${results.judgements} of ${results.due} judgements.`;
  const table = (part: Part, caption: string, columns: Column[], rows: DataTable["rows"]): DataTable => {
    const used = results.metrics.filter(({ id }) => rows.some(({ metric }) => metric === id));
    const signatures = Object.fromEntries(used.map(({ id, signature }) => [id, signature]));
    const all = [...columns, { id: WHY }];
    return { id: `${question}-${part}`, caption: `${caption}. ${source}`, columns: all, rows, signatures };
  };
  const metricCells = (metric: string): Record<string, Cell> => ({
    metric,
    name: results.metrics.find(({ id }) => id === metric)?.name ?? metric,
  });
  const metricColumns = [{ id: "metric" }, { id: "name", title: "Metric" }];
  const systemName = (id: string): string => {
    const { system, team } = systems.find(({ submission }) => submission === id) ?? {};
    return systems.filter((other) => other.system === system).length > 1 ? `${system} (${team})` : `${system}`;
  };
  const tallies = [
    whole("wins", "Wins"),
    whole("ties", "Ties"),
    whole("losses", "Losses"),
    whole("identical", "Unasked ties"),
    { id: "sign_test", decimals: 3 },
  ];

  return {
    systems: table(
      "systems",
      "Each system’s human score, with its 95% interval",
      [
        ...[{ id: "submission" }, { id: "system", title: "System" }, { id: "team", title: "Team" }],
        ...[fine("score", "Score"), fine("low", "Low"), fine("high", "High"), whole("segments", "Segments")],
      ],
      systems.map(({ interval, ...system }) => ({
        ...{ ...system, low: interval?.[0] ?? null, high: interval?.[1] ?? null },
        [WHY]: ["It has not been rated.", "A single segment gives no interval."][system.segments] ?? "",
      })),
    ),
    pairs: table(
      "pairs",
      "Each two systems, by the paired bootstrap",
      [
        ...[
          { id: "first", title: "System" },
          { id: "second", title: "Against" },
        ],
        ...(question === "preference" ? tallies : []),
        ...[
          { id: "p", title: "p", decimals: 3 },
          { id: "significant", title: "Significant" },
        ],
      ],
      pairs.map(({ first, second, tally, p, significant }) => ({
        ...{
          first: systemName(first),
          second: systemName(second),
          ...tally,
          sign_test: tally?.signTest ?? null,
          significant,
        },
        ...cellsOf({ p }),
      })),
    ),
    metrics: table(
      "metrics",
      "Each metric’s correlation with the raters over systems",
      [
        ...metricColumns,
        ...CORRELATIONS,
        whole("agreed", "Pairs agreed"),
        whole("separated", "Pairs told apart"),
        whole("systems", "Systems"),
      ],
      metrics.map(({ metric, kendall, pearson, spearman, ...counts }) => ({
        ...{ ...metricCells(metric), ...counts },
        ...cellsOf({ kendall, pearson, spearman }),
      })),
    ),
    terms: table(
      "terms",
      "The correlation of CoTERM⁺ with the raters over terms",
      [
        ...metricColumns,
        { id: "rater", title: "Rater" },
        ...CORRELATIONS,
        whole("terms", "Terms"),
        whole("points", "Points"),
      ],
      terms.map(({ metric, rater, kendall, pearson, spearman, ...counts }) => ({
        ...{ ...metricCells(metric), rater: rater ?? "Mean of all", ...counts },
        ...cellsOf({ kendall, pearson, spearman }),
      })),
    ),
    raters: table(
      "raters",
      `Agreement between raters; Fleiss’s κ is ${agreement.fleiss.value?.toFixed(3) ?? "undefined"}`,
      [
        ...[
          { id: "first", title: "Rater" },
          { id: "second", title: "With" },
        ],
        ...[fine("cohen", "Cohen’s κ"), fine("mcc", "MCC"), ...CORRELATIONS, whole("shared", "In common")],
      ],
      agreement.pairs.map(({ first, second, shared, ...figures }) => ({ first, second, shared, ...cellsOf(figures) })),
    ),
  };
}
