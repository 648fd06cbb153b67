import { once } from "../../../base/once.ts";
import type { Item } from "../../metric.ts";
import { Vocabulary } from "./vocabulary.ts";

/** BLEU and chrF have the same one, so that an output is read once for both. */
export const vocabularyOf = once(
  ({ segment }: Item): Vocabulary => new Vocabulary(segment.references.reduce((sum, { length }) => sum + length, 0)),
);
