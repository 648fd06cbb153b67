/** Extra metrics are those that providers give. Once added to stored results, they are treated like any other. */
import type { SQL } from "drizzle-orm";
import type { MetricDescription } from "../../../schema/api/external-metrics.ts";
import { inScope, mapScopes, type Scoped, type Summary } from "../../../schema/tables/summary.ts";
import type { BoardSubmissions, ExtraMetric, Services } from "../../model/services.ts";
import type { LoadedSubmission } from "../../model/submissions.ts";
import { taskIdsWhere } from "../../model/tasks.ts";
import type { StoredEntry, StoredMetric } from "./snapshot.ts";

export type Extras = (ExtraMetric & { provider: string })[];

export function distinctMetrics(descriptions: MetricDescription[]): MetricDescription[] {
  return [...new Map(descriptions.map((description) => [description.id, description])).values()];
}

/** Gives each of these tasks' metrics from all the providers. */
export async function describeExtras(
  { db, providers }: Services,
  which?: SQL,
): Promise<(task: { id: string }) => MetricDescription[]> {
  const ids = taskIdsWhere(db, which);
  const all = (await Promise.all(Object.values(providers).map((provider) => provider.describe(db, ids)))).flat();
  return ({ id }) => distinctMetrics(all.filter(({ taskId }) => taskId === id).map(({ description }) => description));
}

export async function loadExtras(services: Services, subject: BoardSubmissions): Promise<Extras> {
  const provided = Object.entries(services.providers).map(async ([name, provider]) =>
    (await provider.measure(services, subject)).map((metric) => ({ ...metric, provider: name })),
  );
  return (await Promise.all(provided)).flat();
}

/** Gives the extras of each of these submissions, with one look-up for each board. */
export async function loadExtrasOf(
  services: Services,
  loaded: LoadedSubmission[],
): Promise<(submission: LoadedSubmission) => Extras> {
  const byBoard = new Map<string, Extras>();
  const loads = Array.from(
    Map.groupBy(loaded, ({ board }) => board.id),
    async ([id, own]) => {
      const [{ set, board, edition }] = own;
      const submissions = own.map(({ submission }) => submission.id);
      if (edition) byBoard.set(id, await loadExtras(services, { set, board, edition, submissions }));
    },
  );
  await Promise.all(loads);
  return ({ board }) => byBoard.get(board.id) ?? [];
}

export function storedMetricsOf(extras: Extras): StoredMetric[] {
  return extras.map(({ description, signature }) => ({ description, signature }));
}

export function withSignatures(signatures: Record<string, string>, metrics: StoredMetric[]): Record<string, string> {
  const added = metrics.map(({ description, signature }) => [description.id, signature]);
  return { ...signatures, ...Object.fromEntries(added) };
}

export function pendingFor(extras: Extras, submission: string): string[] {
  return extras.flatMap(({ description, values, awaitsRest }) =>
    awaitsRest && !values.has(submission) ? description.id : [],
  );
}

/** Adds the extra scores. None stands in for one of another scope, which would give the held-out segments away. */
export function withEstimates(summary: Scoped<Summary>, extras: Extras, submission: string): Scoped<Summary> {
  return mapScopes(summary, (own, scope) => {
    const extended = { ...own, scores: { ...own.scores }, intervals: { ...own.intervals } };
    for (const { description, values } of extras) {
      const estimate = values.get(submission)?.estimates[scope];
      if (estimate) extended.scores[description.id] = estimate.score;
      if (estimate?.interval) extended.intervals[description.id] = estimate.interval;
    }
    return extended;
  });
}

function countsOf(summary: Scoped<Summary>, extras: Extras, submission: string): StoredEntry["counts"] {
  const ratios = extras.flatMap(({ description: { id }, values }) => {
    const counts = values.get(submission)?.counts;
    return counts ? { id, counts } : [];
  });
  if (ratios.length === 0) return undefined;
  return mapScopes(summary, (_, scope) =>
    Object.fromEntries(ratios.map(({ id, counts }) => [id, inScope(counts, scope)])),
  );
}

type Results = Pick<StoredEntry, "results" | "summary" | "counts" | "extraResamples" | "pending">;

export function withExtras(
  { submission, folder, summary }: { submission: string; folder: string; summary: Scoped<Summary> },
  extras: Extras,
): Results {
  if (!extras.length) return { results: [folder], summary };
  return {
    results: [folder],
    summary: withEstimates(summary, extras, submission),
    counts: countsOf(summary, extras, submission),
    extraResamples: extras.flatMap(({ provider, description, values }) => {
      const key = values.get(submission)?.resamples;
      return key === undefined ? [] : { result: folder, metric: description.id, provider, key };
    }),
    pending: pendingFor(extras, submission),
  };
}
