/**
 * Writes any text so that pdfLaTeX prints it with no package, and says how wide it will be in Times. A width is in ems,
 * and errs on the wide side.
 */

interface Glyph {
  latex: string;
  width: number;
  /** pdfLaTeX has no font for the character, so `latex` only stands in for it. */
  standsIn?: boolean;
}

const ASCII_WIDTHS: [RegExp, number][] = [
  [/[ .,]/, 0.25],
  [/[ijlt:;/\\|]/, 0.28],
  [/[frI!'`()[\]-]/, 0.34],
  [/[acesz]/, 0.45],
  [/[mw&]/, 0.78],
  [/[MW@%]/, 0.95],
  [/[A-Z]/, 0.73],
  [/[a-z\d_]/, 0.5],
];

/** LaTeX's special characters, and those that its fonts would print as something else. */
const ESCAPES: Record<string, string> = {
  ...Object.fromEntries([..."&%$#_{}"].map((character) => [character, `\\${character}`])),
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "`": "\\`{}",
  // After a row's end or a rule, these two would be read as an argument.
  "[": "{[}",
  "*": "{*}",
};

/** Reads a list such as "ßss æae", in which each word is a character and then what goes with it. */
const pairs = (list: string): [string, string][] => list.split(/\s+/).map((word) => [word[0], word.slice(1)]);

function glyphs(list: string, width: number, write = (name: string): string => name): [string, Glyph][] {
  return pairs(list).map(([character, name]) => [character, { latex: write(name), width }]);
}

const command = (name: string): string => `\\${name}{}`;
const inMaths = (name: string): string => `$\\${name}$`;

const GLYPHS = new Map<string, Glyph>([
  ...Array.from({ length: 95 }, (_, index): [string, Glyph] => {
    const character = String.fromCharCode(32 + index);
    const width = ASCII_WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? 0.57;
    return [character, { latex: ESCAPES[character] ?? character, width }];
  }),
  ...glyphs("–-- ‐- ‑- ‘` ’' “`` ”''", 0.5),
  ...glyphs("—--- −$-$", 1),
  ...glyphs("ßss øo łl đdj ðdh þth ıi §S °textdegree ·textperiodcentered †dag „quotedblbase", 0.55, command),
  ...glyphs("«guillemotleft »guillemotright ¡textexclamdown ¿textquestiondown £pounds", 0.55, command),
  ...glyphs("æae ÆAE œoe ŒOE ØO ŁL ĐDJ ÐDH ÞTH …dots ©textcopyright ®textregistered ™texttrademark", 1, command),
  ...glyphs("⁺+ ⁻- ⁰0 ¹1 ²2 ³3 ⁴4 ⁵5 ⁶6 ⁷7 ⁸8 ⁹9", 0.8, (sign) => `$^${sign}$`),
  ...glyphs("≤leq ≥geq ≠neq ≈approx ±pm ×times →rightarrow ←leftarrow ↑uparrow ↓downarrow", 1.07, inMaths),
  ...glyphs(
    `αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma
    ςvarsigma τtau υupsilon φphi χchi ψpsi ωomega`,
    0.75,
    inMaths,
  ),
  ...glyphs("ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega", 0.9, inMaths),
  ...glyphs("ο$o$ ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX", 0.9),
]);

/** The command for each combining accent. */
const ACCENTS = new Map(
  pairs(
    `\u0300\` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308" \u030ar \u030bH \u030cv \u0323d \u0327c \u0328k`,
  ),
);

const CYRILLIC = new Map(
  pairs(`аa бb вv гg дd еe ёë жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch ъ” ыy ь’ эe юyu яya
  іi їyi єye ґg ўŭ ђđ јj љlj њnj ћć џdž ѕdz`),
);

const sum = (parts: Glyph[]): number => parts.reduce((total, { width }) => total + width, 0);

function printable(character: string): Glyph | undefined {
  const known = GLYPHS.get(character);
  if (known) return known;
  const [letter, mark, more] = character.normalize("NFD");
  const accent = ACCENTS.get(mark);
  if (!accent || more || !/[a-z]/i.test(letter)) return undefined;
  // A caron stands beside a tall letter, as in "ď".
  return { latex: `\\${accent}{${letter}}`, width: widthOf(letter) + (accent === "v" ? 0.2 : 0) };
}

/** Cyrillic is transliterated, a letter loses the accents that cannot be set, and all else is named by its code point. */
function standInFor(character: string): string {
  const small = character.toLowerCase();
  const latin = CYRILLIC.get(small);
  if (latin) return small === character ? latin : latin[0].toUpperCase() + latin.slice(1);
  const bare = character.normalize("NFKD").replace(/\p{M}/gu, "");
  if (bare && [...bare].every((part) => GLYPHS.has(part) || CYRILLIC.has(part.toLowerCase()))) return bare;
  return `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}]`;
}

function glyphOf(character: string): Glyph {
  const glyph = printable(character);
  if (glyph) return glyph;
  const parts = Array.from(standInFor(character), glyphOf);
  return { latex: parts.map(({ latex }) => latex).join(""), width: sum(parts), standsIn: true };
}

/** Puts a text on one line, and drops the characters that have no shape. */
export function oneLine(text: string): string {
  return text
    .replace(/\p{DI}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .normalize();
}

export function widthOf(text: string): number {
  return sum(Array.from(text, glyphOf));
}

/** A stand-in is written as `\unicodetext{the text}{its stand-in}`, so that an author can print either. */
export const STAND_IN = "\\unicodetext";

export function escapeLatex(text: string): string {
  return oneLine(text).replace(/[ -~]+|[^ -~]+/g, (run) => {
    const parts = Array.from(run, glyphOf);
    // The font would join two hyphens into a dash, and two commas or apostrophes into a quotation mark.
    const latex = parts.map(
      (part, i) => (/^[-,']$/.test(part.latex) && parts[i - 1] === part ? "{}" : "") + part.latex,
    );
    return parts.some(({ standsIn }) => standsIn) ? `${STAND_IN}{${run}}{${latex.join("")}}` : latex.join("");
  });
}

function fill(pieces: string[], width: number): string[] {
  const lines = [""];
  for (const piece of pieces) {
    const last = lines[lines.length - 1];
    if (last && widthOf((last + piece).trimEnd()) > width) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines;
}

/** Breaks a text into lines: after a space or a sign such as a hyphen, or else where a line is full. */
export function wrap(text: string, width: number): string[] {
  const line = oneLine(text).trim();
  if (widthOf(line) <= width) return [line];
  const words = line.split(/(?<=[ |/_-])(?! )/).flatMap((word) => fill([...word], width));
  return fill(words, width).map((each) => each.trim());
}
