import { formatLangs } from "../../../core/language/codes.ts";
import type { MetricDescription } from "../../../schema/api/external-metrics.ts";
import { toTime } from "../../../schema/api/instant.ts";
import type { TaskView } from "../../../schema/api/tasks.ts";
import type { TestSetView } from "../../../schema/api/test-sets.ts";
import type { Task } from "../../../schema/tables/tasks.ts";
import { holdoutShare } from "../test-sets/holdout.ts";
import { conditionsOf, type LoadedTestSet } from "../test-sets/lookup.ts";
import type { LoadedTask } from "./lookup.ts";
import { hasClosed, hasOpened, isClosed } from "./schedule.ts";

export function officialMetric(task: Task): string {
  return task.metric ?? "coterm_flexible";
}

export function viewTestSet(task: LoadedTask, set: LoadedTestSet): TestSetView {
  return {
    slug: set.slug,
    title: set.title,
    langs: formatLangs({ source: set.sourceLang, target: set.targetLang }),
    state: set.development ? "development" : set.releasedAt === null ? "hidden" : "released",
    overall: set.overall,
    closed: isClosed(task, set),
    conditions: conditionsOf(set),
    sourceFormat: set.sourceFormat,
    segments: set.segments,
    documents: set.documents,
    releasedAt: toTime(set.releasedAt),
  };
}

function stateOf(task: LoadedTask): TaskView["state"] {
  if (hasClosed(task)) return "closed";
  return hasOpened(task) ? "open" : "upcoming";
}

export function viewTask(task: LoadedTask, sets: LoadedTestSet[], externalMetrics: MetricDescription[]): TaskView {
  return {
    slug: task.slug,
    title: task.title,
    description: task.description,
    state: stateOf(task),
    metric: officialMetric(task),
    registration: task.registration,
    opensAt: toTime(task.opensAt),
    closesAt: toTime(task.closesAt),
    conditions: task.conditions.map((own) => ({
      name: own.name,
      opensAt: toTime(own.opensAt),
      closesAt: toTime(own.closesAt),
    })),
    quota: task.quota,
    dailyQuota: task.dailyQuota,
    holdout: holdoutShare(task),
    pseudonyms: task.pseudonyms,
    blind: task.blind,
    testSets: sets.map((set) => viewTestSet(task, set)),
    externalMetrics,
  };
}
