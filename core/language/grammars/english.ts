import { type Change, changed, irregular, type Paradigm, withChanges } from "./paradigm.ts";

/** These nouns end in s, and are no plurals of the word without it. */
const NO_PLURAL =
  /(?:ss|us|is|[^p]ics|^news|^means|^series|^species|^goods|^arms|^customs|^premises|^gas|^lens|^bias)$/;
const DOUBLING: Change = [/((?:^|[^aeiou]|qu)[aeiou])([bdgklmnprstvz])$/, "$1$2$2"];

const SINGULARS: Change[] = [
  [/(..)s$/, "$1"],
  [/(ss|us|x|z|ch|sh|o)es$/, "$1"],
  [/(..)ies$/, "$1y"],
];
const PLURALS: Change[] = [
  [/([^s])$/, "$1s"],
  [/(s|x|z|ch|sh|o)$/, "$1es"],
  [/([^aeiou])y$/, "$1ies"],
  [/(l|ea|oa|ar|ie|oo)f$|(i)fe$/, "$1$2ves"],
  [/(..)is$/, "$1es"],
  [/(...)us$/, "$1i"],
  [/(...)um$|(eri|omen|ochondri|omat)on$/, "$1$2a"],
  [/(...)[ei]x$/, "$1ices"],
  [/(...)a$/, "$1ae|$1ata"],
  [/eau$/, "eaux"],
  [/man$/, "men"],
  [/person$/, "people"],
  [/child$/, "children"],
  [/(f|t|g)oo(t|th|se)$/, "$1ee$2"],
  [/^([ml])ouse$/, "$1ice"],
  [/^(corp|gen)us$/, "$1ora|$1era"],
];

const irregularVerb = irregular(`
  arise arose arisen, be am is are was were been, bear bore borne born, beat beaten, become became, begin began begun,
  bend bent, bind bound, bite bitten, bleed bled, blow blew blown, break broke broken, breed bred, bring brought,
  build built, burn burnt, buy bought, catch caught, choose chose chosen, come came, deal dealt, die dying, dig dug,
  do did done, draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed,
  feel felt, fight fought, find found, flee fled, fly flew flown, forbid forbade forbidden, freeze froze frozen,
  get got gotten, give gave given, go went gone, grow grew grown, hang hung, have has had, hear heard, hide hid hidden,
  hold held, keep kept, know knew known, lay laid, lead led, learn learnt, leave left, lend lent, lie lay lain lying,
  light lit, lose lost, make made, mean meant, meet met, pay paid, prove proven, ride rode ridden, ring rang rung,
  rise rose risen, run ran, say said, see saw seen, seek sought, sell sold, send sent, shake shook shaken, shoot shot,
  show shown, shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat, sleep slept, slide slid,
  speak spoke spoken, spend spent, spin spun, stand stood, steal stole stolen, stick stuck, strike struck,
  swear swore sworn, sweep swept, swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told,
  think thought, throw threw thrown, tie tying, wake woke woken, wear wore worn, win won, write wrote written`);
const VERB_PREFIX = /^(?:re|un|over|under|out|up|with|mis|for|fore)?/;

function singularsOf(word: string): string[] {
  return NO_PLURAL.test(word) ? [word] : withChanges(SINGULARS)(word);
}

function irregularForms(word: string): string[] {
  const base = word.replace(VERB_PREFIX, "");
  return [...irregularVerb(word), ...irregularVerb(base).map((form) => word.slice(0, -base.length) + form)];
}

/** "Hope" gives "hop-", and "hop" only "hopp-", so that "hoping" is no form of "hop". */
function stemsBeforeVowel(word: string): string[] {
  if (/^[^aeiou]*[aeiou][bdgmnpt]$/.test(word)) return changed(word, [DOUBLING]);
  return [
    word.replace(/(?<=..)e$/, ""),
    word.replace(/c$/, "ck"),
    ...changed(word, [DOUBLING, [/([^aeiou])y$/, "$1i"]]),
  ];
}

/** The ending -er is left out, since it makes nouns too: a printer is no print. */
export const ENGLISH: Paradigm[] = [
  { stems: (word) => [...singularsOf(word), ...changed(word, PLURALS), ...irregularForms(word)], endings: "" },
  { stems: stemsBeforeVowel, endings: "ed|ing|(?<!r)est|(?<=i)er" },
];
