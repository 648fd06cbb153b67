/** Sorts the effect of terminology into contrasts, each from one condition to the one that hands out the terms. */
import type { Gains, Move, SystemGains } from "./effect.ts";
import { type LabelOf, type MetricLabel, type System, systemLabel } from "./labels.ts";

interface Result {
  condition: string;
  submission: string;
  flagged: boolean;
  scores: Record<string, number>;
  pending: string[];
  gains: Record<string, Move>;
}

/** This names what is read of the API's `Effect`. */
interface Effect {
  to: string;
  from: string[];
  generic: string | null;
  term: string | null;
  systems: (System & { results: Result[] })[];
}

/** The gains from one other condition to the one that hands out the terms. */
export interface Contrast extends Gains {
  /** There is one for each metric, over the systems that have both conditions. */
  summaries: Summary[];
  /** These systems are left out under one of the two conditions, since they are flagged there. */
  flagged: string[];
  /** These systems still wait for a score on one of the metrics. */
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
 * Finds the few systems that do well without the terms. There are none unless most systems gain significantly, and
 * these must already lead all the others by more than half of the median gain.
 */
function findStandouts(rows: SystemGains[], metric: MetricLabel, summary: Summary): SystemGains[] {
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
  const rows = systems.flatMap((system): SystemGains | [] => {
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
  const standing = ({ moves: [{ after }] }: SystemGains): number =>
    after === undefined ? -Number.MAX_VALUE : merit(metrics[0], after);
  rows.sort((a, b) => standing(b) - standing(a));
  const summaries = metrics.map((_, index) => summarise(rows.map(({ moves }) => moves[index])));
  const standouts = findStandouts(rows, metrics[0], summaries[0]);
  const marked = rows.map((row) => ({ ...row, featured: standouts.includes(row) }));
  return { from, to, metrics, rows: marked, summaries, flagged, pending };
}

/** The largest effect comes first. A condition that shares no system with the target comes last. */
export function contrastsOf(effect: Effect, labelOf: LabelOf): Contrast[] {
  const metrics = [effect.term, effect.generic].filter((id) => id !== null).map(labelOf);
  const size = ({ summaries: [{ systems, medianGain }] }: Contrast): number => (systems ? Math.abs(medianGain) : -1);
  return effect.from.map((from) => contrastOf(effect, from, metrics)).sort((a, b) => size(b) - size(a));
}

export const hasGains = ({ summaries }: Contrast): boolean => summaries.some(({ systems }) => systems > 0);
