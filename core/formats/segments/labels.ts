/** Reads the labels of segments and occurrences, and keeps them within their limits. */
import * as z from "zod";
import type { Labelled, Labels, Occurrence, Segment } from "../../base/test-set.ts";
import { count, quote } from "../../base/wording.ts";
import type { Limits } from "../files/limits.ts";

const NAME = /^\p{L}[\p{L}\p{M}\p{N}_ -]*$/u;
const LABELS = 'an object of names and values, such as {"domain": "medical"}';

const value = z
  .union([z.string(), z.number(), z.boolean(), z.null()], "a string, a number, or true or false")
  .transform((given) => String(given ?? "").trim());

/** A null or blank value is no label, since tools that export tables write those for an empty cell. */
export const labelsField = z
  .custom<object>((given) => typeof given === "object" && !Array.isArray(given), LABELS)
  .refine(
    (given) => Object.keys(given).every((name) => NAME.test(name)),
    "names that begin with a letter, and have only letters, digits, spaces, _ and -",
  )
  .pipe(z.record(z.string(), value))
  .transform((labels) => labelsWhere(labels, (_, text) => text !== ""));

/** Gives the labels that pass, or nothing. They are sorted by name, so that equal labels are stored alike. */
function labelsWhere(labels: Labels, passes: (name: string, value: string) => boolean): Labels | undefined {
  const kept = Object.entries(labels).filter(([name, text]) => passes(name, text));
  kept.sort(([a], [b]) => (a < b ? -1 : 1));
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** Gives the label of a format that names a domain. */
export function inDomain(domain = ""): Labelled {
  return domain.trim() ? { labels: { domain: domain.trim() } } : {};
}

/** Adds labels, which replace any of the same name. */
export function withLabels<Item extends Labelled>(item: Item, labels: Labels | undefined): Item {
  return labels ? { ...item, labels: labelsWhere({ ...item.labels, ...labels }, () => true) } : item;
}

/** Takes away the labels whose names `isDropped` accepts, or all of them. */
export function withoutLabels<Item extends Labelled>(item: Item, isDropped = (_name: string): boolean => true): Item {
  if (!item.labels) return item;
  const copy = { ...item, labels: labelsWhere(item.labels, (name) => !isDropped(name)) };
  if (!copy.labels) delete copy.labels;
  return copy;
}

/** Gives an item the labels of its earlier version, but not those whose names `isReplaced` accepts. */
export function withEarlierLabels<Item extends Labelled>(
  item: Item,
  earlier: Labelled | undefined,
  isReplaced: (name: string) => boolean,
): Item {
  const kept = labelsWhere(earlier?.labels ?? {}, (name) => !isReplaced(name));
  return kept ? withLabels(item, { ...kept, ...item.labels }) : item;
}

/** Does the same for a segment's occurrences. A term's first occurrence takes after its earlier first, and so on. */
export function withEarlierTermLabels(
  terms: Occurrence[],
  earlier: Occurrence[],
  isReplaced: (name: string) => boolean,
): Occurrence[] {
  if (!earlier.some(({ labels }) => labels)) return terms;
  const bySource = Map.groupBy(earlier, ({ source }) => source);
  return terms.map((term) => withEarlierLabels(term, bySource.get(term.source)?.shift(), isReplaced));
}

type Annotated = Pick<Segment, "labels" | "terms">;

function valuesByName(items: Iterable<Labelled>): Map<string, Set<string>> {
  const values = new Map<string, Set<string>>();
  for (const { labels = {} } of items) {
    for (const [name, text] of Object.entries(labels)) values.set(name, (values.get(name) ?? new Set()).add(text));
  }
  return values;
}

/** Says of each label that cannot be kept why not, by its name. */
export function labelFaults(segments: readonly Annotated[], limits: Limits): Map<string, string> {
  const ofSegments = valuesByName(segments);
  const ofOccurrences = valuesByName(segments.values().flatMap(({ terms }) => terms));
  const faults = new Map<string, string>();
  let room = limits.labels;
  for (const [name, values] of [...ofSegments, ...ofOccurrences]) {
    const fault = (cause: string): void => void faults.set(name, `The label ${quote(name)} ${cause}.`);
    if (ofSegments.has(name) && ofOccurrences.has(name)) fault("stands both on segments and on occurrences");
    else if (values.size > limits.labelValues) fault(`passes the limit of ${count(limits.labelValues, "value")}`);
    else if ([name, ...values].some((text) => [...text].length > limits.labelCharacters)) {
      fault(`passes the limit of ${count(limits.labelCharacters, "character")} for a name or a value`);
    } else if (room-- <= 0) fault(`passes the limit of ${count(limits.labels, "label")} in a test set`);
  }
  return faults;
}
