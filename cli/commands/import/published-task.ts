/**
 * Loads a published task through the API, waits for its scores, and releases it. Every step can be repeated, so an
 * import that was cut off, or that left something out, is simply run again.
 */

import { basename } from "node:path";
import { parseResponse } from "hono/client";
import { Refusal } from "../../../core/base/refusal.ts";
import { count } from "../../../core/base/wording.ts";
import type { Receipt, ScoringProgress } from "../../../worker/api-types.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import {
  awaitScores,
  ensureTask,
  ensureTrack,
  type NewTask,
  type NewTrack,
  type OutputTarget,
  sendOutput,
} from "../../client/loading.ts";
import { asUpload, joinedFile, uploadFile } from "../../terminal/files.ts";
import { withProgressBar } from "../../terminal/progress-bar.ts";
import { noteWarnings } from "../../terminal/scores.ts";
import { table } from "../../terminal/table.ts";
import { Failure, note, print } from "../../terminal/terminal.ts";

/** A test set or an output has several `paths` where it comes in a file for each year. */
export interface PublishedSet {
  slug: string;
  langs: string;
  title?: string;
  track: NewTrack;
  paths: string[];
  /** The files that its conditions hand out. */
  handouts?: { condition: string; path: string }[];
}

export interface PublishedOutput extends OutputTarget {
  paths: string[];
}

export interface LeftOut {
  what: string;
  why: string;
}

/** What a task's repository holds. */
export interface Listing {
  testSets: PublishedSet[];
  outputs: PublishedOutput[];
  leftOut: LeftOut[];
  /** Files that are named like no test set and no output. */
  ignored: string[];
  /** These test sets lack an output that is left out, and that can be mended. */
  incomplete?: string[];
}

/** Loads each test set, hand-out and output on its own, and notes those that fail. */
class Loader {
  readonly leftOut: LeftOut[] = [];
  readonly receipts: Receipt[] = [];
  /** The test sets for which a file was refused. It can be mended and sent later, so they are not released. */
  readonly incomplete = new Set<string>();
  readonly #connection: Connection;
  readonly #task: string;

  constructor(connection: Connection, task: string) {
    this.#connection = connection;
    this.#task = task;
  }

  /** Gives whether the test set is now stored. One that was there is kept, with any corrections by the organiser. */
  loadTestSet({ slug, langs, title, track, paths, handouts = [] }: PublishedSet, outputs: number): Promise<boolean> {
    const task = this.#task;
    const calls = this.#connection.api.tasks[":task"];
    return this.#attempt(`The test set ${slug}, with its ${count(outputs, "output")}`, async () => {
      await ensureTrack(this.#connection, task, track);
      const stored = (await parseResponse(calls.$get({ param: { task } }))).testSets.find((set) => set.slug === slug);
      // An earlier release stored test sets in no track.
      if (stored?.track === null)
        await calls.testsets[":set"].$patch({ param: { task, set: slug }, json: { track: track.slug, overall: true } });
      if (stored) return;
      const form = { slug, langs, title, track: track.slug, testset: asUpload(joinedFile(paths)) };
      const { warnings } = await parseResponse(calls.testsets.$post({ param: { task }, form }));
      const isHandedOut = ({ code }: { code: string }): boolean =>
        code === "samples_not_handed_out" && handouts.length > 0;
      noteWarnings(
        warnings.filter((warning) => !isHandedOut(warning)),
        slug,
      );
    });
  }

  /** A file that was handed out before is kept, since the organiser may have replaced it. */
  async loadHandouts({ slug: set, handouts = [] }: PublishedSet): Promise<void> {
    const task = this.#task;
    const calls = this.#connection.api.tasks[":task"];
    for (const { condition, path } of handouts) {
      const isStored = await this.#attempt(path, async () => {
        const { files } = await parseResponse(calls.handouts.$get({ param: { task }, query: { testSet: set } }));
        if (files.some((file) => file.condition === condition && file.name === basename(path))) return;
        await calls.testsets[":set"].handouts.$post({
          param: { task, set },
          form: { condition, file: uploadFile(path) },
        });
      });
      if (!isStored) this.incomplete.add(set);
    }
  }

  async loadOutput({ paths, ...target }: PublishedOutput): Promise<void> {
    const isStored = await this.#attempt(paths.join(" + "), async () => {
      this.receipts.push(await sendOutput(this.#connection, this.#task, target, asUpload(joinedFile(paths))));
    });
    if (!isStored) this.incomplete.add(target.set);
  }

  async #attempt(what: string, load: () => Promise<void>): Promise<boolean> {
    try {
      await load();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Failure)) throw error;
      // Tell a bad file from a bad server or token: this call needs an organiser, and ends the import if it fails too.
      await this.#connection.api.tasks[":task"].scoring.$get({ param: { task: this.#task } });
      this.leftOut.push({ what, why: error.message });
      return false;
    }
  }
}

function scoreAll(connection: Connection, task: string, expected: number): Promise<ScoringProgress> {
  return withProgressBar("Scoring", expected, (bar) =>
    awaitScores(connection, task, ({ testSets }) => {
      bar.setTotal(testSets.reduce((sum, { total }) => sum + total, 0));
      bar.update(testSets.reduce((sum, { done, failed }) => sum + done + failed, 0));
    }),
  );
}

function summaryRow(set: string, receipts: Receipt[], taskPage: string): string[] {
  const own = receipts.filter(({ testSet }) => testSet === set);
  const fresh = own.filter(({ repeat }) => !repeat);
  const late = own.filter((receipt) => receipt.late);
  const notes = `${fresh.length} new${late.length > 0 ? `, ${late.length} late and unranked` : ""}`;
  return [set, `${count(own.length, "submission")} (${notes})`, `${taskPage}/${set}`];
}

export async function importTask(settings: NewTask, listed: Listing): Promise<void> {
  const task = settings.slug;
  const connection = connectAsUser();
  for (const path of listed.ignored) note(`warning: ${path} is ignored, since it is named like no test set or output.`);

  await ensureTask(connection, settings);
  const loader = new Loader(connection, task);
  const stored: string[] = [];
  for (const testSet of listed.testSets) {
    const outputs = listed.outputs.filter(({ set }) => set === testSet.slug);
    if (!(await loader.loadTestSet(testSet, outputs.length))) continue;
    stored.push(testSet.slug);
    await loader.loadHandouts(testSet);
  }
  // Outputs that wait together share the work on their references, so they go one test set after the other.
  const outputs = stored.flatMap((slug) => listed.outputs.filter(({ set }) => set === slug));
  await withProgressBar("Sending", outputs.length, async (bar) => {
    for (const output of outputs) {
      await loader.loadOutput(output);
      bar.increment();
    }
  });
  const { testSets, failures } = await scoreAll(connection, task, loader.receipts.length);

  // A release is for good and makes every later file late, so a test set with a gap stays hidden.
  const unfinished = testSets.filter(({ failed }) => failed > 0).map(({ slug }) => slug);
  const gaps = new Set([...(listed.incomplete ?? []), ...loader.incomplete, ...unfinished]);
  const hidden = stored.filter((set) => gaps.has(set));
  for (const set of stored) {
    if (!gaps.has(set)) await connection.api.tasks[":task"].testsets[":set"].release.$post({ param: { task, set } });
  }
  const taskPage = `${connection.origin}/tasks/${task}`;
  if (stored.length > 0) print(table(stored.map((set) => summaryRow(set, loader.receipts, taskPage))));

  const unscored = failures.map(({ submission, error }) => ({ what: `Submission ${submission}`, why: error }));
  const leftOut = [...listed.leftOut, ...loader.leftOut, ...unscored];
  if (leftOut.length === 0) return;
  const lines = leftOut.map(({ what, why }) => `- ${what}\n${why.replace(/^/gm, "    ")}`);
  if (hidden.length > 0) lines.push(`There are gaps in ${hidden.join(", ")}, so no release was made there.`);
  throw new Failure(`The import left out:\n${lines.join("\n")}\nMend or remove those files, and run it again.`);
}
