// Everything that the CLI says passes through here, since names and messages come from servers and from files.

const CONTROL = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Shows each control character as JSON would escape it, so that it cannot steer the terminal. */
export function visible(text: string): string {
  return text.replace(CONTROL, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function write(stream: NodeJS.WriteStream, text: string): void {
  stream.write(`${text.split("\n").map(visible).join("\n")}\n`);
}

/** Writes a result to stdout. */
export function print(text: string): void {
  write(process.stdout, text);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Writes progress, a warning or an error to stderr. */
export function note(text: string): void {
  write(process.stderr, text);
}

/** The user can put this error right. They see only its message, which should give the cause and the cure. */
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

/** Words what the system reported as a clause that can follow "Cannot read x:". */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return causeOf(error.cause);
  return SYSTEM_CAUSES.get("code" in error ? String(error.code) : "") ?? error.message;
}
