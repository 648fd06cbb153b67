/**
 * Invents a repository in the layout of wmt-conference/wmt26-terminology. Its words are made of syllables, and none of
 * its text is from the task. To write one of the real size: `node test/wmt26-repository.ts FOLDER`.
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hash } from "../core/base/hash.ts";

/** Each language has the syllables of its invented words, real words to stand between them, and an inflection. */
const LANGUAGES = {
  en: ["ba con di fer ga lin mo ner pra sto tur vel", "the of and is in with that for", "s"],
  pl: ["ba cze do gry ka le mno ni prze sko ty wa", "i w na się jest że z do", "em"],
  es: ["ba ci do fre ga le mo na pra so tu ve", "el de la que en los con una", "s"],
  eu: ["ba da gi ha ko lu mu ne rri tza txo ze", "eta da ez bat ere du dira baina", "aren"],
  zh: ["金 融 市 場 銀 行 利 率 資 本 債 券", "的 在 和 是 與 對 為 及", ""],
};

/**
 * The lengths of the source, the glossary and the samples follow the published files' lengths. The counts of
 * documents and paragraphs are worked out from those and from the files' first documents.
 */
const ENPL = {
  provider: "laniqo",
  pair: "enpl",
  delimiter: "\n\n",
  paragraphs: 7,
  sentences: 11,
  terms: 480,
  samples: 75,
};
const ESEU = {
  provider: "vicomtech",
  pair: "eseu",
  delimiter: "\n",
  paragraphs: 20,
  sentences: 2,
  terms: 900,
  samples: 95,
};
const ZHEN = {
  provider: "hkma",
  pair: "zhen",
  delimiter: null,
  paragraphs: 1,
  sentences: 50,
  terms: 3000,
  samples: 950,
};
export const TEST_SETS = [
  { ...ENPL, track: 1, domain: "mechanical-engineering", documents: 7 },
  { ...ENPL, track: 1, domain: "medical", documents: 6 },
  { ...ESEU, track: 1, domain: "automotion", documents: 46 },
  { ...ESEU, track: 1, domain: "energy", documents: 26 },
  { ...ENPL, track: 2, domain: "mechanical-engineering", documents: 6 },
  // This has as many documents as its namesake, so only its paragraphs tell the two apart.
  { ...ENPL, track: 2, domain: "medical", documents: 6, paragraphs: 8 },
  { ...ESEU, track: 2, domain: "machine-tool", documents: 46 },
  { ...ESEU, track: 2, domain: "railways", documents: 47 },
  { ...ZHEN, track: 2, domain: "finance", documents: 50 },
];

const MODES = { 1: ["noterm", "proper", "random"], 2: ["noterm", "sample"] };
/** A system gets this share of terms wrong, before its own errors. */
const WRONG_TERMS = { proper: 0, sample: 0.15, random: 0.3, noterm: 0.3 };

export const SYSTEMS = [
  { team: "heron-mt", name: "Heron MT+", errors: 0.1, enters: () => true },
  { team: "tern", name: "tern-4.1_big", errors: 0.2, enters: () => true },
  { team: "gull", name: "gull", errors: 0.3, enters: ({ pair }) => pair === "eseu" },
];

function randomFrom(seed) {
  let state = hash(seed);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Words are numbers: those below zero are the real ones, and those from `FIRST_TERM` on are terms. */
const FIRST_TERM = 2000;

function wordOf(number, language) {
  const [syllables, small] = LANGUAGES[language].map((words) => words.split(" "));
  if (number < 0) return small[-number - 1];
  return [...(number + 12).toString(12)].map((digit) => syllables[Number.parseInt(digit, 12)]).join("");
}

const joinerOf = (language) => (language === "zh" ? "" : " ");

function sentenceOf(numbers, language, isTarget = false) {
  const ending = (number) => (isTarget && number >= FIRST_TERM && number % 3 === 0 ? LANGUAGES[language][2] : "");
  const words = numbers.map((number) => wordOf(number, language) + ending(number));
  return words.join(joinerOf(language)) + (language === "zh" ? "。" : ".");
}

function inventTestSet(shape) {
  const { provider, track, pair, domain, delimiter } = shape;
  const [from, to] = [pair.slice(0, 2), pair.slice(2)];
  const random = randomFrom(`${track} ${domain}`);
  const times = (length, make) => Array.from({ length }, (_, index) => make(index));
  const anyWord = (index) => {
    if (index % 12 === 3) return FIRST_TERM + Math.floor(shape.terms * random() ** 2);
    return random() < 0.35 ? -1 - Math.floor(8 * random()) : Math.floor(FIRST_TERM * random() ** 3);
  };
  const anySentence = () => times(10 + Math.floor(36 * random()), anyWord);
  const entryOf = (number) => ({
    source: wordOf(number, from),
    targets: [number, ...(number % 2 ? [number + 5000] : [])].map((each) => wordOf(each, to)),
  });
  const annotationOf = (number) => {
    const { source, targets } = entryOf(number);
    const inflected = sentenceOf([number], to, true).slice(0, -1);
    return {
      source,
      target: targets[0],
      ...(pair !== "eseu" && { glossary_targets: targets }),
      ...(pair !== "zhen" && { target_inflected: inflected }),
    };
  };
  const termsIn = (numbers) => numbers.filter((number) => number >= FIRST_TERM).map(annotationOf);

  const texts = times(shape.documents, () => times(shape.paragraphs, () => times(shape.sentences, anySentence)));
  const seen = track === 2 ? texts.flat(2).filter((_, index) => index % 20 === 1) : [];
  const sampled = [...seen, ...times(Math.max(0, shape.samples - seen.length), anySentence)];
  const paragraphOf = (sentences) => {
    const segments = sentences.map((numbers) => ({
      source: sentenceOf(numbers, from),
      reference: sentenceOf(numbers, to, true),
      ...(seen.includes(numbers) && { seen_as_sample: true }),
      terms: termsIn(numbers),
    }));
    const joined = (side, language) => segments.map((segment) => segment[side]).join(joinerOf(language));
    return { source: joined("source", from), reference: joined("reference", to), segments };
  };
  const documents = texts.map((own, index) => ({
    document_id: `${domain}-doc${index}`,
    paragraphs: own.map(paragraphOf),
  }));
  // A paragraph with no reference is translated, and not scored.
  if (pair === "eseu") documents[0].paragraphs[0] = { source: documents[0].paragraphs[0].source };

  const glossary = {
    proper: times(shape.terms, (index) => entryOf(FIRST_TERM + index)),
    random: track === 1 ? times(shape.terms, entryOf) : [],
  };
  const samples = sampled.map((numbers) => ({
    source: sentenceOf(numbers, from),
    target: sentenceOf(numbers, to, true),
    terms: termsIn(numbers),
  }));
  const unified = {
    ...{ provider, track, pair, domain, source_lang: from, target_lang: to, paragraph_delimiter: delimiter, documents },
    ...((track === 1 || pair === "zhen") && { glossary }),
    ...(track === 2 && { samples }),
  };
  return { unified, texts, from, to };
}

function translate({ texts, to, unified }, { name, errors }, mode) {
  const random = randomFrom(`${name} ${mode} ${unified.domain}`);
  const garble = (number) => {
    const share = number >= FIRST_TERM ? WRONG_TERMS[mode] + errors / 2 : errors;
    return number >= 0 && random() < share ? Math.floor(FIRST_TERM * random()) : number;
  };
  const paragraphOf = (sentences) => sentences.map((numbers) => sentenceOf(numbers.map(garble), to, true)).join(" ");
  return texts.map((paragraphs) => paragraphs.map(paragraphOf).join(unified.paragraph_delimiter ?? ""));
}

/** Shrinks a test set to a few sentences. Those of one name still differ in their documents or their paragraphs. */
export const small = (shape) => ({
  ...shape,
  documents: 2 + (shape.documents % 2),
  paragraphs: shape.delimiter === null ? 1 : 2 + (shape.paragraphs % 2),
  sentences: 1,
  terms: 5,
  samples: 2,
});

export function writeWmt26(folder, testSets = TEST_SETS, systems = SYSTEMS) {
  function write(path, value) {
    mkdirSync(dirname(join(folder, "data", path)), { recursive: true });
    writeFileSync(join(folder, "data", path), `${JSON.stringify(value, null, 2)}\n`);
  }
  for (const shape of testSets) {
    const invented = inventTestSet(shape);
    const { unified, from, to } = invented;
    const [track, name] = [`track${shape.track}`, `${shape.domain}.${shape.pair}`];
    write(`unified/${shape.provider}.${name}.${track}.json`, unified);
    const textOf = ({ paragraphs }) => paragraphs.map(({ source }) => source).join(shape.delimiter ?? "");
    write(`public/${track}/text.${name}.json`, unified.documents.map(textOf));
    if (shape.track === 1) {
      const tableOf = (mode) =>
        Object.fromEntries(unified.glossary[mode].map(({ source, targets }) => [source, targets]));
      write(`public/${track}/terms.${name}.json`, { proper: tableOf("proper"), random: tableOf("random") });
    } else {
      const pairs = unified.samples.map(({ source, target }) => ({ [from]: source, [to]: target }));
      write(`public/${track}/sample.${name}.json`, pairs);
    }
    for (const system of systems.filter(({ enters }) => enters(shape))) {
      for (const mode of MODES[shape.track]) {
        write(
          `submissions/${system.team}/${track}/${system.name}.${mode}.${name}.json`,
          translate(invented, system, mode),
        );
      }
    }
  }
}

if (process.argv[1] === import.meta.filename) writeWmt26(process.argv[2]);
