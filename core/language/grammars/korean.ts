import { anyOf, type Paradigm } from "./paradigm.ts";

const PARTICLE = `(?:${[
  "이|가|께서|을|를|은|는|의|에|에서|에게|에게서|한테|한테서|께|으?로|으?로서|으?로써|와|과|이?랑|하고",
  "도|만|부터|까지|보다|처럼|만큼|마다|조차|마저|밖에|대로|뿐|같이|이?나|이?라도|이?든지?|이?야|이?란|요",
].join("|")})`;
/** The copula 이다 is written together with its noun, and may lose its 이 after a vowel. */
const COPULA = anyOf(
  "이?(?:다|고|며|면|면서|지만|자|지|죠|라|라는|라고|라서|라면|라며|니|니까|거나|기|기에|기도|므로|던|네요|구요|고요|다가)|이에요",
  "예요|이어서|여서|이어야|여야|인(?:데|데요|지|가|가요|지라)?|일(?:까|까요|지|수록)?|임[을은이에]?|입니[다까]",
  "(?:이었|였).{1,4}",
);
/** 하다, 되다 and 시키다 turn a noun into a verb, which is how Korean uses a term as one: "설치하세요". */
const LIGHT_VERB = "(?:[하해했한할함합되돼됐된될됨됩]|시[키켜켰킨킬킵]).{0,6}";

const SYLLABLES = 0xac00;
const FINALS = 28;
/** The finals ㄴ, ㄹ, ㅁ, ㅂ and ㅆ, by their place in a syllable's code. */
const VERB_FINALS = [4, 8, 16, 17, 20];
/** A stem's last vowel merges with the ending 아 or 어: ㅗ becomes ㅘ, ㅜ ㅝ, ㅣ ㅕ, ㅡ ㅓ, ㅚ ㅙ, and 하 becomes 해. */
const MERGED_VOWELS = new Map([
  [8, 9],
  [13, 14],
  [20, 6],
  [18, 4],
  [11, 10],
  [0, 1],
]);

/** A verb is listed with 다, and many of its endings become part of its stem's last syllable. */
function verbStems(word: string): string[] {
  if (!/[가-힣]다$/.test(word)) return [];
  const last = word.charCodeAt(word.length - 2) - SYLLABLES;
  if (last % FINALS > 0) return [word.slice(0, -1)];
  const vowel = Math.floor(last / FINALS) % 21;
  const merged = last + FINALS * ((MERGED_VOWELS.get(vowel) ?? vowel) - vowel);
  const syllables = [last, merged].flatMap((open) => [0, ...VERB_FINALS].map((final) => open + final));
  return syllables.map((syllable) => word.slice(0, -2) + String.fromCharCode(SYLLABLES + syllable));
}

export const KOREAN: Paradigm[] = [
  { stems: (word) => [word], endings: `[님씨]?들?등?${PARTICLE}{0,3}(?:${COPULA})?|(?<=..)${LIGHT_VERB}` },
  { stems: verbStems, endings: "(?:[다고며면서지는은을어아었았여였으습니세시십기게도야요겠거려던].{0,5})?" },
];
