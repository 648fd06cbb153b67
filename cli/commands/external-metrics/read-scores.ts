import { quote } from "../../../core/formats/wording.ts";
import { Failure } from "../../terminal/failure.ts";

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
