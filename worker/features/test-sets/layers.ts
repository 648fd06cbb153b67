/**
 * A version's annotations are made from layers, in this order: those in the test set's own files, its file of terms,
 * each term bank, the accepted variants, and last the ruled-out words. A version stores its layers beside its
 * annotations. The next version replaces the layers that were sent, keeps the others, and annotates its references from
 * all of them anew.
 */

import { jsonPieces, parseJsonPieces } from "../../../core/base/json-pieces.ts";
import { type PackedCondition, packCondition, unpackCondition } from "../../../core/base/repeated-handouts.ts";
import type { Occurrence } from "../../../core/base/test-set.ts";
import { termSharer } from "../../../core/formats/shared-terms.ts";
import type { Terms } from "../../../core/formats/terms/terms.ts";
import type { RuledOutWords } from "../../../core/variants/rule-out.ts";
import type { AcceptedVariant } from "../../../core/variants/widen.ts";
import type { Version } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { writePieces } from "../../platform/bucket.ts";
import { openFile } from "../../platform/folders.ts";
import { sha256OfPieces } from "../../platform/ids.ts";

const INDEX = "layers.json";

export interface Layer {
  /** The name of the file or of the term bank. */
  name: string;
  kind: Terms["kind"];
  hash: string;
  /** Gives its terms as gzipped JSON. A large glossary would take ten times the memory if it were held as objects. */
  bytes(): Promise<Uint8Array>;
}

export interface Layers<Each = Layer> {
  annotations?: Each;
  terms?: Each;
  banks: Each[];
  /** The variants are in the order in which they were accepted. */
  variants: AcceptedVariant[];
  ruledOut: RuledOutWords[];
  /**
   * For each corrected segment, by its index, this has the number of variants at the time of its last correction. If
   * the corrected reference uses one of those variants, the glossary's term is still due there. Later variants do not
   * count, since accepting a variant must never make a term due by itself.
   */
  corrected: Record<number, number>;
}

type StoredTerms = Exclude<Terms, { kind: "glossaries" }> | { kind: "glossaries"; packed: PackedCondition };

const fileOf = ({ hash }: Pick<Layer, "hash">): string => `${hash.slice(0, 32)}.json.gz`;

export async function packLayer(name: string, terms: Terms): Promise<Layer> {
  const stored: StoredTerms =
    terms.kind === "glossaries"
      ? { kind: terms.kind, packed: packCondition({ name: "", handout: terms.entries }) }
      : terms;
  const { readable, writable } = new CompressionStream("gzip");
  const [bytes] = await Promise.all([new Response(readable).bytes(), writePieces(jsonPieces(stored), writable)]);
  return { name, kind: terms.kind, hash: await sha256OfPieces(jsonPieces(stored)), bytes: giving(bytes) };
}

/** This is a function of its own, because a closure made in `packLayer` could keep the unpacked terms in memory. */
function giving(bytes: Uint8Array): Layer["bytes"] {
  return async () => bytes;
}

export async function unpackLayer(layer: Layer): Promise<Terms> {
  const texts = new Blob([await layer.bytes()])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(new TextDecoderStream());
  const share = termSharer();
  const hasOccurrences = layer.kind === "list" || layer.kind === "found";
  const shareAll = (terms: Occurrence[]): void => share({ terms });
  const stored: StoredTerms = await parseJsonPieces(texts, hasOccurrences ? shareAll : undefined);
  return stored.kind === "glossaries" ? { kind: stored.kind, entries: unpackCondition(stored.packed).handout } : stored;
}

export async function filesOfLayers(layers: Layers): Promise<Record<string, string | Uint8Array>> {
  const files: Record<string, string | Uint8Array> = { [INDEX]: JSON.stringify(layers) };
  for (const layer of [layers.annotations, layers.terms, ...layers.banks]) {
    if (layer) files[fileOf(layer)] = await layer.bytes();
  }
  return files;
}

/** Gives nothing for a version that was stored by release 0.1. */
export async function loadLayers(services: Services, { folder }: Version): Promise<Layers | undefined> {
  const index = await services.objects.get(`${folder}/${INDEX}`);
  if (!index) return undefined;
  // An index that was stored before words could be ruled out has no such list.
  const { annotations, terms, banks, ruledOut = [], ...rest } = await index.json<Layers<Omit<Layer, "bytes">>>();
  const open = (layer: Omit<Layer, "bytes">): Layer => ({
    ...layer,
    bytes: async () => (await openFile(services, folder, fileOf(layer))).bytes(),
  });
  return {
    ...rest,
    ruledOut,
    annotations: annotations && open(annotations),
    terms: terms && open(terms),
    banks: banks.map(open),
  };
}
