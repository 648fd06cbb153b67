/** German, Dutch and Afrikaans. Dictionaries lack what happens inside a word: umlauts, strong and separable verbs. */
import {
  adding,
  type Change,
  changed,
  changing,
  irregular,
  type Lexicon,
  type Paradigm,
  withChanges,
} from "./paradigm.ts";

/** A verb's particle may stand apart from it, at the end of its clause. */
export interface Particles {
  particles: readonly string[];
  /** The words that may follow a particle there. Punctuation always may. */
  followers: readonly string[];
  /** The words that begin another clause with a verb of its own. */
  conjunctions: readonly string[];
  /** This word may stand between the particle and its infinitive: "uit te schakelen". */
  infinitiveMarker?: string;
}

export const GERMAN_PARTICLES: Particles = {
  particles: `
    ab an auf aus bei bereit dar durch ein entgegen fern fest fort frei gleich klar her herab heran heraus herein
    herunter hervor hin hinauf hinaus hinein hinunter hinzu hoch los mit nach nieder sicher statt teil um unter
    vor voraus vorbei wahr weg weiter wieder zu zurecht zurück zusammen über überein`
    .trim()
    .split(/\s+/),
  followers: ["und", "oder", "bzw", "sowie", "um", "als", "wie"],
  conjunctions: ["und", "oder", ",", "dann"],
};

export const DUTCH_PARTICLES: Particles = {
  particles: `
    aan achter af bij binnen buiten deel dicht door in klaar los mee na neer om omhoog omlaag onder op open over
    plaats samen schoon tegen terug toe uit vast voor voort vrij weg`
    .trim()
    .split(/\s+/),
  followers: "en of om als dat die wanneer in op met van voor via door naar bij aan uit over tot zodat".split(" "),
  conjunctions: ["en", "of", ",", "dan"],
  infinitiveMarker: "te",
};

/** Gives each way to read a verb as a particle and a base verb, and the whole verb with no particle. */
export function splitParticle(verb: string, { particles }: Particles): [particle: string, base: string][] {
  const own = particles.filter((particle) => verb.startsWith(particle) && verb.length >= particle.length + 3);
  return ["", ...own].map((particle) => [particle, verb.slice(particle.length)]);
}

/** Puts the stems of a base verb after its particle, with and without the syllables that may come between. */
function conjugate(particles: Particles, stemsOf: (base: string) => string[], infixes: string[]): Paradigm["stems"] {
  return (verb) =>
    splitParticle(verb, particles).flatMap(([particle, base]) =>
      stemsOf(base).flatMap((stem) => infixes.map((infix) => particle + infix + stem)),
    );
}

/** A strong verb keeps its vowels under a prefix that never separates. */
function strongStems(base: string, prefix: RegExp, stemsOf: (verb: string) => string[]): string[] {
  const root = base.replace(prefix, "");
  return [...stemsOf(base), ...stemsOf(root).map((stem) => base.slice(0, -root.length) + stem)];
}

const strongGerman = irregular(`
  bieten bot, binden band bund, bitten bat bet, bleiben blieb, brechen brich brach broch, brennen brann,
  bringen brach, denken dach, dringen drang drung, dürfen darf durf, empfehlen empfiehl empfahl empfohl,
  essen iss ass gess, fahren fähr fuhr, fallen fäll fiel, fangen fäng fing, finden fand fund, fliegen flog,
  fliehen floh, fliessen floss, frieren fror, geben gib gab, gehen ging gang, gelten gilt galt golt,
  geniessen genoss, gessen giss gass, giessen goss, ginnen gann gonn, gleichen glich, graben gräb grub,
  greifen griff, haben ha hat, halten hält hielt, heben hob, heissen hiess, helfen hilf half holf,
  hängen hing hang, kennen kann, kommen kam, können kann konn, laden läd lud, lassen läss liess,
  laufen läuf lief, leiden litt, leihen lieh, lesen lies las, liegen lag leg, lieren lor, lingen lang lung,
  meiden mied, messen miss mass, mögen mag moch möch, müssen muss, nehmen nimm nahm nomm, nennen nann,
  raten rät riet, reiben rieb, reissen riss, rufen rief, schaffen schuf, schehen schieh schah, scheiden schied,
  scheinen schien, schieben schob, schiessen schoss, schlafen schläf schlief, schlagen schläg schlug,
  schleifen schliff, schliessen schloss, schmelzen schmilz schmolz, schneiden schnitt, schreiben schrieb,
  schreiten schritt, schwinden schwand schwund, sehen sieh sah, sein bin ist sind war gewes, senden sand,
  singen sang sung, sinken sank sunk, sitzen sass sess, sprechen sprich sprach sproch, springen sprang sprung,
  stechen stich stach stoch, stehen stand, steigen stieg, sterben stirb starb storb, stossen stöss stiess,
  streichen strich, streiten stritt, tragen träg trug, treffen triff traf troff, treiben trieb,
  treten tritt trat, trinken trank trunk, tun tat tan, wachsen wächs wuchs, waschen wäsch wusch, weichen wich,
  weisen wies, wenden wand, werben wirb warb worb, werden wir wird wurd word würd, werfen wirf warf worf,
  wiegen wog, winden wand wund, winnen wann wonn, wissen weiss wuss, wollen will, ziehen zog,
  zwingen zwang zwung`);

function germanVerbStems(base: string): string[] {
  const weak = changed(base, [
    [/(..)en$/, "$1"],
    [/(e[lr])n$/, "$1"],
    [/eln$/, "l"],
  ]);
  return [
    ...weak,
    ...strongStems(base, /^(?:be|emp|ent|er|ge|miss|ver|zer|über|unter|wider|voll|hinter)/, strongGerman),
  ];
}

const UMLAUTS: Change[] = [
  [/a(u?[^aeiouäöü]+(?:e[lnr])?)$/, "ä$1"],
  [/o([^aeiouäöü]+(?:e[lnr])?)$/, "ö$1"],
  [/(?<![ae])u([^aeiouäöü]+(?:e[lnr])?)$/, "ü$1"],
];
const LEARNED_PLURALS: Change[] = [
  [/(...)(?:um|us|a|o|on)$/, "$1en"],
  [/(...)(?:um|on)$/, "$1a"],
  [/(...)(?:us|o)$/, "$1i"],
  [/(ip|al|il)$/, "$1ien"],
  [/(...)[ei]x$/, "$1izes|$1izen"],
  [/mann$/, "leute"],
  [/bau$/, "bauten"],
];

/** The dictionary must have a plural with an umlaut, or that of its last part. "Wählen" is thus no plural of "Wahl". */
function germanPlurals(word: string, { knows, isEntry }: Lexicon): string[] {
  const withUmlaut = changed(word, UMLAUTS).flatMap((stem) =>
    /e[lnr]$/.test(stem) ? [stem, `${stem}e`] : [`${stem}e`, `${stem}er`],
  );
  const endsInEntry = (plural: string): boolean =>
    [...plural.slice(3)].some((_, start) => isEntry(plural.slice(start)));
  // The dictionary lists "Mitglieder" and "Drucker" alike, but only a singular has a genitive in -s.
  const inEr = [...word.slice(2)].map((_, start) => `${word.slice(start)}er`).find(isEntry);
  const learned = changed(word, LEARNED_PLURALS);
  return [
    ...(inEr && !knows(`${inEr}s`) ? [`${word}er`] : []),
    ...withUmlaut.filter(endsInEntry),
    ...(knows(word) ? learned.filter(endsInEntry) : learned),
  ];
}

const GERMAN_ADJECTIVE = "(?:e[mnrs]?)?";

export const GERMAN: Paradigm[] = [
  { stems: germanPlurals, endings: "n?" },
  // The dictionary lacks some endings of many nouns, and the adjectives that lose an e or take an umlaut.
  { stems: (word) => [word], endings: "(?:e?[ns]|e|(?<=in)nen|(?<=e)ns)?" },
  {
    stems: (word) =>
      changed(word, [
        [/e([lr])$/, "$1"],
        [/hoch$/, "hoh|höh"],
      ]),
    endings: "e[mnrs]?|ere[mnrs]?",
  },
  { stems: (word) => changed(word, UMLAUTS), endings: "(?:er|e?st|(?<=ss)t)e[mnrs]?" },
  {
    stems: conjugate(GERMAN_PARTICLES, germanVerbStems, ["", "ge", "zu"]),
    endings: `e|e?st|e?t(?:e(?:st|t)?)?|e?(?:t|n|nd)${GERMAN_ADJECTIVE}|`,
    isVerb: true,
  },
];

const strongDutch = irregular(`
  bergen borg, bieden bod bood, bijten beet bet, binden bond, blijken bleek blek, blijven bleef blev,
  breken brak brok, brengen bracht, buigen boog bog, denken dacht, doen doe deed ded daan, dragen droeg,
  drijven dreef drev, dringen drong, drinken dronk, dwingen dwong, eten at get, gaan ga gaa ging gaan,
  gelden gold, geven gaf gav, gieten goot got, ginnen gon gonn, glijden gleed gled, grijpen greep grep,
  hangen hing, hebben heef had, heffen hief hev, helpen hielp holp, houden hield, kiezen koos koz,
  kijken keek kek, klinken klonk, komen kom kwam, kopen kocht, krijgen kreeg kreg, kunnen kan kon, laten liet,
  lezen las laz, liezen loor lor, liggen lag leg, lijden leed led, lijken leek lek, lopen liep, meten mat,
  mijden meed med, moeten moest, mogen mag mocht, nemen nam nom, rijden reed red, roepen riep,
  scheppen schiep schap, schieten schoot schot, schijnen scheen schen, schrijven schreef schrev,
  schuiven schoof schov, slaan sla slaa sloeg slag, slapen sliep, sluiten sloot slot, smelten smolt,
  snijden sneed sned, spreken sprak sprok, springen sprong, staan sta staa stond staan, steken stak stok,
  sterven stierf storv, stijgen steeg steg, treden trad, treffen trof troff, trekken trok trokk, vallen viel,
  vangen ving, verdwijnen verdween verdwen, vinden vond, vliegen vloog vlog, vragen vroeg, vriezen vroor vror,
  wegen woog wog, werpen wierp worp, weten wist, wijken week wek, wijzen wees wez, winnen won wonn,
  worden werd, zeggen zei, zenden zond, zien zie zag, zijn ben is was war geweest, zingen zong, zitten zat zet,
  zoeken zocht, zullen zal zou`);

/**
 * A syllable that an ending opens or closes is spelt anew: "maat" and "maten", "kat" and "katten", "huis" and
 * "huizen".
 */
const DUTCH_OPENED: Change[] = [
  [/([aeou])\1([^aeiou])$/, "$1$2"],
  [/((?:^|[^aeiou])[aeiou])([bdfgklmnprst])$/, "$1$2$2"],
  [/ieel$/, "iël"],
  [/heid$/, "hed"],
  [/(i)um$|(ic)us$/, "$1$2"],
];
const DUTCH_CLOSED: Change[] = [
  [/([^aeiou])\1$/, "$1"],
  [/((?:^|[^aeiou]))([aeou])([^aeiouw])$/, "$1$2$2$3"],
];
const voiced = withChanges([
  [/f$/, "v"],
  [/s$/, "z"],
]);
const voiceless = withChanges([
  [/v$/, "f"],
  [/z$/, "s"],
]);

function dutchVerbStems(base: string): string[] {
  const weak = changed(base, [[/(..)[eë]n$/, "$1"]])
    .flatMap(withChanges(DUTCH_CLOSED))
    .flatMap(voiceless);
  return [...weak, ...strongStems(base, /^(?:be|er|ge|her|ont|ver|onder|over|voor)/, strongDutch)];
}

/** A word of one syllable doubles its last consonant, so "bomen" is no form of "bom". These lengthen their vowel. */
const DUTCH_LENGTHENED =
  /^(?:bad|blad|dag|dak|dal|gat|glas|god|graf|hof|hol|lot|pad|schot|slag|slot|spel|staf|vat|weg)$/;

function beforeVowel(word: string): string[] {
  const mustDouble = /^[^aeiou]*[aeiou][bdfgklmnprst]$/.test(word) && !DUTCH_LENGTHENED.test(word);
  return mustDouble ? changed(word, DUTCH_OPENED) : withChanges(DUTCH_OPENED)(word).flatMap(voiced);
}

const IRREGULAR_PLURALS: Change[] = [
  [/stad$/, "stede"],
  [/(sch|sk)ip$/, "$1epe"],
  [/lid$/, "lede"],
  [/(...)man$/, "$1liede|$1lui"],
  [/^(koe|vlo)$/, "$1ie"],
  [/(...)um$/, "$1a"],
  [/(ic)us$/, "$1i"],
  [/(..s)is$/, "$1es"],
];

export const DUTCH: Paradigm[] = [
  {
    // A term may be listed in the plural.
    stems: withChanges([[/(...(?:e[lmnr]?|ie))s$/, "$1"]]),
    endings: "s|n|ën|ste?|(?:e?[tp])?jes?|(?<=lijk|ig|isch)er|",
  },
  changing(IRREGULAR_PLURALS, "n?"),
  { stems: beforeVowel, endings: "e|en|ën|eren|d?ere" },
  // Only a word with a superlative has a comparative, so "werker" is no form of "werk".
  { stems: (word, { knows }) => (knows(`${word}ste`) ? [word, ...beforeVowel(word)] : []), endings: "d?er" },
  {
    stems: conjugate(DUTCH_PARTICLES, dutchVerbStems, ["", "ge"]),
    endings: "(?:[dt](?:en?)?|[eë]n(?:de?)?)?",
    isVerb: true,
  },
];

export const AFRIKAANS: Paradigm[] = [
  adding("s|ë|te|ste|ens|ere|(?<=kind|kalf|lam)ers|(?<=ik|ig|ies)er"),
  changing(IRREGULAR_PLURALS),
  { stems: (word) => beforeVowel(word).flatMap(withChanges([[/v$/, "w"]])), endings: "e" },
  // A g or a d between vowels drops: "dae", "oë", "brûe", "tye", "paaie".
  changing([
    [/([aeo])\1?g$/, "$1e|$1ë|$1ër"],
    [/(ui|y|ie|oe)[gd]$/, "$1e|$1ë"],
    [/ug$/, "ûe"],
    [/aa?d$/, "aaie"],
  ]),
  // The participle's ge- follows a particle: "oopgemaak".
  changing([[/^(aan|af|by|deur|in|na|om|oop|oor|op|saam|terug|toe|uit|vas|voor|weg)?/, "$1ge"]], "(?:[dt]e)?"),
];
