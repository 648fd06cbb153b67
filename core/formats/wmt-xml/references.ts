import type { Entry } from "../format.ts";
import type { Reading } from "../reading.ts";
import { isOtherLanguage } from "../segments/declared-language.ts";
import { collectEntries, reportRepeatedIds } from "../segments/segment-checks.ts";
import { listSome, nameSegment, quote } from "../wording.ts";
import { readDocuments, textsIn, type XmlDocument, type XmlText } from "./documents.ts";

interface Referenced extends Entry {
  references: string[];
  translators: string[];
}

/** A segment for each of the source's, with no references where nobody translated it, as in WMT's test suites. */
export function readReferences(reading: Reading): Entry[] {
  const segments = readDocuments(reading).flatMap((document) => referencedIn(reading, document));
  const entries = collectEntries(reading, segments);
  const translated = entries.filter(({ references }) => references.length > 0);
  if (translated.length === 0) {
    const message = `The file has no <ref> in "${reading.langs.target}". Give the file that has the references, and check the language pair.`;
    reading.refuse("source_as_reference", message);
  }
  const fewest = translated.reduce((least, { references }) => Math.min(least, references.length), Infinity);
  const complete = completeTranslators(translated);
  const left = new Set<string>();
  const evened = entries.map(({ translators, references, ...entry }) => {
    const order = [...translators.keys()];
    // Every segment needs as many references as the others, and those by the same translators are the ones to keep.
    order.sort((a, b) => Number(complete.has(translators[b])) - Number(complete.has(translators[a])));
    for (const index of order.slice(fewest)) left.add(translators[index]);
    return { ...entry, references: order.slice(0, fewest).map((index) => references[index]) };
  });
  if (left.size > 0) {
    const message = `Some segments have more references than others, so those by ${listSome([...left].map(quote))} are left out there.`;
    reading.warn("references_skipped", message);
  }
  return evened;
}

function completeTranslators(segments: Referenced[]): Set<string> {
  return segments.map(({ translators }) => new Set(translators)).reduce((all, each) => all.intersection(each));
}

function* referencedIn(reading: Reading, document: XmlDocument): Generator<Referenced> {
  const doc = document.id;
  const sources = textsIn(reading, document, "src");
  const references = document.texts.filter(
    ({ part }) => part.name === "ref" && !isOtherLanguage(reading, "reference", part.language),
  );
  for (const texts of Map.groupBy(references, ({ part }) => part).values()) {
    reportRepeatedIds(
      reading,
      texts.map(({ id, line }) => ({ id, doc, line })),
    );
  }
  const byId = Map.groupBy(references, ({ id }) => id);
  const leads = sources.length > 0 ? sources : Array.from(byId.values(), ([first]) => first);
  for (const { id, line, text, part } of leads) {
    const own: XmlText[] = byId.get(id) ?? [];
    byId.delete(id);
    yield {
      id,
      doc,
      line,
      source: part.name === "src" ? text : undefined,
      text: own[0]?.text ?? "",
      references: own.map((reference) => reference.text),
      translators: own.map((reference) => reference.part.author),
    };
  }
  for (const [{ id, line }] of byId.values()) {
    reading.report("unknown_id", `There is no ${nameSegment({ id, doc })} in the <src>. Keep the source's ids.`, line);
  }
}
