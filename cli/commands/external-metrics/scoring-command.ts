/**
 * Runs the organiser's scoring command on one submission: a line of JSON goes in for each segment, and a number comes
 * out.
 */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { quote } from "../../../core/base/wording.ts";
import { causeOf, Failure } from "../../terminal/terminal.ts";

/** `Number` alone would take a blank for 0, and 0x10 for 16. */
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Refuses at the first wrong line, so that a command which never stops printing is not waited for. */
export async function readScores(lines: AsyncIterable<string>, segments: number): Promise<number[]> {
  const scores: number[] = [];
  for await (const line of lines) {
    const text = line.trim();
    const place = `Line ${scores.length + 1} of the command's output`;
    if (!DECIMAL.test(text) || !Number.isFinite(Number(text))) {
      throw new Failure(
        `${place} is ${text ? quote(text) : "blank"}, not a finite number such as 0.85. Anything else belongs on stderr.`,
      );
    }
    if (scores.length === segments) throw new Failure(`${place} is one too many for ${segments} segments.`);
    scores.push(Number(text));
  }
  return scores;
}

const SECRETS = ["TERMBOARD_TOKEN", "TERMBOARD_ADMIN_TOKEN"];

/** Gives a score for each segment, or throws a Failure. Aborting the signal ends the command. */
export async function scoreWith(
  [program, ...args]: string[],
  segments: object[],
  signal: AbortSignal,
): Promise<number[]> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRETS.includes(name)));
  const child = spawn(program, args, { env, signal, stdio: ["pipe", "pipe", "inherit"] });
  const ended = new Promise<void>((resolve, reject) => {
    child.on("error", (error) => reject(new Failure(`Cannot run ${quote(program)}: ${causeOf(error)}.`)));
    child.on("exit", (code, killer) => {
      if (code === 0) resolve();
      else
        reject(
          new Failure(`${quote(program)} ${killer ? `was ended by ${killer}` : `failed with exit code ${code}`}.`),
        );
    });
  });
  // Ignore a broken pipe: a command that exits before it has read everything is judged by its exit code and its output.
  child.stdin.on("error", () => undefined);
  child.stdin.end(segments.map((segment) => `${JSON.stringify(segment)}\n`).join(""));
  try {
    const lines = createInterface({ input: child.stdout, crlfDelay: Number.POSITIVE_INFINITY });
    const [scores] = await Promise.all([readScores(lines, segments.length), ended]);
    if (scores.length === segments.length) return scores;
    throw new Failure(
      `The command's output ends after line ${scores.length}, but there are ${segments.length} segments.`,
    );
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    child.kill();
    child.stdin.destroy();
    child.stdout.destroy();
  }
}
