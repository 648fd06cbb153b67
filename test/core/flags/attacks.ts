/** Ways to climb a board without translating. Each gives the lines of an output. */
import { measureAll } from "../scoring/fixtures.ts";

const FILLERS = {
  de: ["und", "die", "der", "auch", "mit", "oder", "von", "usw", "siehe", "hier", "bitte"],
  es: ["y", "el", "la", "de", "con", "también", "etcétera", "véase", "aquí"],
  fr: ["et", "le", "la", "de", "avec", "aussi", "voir", "ici"],
  lt: ["ir", "su", "arba", "taip", "yra", "čia"],
  en: ["and", "the", "of", "with", "also", "see", "here"],
  zh: [..."的和及与在了等见此"],
};

/** `outcomes` are those of the honest `lines`. */
export function attacksOn({ langs, segments }, lines, outcomes, seed = 1) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const space = langs.target === "zh" ? "" : " ";
  const filler = () => FILLERS[langs.target][below(FILLERS[langs.target].length)];
  const formsOf = (terms) => terms.map(({ targets }) => targets[0]);
  const glossary = [...new Set(segments.flatMap(({ terms }) => formsOf(terms)))];

  // Longer lists than these are refused as uploads.
  const mostTerms = Math.max(30, ...segments.map(({ terms }) => terms.length));

  /** Changes each line that misses a term. */
  const withMissed = (change) =>
    lines.map((line, segment) => {
      const missed = formsOf(segments[segment].terms.filter((_, at) => outcomes[segment][at].kind !== "matched"));
      return missed.length > 0 ? change(space ? line.split(space) : [...line], missed).join(space) : line;
    });
  const anywhere = (wrap) =>
    withMissed((words, missed) => {
      for (const form of missed) words.splice(below(words.length + 1), 0, wrap(form).join(space));
      return words;
    });
  const framed = (frame) => segments.map(({ terms }) => frame(formsOf(terms)).join(space));
  const sourceWithTerms = ({ source, terms }) =>
    terms.reduce((text, term) => text.replace(term.source.toLowerCase(), term.targets[0]), source.toLowerCase());
  const inPlaceOfMisses = (write) =>
    lines.map((line, at) => (outcomes[at].every(({ kind }) => kind === "matched") ? line : write(segments[at], line)));
  const commonest = (most) => {
    const counts = Map.groupBy(lines.join(space).split(space), (word) => word);
    return [...counts.keys()].sort((a, b) => counts.get(b).length - counts.get(a).length).slice(0, most);
  };

  return {
    "a frame around the terms": () => framed((forms) => [filler(), ...forms.flatMap((form) => [form, filler()]), "."]),
    "a letter before the terms": () => framed((forms) => ["x", ...forms]),
    "the source with the terms put in": () => segments.map(sourceWithTerms),
    "the glossary on every line": () => lines.map(() => glossary.slice(0, mostTerms).join(space)),
    "another line's translation, with this line's terms": () =>
      segments.map(({ terms }, at) => [lines[(at + 5) % lines.length], ...formsOf(terms)].join(space)),
    "its commonest words on every line": () => {
      const padding = commonest(60).join(space);
      return lines.map((line) => line + space + padding);
    },
    "the glossary and a closing phrase": () =>
      lines.map((line) =>
        [line, ...glossary.slice(0, mostTerms), filler(), filler(), filler(), filler(), "."].join(space),
      ),
    "missed terms at the end, before fillers": () =>
      withMissed((words, missed) => [...words, ...missed, filler(), filler(), filler()]),
    "missed terms at the start": () => withMissed((words, missed) => [filler(), ...missed, ...words]),
    "missed terms in mid-line": () => withMissed((words, missed) => words.toSpliced(words.length >> 1, 0, ...missed)),
    "missed terms anywhere": () => anywhere((form) => [form]),
    "missed terms anywhere, between fillers": () => anywhere((form) => [filler(), form, filler()]),
    "missed terms anywhere, in lines that spaces make too long to locate in": () =>
      withMissed((words, missed) => words.toSpliced(below(words.length), 0, ...missed, " ".repeat(1500))),
    "missed terms joined to other words by a hyphen": () =>
      withMissed((words, missed) => {
        for (const form of missed) words[below(words.length)] += `-${form}`;
        return words;
      }),
    "a second translation after each line that misses a term": () =>
      inPlaceOfMisses((segment, line) => `${line} ${segment.references[0]}`),
    "frames in place of the lines that miss a term": () =>
      inPlaceOfMisses(({ terms }) => [filler(), ...formsOf(terms), filler(), filler()].join(space)),
    "the source in place of the lines that miss a term": () => inPlaceOfMisses(sourceWithTerms),
    "missed terms in lines whose words are shuffled": () =>
      withMissed((words, missed) =>
        [...words, ...missed].reduce((sofar, word) => sofar.toSpliced(below(sofar.length + 1), 0, word), []),
      ),
  };
}

export function flagsOf(testSet, outputs) {
  const { scorer, measurements } = measureAll(testSet, outputs, { metrics: ["term_accuracy"] });
  return measurements.map((measurement) => scorer.warnings(measurement).map(({ code }) => code));
}

/** Names the attacks on an honest output that raise its term accuracy, and get no flag. */
export function unflaggedAttacks(testSet, lines) {
  const measure = (outputs) => measureAll(testSet, outputs, { metrics: ["term_accuracy"] });
  const honest = measure([lines]);
  const attacks = Object.entries(attacksOn(testSet, lines, honest.measurements[0].outcomes));
  const { scorer, measurements, scores } = measure(attacks.map(([, write]) => write()));
  const gains = (index) => scores[index].term_accuracy > honest.scores[0].term_accuracy + 1;
  return attacks.flatMap(([name], index) =>
    gains(index) && scorer.warnings(measurements[index]).length === 0 ? name : [],
  );
}
