import { languageName, sameLanguage } from "../../language/codes.ts";

const REMEMBERED = 1000;

/** Tells a language by its code or its English name. It remembers, because each row asks and `Intl` is slow. */
export function languageTest(language: string): (text: string) => boolean {
  const name = languageName(language).toLowerCase();
  const answers = new Map<string, boolean>();
  return (text) => {
    const answer = answers.get(text) ?? (sameLanguage(text, language) || text.trim().toLowerCase() === name);
    if (answers.size < REMEMBERED) answers.set(text, answer);
    return answer;
  };
}
