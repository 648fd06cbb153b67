import { deflateSync, inflateSync } from "fflate";
import { Refusal } from "../../base/refusal.ts";
import type { BundleEntry } from "../bundle.ts";

/** The same output, held packed and apart from its zip, so that the zip can be let go. */
export function repack({ unpack, ...place }: BundleEntry): BundleEntry {
  try {
    const { name, bytes } = unpack();
    const size = bytes.length;
    const packed = deflateSync(bytes, { level: 1 });
    return { ...place, unpack: () => ({ name, bytes: inflateSync(packed, { out: new Uint8Array(size) }) }) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The error itself would keep the zip, by its stack.
    const { problems } = error;
    return {
      ...place,
      unpack() {
        throw new Refusal(problems);
      },
    };
  }
}
