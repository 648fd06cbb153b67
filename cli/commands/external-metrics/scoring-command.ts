/**
 * Runs the organiser's scoring command: a line of JSON goes in for each segment, and a value comes out.
 *
 * A command is started anew for each submission, and reads until its stdin closes. One that keeps running is started
 * once. It gets an empty line after each submission, answers with an empty line after its values, and exits when its
 * stdin closes.
 */
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { count, quote } from "../../../core/base/wording.ts";
import { faultOf, type SegmentValue } from "../../../core/metrics/external.ts";
import { causeOf, Failure, note } from "../../terminal/terminal.ts";

/** `Number` alone would take a blank for 0, and 0x10 for 16. */
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

const Ratio = z.strictObject({ sum: z.number(), count: z.number() });

function parseValue(text: string): SegmentValue | undefined {
  if (DECIMAL.test(text)) return Number.isFinite(Number(text)) ? Number(text) : undefined;
  try {
    return Ratio.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/** Refuses at the first wrong line, so that a command which never stops printing is not waited for. */
export async function readScores(lines: AsyncIterable<string>, segments: number): Promise<SegmentValue[]> {
  const scores: SegmentValue[] = [];
  for await (const line of lines) {
    const text = line.trim();
    if (text === "" && scores.length === segments) continue;
    const place = `Line ${scores.length + 1} of the command's output`;
    const value = parseValue(text);
    if (value === undefined) {
      throw new Failure(
        `${place} is ${text ? quote(text) : "blank"}, not a finite number such as 0.85, nor {"sum": 2, "count": 3}. Anything else belongs on stderr.`,
      );
    }
    if (scores.length === segments) throw new Failure(`${place} is one too many for ${count(segments, "segment")}.`);
    const fault = faultOf(value, scores.at(0) ?? value);
    if (fault) throw new Failure(`${place} ${fault}.`);
    scores.push(value);
  }
  return scores;
}

/** JSON lets these stand raw in a string, but some readers of lines, such as Node's, take them for a line's end. */
const OTHER_LINE_ENDS = /[\u0085\u2028\u2029]/g;

function linesOf(segments: object[]): string {
  const escaped = (end: string): string => `\\u${end.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return segments.map((segment) => `${JSON.stringify(segment).replace(OTHER_LINE_ENDS, escaped)}\n`).join("");
}

const SECRETS = ["TERMBOARD_TOKEN", "TERMBOARD_ADMIN_TOKEN"];
/** A process that ignores SIGTERM for this long is killed. */
const GRACE_MS = 2_000;

/** One process of the command, and the lines that it prints. */
class Running {
  readonly stdin: Writable;
  /** This settles when the process has ended: with what went wrong, or with nothing if it exited with 0. */
  readonly ended: Promise<string | undefined>;
  /** This is the line that will be read next. It settles with nothing at the end of the output. */
  nextLine: Promise<string | undefined>;
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #lines: AsyncIterator<string>;
  readonly #hasGroup: boolean;

  /**
   * In a group of its own, whatever the process starts can be ended with it, such as the Python behind a shell script.
   * It then has no terminal to ask for a password on.
   */
  constructor([program, ...args]: string[], inGroup: boolean) {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRETS.includes(name)));
    this.#hasGroup = inGroup && process.platform !== "win32";
    const child = spawn(program, args, { env, detached: this.#hasGroup, stdio: ["pipe", "pipe", "inherit"] });
    this.#child = child;
    this.ended = new Promise((resolve) => {
      child.on("error", (error) => resolve(`Cannot run ${quote(program)}: ${causeOf(error)}.`));
      child.on("exit", (code, killer) => {
        // What the process leaves behind would keep its output open.
        if (this.#hasGroup) this.#signal("SIGKILL");
        const how = killer ? `was ended by ${killer}` : `failed with exit code ${code}`;
        resolve(code === 0 ? undefined : `${quote(program)} ${how}.`);
      });
    });
    // Ignore a broken pipe: a command that exits before it has read everything is judged by its exit code and its output.
    this.stdin = child.stdin.on("error", () => undefined);
    this.#lines = createInterface({ input: child.stdout, crlfDelay: Infinity })[Symbol.asyncIterator]();
    this.nextLine = this.#read();
  }

  async takeLine(): Promise<string | undefined> {
    const line = await this.nextLine;
    if (line !== undefined) this.nextLine = this.#read();
    return line;
  }

  async kill(): Promise<void> {
    this.stdin.destroy();
    this.#signal("SIGTERM");
    const forcing = setTimeout(() => this.#signal("SIGKILL"), GRACE_MS);
    await this.ended;
    clearTimeout(forcing);
    this.#child.stdout.destroy();
  }

  async #read(): Promise<string | undefined> {
    return (await this.#lines.next()).value;
  }

  #signal(signal: NodeJS.Signals): void {
    const { pid } = this.#child;
    if (!this.#hasGroup || pid === undefined) return void this.#child.kill(signal);
    try {
      process.kill(-pid, signal);
    } catch {
      // The group has no process left.
    }
  }
}

/** Settles as the work does, unless the signal is aborted first. */
function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    work.then(resolve, reject);
  });
}

function requireAll(scores: SegmentValue[], segments: number): SegmentValue[] {
  if (scores.length === segments) return scores;
  throw new Failure(
    `The command's output ends after line ${scores.length}, but there are ${count(segments, "segment")}.`,
  );
}

export interface ScoringCommand {
  /** Gives a value for each segment, or throws a Failure. A failure or an aborted signal ends the process. */
  score(segments: object[], signal: AbortSignal): Promise<SegmentValue[]>;
  /** Lets a process that is still running finish, or ends it at once if the signal is aborted. */
  close(signal: AbortSignal): Promise<void>;
}

export function startedEachTime(command: string[]): ScoringCommand {
  async function answerOf(running: Running, segments: number): Promise<SegmentValue[]> {
    async function* lines(): AsyncGenerator<string> {
      for (let line = await running.takeLine(); line !== undefined; line = await running.takeLine()) yield line;
    }
    const succeeded = running.ended.then((fault) => fault && Promise.reject(new Failure(fault)));
    const [scores] = await Promise.all([readScores(lines(), segments), succeeded]);
    return requireAll(scores, segments);
  }
  return {
    async score(segments, signal) {
      const running = new Running(command, false);
      running.stdin.end(linesOf(segments));
      try {
        return await unlessAborted(answerOf(running, segments.length), signal);
      } finally {
        await running.kill();
      }
    },
    close: async () => undefined,
  };
}

const PROTOCOL =
  "With --keep-running, an empty line ends a submission. The command must then print its values and an empty line, and flush. Run it without that option if it reads until its input ends.";

/** A command gets a hint once it has been silent for this long, and is ended if it takes this long to exit. */
const PATIENCE_MS = 20_000;

export class KeptRunning implements ScoringCommand {
  readonly #command: string[];
  readonly #patience: number;
  #running?: Running;
  #hasAnswered = false;

  constructor(command: string[], patience = PATIENCE_MS) {
    this.#command = command;
    this.#patience = patience;
  }

  async score(segments: object[], signal: AbortSignal): Promise<SegmentValue[]> {
    this.#running ??= new Running(this.#command, true);
    const running = this.#running;
    const over = new AbortController();
    try {
      // A line that is left over from the last submission must not be taken for a value of this one.
      refuseLeftOver(await Promise.race([running.nextLine, nextTurn(undefined)]));
      running.stdin.write(`${linesOf(segments)}\n`);
      const answer = readScores(this.#answerOf(running, over.signal), segments.length);
      const scores = requireAll(await unlessAborted(answer, signal), segments.length);
      this.#hasAnswered = true;
      return scores;
    } catch (error) {
      this.#running = undefined;
      await running.kill();
      throw error;
    } finally {
      over.abort();
    }
  }

  async close(signal: AbortSignal): Promise<void> {
    const running = this.#running;
    if (!running) return;
    this.#running = undefined;
    running.stdin.end();
    try {
      const tooLong = sleep(this.#patience, "The command did not exit when its input ended.", { ref: false });
      const fault = await unlessAborted(Promise.race([running.ended, tooLong]), signal);
      if (fault) throw new Failure(`${fault} The scores that it gave are stored.`);
      refuseLeftOver(await Promise.race([running.nextLine, nextTurn(undefined)]));
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      await running.kill();
    }
  }

  /** Yields the lines before the next empty one. */
  async *#answerOf(running: Running, over: AbortSignal): AsyncGenerator<string> {
    let printed = 0;
    // A model may take minutes to load, so silence is no failure. Once it has answered, only a broken answer is remarked on.
    const silence = setTimeout(() => {
      if (this.#hasAnswered && printed === 0) return;
      const what = printed > 0 ? `${count(printed, "line")} and no empty one` : "nothing yet";
      note(`warning: The command has printed ${what}. If it is not still at work, it is stuck. ${PROTOCOL}`);
    }, this.#patience);
    over.addEventListener("abort", () => clearTimeout(silence));
    for (let line = await running.takeLine(); line !== undefined; line = await running.takeLine()) {
      if (line.trim() === "") return;
      printed++;
      silence.refresh();
      yield line;
    }
    const fault = (await running.ended) ?? `The command exited after ${count(printed, "line")}, with no empty one.`;
    throw new Failure(this.#hasAnswered || fault.startsWith("Cannot run") ? fault : `${fault} ${PROTOCOL}`);
  }
}

function refuseLeftOver(line: string | undefined): void {
  if (line === undefined) return;
  const what = line.trim() ? quote(line.trim()) : "another empty line";
  throw new Failure(
    `The command printed ${what} after the empty line that ends an answer. Anything else belongs on stderr.`,
  );
}
