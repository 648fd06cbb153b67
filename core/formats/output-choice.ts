/**
 * Settles by its content where an output belongs, when its name fits several test sets. WMT26 has `medical.enpl` under
 * `noterm` in both tracks, with other texts. Only the sources are asked, so the choice gives nothing hidden away.
 */

import { type Problem, Refusal } from "../base/refusal.ts";
import type { Source } from "../base/test-set.ts";
import type { InputFile } from "./files/input-file.ts";
import { type OutputOptions, readOutput } from "./output.ts";
import { type Destination, isNamedBy } from "./output-names.ts";
import { repeatedPlaces, type ZippedOutput } from "./output-zip.ts";

interface Choosing extends OutputOptions {
  /** Gives nothing where the sender may not have that source yet. */
  sourceOf(testSet: string, condition: string): Promise<Source | undefined>;
  /** The slug of a test set or a track, which decides where the content fits several. */
  prefer?: string;
}

/** How well a file fits a test set. One that is `misaligned` has the right counts, but lengths of another text. */
type Fit = { testSet: string } & ({ kind: "fits" | "misaligned" } | { kind: "refused"; why: string });

function fitOf(file: InputFile, testSet: string, source: Source, options: OutputOptions): Fit {
  try {
    const { warnings } = readOutput(file, source, options);
    return { testSet, kind: warnings.some(({ code }) => code === "misaligned") ? "misaligned" : "fits" };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { testSet, kind: "refused", why: error.problems[0].message };
  }
}

async function choose(output: ZippedOutput, destinations: Destination[], choosing: Choosing): Promise<string> {
  const { path: file, condition, undecided } = output;
  if (!undecided) return output.testSet;
  const fits: Fit[] = [];
  for (const testSet of undecided.testSets) {
    const source = await choosing.sourceOf(testSet, condition);
    if (source) fits.push(fitOf(output.unpack(), testSet, source, choosing));
  }
  // None of them is open, and the caller goes on to say so.
  if (fits.length === 0) return output.testSet;

  const ofKind = (kind: Fit["kind"]): string[] => fits.filter((fit) => fit.kind === kind).map((fit) => fit.testSet);
  const best = [ofKind("fits"), ofKind("misaligned")].find((slugs) => slugs.length > 0) ?? [];
  if (best.length === 1) return best[0];
  const preferred = destinations.filter((each) => best.includes(each.slug) && isNamedBy(choosing.prefer ?? "", each));
  if (preferred.length === 1) return preferred[0].slug;

  if (best.length > 1) {
    const message = `Both its name and its content fit ${best.join(" and ")}. ${undecided.advice}`;
    throw new Refusal({ code: "ambiguous_name", message, file });
  }
  const causes = fits.map((fit) => (fit.kind === "refused" ? `For ${fit.testSet}: ${fit.why}` : ""));
  const message = `Its content fits none of the test sets that its name fits. ${causes.join(" ")}`;
  throw new Refusal({ code: "fits_no_test_set", message, file });
}

/** Gives each output its one test set, and refuses unless every output then has a place of its own. */
export async function settleOutputs(
  outputs: ZippedOutput[],
  destinations: Destination[],
  choosing: Choosing,
): Promise<ZippedOutput[]> {
  const problems: Problem[] = [];
  const settled: ZippedOutput[] = [];
  for (const output of outputs) {
    try {
      settled.push({ ...output, testSet: await choose(output, destinations, choosing), undecided: undefined });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(...error.problems);
    }
  }
  problems.push(...repeatedPlaces(settled));
  if (problems.length > 0) throw new Refusal(problems);
  return settled;
}
