import { parseResponse } from "hono/client";
import { Refusal } from "../../../core/base/refusal.ts";
import { count } from "../../../core/base/wording.ts";
import type { Receipt, ScoringProgress } from "../../../worker/api-types.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { awaitScores, ensureTask, ensureTrack, hasTestSet, type NewTask, sendOutput } from "../../client/loading.ts";
import { asUpload, joinedFile } from "../../terminal/files.ts";
import { withProgressBar } from "../../terminal/progress-bar.ts";
import { noteWarnings } from "../../terminal/scores.ts";
import { table } from "../../terminal/table.ts";
import { Failure, note, print } from "../../terminal/terminal.ts";
import { type LeftOut, listWmt25, type Output, type Wmt25Folder } from "./wmt25-folder.ts";

/** Loads the WMT25 terminology task through the API, waits for its scores, and releases it. */

const DESCRIPTION = `The WMT25 terminology translation task, scored again by Termboard. The test sets and the outputs are
the work of that task's organisers and teams, who publish them under CC BY-NC 4.0 at
https://github.com/wmt-conference/wmt25-terminology.

## Why term accuracy is not the official rate

BLEU and chrF++ are the official figures. In track 1, the two find inflected terms by different tools, and term
accuracy differs by half a point on average. In track 2 it differs by up to 12 points, mostly by definition. The table
gives the mean over the 17 published outputs of each direction, in points.

| Difference | The official rate | Term accuracy | Into Chinese | Into English |
| --- | --- | --- | --: | --: |
| Weight | Counts a term once in each document | Counts every occurrence, and frequent terms are right more often | +4.5 | +7.7 |
| What is due | Any string in the source, even inside another word or term | Whole terms, as often as the reference has them | −0.6 | −0.1 |
| What matches | Any string in the output, even one that another term has used | Words of its own, also inflected or spaced differently | −1.0 | +0.8 |
| **Together** | | | **+2.9** | **+8.4** |`;

const TASK: NewTask = {
  slug: "wmt25",
  title: "WMT25 terminology translation",
  description: DESCRIPTION,
  // The task's official ranking was by term accuracy.
  metric: "term_accuracy",
  registration: "invitation",
};
const task = TASK.slug;

const TRACK_TITLES = ["Track 1: sentences", "Track 2: documents"];

/** Makes the test set's track. An earlier release stored test sets in no track, so one of those is moved there. */
async function prepareTrack(
  connection: Connection,
  { langs, track }: Wmt25Folder["testSets"][number],
): Promise<string> {
  const slug = `track${track}`;
  await ensureTrack(connection, task, { slug, title: TRACK_TITLES[track - 1] });
  const calls = connection.api.tasks[":task"];
  const { testSets } = await parseResponse(calls.$get({ param: { task } }));
  if (testSets.some((set) => set.slug === langs && set.track === null))
    await calls.testsets[":set"].$patch({ param: { task, set: langs }, json: { track: slug, overall: true } });
  return slug;
}

/** Loads each test set and each output on its own, and notes those that fail. */
class Loader {
  readonly leftOut: LeftOut[] = [];
  readonly receipts: Receipt[] = [];
  /** The test sets for which an output was refused. It can be mended and sent later, so they are not released. */
  readonly incomplete = new Set<string>();
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Gives whether the test set is now stored. */
  async loadTestSet(testSet: Wmt25Folder["testSets"][number], outputs: number): Promise<boolean> {
    const { langs, paths } = testSet;
    const what = `The test set ${langs}, with its ${count(outputs, "output")}`;
    return this.#attempt(what, async () => {
      const track = await prepareTrack(this.#connection, testSet);
      if (await hasTestSet(this.#connection, task, langs)) return;
      const form = {
        slug: langs,
        langs,
        testset: asUpload(joinedFile(paths)),
        track,
      };
      const report = await parseResponse(this.#connection.api.tasks[":task"].testsets.$post({ param: { task }, form }));
      noteWarnings(report.warnings);
    });
  }

  async loadOutput({ paths, ...target }: Output): Promise<void> {
    const isStored = await this.#attempt(paths.join(" + "), async () => {
      this.receipts.push(await sendOutput(this.#connection, task, target, asUpload(joinedFile(paths))));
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
      await this.#connection.api.tasks[":task"].scoring.$get({ param: { task } });
      this.leftOut.push({ what, why: error.message });
      return false;
    }
  }
}

function scoreAll(connection: Connection, expected: number): Promise<ScoringProgress> {
  return withProgressBar("Scoring", expected, (bar) =>
    awaitScores(connection, task, ({ testSets }) => {
      bar.setTotal(testSets.reduce((sum, { total }) => sum + total, 0));
      bar.update(testSets.reduce((sum, { done, failed }) => sum + done + failed, 0));
    }),
  );
}

function summaryRow(set: string, receipts: Receipt[], origin: string): string[] {
  const own = receipts.filter(({ testSet }) => testSet === set);
  const fresh = own.filter(({ repeat }) => !repeat);
  const late = own.filter((receipt) => receipt.late);
  const notes = `${fresh.length} new${late.length > 0 ? `, ${late.length} late and unranked` : ""}`;
  return [set, `${count(own.length, "submission")} (${notes})`, `${origin}/tasks/${task}/${set}`];
}

export async function importWmt25(folder: string): Promise<void> {
  const listed = listWmt25(folder);
  const connection = connectAsUser();
  for (const path of listed.ignored) note(`warning: ${path} is ignored, since it is named like no test set or output.`);

  await ensureTask(connection, TASK);
  const loader = new Loader(connection);
  const stored: string[] = [];
  for (const testSet of listed.testSets) {
    const outputs = listed.outputs.filter(({ set }) => set === testSet.langs);
    if (await loader.loadTestSet(testSet, outputs.length)) stored.push(testSet.langs);
  }
  const outputs = listed.outputs.filter(({ set }) => stored.includes(set));
  await withProgressBar("Sending", outputs.length, async (bar) => {
    for (const output of outputs) {
      await loader.loadOutput(output);
      bar.increment();
    }
  });
  const { testSets, failures } = await scoreAll(connection, loader.receipts.length);

  // A release is for good and makes every later file late, so a test set with a gap stays hidden.
  const hidden = stored.filter(
    (set) => loader.incomplete.has(set) || testSets.some(({ slug, failed }) => slug === set && failed > 0),
  );
  for (const set of stored) {
    if (!hidden.includes(set))
      await connection.api.tasks[":task"].testsets[":set"].release.$post({ param: { task, set } });
  }
  if (stored.length > 0) print(table(stored.map((set) => summaryRow(set, loader.receipts, connection.origin))));

  const unscored = failures.map(({ submission, error }) => ({ what: `Submission ${submission}`, why: error }));
  const leftOut = [...listed.leftOut, ...loader.leftOut, ...unscored];
  if (leftOut.length === 0) return;
  const lines = leftOut.map(({ what, why }) => `- ${what}\n${why.replace(/^/gm, "    ")}`);
  if (hidden.length > 0) lines.push(`There are gaps in ${hidden.join(", ")}, so no release was made there.`);
  throw new Failure(`The import left out:\n${lines.join("\n")}\nMend or remove those files, and run it again.`);
}
