/**
 * Reads what people type around a term: `a|b`, `a / b`, `term (note)`, quotation marks and a full stop. Slashes and
 * brackets without a space belong to the term, as in "km/h" and "poly(vinyl chloride)".
 */
import { type Mark, markOfStatus } from "./marks.ts";

/** A term with no such character is blank, since the matcher finds no token in it. */
const VISIBLE = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u;

/** A term without the padding and the line breaks that cells and elements collect. Empty if it is blank. */
export function tidy(term: string): string {
  return VISIBLE.test(term) ? term.trim().replace(/\s{2,}|[\t\n\r]/g, " ") : "";
}

export interface Form {
  text: string;
  /** A note may give the form's status, as in "Hahn (deprecated)". */
  mark?: Mark;
}

/** One of the parts that `|` divides a cell into, and how it was read. */
export interface Phrase {
  written: string;
  /** Each alternative is a form, followed by its abbreviation if it gives one. */
  alternatives: Form[][];
  isAmbiguous: boolean;
}

const NOTATION = /[/／;；,，.。([（"'“„‘‚«»「『]/;

/** `opposite` is the cell in the other language. Punctuation that both cells have is likely to belong to the term. */
export function readCell(cell: string, opposite: string, side: "source" | "target"): Phrase[] {
  return cell
    .split("|")
    .map(tidy)
    .filter(Boolean)
    .map((written) => {
      if (!NOTATION.test(written)) return { written, alternatives: [[{ text: written }]], isAmbiguous: false };
      const parts = alternativesIn(written).map((part) => readPart(part, opposite, side));
      const isAmbiguous = parts.some((part) => part.isAmbiguous);
      return { written, alternatives: parts.map(({ forms }) => forms), isAmbiguous };
    });
}

/** Puts a term in quotation marks where it would be read as notation, as "Regulation (EU)" would. */
export function protectTerm(term: string): string {
  const forms = readCell(term, "", "target").flatMap(({ alternatives }) => alternatives.flat());
  return (forms.length === 1 && forms[0].text === term) || /["“”„«»「」『』|]/.test(term) ? term : `“${term}”`;
}

/** Brackets and quotations are matched too, so that a divider inside them is passed over. */
const DIVIDER = /\([^()]*\)|（[^（）]*）|"[^"]*"|“[^“”]*”|„[^„“”]*[“”]|«[^«»]*»|( \/ ?|\/ |; |[／；])/g;
const UNIT = /^(?:[µmcdk]?[glmL]|h|s|min|d|mol|[ck]?m[²³23])$/;
const SHORT_WORD = /^[A-Za-z\d]{1,3}$/;

/** "mg / kg", "and / or" and "TCP / IP" stay whole. */
function alternativesIn(phrase: string): string[] {
  const dividers = [...phrase.matchAll(DIVIDER)].filter((found) => found[1]);
  const starts = [0, ...dividers.map((found) => found.index + found[0].length)];
  const parts = starts.map((start, index) => tidy(phrase.slice(start, dividers[index]?.index))).filter(Boolean);
  const isRatio = parts.slice(1).some((part) => UNIT.test(part)) || parts.every((part) => SHORT_WORD.test(part));
  return parts.length < 2 || (isRatio && phrase.includes("/")) ? [phrase] : parts;
}

const QUOTED = /^(?:["“„«»「『]([^"“”„«»「」『』]+)["“”«»」』]|['‘‚]([^'‘’]+)['’‘])[.,;。]?$/;
const LAST_NOTE = /(?: \(([^()]+)\)| \[([^[\]]+)\]|（([^（）]+)）)[.。]?$/;
const FIRST_NOTE = /^\(([^()]+)\) /;
/** A number in brackets belongs to the term, as in "iron (III)" and "Article 5 (2)". */
const NUMBER = /^(?:\d+|[IVX]+)$/;
const PLURAL_ENDING = /(?<=\p{L}{3})\((?:e?[sn]|e)\)(?= |$)/gu;

function readPart(part: string, opposite: string, side: "source" | "target"): { forms: Form[]; isAmbiguous: boolean } {
  const { term, notes } = withoutNotes(part);
  const quoted = unquoted(term);
  const text = quoted && part === `“${quoted}”` ? quoted : withoutStop(quoted ?? term.replace(PLURAL_ENDING, ""));
  const mark = notes
    .filter((note) => note !== "DNT" || !abbreviates(note, text))
    .map(markOfStatus)
    .find(Boolean);
  const texts = [text, ...notes.filter((note) => abbreviates(note, text) || abbreviates(text, note))];
  // A final full stop may belong to an abbreviation ("Abb.") or be a slip ("Hahn."), so a target is accepted with and
  // without it. A source keeps it, since "in." must not become "in".
  const hasOddStop = !quoted && /^[^.]*\p{L}\.$/u.test(text) && !opposite.trimEnd().endsWith(".");
  if (hasOddStop && side === "target") texts.push(text.slice(0, -1));
  return {
    forms: texts.map((each) => ({ text: each, mark })),
    isAmbiguous: !quoted && (hasOddStop || mayHoldNotation(text, opposite)),
  };
}

function unquoted(text: string): string | undefined {
  const found = QUOTED.exec(text);
  return (found && tidy(found[1] ?? found[2])) || undefined;
}

const MOST_NOTES = 4;

function withoutNotes(part: string): { term: string; notes: string[] } {
  let term = part;
  const notes: string[] = [];
  while (notes.length < MOST_NOTES) {
    const found = LAST_NOTE.exec(term) ?? FIRST_NOTE.exec(term);
    if (!found) break;
    const note = tidy(found[1] ?? found[2] ?? found[3]);
    const rest = tidy(term.slice(0, found.index) + term.slice(found.index + found[0].length));
    if (!rest || NUMBER.test(note)) break;
    notes.push(note);
    term = rest;
  }
  return { term, notes };
}

/** Drops a final full stop, if it is the term's only one and follows a word that is too long for an abbreviation. */
function withoutStop(text: string): string {
  const hasStop = /^[^&]*[\p{L}\p{N}][,;，；。]$/u.test(text) || /^[^.]*[\p{L}\p{M}]{5}\.$/u.test(text);
  return hasStop ? text.slice(0, -1) : text;
}

/** Tells whether capitals such as "ABS" stand in a longer form in their order, beginning with its first letter. */
function abbreviates(short: string, long: string): boolean {
  if (!/^\p{Lu}{2,8}$/u.test(short) || long.length <= 2 * short.length) return false;
  const capitals = long.toUpperCase();
  let next = 0;
  for (const letter of short) {
    next = capitals.indexOf(letter, next) + 1;
    if (next === 0) return false;
  }
  return capitals[0] === short[0];
}

/** These patterns may or may not be notation, and get a warning unless the other language's cell has the same sign. */
const DOUBTS = [
  { pattern: /\p{L}{4}\/\p{L}{4}| \/ /u, sign: "/" },
  { pattern: /\p{L}(?:, |[，、])\p{L}/u, sign: "," },
  { pattern: / \([^()]+\) |\p{L}{3}\(\p{Ll}{1,5}\)(?: |$)|(?:^| )\(\p{L}+-?\)\p{L}/u, sign: "(" },
];

function mayHoldNotation(text: string, opposite: string): boolean {
  return DOUBTS.some(({ pattern, sign }) => pattern.test(text) && !opposite.includes(sign));
}
