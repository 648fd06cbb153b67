/** The steps of loading a whole task through the API. Each can be repeated without adding anything. */
import { type InferRequestType, parseResponse } from "hono/client";
import type { Receipt, ScoringProgress } from "../../worker/api-types.ts";
import type { Connection } from "./connection.ts";
import { poll, Refused } from "./send.ts";

export type NewTask = InferRequestType<Connection["api"]["tasks"]["$post"]>["json"];

export type NewTrack = InferRequestType<Connection["api"]["tasks"][":task"]["tracks"]["$post"]>["json"];

/** Where an output goes, and whose it is. */
export interface OutputTarget {
  set: string;
  team: string;
  system: string;
  condition?: string;
}

export async function ensureTask({ api }: Connection, task: NewTask): Promise<void> {
  try {
    await api.tasks.$post({ json: task });
  } catch (error) {
    if (!(error instanceof Refused && error.code === "slug_taken")) throw error;
  }
}

export async function ensureTrack({ api }: Connection, task: string, track: NewTrack): Promise<void> {
  try {
    await api.tasks[":task"].tracks.$post({ param: { task }, json: track });
  } catch (error) {
    if (!(error instanceof Refused && error.code === "slug_taken")) throw error;
  }
}

/** Ask this before an import: importing a test set again would undo the organiser's corrections. */
export async function hasTestSet({ api }: Connection, task: string, set: string): Promise<boolean> {
  const { testSets } = await parseResponse(api.tasks[":task"].$get({ param: { task } }));
  return testSets.some(({ slug }) => slug === set);
}

/** Sends an output as the organiser, whose upload adds the team if it is new. */
export function sendOutput(
  { api }: Connection,
  task: string,
  { set, ...names }: OutputTarget,
  file: File,
): Promise<Receipt> {
  const form = { ...names, file };
  return parseResponse(api.tasks[":task"].testsets[":set"].submissions.$post({ param: { task, set }, form }));
}

/** Waits until nothing in the task is left to score, and its boards show every result. */
export function awaitScores(
  { api }: Connection,
  task: string,
  onProgress?: (progress: ScoringProgress) => void,
): Promise<ScoringProgress> {
  return poll(
    () => parseResponse(api.tasks[":task"].scoring.$get({ param: { task } })),
    (progress) => {
      onProgress?.(progress);
      return progress.testSets.every(({ settled }) => settled);
    },
  );
}
