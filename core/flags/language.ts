/**
 * Tells whether a large part of a text is in another language than the target. It looks at a sample of a few KB, and
 * names a language only on positive evidence: another script, or that language's function words, with the trigrams of
 * `franc` agreeing. So names, code, bare terms and a target that it does not know accuse nobody.
 */
import { francAll } from "franc-min";
import { detach } from "../base/detach.ts";
import { sameLanguage, usualScriptOf } from "../language/codes.ts";
import { functionWordsOf } from "../language/language.ts";

const SNIPPETS = 40;
const SNIPPET_LENGTH = 120;
/** The multiples of this fall evenly between whole numbers, and in step with no pattern of the lines. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Keeps short snippets from all over a text, which is given to it line by line. */
export class LanguageSample {
  readonly snippets: string[] = [];
  /** Where each snippet is taken, counted in lines: 2.5 is the middle of the third. */
  readonly #places: number[];
  #lines = 0;
  #taken = 0;

  constructor(segments: number) {
    const placeOf = (index: number): number => ((index + ((index * GOLDEN_RATIO) % 1)) * segments) / SNIPPETS;
    this.#places = Array.from({ length: SNIPPETS }, (_, index) => placeOf(index));
  }

  add(line: string): void {
    this.#lines++;
    let end = 0;
    while (this.#places[this.#taken] < this.#lines) {
      const place = Math.floor((this.#places[this.#taken++] % 1) * line.length);
      const start = Math.max(end, Math.min(place, line.length - SNIPPET_LENGTH));
      if (start >= line.length) continue;
      end = start + SNIPPET_LENGTH;
      this.snippets.push(detach(line.slice(start, end)));
    }
  }
}

export interface OtherLanguage {
  /** The language that most of that part is in, as far as it can be told. */
  code: string;
  /** The share of the sample that is not in the target language, from `LEAST_SHARE` to 1. */
  share: number;
}

const LEAST_SHARE = 0.3;
/** Fewer letters than this prove nothing. */
const FEWEST_LETTERS = 60;

/** `target` is a language's code, or a tag such as `sr-Latn`. */
export function otherLanguageIn(sample: LanguageSample, target: string): OtherLanguage | undefined {
  const profile = profileOf(target);
  if (!profile) return undefined;
  const snippets = sample.snippets.map(snippetOf);
  const total = lettersIn(snippets);
  const isLarge = (part: Snippet[]): boolean => lettersIn(part) >= Math.max(LEAST_SHARE * total, FEWEST_LETTERS);
  const doubtful = snippets.filter((snippet) => !isPlainly(profile, snippet));
  if (!isLarge(doubtful)) return undefined;

  const parts = Array.from(
    Map.groupBy(doubtful, ({ script }) => script),
    ([script, group]) => foreignPart(group, script, profile) ?? [],
  ).flat();
  const foreign = parts.flatMap((part) => part.snippets);
  if (!isLarge(foreign)) return undefined;
  return { code: largestOf(parts).code, share: lettersIn(foreign) / total };
}

/** The scripts that are told apart, by their ISO 15924 codes. Hiragana stands for both kinds of kana. */
const SCRIPTS =
  "Latn Hani Hira Cyrl Arab Hang Deva Grek Hebr Thai Armn Geor Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Laoo Khmr Mymr Tibt Ethi";
/** A character of these scripts says as much as several letters. */
const DENSE_SCRIPTS: Record<string, number> = { Hani: 3, Hira: 2, Hang: 2 };
/** These languages are written in more than one script, so a script alone proves nothing. */
const SEVERAL_SCRIPTS = "az bs ff ha jv kk kr ks ku ky mn mo ms pa pi sa sd sh sr su tg tk tt ug uz wo".split(" ");
/** The languages that are told by their function words, for each script that several of them share. */
const SUSPECTS: Record<string, string[]> = {
  Latn: "en es fr de it pt nl pl cs sv tr id ro hu hr vi".split(" "),
  Cyrl: ["ru", "uk", "bg"],
  Arab: ["ar", "fa"],
  Deva: ["hi", "mr"],
};
/** The languages of a group are too alike to be told apart safely. */
const NEIGHBOURS = ["bs hr sh sl sr", "da nb nn no sv", "id ms", "gl pt", "ca es gl", "cs sk", "af nl", "bg mk sr"];

/** What a right output looks like. */
interface Profile {
  code: string;
  script: string;
  /** The set is empty where the language has no list. */
  functionWords: ReadonlySet<string>;
}

/** The lists are fixed and short, so they are kept outside the Worker's cache. */
const wordLists = new Map<string, ReadonlySet<string>>();

function wordListOf(code: string): ReadonlySet<string> {
  const words = wordLists.get(code) ?? new Set(functionWordsOf(code));
  wordLists.set(code, words);
  return words;
}

/** A language with no two-letter code is not judged: it may be a dialect or a creole of any other, in any script. */
function profileOf(target: string): Profile | undefined {
  const [code] = target.split("-");
  const script = code.length === 2 ? usualScriptOf(target) : undefined;
  return script === undefined ? undefined : { code, script, functionWords: wordListOf(code) };
}

interface Snippet {
  text: string;
  /** The script that most of it is in. */
  script: string;
  letters: number;
  /** Its words in lower case, but for acronyms and the parts of identifiers. Code has none. */
  words: string[];
}

const BEYOND_LATIN = /[\u0370-\u1dff\u1f00-\u1fff\u2e80-\ud7ff\uf900-\ufdff]/;
const PUNCTUATION = /[\s,.:;!?"()¿¡«»„“”،؛؟।]+/;
const CODE = /[{}=]|\w[([]\w/;
let scriptRuns: [script: string, runs: RegExp][] | undefined;

function snippetOf(text: string): Snippet {
  const [script, all] = BEYOND_LATIN.test(text) ? mainScriptOf(text) : ["Latn", text.trim().length];
  // A full snippet of Chinese stands for no more lines than one of English.
  const letters = Math.min(all, SNIPPET_LENGTH);
  if (!(script in SUSPECTS) || CODE.test(text)) return { text, script, letters, words: [] };
  // A single Latin letter is as often a variable or an option as a word.
  const words = text.replace(/\b[A-Z]{2,}\b/g, "").toLowerCase();
  return { text, script, letters, words: words.split(PUNCTUATION).filter((word) => word.length > 1 || word > "z") };
}

function mainScriptOf(text: string): [script: string, letters: number] {
  scriptRuns ??= SCRIPTS.split(" ").map((script) => [
    script,
    new RegExp(`[\\p{sc=${script}}${script === "Hira" ? "\\p{sc=Kana}" : ""}]+`, "gu"),
  ]);
  const counts = new Map<string, number>();
  let rest = text;
  for (const [script, runs] of scriptRuns) {
    const { length } = rest;
    rest = rest.replace(runs, "");
    counts.set(script, (length - rest.length) * (DENSE_SCRIPTS[script] ?? 1));
    if (!BEYOND_LATIN.test(rest)) break;
  }
  // Japanese mixes Han and kana, while Chinese has kana only where it quotes a name.
  const [han = 0, kana = 0] = [counts.get("Hani"), counts.get("Hira")];
  counts.set(kana > han / 5 ? "Hira" : "Hani", han + kana);
  const [script] = [...counts].reduce((most, each) => (each[1] > most[1] ? each : most));
  return [script, counts.values().reduce((sum, count) => sum + count, -Math.min(han, kana))];
}

function lettersIn(snippets: Snippet[]): number {
  return snippets.reduce((sum, { letters }) => sum + letters, 0);
}

/** Chinese has these all over, and a Japanese heading or a Korean name in Han characters has none. */
const CHINESE = /[，這这们們]|[^目][的][^なに]|[是了]/;

function isOwnScript({ script }: Profile, snippet: Snippet): boolean {
  if (snippet.script === "Hani" && (script === "Jpan" || script === "Kore")) return !CHINESE.test(snippet.text);
  return snippet.script === ({ Hans: "Hani", Hant: "Hani", Jpan: "Hira", Kore: "Hang" }[script] ?? script);
}

/** This is the cheap first test, which settles most right outputs. */
function isPlainly(target: Profile, snippet: Snippet): boolean {
  if (!isOwnScript(target, snippet)) return false;
  const { words } = snippet;
  return 4 * words.filter((word) => target.functionWords.has(word)).length >= words.length;
}

/** The snippets that are in one other language. */
interface Part {
  code: string;
  snippets: Snippet[];
}

function largestOf(parts: Part[]): Part {
  return parts.reduce((most, part) => (lettersIn(part.snippets) > lettersIn(most.snippets) ? part : most));
}

/** The snippets are all in one script. Latin letters prove nothing, since every language quotes names and code. */
function foreignPart(snippets: Snippet[], script: string, target: Profile): Part | undefined {
  const suspects = SUSPECTS[script] ?? [];
  if (script !== "Latn" && !isOwnScript(target, snippets[0]) && !SEVERAL_SCRIPTS.includes(target.code)) {
    const code = suspects.find((suspect) => partIn(suspect, snippets, target));
    return { code: code ?? new Intl.Locale(`und-${script}`).maximize().language, snippets };
  }
  const parts = suspects
    .filter((code) => canBeToldFrom(target, code))
    .flatMap((code) => partIn(code, snippets, target) ?? []);
  return parts.length > 0 ? largestOf(parts) : undefined;
}

/** Of a target whose function words are not known, any language but English may be a close neighbour. */
function canBeToldFrom({ code, functionWords }: Profile, suspect: string): boolean {
  if (functionWords.size === 0) return suspect === "en";
  return !areNeighbours(code, suspect);
}

function areNeighbours(a: string, b: string): boolean {
  return a === b || NEIGHBOURS.some((group) => group.includes(a) && group.includes(b));
}

/** At least this share of a text's words are function words that its language has and the target lacks. */
const LEAST_DENSITY = 0.1;
const FEWEST_FUNCTION_WORDS = 5;

/** Gives the snippets with more function words of the suspect than of the target, if together they read as it. */
function partIn(suspect: string, all: Snippet[], target: Profile): Part | undefined {
  const [ours, theirs] = [target.functionWords, wordListOf(suspect)];
  const isOurs = (word: string): boolean => ours.has(word) && !theirs.has(word);
  const isTheirs = (word: string): boolean => theirs.has(word) && !ours.has(word);
  const snippets = all.filter(({ words }) => words.filter(isTheirs).length > 2 * words.filter(isOurs).length);
  const words = snippets.flatMap((snippet) => snippet.words);
  const telling = words.filter(isTheirs);
  if (telling.length < LEAST_DENSITY * words.length || new Set(telling).size < FEWEST_FUNCTION_WORDS) return undefined;
  const [[likeliest]] = francAll(words.join(" "));
  return sameLanguage(likeliest, suspect) ? { code: suspect, snippets } : undefined;
}
