import type { Effect } from "../../../../../worker/api-types.ts";
import type { Gains, Move } from "../../../ui/charts/gain-drawing.ts";
import type { LabelOf, MetricLabel } from "../../../ui/wording/metrics.ts";
import { systemLabel } from "../../../ui/wording/systems.ts";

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
