import { bleu } from "./bleu.ts";
import { chrf, chrfpp } from "./chrf.ts";
import {
  cotermFlexible,
  cotermFlexibleDoc,
  cotermNegative,
  cotermNegativeErring,
  cotermRigid,
  cotermRigidDoc,
  INTEGRATED_COTERMS,
} from "./coterm.ts";
import { forbiddenRate } from "./forbidden-rate.ts";
import type { Metric } from "./metric.ts";
import { ter, terM } from "./ter.ts";
import { termAccuracy } from "./term-accuracy.ts";
import { consistencyIndex, tc, tcF1, tcFirst } from "./term-consistency.ts";
import { wo2, wo3 } from "./window-overlap.ts";
import { chrfppDoc, WMT26_ACCURACIES } from "./wmt26.ts";

/** The metrics are shown in this order. */
export const METRICS: readonly Metric[] = [
  bleu,
  chrf,
  chrfpp,
  ter,
  chrfppDoc,
  termAccuracy,
  cotermFlexible,
  cotermRigid,
  cotermFlexibleDoc,
  cotermRigidDoc,
  forbiddenRate,
  wo2,
  wo3,
  terM,
  ...WMT26_ACCURACIES,
  tc,
  tcFirst,
  tcF1,
  consistencyIndex,
  cotermNegative,
  cotermNegativeErring,
  ...INTEGRATED_COTERMS,
];

export function findMetric(id: string): Metric | undefined {
  return METRICS.find((metric) => metric.id === id);
}

/** This changes with the list of metrics, and with the version of any of them. */
export const METRIC_VERSIONS: string = METRICS.map(({ id, version }) => `${id}:${version}`).join();

/** The metric that stands for each kind where nobody has chosen one. */
export const USUAL_METRICS = { generic: "chrfpp", term: "coterm_flexible" } as const;

/** "CoTERM⁺", "coterm+" and "Co-TERM +" read as one name. */
export const nameKey = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{DI}_.−-]/gu, "");

export function isBuiltInName(name: string): boolean {
  return METRICS.some((metric) => nameKey(metric.name) === nameKey(name));
}
