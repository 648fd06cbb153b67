/** Compiles the Hunspell dictionaries of the `dictionary-*` packages into the files that core/language/hunspell.ts reads. */
import { createHash, randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../bin/node-version.js";
import { hash } from "../core/base/hash.ts";
import { foldWord, normalize } from "../core/language/folding.ts";
import { assetOf, encodeHunspell, type Header } from "../core/language/hunspell.ts";
import { DICTIONARIES } from "../core/language/support.ts";

const CACHE = join(ROOT, "node_modules/.cache/hunspell");
const COMPILER = ["scripts/hunspell.ts", "core/language/hunspell.ts", "core/language/folding.ts"];
/** Flags are renamed to characters from here on. */
const FIRST_FLAG = 0x100;

const packageFile = (name: string, file: string): string => join(ROOT, `node_modules/dictionary-${name}`, file);

/** The parts of an affix file that say how to read flags, and its suffix rules. */
class Affixes {
  readonly rules: Header["rules"] = Object.create(null);
  readonly #lines: string[][];
  readonly #notation: string | undefined;
  readonly #aliases: string[];
  /** The new name of each flag that has suffix rules. No other flag is kept. */
  readonly #names = new Map<string, string>();

  constructor(text: string, fold: (word: string) => string) {
    this.#lines = text.split("\n").map((line) => line.trim().split(/\s+/));
    this.#notation = this.setting("FLAG");
    this.#aliases = this.#lines.filter(([keyword]) => keyword === "AF").map(([, flags]) => flags);
    // A line with Y or N and a count heads the rules of its flag.
    const rules = this.#lines.filter(
      ([keyword, , strip, add]) => keyword === "SFX" && add && !(/^[YN]$/.test(strip) && /^\d+$/.test(add)),
    );
    // An ending with a hyphen or an apostrophe is a token of its own in a text.
    const suffixes = rules.filter(([, , , add]) => /^(?:0|[\p{L}\p{M}]*)(?:\/|$)/u.test(add));
    for (const [, flag] of suffixes) {
      if (!this.#names.has(flag)) this.#names.set(flag, String.fromCharCode(FIRST_FLAG + this.#names.size));
    }
    const textOf = (part: string): string => (part === "0" ? "" : fold(part));
    for (const [, flag, stripped, add, condition = "."] of suffixes) {
      const [added, further = ""] = add.split("/");
      const [strip, ending] = [textOf(stripped), textOf(added)];
      const pattern = fold(condition).replace(/[-\\$*+?(){}|]/g, "\\$&");
      if (!/^(?:[^[\]]|\[[^[\]]+\])*$/.test(pattern)) continue;
      this.rules[ending] ??= Object.create(null);
      const byStrip = this.rules[ending];
      byStrip[strip] ??= [];
      const isImplied = pattern === "." || pattern === strip;
      byStrip[strip].push([this.rename([flag]), isImplied ? "" : pattern, this.rename(this.split(further))]);
    }
  }

  setting(name: string): string | undefined {
    return this.#lines.find(([keyword]) => keyword === name)?.[1];
  }

  split(written: string): string[] {
    const flags = this.#aliases.length > 0 && /^\d+$/.test(written) ? (this.#aliases[Number(written)] ?? "") : written;
    if (this.#notation === "num") return flags.split(",");
    return this.#notation === "long" ? (flags.match(/../gu) ?? []) : [...flags];
  }

  rename(flags: readonly string[]): string {
    return flags.map((flag) => this.#names.get(flag) ?? "").join("");
  }
}

/** A hash has 32 bits, so a number has room beside it for the place of any of this many entries. */
const PLACES = 2 ** 21;

/** Sorts the entries by hash, and joins the flags of those with the same one. A map of so many entries is slower. */
function byHash(hashes: number[], flags: string[]): { hashes: number[]; flags: string[] } {
  if (hashes.length > PLACES) throw new Error(`A dictionary can have ${PLACES} entries at most.`);
  const sorted: ReturnType<typeof byHash> = { hashes: [], flags: [] };
  for (const entry of new Float64Array(hashes).map((each, place) => each * PLACES + place).sort()) {
    const each = Math.floor(entry / PLACES);
    const own = flags[entry - each * PLACES];
    if (each === sorted.hashes.at(-1)) sorted.flags[sorted.flags.length - 1] += own;
    else sorted.flags[sorted.hashes.push(each) - 1] = own;
  }
  return sorted;
}

function compile(name: string): Uint8Array {
  const fold = (word: string): string => foldWord(normalize(word).text, name);
  const affixes = new Affixes(readFileSync(packageFile(name, "index.aff"), "utf8"), fold);
  const forbidden = affixes.setting("FORBIDDENWORD");
  /** Thousands of entries have the same flags. This has null for those that mark a misspelling. */
  const renamed = new Map<string, string | null>();
  const hashes: number[] = [];
  const flagsOfEntries: string[] = [];
  const irregular = new Map<string, string>();
  for (const [, word, written = "", fields] of readFileSync(packageFile(name, "index.dic"), "utf8").matchAll(
    /^([\p{L}\p{M}'’]+)(?:\/(\S*))?(?=\s)(.*)/gmu,
  )) {
    if (!renamed.has(written)) {
      const flags = affixes.split(written);
      renamed.set(written, flags.some((flag) => flag === forbidden) ? null : affixes.rename(flags));
    }
    const flags = renamed.get(written) ?? null;
    // A second word that is no field makes the entry a phrase.
    if (flags === null || /^ +[^\s:#]+(?:\s|$)/.test(fields)) continue;
    const folded = fold(word);
    hashes.push(hash(folded));
    flagsOfEntries.push(flags);
    const lemma = /\bst:(\S+)/.exec(fields)?.[1];
    if (lemma && fold(lemma) !== folded) irregular.set(folded, fold(lemma));
  }
  const entries = byHash(hashes, flagsOfEntries);
  const flagSets = new Map([...new Set(entries.flags)].map((flags, index) => [flags, index]));
  const header: Header = {
    rules: affixes.rules,
    flagSets: [...flagSets.keys()],
    derivingFlags: affixes.rename(DICTIONARIES[name].split(" ")),
    irregular: [...irregular],
  };
  const flagSetOfEach = entries.flags.map((flags) => flagSets.get(flags) ?? 0);
  return encodeHunspell(header, new Uint32Array(entries.hashes), new Uint16Array(flagSetOfEach));
}

/** Gives the path of a compiled dictionary. It is compiled only when its source or its compiler has changed. */
export function compiledDictionary(name: string): string {
  const inputs = createHash("sha256")
    .update(DICTIONARIES[name])
    .update(readFileSync(packageFile(name, "package.json")));
  for (const file of COMPILER) inputs.update(readFileSync(join(ROOT, file)));
  const path = join(CACHE, `${name}-${inputs.digest("hex")}.bin`);
  if (!existsSync(path)) {
    // A build and a test may both get here, and neither must see half a file.
    const draft = join(CACHE, randomUUID());
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(draft, compile(name));
    renameSync(draft, path);
  }
  return path;
}

/** Adds every dictionary to a folder of static assets, each with its licence and the name of its source. */
export function addDictionaries(assets: string): void {
  for (const name of Object.keys(DICTIONARIES)) {
    const path = join(assets, assetOf(name));
    cpSync(compiledDictionary(name), path);
    const { version, license } = JSON.parse(readFileSync(packageFile(name, "package.json"), "utf8"));
    const notice = packageFile(name, "license");
    const origin = `Compiled from the npm package dictionary-${name} ${version}, which is its source. Licence: ${license}.`;
    writeFileSync(
      path.replace(/\.bin$/, ".LICENSE.txt"),
      `${origin}\n\n${existsSync(notice) ? readFileSync(notice, "utf8") : ""}`,
    );
  }
}
