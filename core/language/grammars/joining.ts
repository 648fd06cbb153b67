/** How each language that writes its compounds as one word joins their parts. */

/** How a language joins words. Lists are separated by spaces. */
export interface CompoundRules {
  /** What may stand between two parts, as the s in "Arbeitsplan" does. */
  links: string;
  /** What a first part may lose, as "Suche" loses its e in "Suchfeld". */
  dropped: string;
  /** The prefixes and prepositions that derive another word, as "vor" does in "Vorteil". */
  prefixes: string;
  /**
   * The prepositions that derive a word if the dictionary has the whole ("Unterhalt"), and else join one ("Untertyp").
   */
  prepositions: string;
  /** A regular expression for how the suffixes that derive words begin. */
  suffixes: string;
  /** A regular expression that must match where two parts meet. */
  joint?: string;
  /** A shorter word may be found inside others by chance, so the dictionary must vouch for its neighbours. */
  safeLength?: number;
  /** A first part may be a stem of the grammar's first paradigm, as the genitive "pumba" is in "pumbajaam". */
  inflectsFirstParts?: boolean;
  /** Only the last part counts, where nothing tells a first part from the beginning of a longer word. */
  headsOnly?: boolean;
}

import { anyOf } from "./paradigm.ts";

const DUTCH_SUFFIX = anyOf(
  "ing|heid|hed|schap|e?lijk|isch|ig|baar|bar|zaam|loos|loz|dom|nis|e?[tp]?je|ling|aar|er|ster",
  "eer|iser|iseer|atie|iteit|isme|ist|end|te",
);

export const DUTCH_COMPOUNDS: CompoundRules = {
  links: "s e en n er",
  dropped: "e en",
  prefixes: `
    be ge er her ver ont on wan oer oor de ex im con pro re trans aan achter af bij door in mee mede na om op
    over tegen toe uit voor`,
  prepositions: "onder",
  suffixes: `${DUTCH_SUFFIX}(?:heid)?(?:[dt]?e?[ns]?|[ps]en)$`,
};

export const ESTONIAN_COMPOUNDS: CompoundRules = {
  links: "",
  dropped: "",
  prefixes: "eba mitte alla ees ette järel kaasa läbi maha sisse taga vastu välja üle üles ümber",
  prepositions: "ala",
  inflectsFirstParts: true,
  suffixes: anyOf(
    "[lm]i[ns]|lik|lis|las|lan|tus|dus|mat|kon[dn]|stik|nna|ja(?:[dlst]|$)",
    "tud|nud|[dt]e(?:s|l|g|k|n|t|$)|sse|sid|ga$|ta$",
  ),
};

export const FINNISH_COMPOUNDS: CompoundRules = {
  links: "n",
  dropped: "",
  // A part ends in a vowel, n or s, and two equal vowels would have a hyphen between them.
  joint: "(?<=[aeiouyäöns])(?!(?<=([aeiouyäö]))\\1)",
  prefixes: "epä",
  prepositions: "",
  suffixes: anyOf(
    "[^aeiouyäö]{2}|[uy](?:s|ks)|is[uy]|l[oö](?:[nstl]|$)|t[uy](?:s|ks)|ne(?:[ei]|$)|t[oö]n",
    "l[aä]i[ns]|m[aä]i[ns]|mi[ns]e|ine|ise|is[it]|ks|n[aä][an]|i[dlnst][delstaä]|j[aäe][nt]?$",
    "j[aäoö]i?[lsdt][lste]|uu[sdt]|yy[sdt]|kaan|kään|ita|itä|t[aä]v[aä]|v[aä]t$|m[aä]{2}n",
    "m[aä][slt]{2}",
  ),
};

const GERMAN_SUFFIX = anyOf(
  "ung|heit|keit|igkeit|schaft|lich|isch|ig|bar|sam|haft|los|tum|nis|chen|lein|ling|erin|innen",
  "ier|isier|ion|ation|ität|ismus|ist|ent|ant|end|weise|mässig|ern|ers|ens|est|ste|te[nt]?$",
);

export const GERMAN_COMPOUNDS: CompoundRules = {
  links: "s es n en e er ens",
  dropped: "e en n",
  prefixes: `
    be ge er ver zer ent emp miss un ur de dis ex im in kon pro re sub ab an auf aus bei dar durch ein fort für
    gegen her hin hinter mit nach ob um vor weg wider zu`,
  prepositions: "über unter",
  suffixes: `${GERMAN_SUFFIX}(?:ung|keit|ig)?(?:e?[mnrst]?|e?t?e[mnrs]?|nen|sen?)$`,
};

export const HUNGARIAN_COMPOUNDS: CompoundRules = {
  links: "",
  dropped: "",
  prefixes: "leg meg el ki be fel föl le át rá ide oda szét össze vissza hozzá elő alá túl",
  prepositions: "",
  suffixes: anyOf(
    "s[áé]g|[áé]s|t[ae]l[ae]n|[ae]?tl[ae]n|h[ae]t|[oeö]z|[ae]l[oeö]m|[aeoö]?[dk][oeö][dz]|ít|[uü]l|[mv][áé]ny",
    // The adjective's -s, the plural and a case.
    "(?:[aeoö]?s)?(?:[aeoö]?k)?(?:[aeoö]?[tn]|b[ae]n?|n[ae]k|[ksv][ae]l|r[ae]|[brt][óő]l|ért|ként|kor)?$",
  ),
};

export const ICELANDIC_COMPOUNDS: CompoundRules = {
  links: "s a ar ur u na is",
  dropped: "ur",
  prefixes: "ó mis van and tor for ör af að á frá fram fyrir í inn með mót niður sam til um upp út við yfir",
  prepositions: "undir",
  suffixes: "(?:n?ing|leg|lig|un|ari|and|end|laus|leys|sam|semi|heit|skap|inn|inum|unum|anna|nir|nar|num)[a-zð]{0,6}$",
};

export const KOREAN_COMPOUNDS: CompoundRules = {
  links: "",
  dropped: "",
  prefixes: "",
  prepositions: "",
  suffixes: "[적화성들]",
  safeLength: 2,
  headsOnly: true,
};

const NORDIC_SUFFIX = anyOf(
  "[ln]?ing|else|he[dt]|lig|leg|bar(?!n)|sk[aä][bp]|som|sam|(?:s?l)?[øö]s|[ae]nde|ess|ig",
  "(?:a?t)?ion|a?sjon|(?:ar)?isk|iser|ist|itet|inde|inne|inna|eri|ere|are|erne|erna|arna|orna|ene",
);
/** Only an ending may follow a suffix, so the "lösning" in "systemlösning" is a word and no suffix. */
const NORDIC_ENDING = "(?:[aeo]?[dnrt]?(?:[dnt]?[ae])?s?|[ae]?ste?)";

export const NORDIC_COMPOUNDS: CompoundRules = {
  links: "s e o u",
  dropped: "e a",
  prefixes: `
    be for för u o und mis miss er an van gen gjen af av ad bi efter etter fra från fore före frem fram ind inn
    in med mod mot ned om op opp upp over över på sam til till ud ut ved vid all al eks ex im inter kon pro re
    trans`,
  prepositions: "under",
  suffixes: anyOf(
    `${NORDIC_SUFFIX}(?:he[dt]|ing|isk|ell|m)?${NORDIC_ENDING}$`,
    // These are the rests of suffixes, after a wrong split has given their start to the word before: "lära-re",
    // "väns-kap".
    "(?:re[nt]?|rn[ae]|ra[dtr]e?|sk[aet]?|ka[bp](?:e[nrt])?)s?$",
  ),
};
