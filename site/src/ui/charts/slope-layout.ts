import { scaleLinear } from "d3-scale";
import type { Kind } from "../wording/metrics.ts";

export interface Ranked {
  genericRank: number;
  termRank: number;
}

/** Where a system stands on one side of the chart. */
export interface End {
  /** Every label has a row to itself, which is why none can collide. */
  labelY: number;
  /** Systems that tie share one point, midway between their labels. */
  pointY: number;
}

export interface Slope<System> extends Record<Kind, End> {
  system: System;
}

export interface Rows {
  /** The middle of the first row. */
  top: number;
  rowHeight: number;
}

export function layOutSlopes<System extends Ranked>(systems: readonly System[], rows: Rows): Slope<System>[] {
  const y = scaleLinear([0, 1], [rows.top, rows.top + rows.rowHeight]);

  const side = (rank: keyof Ranked, otherRank: keyof Ranked): ((system: System) => End) => {
    // Within a tie the other side's order is the one in which the eye looks for the labels.
    const order = systems.toSorted((a, b) => a[rank] - b[rank] || a[otherRank] - b[otherRank]);
    return (system) => {
      const ties = (other: System): boolean => other[rank] === system[rank];
      return { labelY: y(order.indexOf(system)), pointY: y((order.findIndex(ties) + order.findLastIndex(ties)) / 2) };
    };
  };

  const generic = side("genericRank", "termRank");
  const term = side("termRank", "genericRank");
  return systems.map((system) => ({ system, generic: generic(system), term: term(system) }));
}
