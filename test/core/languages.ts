import { installedLanguages } from "../../cli/serve/installation.ts";
import { matchersFor } from "../../core/terms/matcher.ts";

export const languageOf = (code) => installedLanguages({ source: code, target: code }).target;

export const matchersOf = (langs, matching = "inflected") => matchersFor(installedLanguages(langs), matching);

export const tokenizerOf = (code) => {
  const language = languageOf(code);
  return (text) => language.tokenize(text);
};
