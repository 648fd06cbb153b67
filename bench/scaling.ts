// Whether the time to score grows in step with the text. See docs/performance.md.

import type { Segment, Span } from "../core/base/test-set.ts";
import { METRICS } from "../core/metrics/registry.ts";
import { type Figure, percentile } from "./figure.ts";
import { type Job, runJob, type Texts } from "./job.ts";
import { chooseWorkload, readTico19, readWorkload } from "./workload.ts";

const TIMES = 10;
const TARGET = 12;
const OUTPUTS = 4;
const RUNS = 9;

const copies = <Item>(make: (copy: number) => Item): Item[] => Array.from({ length: TIMES }, (_, copy) => make(copy));

function withMoreSegments({ testSet, outputs }: Texts): Texts {
  const segments = copies((copy) => testSet.segments.map((each) => ({ ...each, doc: `${each.doc}.${copy}` }))).flat();
  return { testSet: { ...testSet, segments }, outputs: outputs.map((lines) => copies(() => lines).flat()) };
}

function joinSegments(first: Segment, second: Segment): Segment {
  const after = ({ length }: string, span?: Span): Span | undefined =>
    span && [length + 1 + span[0], length + 1 + span[1]];
  const moved = second.terms.map((term) => ({
    ...term,
    sourceSpan: after(first.source, term.sourceSpan),
    referenceSpan: after(first.references[0], term.referenceSpan),
  }));
  return {
    ...first,
    source: `${first.source} ${second.source}`,
    references: first.references.map((text, index) => `${text} ${second.references[index]}`),
    terms: [...first.terms, ...moved],
  };
}

/** Each segment is joined with those after it, so that the long ones have the variety of real text. */
function withLongerSegments({ testSet, outputs }: Texts): Texts {
  const runs = <Item>(items: Item[]): Item[][] =>
    items.map((_, start) => copies((offset) => items[(start + offset) % items.length]));
  return {
    testSet: { ...testSet, segments: runs(testSet.segments).map((parts) => parts.reduce(joinSegments)) },
    outputs: outputs.map((lines) => runs(lines).map((parts) => parts.join(" "))),
  };
}

/** Segments of ten sentences each, which do not overlap. */
function inParagraphs(texts: Texts): Texts {
  const { testSet, outputs } = withLongerSegments(texts);
  const everyTenth = <Item>(items: Item[]): Item[] => items.filter((_, index) => index % TIMES === 0);
  return { testSet: { ...testSet, segments: everyTenth(testSet.segments) }, outputs: outputs.map(everyTenth) };
}

/** The large job goes first, because the time to compile would flatter the ratio if the small one paid it. */
function growth(name: string, job: Job, enlarge: (texts: Texts) => Texts): Figure {
  const large = { ...job, ...enlarge(job) };
  runJob(large);
  const ratios = Array.from({ length: RUNS }, () => {
    const small = copies(() => runJob(job).seconds).reduce((sum, seconds) => sum + seconds) / TIMES;
    return runJob(large).seconds / small;
  });
  return { name, value: percentile(ratios, 50), unit: "×", atMost: TARGET };
}

export async function run(): Promise<Figure[]> {
  const workload = chooseWorkload();
  const texts = readWorkload({ ...workload, outputs: workload.outputs.slice(0, OUTPUTS) });
  const allButTer = METRICS.map(({ id }) => id).filter((id) => id !== "ter" && id !== "ter_m");
  const tico19 = readTico19();
  const intoDocuments = (name: string, sentences: Texts): Figure =>
    growth(
      `From ten segments joined to a hundred, ${name}`,
      { ...inParagraphs(sentences), metrics: allButTer },
      withLongerSegments,
    );
  return [
    growth("Ten times the segments, every metric", texts, withMoreSegments),
    growth("Ten times as long, BLEU and chrF++", { ...texts, metrics: ["bleu", "chrfpp"] }, withLongerSegments),
    growth("Ten times as long, all but TER and TERm", { ...texts, metrics: allButTer }, withLongerSegments),
    intoDocuments("the same", texts),
    ...(tico19 ? [intoDocuments("on TICO-19", tico19)] : []),
  ];
}
