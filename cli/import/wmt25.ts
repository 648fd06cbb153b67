import { joinYears } from "../../core/formats/wmt25/years.ts";
import { count } from "../../core/formats/wording.ts";
import { languageName } from "../../core/languages.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Receipt, ScoringProgress } from "../../worker/api-types.ts";
import { type Connection, connectAsUser } from "../client/connection.ts";
import { Refused } from "../client/send.ts";
import { Failure } from "../failure.ts";
import { asUpload, inputFile } from "../files.ts";
import { withProgressBar } from "../progress-bar.ts";
import { table } from "../table.ts";
import { note, print } from "../terminal.ts";
import { awaitScores, ensureTask, type NewTask, sendOutput } from "./loading.ts";
import { listWmt25, type Output } from "./wmt25-folder.ts";

const TASK: NewTask = {
  slug: "wmt25",
  title: "WMT25 terminology translation",
  description:
    "The WMT25 terminology translation task, scored again by Termboard. The test sets and the outputs " +
    "are the work of that task's organisers and teams, who publish them under CC BY-NC 4.0 at " +
    "https://github.com/wmt-conference/wmt25-terminology. Terms are matched here by stemming, so term scores differ " +
    "a little from the official ones. The overall ranking is that of track 1. Few systems entered both tracks, so " +
    "track 2 is ranked on its own boards alone.",
  // As it was ranked officially.
  metric: "term_accuracy",
  registration: "invitation",
};
const task = TASK.slug;

/** The overall ranking takes only the systems that entered every test set, and few entered both tracks. */
function apartFromOverall(langs: string): { title: string; overall: string } {
  const [source, target] = langs.split("-").map(languageName);
  return { title: `${source}–${target}, track 2`, overall: "false" };
}

/** The statuses that are about one file, so that the others are still worth sending. */
const BAD_FILE = new Set([400, 404, 413, 422]);

interface Sent {
  receipts: Receipt[];
  refusals: { set: string; message: string }[];
}

const joined = (paths: string[]): File => asUpload(joinYears(paths.map(inputFile)));

function sendAll(connection: Connection, outputs: Output[]): Promise<Sent> {
  return withProgressBar("Sending", outputs.length, async (bar) => {
    const sent: Sent = { receipts: [], refusals: [] };
    for (const { paths, ...entrant } of outputs) {
      try {
        sent.receipts.push(await sendOutput(connection, task, entrant, joined(paths)));
      } catch (error) {
        if (!(error instanceof Refusal || (error instanceof Refused && BAD_FILE.has(error.status)))) throw error;
        sent.refusals.push({ set: entrant.set, message: `${paths.join(" + ")} was refused:\n${error.message}` });
      }
      bar.increment();
    }
    return sent;
  });
}

function scoreAll(connection: Connection, expected: number): Promise<ScoringProgress> {
  return withProgressBar("Scoring", expected, (bar) =>
    awaitScores(connection, task, ({ testSets }) => {
      bar.setTotal(testSets.reduce((sum, { total }) => sum + total, 0));
      bar.update(testSets.reduce((sum, { done, failed }) => sum + done + failed, 0));
    }),
  );
}

function summaryRow(set: string, { receipts }: Sent, origin: string): string[] {
  const own = receipts.filter(({ testSet }) => testSet === set);
  const fresh = own.filter(({ repeat }) => !repeat);
  const late = own.filter((receipt) => receipt.late);
  const notes = `${fresh.length} new${late.length > 0 ? `, ${late.length} late and unranked` : ""}`;
  return [set, `${count(own.length, "submission")} (${notes})`, `${origin}/tasks/${task}/${set}`];
}

export async function importWmt25(folder: string): Promise<void> {
  const { testSets, outputs, leftOut } = listWmt25(folder);
  const connection = connectAsUser();
  const sets = connection.api.tasks[":task"].testsets;
  for (const { path, reason } of leftOut) note(`warning: ${path} is left out, since ${reason}.`);

  await ensureTask(connection, TASK);
  for (const { langs, track, paths } of testSets) {
    const form = { slug: langs, langs, testset: joined(paths), ...(track === 2 && apartFromOverall(langs)) };
    await sets.$post({ param: { task }, form });
  }
  const sent = await sendAll(connection, outputs);
  const progress = await scoreAll(connection, sent.receipts.length);

  // A release is for good and makes every later file late, so a test set with a gap stays hidden.
  const incomplete = new Set([
    ...sent.refusals.map(({ set }) => set),
    ...progress.testSets.filter(({ failed }) => failed > 0).map(({ slug }) => slug),
  ]);
  for (const { langs: set } of testSets) {
    if (!incomplete.has(set)) await sets[":set"].release.$post({ param: { task, set } });
  }
  print(table(testSets.map(({ langs }) => summaryRow(langs, sent, connection.origin))));
  if (incomplete.size === 0) return;

  for (const { message } of sent.refusals) note(message);
  for (const { submission, error } of progress.failures) note(`Submission ${submission} was not scored: ${error}`);
  throw new Failure(
    `The import left gaps in ${[...incomplete].join(", ")}, and so made no release there. Mend or remove those files, and run it again.`,
  );
}
