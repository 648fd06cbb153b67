import { rootOf } from "../containers/xml.ts";
import type { Entry, Role, WritableFormat } from "../format.ts";
import type { Reading } from "../reading.ts";
import { quote } from "../wording.ts";
import { readDocuments, textsIn } from "./documents.ts";
import { readReferences } from "./references.ts";
import { writeXmlSource } from "./source.ts";

/** The XML of WMT's general task, since 2021. One file may hold the source, references and an output. */
export const wmtXml: WritableFormat<"xml"> = {
  name: "xml",
  title: "WMT XML",
  extension: "xml",
  mediaType: "application/xml; charset=utf-8",
  recognises: ({ text }) => rootOf(text) === "dataset",
  readEntries,
  writeSource: writeXmlSource,
};

function readEntries(reading: Reading, role: Role): Iterable<Entry> {
  if (role === "reference") return readReferences(reading);
  return role === "source" ? readSources(reading) : readHypotheses(reading);
}

function* readSources(reading: Reading): Generator<Entry> {
  for (const document of readDocuments(reading)) {
    for (const { id, line, text } of textsIn(reading, document, "src")) yield { id, doc: document.id, line, text };
  }
}

function* readHypotheses(reading: Reading): Generator<Entry> {
  let isEmpty = true;
  for (const document of readDocuments(reading)) {
    const sources = new Map(textsIn(reading, document, "src").map(({ id, text }) => [id, text]));
    const hypotheses = textsIn(reading, document, "hyp");
    for (const { id, line, text, part } of hypotheses) {
      isEmpty = false;
      if (part.author !== hypotheses[0].part.author) {
        const message = `The file has the outputs of ${quote(hypotheses[0].part.author)} and of ${quote(part.author)}. Send each system's <hyp> in a file of its own.`;
        reading.refuse("several_systems", message, part.line);
      }
      yield { id, doc: document.id, line, text, source: sources.get(id) };
    }
  }
  if (!isEmpty) return;
  const message = `The file has no <hyp>, so it is the source or the test set. Put each document's translation in a <hyp system="…" lang="${reading.langs.target}">, with the same <p> and <seg id> as its <src>.`;
  reading.refuse("source_as_output", message);
}
