/** The views of disagreement and of the effect of terminology are about a subject: one test set, or a whole track. */
import { type ClientRequestOptions, parseResponse } from "hono/client";
import type {
  Agreement,
  Disagreement,
  Effect,
  Leaderboard,
  Overall,
  Ranking,
  TaskView,
  TestSetView,
  TrackView,
} from "../../../../worker/api-types.ts";
import type { ApiClient } from "../../client/api.ts";
import {
  boardPath,
  comparePath,
  findingsPath,
  setViewPath,
  submissionPath,
  submitPath,
  taskPath,
} from "../../client/paths.ts";

type Query = Partial<
  Pick<Ranking, "condition" | "systems" | "scope"> & Record<"generic" | "term" | "to" | "limit", string>
>;
type Choices = Record<string, string | undefined>;

export interface Subject {
  task: TaskView;
  noun: "test set" | "track";
  title: string;
  conditions: string[];
  /** Every address of the subject's views has these choices. */
  kept: Choices;

  ranking(query: Query, options?: ClientRequestOptions): Promise<Leaderboard | Overall>;
  disagreement(query: Query): Promise<Disagreement>;
  agreement(query: Query): Promise<Agreement>;
  effect(query: Query, options?: ClientRequestOptions): Promise<Effect>;

  scoresLink: string;
  disagreementLink(choices: Choices): string;
  submitLink(condition?: string): string;
  /** A track has neither of these, since a mean is of several submissions. */
  submissionLink?(submission: string): string;
  compareLink?(a: string, b: string): string;
}

/** A link to the comparison of two submissions passes on `choices`. */
export function testSetSubject(api: ApiClient, task: TaskView, testSet: TestSetView, choices: Choices): Subject {
  const calls = api.tasks[":task"].testsets[":set"];
  const param = { task: task.slug, set: testSet.slug };
  return {
    task,
    noun: "test set",
    title: testSet.title,
    conditions: testSet.conditions,
    kept: {},
    ranking: (query, options) => parseResponse(calls.leaderboard.$get({ param, query }, options)),
    disagreement: (query) => parseResponse(calls.disagreement.$get({ param, query })),
    agreement: (query) => parseResponse(calls.agreement.$get({ param, query })),
    effect: (query, options) => parseResponse(calls.effect.$get({ param, query }, options)),
    scoresLink: boardPath(task.slug, testSet.slug),
    disagreementLink: (changed) => setViewPath(task.slug, testSet.slug, "disagreement", changed),
    submitLink: (condition) => submitPath(task.slug, testSet.slug, condition),
    submissionLink: submissionPath,
    compareLink: (a, b) => comparePath(task.slug, testSet.slug, { a, b, ...choices }),
  };
}

export function trackSubject(api: ApiClient, task: TaskView, track: TrackView): Subject {
  const calls = api.tasks[":task"];
  const kept = { track: track.slug ?? undefined };
  const asking = (query: Query) => ({ param: { task: task.slug }, query: { ...query, ...kept } });
  return {
    task,
    noun: "track",
    title: task.tracks.length > 1 || track.slug ? `${track.title}, overall` : "overall",
    conditions: track.conditions,
    kept,
    ranking: (query, options) => parseResponse(calls.overall.$get(asking(query), options)),
    disagreement: (query) => parseResponse(calls.disagreement.$get(asking(query))),
    agreement: (query) => parseResponse(calls.agreement.$get(asking(query))),
    effect: (query, options) => parseResponse(calls.effect.$get(asking(query), options)),
    scoresLink: findingsPath(task.slug, "findings", kept),
    disagreementLink: (changed) => findingsPath(task.slug, "disagreement", { ...kept, ...changed }),
    submitLink: () => `${taskPath(task.slug)}#taking-part`,
  };
}
