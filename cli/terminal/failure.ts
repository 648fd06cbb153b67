/** Something that the user can put right. Its message is all that they see: the cause, and the cure. */
export class Failure extends Error {}

const SYSTEM_CAUSES = new Map([
  ["EACCES", "permission is denied"],
  ["EADDRINUSE", "it is in use"],
  ["ECONNREFUSED", "nothing is listening there"],
  ["EEXIST", "a file is in the way"],
  ["EISDIR", "it is a folder"],
  ["ENOENT", "it does not exist"],
  ["ENOTDIR", "it is not a folder"],
  ["ENOTFOUND", "its host is unknown"],
]);

/** What the system reported, as a clause to follow "Cannot read x:". */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return causeOf(error.cause);
  return SYSTEM_CAUSES.get("code" in error ? String(error.code) : "") ?? error.message;
}
