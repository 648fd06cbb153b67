import type { Dictionary } from "../../core/language/ipadic.ts";
import { readLines } from "./seed.ts";

const UTF16_UNITS = 0x10000;

type ClassTables = Pick<Dictionary, "mainClass" | "classBits" | "guessesAlways" | "guessesRun" | "longestGuess">;

/** char.def has a line of rules for each class, and then lines that put a range of characters in one or more. */
export function readCharacterClasses(): { names: string[]; tables: ClassTables } {
  const lines = readLines("char.def").flatMap((line) => {
    const fields = line.split("#")[0].match(/\S+/g);
    return fields ? [fields] : [];
  });
  const rules = lines.filter(([first]) => !first.startsWith("0x"));
  const names = rules.map(([name]) => name);
  const column = (index: number): Uint8Array => Uint8Array.from(rules, (fields) => Number(fields[index]));

  const mainClass = new Uint8Array(UTF16_UNITS);
  const classBits = new Uint16Array(UTF16_UNITS);
  // A later range overrides an earlier one. Surrogates keep the default, as MeCab's characters beyond U+FFFF do.
  // Its own table stops short of U+FFFF itself, which is then like no other character.
  const ranges = [["0x0000..0xFFFE", "DEFAULT"], ...lines.filter((fields) => !rules.includes(fields))];
  for (const [range, ...members] of ranges) {
    const [first, last = first] = range.split("..").map(Number);
    const classes = members.map((name) => names.indexOf(name));
    const bits = classes.reduce((all, index) => all | (1 << index), 0);
    mainClass.fill(classes[0], first, last + 1);
    classBits.fill(bits, first, last + 1);
  }
  return {
    names,
    tables: { mainClass, classBits, guessesAlways: column(1), guessesRun: column(2), longestGuess: column(3) },
  };
}
