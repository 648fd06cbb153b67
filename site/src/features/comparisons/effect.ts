import { type LabelOf, type MetricLabel, systemLabel } from "../../../../core/reports/labels.ts";
import { formatFixed } from "../../../../core/reports/numbers.ts";
import type { Effect } from "../../../../worker/api-types.ts";
import { BREAK_KEY } from "../../ui/charts/axis.ts";
import type { Chart } from "../../ui/charts/chart.ts";
import { drawGains, type Gains, gainDecimals, type Move } from "../../ui/charts/gain-drawing.ts";
import { type Provenance, signaturesOf } from "../../ui/charts/svg-file.ts";
import type { DataTable } from "../../ui/downloads/data-table.ts";
import { count } from "../../ui/wording/numbers.ts";

export interface ContrastRow {
  name: string;
  team: string;
  /** The submissions under the two conditions. */
  before?: string;
  after?: string;
  moves: (Move & { p?: number | null })[];
  featured: boolean;
}

/** One other condition, set against the one that hands out the terms. */
export interface Contrast extends Gains {
  rows: ContrastRow[];
  /** For each metric, over the systems that have both conditions. */
  summaries: Summary[];
  /** The systems that are left out under one of the two conditions, for term stuffing. */
  flagged: string[];
  /** Those that still wait for a score on one of the metrics. */
  pending: string[];
}

export interface Summary {
  systems: number;
  medianGain: number;
  significantGains: number;
}

const MAX_STANDOUTS = 3;

const merit = (metric: MetricLabel, score: number): number => (metric.higherIsBetter ? score : -score);

function summarise(moves: Move[]): Summary {
  const gains = moves.flatMap(({ gain }) => gain ?? []).sort((a, b) => a - b);
  const middle = (gains.length - 1) / 2;
  return {
    systems: gains.length,
    medianGain: gains.length > 0 ? (gains[Math.floor(middle)] + gains[Math.ceil(middle)]) / 2 : 0,
    significantGains: moves.filter(({ gain = 0, significant }) => significant && gain > 0).length,
  };
}

/**
 * The few systems that do without the terms: most systems gain significantly, and these already lead all the
 * others by more than half of the median gain.
 */
function findStandouts(rows: ContrastRow[], metric: MetricLabel, summary: Summary): ContrastRow[] {
  if (summary.significantGains <= summary.systems / 2) return [];
  const ranked = rows
    .flatMap((row) => (row.moves[0].before === undefined ? [] : { row, merit: merit(metric, row.moves[0].before) }))
    .sort((a, b) => b.merit - a.merit);
  const few = ranked.slice(0, Math.min(MAX_STANDOUTS, Math.floor(ranked.length / 3)));
  const last = few.findLastIndex(({ merit }, index) => merit - ranked[index + 1].merit > summary.medianGain / 2);
  return few.slice(0, last + 1).map(({ row }) => row);
}

function contrastOf({ systems, to }: Effect, from: string, metrics: MetricLabel[]): Contrast {
  const flagged: string[] = [];
  const pending: string[] = [];
  const rows = systems.flatMap((system): ContrastRow | [] => {
    const name = systemLabel(system, systems);
    const results = [from, to].map((wanted) => system.results.find(({ condition }) => condition === wanted));
    if (results.some((result) => result?.flagged)) flagged.push(name);
    if (results.some((result) => metrics.some(({ id }) => result?.pending.includes(id)))) pending.push(name);
    const [before, after] = results.map((result) => (result?.flagged ? undefined : result));
    if (!before && !after) return [];
    const moves = metrics.map(({ id }) => ({
      before: before?.scores[id],
      after: after?.scores[id],
      ...(before?.gains[id] ?? { significant: false }),
    }));
    return { name, team: system.team, before: before?.submission, after: after?.submission, moves, featured: false };
  });
  const standing = ({ moves: [{ after }] }: ContrastRow): number =>
    after === undefined ? -Number.MAX_VALUE : merit(metrics[0], after);
  rows.sort((a, b) => standing(b) - standing(a));
  const summaries = metrics.map((_, index) => summarise(rows.map(({ moves }) => moves[index])));
  for (const row of findStandouts(rows, metrics[0], summaries[0])) row.featured = true;
  return { from, to, metrics, rows, summaries, flagged, pending };
}

/** The largest effect first. A condition that shares no system with the target comes last. */
export function contrastsOf(effect: Effect, labelOf: LabelOf): Contrast[] {
  const metrics = [effect.term, effect.generic].filter((id) => id !== null).map(labelOf);
  const size = ({ summaries: [{ systems, medianGain }] }: Contrast): number => (systems ? Math.abs(medianGain) : -1);
  return effect.from.map((from) => contrastOf(effect, from, metrics)).sort((a, b) => size(b) - size(a));
}

export const hasGains = ({ summaries }: Contrast): boolean => summaries.some(({ systems }) => systems > 0);

export interface Standouts {
  names: string[];
  /** Such as "95.59", or for several systems "90.10 or more". */
  score: string;
  /** Such as "52.94 or less". */
  others: string;
}

export function describeStandouts(contrast: Contrast): Standouts | undefined {
  const { rows, metrics } = contrast;
  const [{ higherIsBetter }] = metrics;
  const decimals = gainDecimals(contrast, 0);
  const scores = (featured: boolean): number[] =>
    rows.filter((row) => row.featured === featured).flatMap(({ moves }) => moves[0].before ?? []);
  const names = rows.filter(({ featured }) => featured).map(({ name }) => name);
  if (names.length === 0) return undefined;
  const [best, worst] = higherIsBetter ? [Math.max, Math.min] : [Math.min, Math.max];
  const [better, worse] = higherIsBetter ? ["more", "less"] : ["less", "more"];
  return {
    names,
    score: `${formatFixed(worst(...scores(true)), decimals)}${names.length > 1 ? ` or ${better}` : ""}`,
    others: `${formatFixed(best(...scores(false)), decimals)} or ${worse}`,
  };
}

/** Such as "gains 4.20". */
export const describeGain = ({ medianGain }: Summary, decimals?: number): string =>
  `${medianGain < 0 ? "loses" : "gains"} ${formatFixed(Math.abs(medianGain), decimals)}`;

export function describeSignificance({ metrics, summaries }: Contrast): string {
  const parts = summaries.flatMap(({ systems, significantGains }, index) =>
    systems > 0 ? `on ${metrics[index].name} for ${significantGains} of ${count(systems, "system")}` : [],
  );
  return `The gain is significant ${parts.join(", and ")}.`;
}

/** A condition's name is the organiser's text, and this has to serve as a file's. */
const idOf = ({ from }: Contrast): string =>
  `from-${from.replace(/[^a-z\d-]/gi, (character) => `_${character.charCodeAt(0).toString(16)}_`)}`;

export function gainChart(contrast: Contrast): Chart {
  const { from, to, metrics, rows } = contrast;
  const key = [
    "A line joins a system’s two scores, and better is to the right.",
    "A star marks a significant difference (paired bootstrap, p < 0.05).",
    rows.some(({ moves }) => moves.some(({ gain }) => gain === undefined)) &&
      "A dash marks a system that lacks one of the two scores.",
    rows.some(({ featured }) => featured) &&
      `A highlighted system leads the others under ${from} by more than half of the median gain.`,
    BREAK_KEY,
  ];
  return {
    id: idOf(contrast),
    title: `Each system’s gain from ${from} to ${to}`,
    description: describeSignificance(contrast),
    key: key.filter(Boolean).join(" "),
    metrics: metrics.map(({ id }) => id),
    draw: (size) => drawGains(contrast, size),
  };
}

export function gainTable(contrast: Contrast, provenance: Provenance): DataTable {
  const { from, to, metrics, rows } = contrast;
  // While a test set is hidden, p-values come rounded up to two decimals.
  const isRounded = rows.every(({ moves }) => moves.every(({ p }) => !p || p === Number(p.toFixed(2))));
  return {
    id: idOf(contrast),
    caption: `Each system’s gain from ${from} to ${to}, with its p-value by paired bootstrap${isRounded ? ", rounded up" : ""}. ${provenance.source}.`,
    columns: [
      { id: "system", title: "System" },
      ...["team", "from", "to", "from_submission", "to_submission"].map((id) => ({ id })),
      ...metrics.flatMap(({ id, name }, index) => [
        { id: `${id}_from`, title: `${name}, ${from}`, decimals: gainDecimals(contrast, index) },
        { id: `${id}_to`, title: to, decimals: gainDecimals(contrast, index) },
        { id: `${id}_gain`, title: "Gain", decimals: gainDecimals(contrast, index) },
        { id: `${id}_p`, title: "p", decimals: isRounded ? 2 : 3 },
        { id: `${id}_significant` },
      ]),
    ],
    rows: rows.map((row) => ({
      system: row.name,
      team: row.team,
      from,
      to,
      from_submission: row.before ?? null,
      to_submission: row.after ?? null,
      ...Object.fromEntries(
        row.moves.flatMap(({ before, after, gain, p, significant }, index) =>
          Object.entries({
            from: before,
            to: after,
            gain,
            p,
            significant: gain === undefined ? null : significant,
          }).map(([field, value]) => [`${metrics[index].id}_${field}`, value ?? null]),
        ),
      ),
    })),
    signatures: signaturesOf(
      provenance,
      metrics.map(({ id }) => id),
    ),
  };
}
