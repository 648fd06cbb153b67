/**
 * Compiles the dictionaries that are not in the cache yet. The build runs this beside its own loop over them. The two
 * start from opposite ends of the list, so each compiles about half.
 */
import { DICTIONARIES } from "../core/language/support.ts";
import { compiledDictionary as compiledHunspell } from "./hunspell.ts";
import { compiledDictionary as compiledIpadic } from "./ipadic.ts";

compiledIpadic();
for (const name of Object.keys(DICTIONARIES).toReversed()) compiledHunspell(name);
