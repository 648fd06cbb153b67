/** `termboard scorer` leases one submission at a time, has the organiser's command score it, and sends the scores. */
import { setTimeout as sleep } from "node:timers/promises";
import { type InferResponseType, parseResponse } from "hono/client";
import { quote } from "../../../core/base/wording.ts";
import { countOf } from "../../../core/metrics/external.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { Outage, Refused } from "../../client/send.ts";
import { Failure, note, print } from "../../terminal/terminal.ts";
import { KeptRunning, type ScoringCommand, startedEachTime } from "./scoring-command.ts";

type Leases = Connection["api"]["scorer"]["leases"];

type HeldLease = InferResponseType<Leases[":lease"]["renew"]["$post"], 200>;

const SHORTEST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 60_000;

/** The pause is a third of the lease, within fixed bounds, since the local clock may differ from the server's. */
function pauseBefore(expiresAt: string): number {
  return Math.min(Math.max((Date.parse(expiresAt) - Date.now()) / 3, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
}

async function keepRenewing(leases: Leases, { lease, expiresAt }: HeldLease, signal: AbortSignal): Promise<never> {
  const pause = pauseBefore(expiresAt);
  for (;;) {
    await sleep(pause, undefined, { signal });
    await parseResponse(leases[":lease"].renew.$post({ param: { lease } }, { init: { signal } })).catch((error) => {
      if (!(error instanceof Outage)) throw error;
    });
  }
}

/** Renews the lease during the work, which is aborted if a renewal is refused. Work that fails gives the lease back. */
export async function withLease<Result>(
  leases: Leases,
  held: HeldLease,
  stop: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const over = new AbortController();
  keepRenewing(leases, held, over.signal).catch((error) => over.abort(error));
  try {
    return await work(AbortSignal.any([stop, over.signal]));
  } catch (error) {
    // Ignore a failure to give the lease back, since it runs out by itself.
    await leases[":lease"].$delete({ param: { lease: held.lease } }).catch((refusal) => {
      if (!(refusal instanceof Failure)) throw refusal;
    });
    throw error;
  } finally {
    over.abort();
  }
}

export interface ExternalScorerOptions {
  metric: string;
  watch?: boolean;
  keepRunning?: boolean;
}

interface Run {
  command: ScoringCommand;
  watch: boolean;
  stop: AbortSignal;
}

const PAUSE_MS = 5_000;

/** With --watch, a call is repeated for as long as the server is away. */
async function retryOutages<Answer>({ watch, stop }: Run, call: () => Promise<Answer>): Promise<Answer> {
  for (let told = false; ; told = true) {
    try {
      return await call();
    } catch (error) {
      if (!(watch && error instanceof Outage)) throw error;
      if (!told) note(`warning: ${error.message} Still trying …`);
    }
    await sleep(PAUSE_MS, undefined, { signal: stop });
  }
}

/** Scores the next submission. It gives false if none is waiting. */
async function scoreNext(leases: Leases, run: Run): Promise<boolean> {
  const response = await retryOutages(run, () => leases.$post());
  if (response.status !== 200) return false;
  const { submission, segments, ...held } = await response.json();
  try {
    await withLease(leases, held, run.stop, async (signal) => {
      const scores = await run.command.score(segments, signal);
      await retryOutages(run, () => leases[":lease"].scores.$put({ param: { lease: held.lease }, json: { scores } }));
      if (countOf(scores) === 0) note(`warning: submission ${submission}: All its counts are 0, so it has no score.`);
    });
    print(`Scored ${submission} on ${segments[0].testSet}.`);
  } catch (error) {
    if (error instanceof Refused && error.code === "lease_lost")
      note(`warning: submission ${submission}: ${error.message}`);
    else if (error instanceof Failure) throw new Failure(`Submission ${submission} was not scored. ${error.message}`);
    else throw error;
  }
  return true;
}

export async function runExternalScorer(
  command: string[],
  { metric, watch = false, keepRunning = false }: ExternalScorerOptions,
): Promise<void> {
  if (!command[0]) throw new Failure("The command is empty. Name a program after --.");
  if (!process.env.TERMBOARD_TOKEN?.trim()) {
    throw new Failure("Set TERMBOARD_TOKEN to the metric's token, which `termboard metric create` prints.");
  }
  const { scorer } = connectAsUser().api;
  const stopping = new AbortController();
  const run = {
    command: keepRunning ? new KeptRunning(command) : startedEachTime(command),
    watch,
    stop: stopping.signal,
  };
  const { id } = (await retryOutages(run, () => parseResponse(scorer.$get()))).metric;
  if (id !== metric) throw new Failure(`TERMBOARD_TOKEN is for the metric ${id}, not for ${quote(metric)}.`);

  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());
  // A server that hangs must not keep the process alive after a signal.
  run.stop.addEventListener("abort", () => setTimeout(() => process.exit(1), PAUSE_MS).unref());
  if (watch) note(`Watching for submissions that lack ${id}. Stop with Ctrl-C.`);
  try {
    while (!run.stop.aborted) {
      if (await scoreNext(scorer.leases, run)) continue;
      if (!watch) {
        await run.command.close(run.stop);
        return note(`No submission is waiting for ${id}.`);
      }
      await sleep(PAUSE_MS, undefined, { signal: run.stop });
    }
  } catch (error) {
    if (!run.stop.aborted) throw error;
  } finally {
    await run.command.close(AbortSignal.abort());
  }
  // A signal is the normal way to end --watch, so it is a failure only without that option.
  if (!watch) throw new Failure("Stopped before the end. Run it again to score the rest.");
}
