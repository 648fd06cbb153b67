import { DICTIONARY_ASSET } from "../../../core/language/tokenizers/japanese/dictionary.ts";
import type { TokenizerData, TokenizerName } from "../../../core/language/tokenizers/registry.ts";

// Kept between jobs as bytes, not as a promise: the runtime cancels a request that awaits another request's promise.
let japaneseDictionary: Uint8Array | undefined;

export async function loadTokenizerData(assets: Fetcher, tokenizer: TokenizerName): Promise<TokenizerData> {
  if (tokenizer !== "ja-mecab") return {};
  japaneseDictionary ??= await fetchAsset(assets, DICTIONARY_ASSET);
  return { japaneseDictionary };
}

async function fetchAsset(assets: Fetcher, path: string): Promise<Uint8Array> {
  // The binding reads only the path.
  const response = await assets.fetch(`https://assets.invalid/${path}`);
  if (!response.ok) throw new Error(`The static asset ${path} gave ${response.status}. Build and deploy again.`);
  return new Uint8Array(await response.arrayBuffer());
}
