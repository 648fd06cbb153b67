import { hash } from "../base/hash.ts";
import { MATCHER_VERSION } from "../terms/matcher.ts";
import { bleu } from "./bleu.ts";
import { chrf, chrfpp } from "./chrf.ts";
import { consistencyIndex } from "./consistency-index.ts";
import { cotermFlexible, cotermFlexibleDoc, cotermRigid, cotermRigidDoc } from "./coterm.ts";
import { INTEGRATED_COTERMS } from "./coterm-integrated.ts";
import { cotermNegative, cotermNegativeErring } from "./coterm-negative.ts";
import type { Metric } from "./metric.ts";
import { ter } from "./ter.ts";
import { terM } from "./ter-m.ts";
import { termAccuracy } from "./term-accuracy.ts";
import { tc, tcF1, tcFirst } from "./term-consistency.ts";
import { wo2, wo3 } from "./window-overlap.ts";

export type { Metric };

/** In display order. */
export const METRICS: readonly Metric[] = [
  bleu,
  chrf,
  chrfpp,
  ter,
  termAccuracy,
  cotermFlexible,
  cotermRigid,
  cotermFlexibleDoc,
  cotermRigidDoc,
  wo2,
  wo3,
  terM,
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

/** Changes with the list of metrics and with any version, and so tells when stored scores are out of date. */
export const ENGINE: string = hash(
  [MATCHER_VERSION, ...METRICS.map(({ id, version }) => `${id}:${version}`)].join(),
).toString(16);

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
