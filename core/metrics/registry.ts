import { MATCHER_VERSION } from "../terms/matcher.ts";
import { bleu } from "./bleu.ts";
import { chrf, chrfpp } from "./chrf.ts";
import { consistencyIndex } from "./consistency-index.ts";
import { cotermFlexible, cotermFlexibleDoc, cotermRigid, cotermRigidDoc } from "./coterm.ts";
import { hash } from "./hash.ts";
import type { Metric } from "./metric.ts";
import { termAccuracy } from "./term-accuracy.ts";

export type { Metric };

/** In display order. */
export const METRICS: readonly Metric[] = [
  bleu,
  chrf,
  chrfpp,
  termAccuracy,
  cotermFlexible,
  cotermRigid,
  cotermFlexibleDoc,
  cotermRigidDoc,
  consistencyIndex,
];

export function findMetric(id: string): Metric | undefined {
  return METRICS.find((metric) => metric.id === id);
}

/** Changes with the list of metrics and with any version, and so tells when stored scores are out of date. */
export const ENGINE: string = hash(
  [MATCHER_VERSION, ...METRICS.map(({ id, version }) => `${id}:${version}`)].join(),
).toString(16);
