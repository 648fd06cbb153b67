/**
 * Whether a file's name has room for a system and a place, as `mine.en-de.txt` has and `output.fr` has not. Only the
 * server knows the task's test sets, so this is a guess. A browser loads this file, so it imports nothing.
 */
export function mayNamePlace(fileName: string): boolean {
  return /.\.[^./\\]+\.[^./\\]+$/.test(fileName.replace(/\.gz$/i, ""));
}

/** Whether a refusal with this code says that the guess was wrong: the name fits no board, or several. */
export function isUnplaced(code: string): boolean {
  return code === "unknown_name" || code === "ambiguous_name";
}
