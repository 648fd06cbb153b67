/** Where a generic metric and a term metric disagree about a board's systems, as sentences and charts. */
import type { Reversal } from "../../../../core/reports/disagreement.ts";
import {
  KINDS,
  type Kind,
  type LabelOf,
  type MetricLabel,
  ofKind,
  systemLabel,
} from "../../../../core/reports/labels.ts";
import type { Agreement, Disagreement } from "../../../../worker/api-types.ts";
import { BREAK_KEY } from "../../ui/charts/axis.ts";
import { type Chart, MOST_NAMED, type Picture } from "../../ui/charts/chart.ts";
import { drawMatrix, type MatrixRow } from "../../ui/charts/matrix-drawing.ts";
import { drawScatter } from "../../ui/charts/scatter-drawing.ts";
import { drawSlopes } from "../../ui/charts/slope-drawing.ts";
import { count, formatScore, ordinal } from "../../ui/wording/format.ts";

type System = Pick<Disagreement["systems"][number], "submission" | "team" | "system" | "genericRank" | "termRank">;

export interface Headline {
  submission: string;
  name: string;
  /** Such as "1st" or "joint 3rd". */
  termPlace: string;
  genericPlace: string;
}

const gap = ({ genericRank, termRank }: System): number => Math.abs(genericRank - termRank);
const bestRank = ({ genericRank, termRank }: System): number => Math.min(genericRank, termRank);

/** Finds the system that the two rankings place furthest apart, and among equals the one nearest the top. */
export function findWidestGap({ systems }: { systems: System[] }): Headline | undefined {
  const [widest] = systems.toSorted((a, b) => gap(b) - gap(a) || bestRank(a) - bestRank(b) || a.termRank - b.termRank);
  if (!widest) return undefined;
  const place = (rank: "termRank" | "genericRank"): string => {
    const shared = systems.some((other) => other !== widest && other[rank] === widest[rank]);
    return `${shared ? "joint " : ""}${ordinal(widest[rank])}`;
  };
  return {
    submission: widest.submission,
    name: systemLabel(widest, systems),
    termPlace: place("termRank"),
    genericPlace: place("genericRank"),
  };
}

export function describeReversals({ systems, counts }: Pick<Disagreement, "systems" | "counts">): string {
  const { reversals, significant } = counts;
  if (reversals === 0) return "The two metrics put no pair of systems in opposite order.";
  const pairs = (systems.length * (systems.length - 1)) / 2;
  const reversed =
    pairs === 1 ? "the two systems" : `${reversals.toLocaleString("en")} of ${count(pairs, "pair")} of systems`;
  const verdict =
    reversals === 1
      ? `that reversal is ${significant ? "" : "not "}significant`
      : `${significant ? significant.toLocaleString("en") : "none"} of these reversals ${significant > 1 ? "are" : "is"} significant`;
  return `The two metrics put ${reversed} in opposite order, and ${verdict}.`;
}

const STANDOUTS_OF_A_KIND = 4;

/**
 * Gives the submissions that a page's charts name: all of a small board's. Of a crowd, it gives the leaders on each metric,
 * those that rank furthest apart in either direction, and some that no other beats on both.
 */
export function chooseNamed({ systems }: { systems: (System & { unbeaten: boolean })[] }): Set<string> {
  const idsOf = (chosen: System[]): Set<string> => new Set(chosen.map(({ submission }) => submission));
  if (systems.length <= MOST_NAMED) return idsOf(systems);
  const both = ({ genericRank, termRank }: System): number => genericRank + termRank;
  const lowest = (measure: (system: System) => number, among = systems): System[] =>
    among.toSorted((a, b) => measure(a) - measure(b) || both(a) - both(b)).slice(0, STANDOUTS_OF_A_KIND);
  const unbeaten = systems.filter((system) => system.unbeaten);
  return idsOf([
    ...lowest(({ genericRank }) => genericRank),
    ...lowest(({ termRank }) => termRank),
    ...lowest(({ genericRank, termRank }) => genericRank - termRank),
    ...lowest(({ genericRank, termRank }) => termRank - genericRank),
    ...lowest(both, unbeaten),
  ]);
}

type NamedSystem = Disagreement["systems"][number] & { name: string };

export function metricsOf({ generic, term }: Disagreement, labelOf: LabelOf): Record<Kind, MetricLabel> {
  return { generic: labelOf(generic), term: labelOf(term) };
}

export function namedSystems({ systems }: Disagreement): NamedSystem[] {
  return systems.map((system) => ({ ...system, name: systemLabel(system, systems) }));
}

/** If `named` is given, the other systems are drawn as a crowd. */
function systemsToDraw(disagreement: Disagreement, named?: Set<string>): (NamedSystem & { inCrowd: boolean })[] {
  return namedSystems(disagreement).map((system) => ({ ...system, inCrowd: named?.has(system.submission) === false }));
}

export function slopeChart(disagreement: Disagreement, labelOf: LabelOf, named?: Set<string>): Chart {
  const { generic, term, kendallTau } = disagreement;
  const metrics = metricsOf(disagreement, labelOf);
  const featured = findWidestGap(disagreement)?.submission;
  const systems = systemsToDraw(disagreement, named).map((system) => ({
    ...system,
    featured: system.submission === featured,
  }));
  const description = describeReversals(disagreement);
  const tau = kendallTau === null ? "undefined" : formatScore(kendallTau);
  return {
    id: "ranks",
    title: `Ranks by ${metrics.generic.name} and by ${metrics.term.name}`,
    description,
    key: `Systems that tie share a point, and two lines that cross are a reversal. ${description} Kendall’s τ is ${tau}.`,
    metrics: [generic, term],
    draw: (size) => drawSlopes(systems, metrics, size),
  };
}

export function scatterChart(disagreement: Disagreement, labelOf: LabelOf, named?: Set<string>): Chart {
  const metrics = metricsOf(disagreement, labelOf);
  const systems = systemsToDraw(disagreement, named);
  const whose = systems.some(({ inCrowd }) => inCrowd)
    ? " of the named systems, and the small points are the others"
    : "";
  const unbeaten = systems.filter((system) => system.unbeaten).map(({ name }) => name);
  return {
    id: "scores",
    title: `${metrics.term.name} against ${metrics.generic.name}`,
    description: `Nobody beats these on both: ${unbeaten.join(", ")}.`,
    key: `Bars are 95% bootstrap intervals${whose}. Better is up and to the right. A full point is a system that no other beats on both metrics, and the dashed line joins such points. ${BREAK_KEY}`,
    metrics: [disagreement.generic, disagreement.term],
    draw: (size) => drawScatter(systems, metrics, size),
  };
}

/** Generic metrics come first, so their pairs with term metrics fill the first columns. */
export function matrixRows({ metrics, kendallTau }: Agreement, labelOf: LabelOf): MatrixRow[] {
  const order = KINDS.flatMap((kind) => ofKind(kind, metrics, labelOf));
  return order.map((id, row) => ({
    metric: labelOf(id),
    cells: order.slice(0, row).map((other) => ({
      other: labelOf(other),
      tau: kendallTau[metrics.indexOf(id)][metrics.indexOf(other)],
    })),
  }));
}

export function matrixPicture(agreement: Agreement, labelOf: LabelOf): Picture {
  return {
    id: "agreement",
    title: "Kendall’s τ between the rankings of each two metrics",
    description: "A triangular matrix, with a row and a column for each metric.",
    key: "τ-b is 1 when two metrics rank the systems alike and −1 when they rank them in opposite order. The stronger a cell’s shading, the less they agree. A dash means that τ is undefined, as when one metric ties all the systems.",
    metrics: agreement.metrics,
    draw: () => drawMatrix(matrixRows(agreement, labelOf)),
  };
}

export const REVERSALS_PER_PAGE = 20;

export function pageOfReversals({ searchParams }: URL): number {
  const page = Math.floor(Number(searchParams.get("page")));
  return Number.isSafeInteger(page * REVERSALS_PER_PAGE) ? Math.max(1, page) : 1;
}

/** A board of 1,000 systems can have 100,000 reversals, so only their download asks for them all. */
export function reversalsNeeded(url: URL): number | undefined {
  const wantsAll = url.searchParams.get("download")?.startsWith("reversals.");
  return wantsAll ? undefined : pageOfReversals(url) * REVERSALS_PER_PAGE;
}

export function listReversals(disagreement: Disagreement): Reversal[] {
  const systems = new Map(namedSystems(disagreement).map((system) => [system.submission, system]));
  return disagreement.reversals.flatMap(({ genericWinner, termWinner, significant }) => {
    const [a, b] = [systems.get(genericWinner), systems.get(termWinner)];
    if (!a || !b) return [];
    return {
      generic: { winner: a, lead: distance(a.genericScore, b.genericScore) },
      term: { winner: b, lead: distance(a.termScore, b.termScore) },
      significant,
    };
  });
}

/** Rounds off the floating-point noise that subtraction adds to scores of two decimals. */
const distance = (a: number, b: number): number => Number(Math.abs(a - b).toFixed(10));
