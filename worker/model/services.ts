/**
 * Features work with `Services`: the platform's bindings, and the providers that the app wires in.
 *
 * A provider gives the boards metrics that are not in core's registry, such as external metrics and human scores. Its
 * numbers are copied into a snapshot when that is built, so whatever changes them must go through `changeBoards`.
 */

import type { SQLWrapper } from "drizzle-orm";
import type { MetricDescription } from "../../schema/api/external-metrics.ts";
import type { Board } from "../../schema/tables/boards.ts";
import type { Estimate, Scoped } from "../../schema/tables/summary.ts";
import type { Edition, TestSetRow } from "../../schema/tables/test-sets.ts";
import type { Platform } from "../platform/bindings.ts";
import type { Database } from "../platform/database.ts";

/** Some submissions to one board, in one edition. */
export interface BoardSubmissions {
  set: TestSetRow;
  board: Board;
  edition: Edition;
  submissions: string[];
}

export interface ExtraValue {
  /** Where something is held out, a value with no `live` shows in the final scope alone. */
  estimates: Partial<Scoped<Estimate>>;
  /** Where the score is a ratio of totals, these are its denominators, by which an overall ranking pools it. */
  counts?: Scoped<number>;
  /**
   * The provider finds the resamples by this key, which must change whenever they do. A value with none is in no
   * pairwise test.
   */
  resamples?: string;
}

export interface ExtraMetric {
  description: MetricDescription;
  signature: string;
  /** The keys are the submissions' ids. */
  values: Map<string, ExtraValue>;
  /** If this is set, a submission with no value is shown as pending. */
  awaitsRest: boolean;
}

export interface Provider {
  /** Lists the metrics that any board of these tasks has. One may come several times. */
  describe(db: Database, taskIds: SQLWrapper): Promise<{ taskId: string; description: MetricDescription }[]>;
  measure(services: Services, subject: BoardSubmissions): Promise<ExtraMetric[]>;
  /** Gives `RESAMPLES` scores in each scope of the value, from draws that all the metric's values share. */
  resamples(services: Services, key: string): Promise<Partial<Scoped<Float32Array>>>;
}

export interface Services extends Platform {
  /** Snapshots refer to a provider by its name here. */
  providers: Record<string, Provider>;
}
