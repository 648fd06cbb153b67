import { Failure } from "../terminal/failure.ts";

/** The typed client puts a parameter into the path as it is, where a slash or a dot could lead to another call. */
export function pathPart(idOrName: string): string {
  if (/^\.{0,2}$/.test(idOrName)) throw new Failure(`"${idOrName}" cannot stand in an address. Give the id.`);
  return encodeURIComponent(idOrName);
}
