/** Language data is too large to bundle, so it is fetched from the static assets for the languages that need it. */

import type { Langs } from "../../core/base/test-set.ts";
import { bytesWhenOpen } from "../../core/language/hunspell.ts";
import { type Languages, languagesOf } from "../../core/language/language.ts";
import { coverageOf } from "../../core/language/morphology.ts";
import { filesOfTokenizer, type TokenizerName } from "../../core/language/tokenizers.ts";
import type { Platform } from "./bindings.ts";
import { Cache } from "./cache.ts";

/** What is parsed from a dictionary lives as long as its file does. The tokenizers' files are used as they are. */
const dictionaries = new Cache<Uint8Array>(bytesWhenOpen);
const tokenizerFiles = new Cache<Uint8Array>(({ byteLength }) => byteLength);

/** Each import empties the caches. The next request takes a file back if the garbage collector has not needed its room. */
const lastFetched = new Map<string, WeakRef<Uint8Array>>();

/** Name a tokenizer only where BLEU will be measured. */
export async function loadLanguages({ assets }: Platform, langs: Langs, tokenizer?: TokenizerName): Promise<Languages> {
  const loaded = new Map<string, Uint8Array>();
  async function load(cache: Cache<Uint8Array>, paths: string[]): Promise<void> {
    for (const path of paths) loaded.set(path, await cache.getOrLoad(path, () => fetchAsset(assets, path)));
  }
  await load(dictionaries, [...coverageOf(langs.source).files, ...coverageOf(langs.target).files]);
  if (tokenizer) await load(tokenizerFiles, filesOfTokenizer(tokenizer));
  return languagesOf(langs, (path) => {
    const bytes = loaded.get(path);
    if (!bytes) throw new Error(`The data file ${path} was not loaded.`);
    return bytes;
  });
}

async function fetchAsset(assets: Fetcher, path: string): Promise<Uint8Array> {
  const kept = lastFetched.get(path)?.deref();
  if (kept) return kept;
  // The binding reads only the path.
  const response = await assets.fetch(`https://assets.invalid/${path}`);
  if (!response.ok) throw new Error(`The static asset ${path} gave ${response.status}. Build and deploy again.`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  lastFetched.set(path, new WeakRef(bytes));
  return bytes;
}
